"""What can go wrong with numba's cache, tried on a kernel of two files."""

import os
import subprocess
import sys

import pytest

pytestmark = pytest.mark.slow

KERNEL = """
from inner import answer
from spidercore_solver.speed.marks import kernel

@kernel
def outer() -> int:
    return answer()
"""
RUN = """
from outer import outer
from spidercore_solver.speed.compiled import COMPILED
{first}
print(COMPILED.is_ready([outer]), COMPILED.run(outer)())
"""


@pytest.fixture
def run(tmp_path, monkeypatch):
    monkeypatch.delenv("NUMBA_CACHE_DIR", raising=False)
    (tmp_path / "outer.py").write_text(KERNEL)

    def run(answer=1, first="pass"):
        """Whether the kernel was ready, and its result, in a new process."""
        (tmp_path / "inner.py").write_text(
            f"from spidercore_solver.speed.marks import part\nanswer = part(lambda: {answer})"
        )
        command = [sys.executable, "-B", "-c", RUN.format(first=first)]
        return subprocess.check_output(command, cwd=tmp_path, text=True).strip()

    return run


def test_a_kernel_is_kept_until_any_of_its_files_changes(run):
    assert [run(1), run(1), run(2)] == ["False 1", "True 1", "False 2"]


def test_a_cache_that_numba_would_refuse_is_not_taken_for_ready(run, tmp_path, monkeypatch):
    run()
    assert run(first="import numba; numba.__version__ = '99.0'") == "False 1"
    os.utime(tmp_path / "outer.py", (1e9, 1e9))
    assert [run(), run()] == ["False 1", "True 1"]
    monkeypatch.setenv("NUMBA_CPU_NAME", "generic")
    assert run() == "False 1"


def zeroed_block(data):
    return data[: len(data) // 3] + bytes(512) + data[len(data) // 3 + 512 :]


@pytest.mark.parametrize("damage", [zeroed_block, lambda data: b""])
def test_a_damaged_cache_is_rebuilt(run, tmp_path, damage):
    run()
    [kept] = tmp_path.glob("__pycache__/*.nbc")
    kept.write_bytes(damage(kept.read_bytes()))
    assert [run(), run()] == ["False 1", "True 1"]


@pytest.mark.skipif(sys.platform == "win32", reason="needs a limit on the size of files")
def test_a_full_disk_costs_only_time(run, tmp_path):
    assert run(first="import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (1, 1))") == "False 1"
    assert not list(tmp_path.glob("__pycache__/*.nb*"))

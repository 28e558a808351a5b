"""What can go wrong with numba's cache, tried on a copy of `jit.py` with a kernel of two files."""

import shutil
import subprocess
import sys

import pytest

from helpers import ROOT

pytestmark = pytest.mark.slow

KERNEL = """
from jit import Kernel
from inner import answer

@Kernel
def outer():
    return answer()
"""


@pytest.fixture
def run(tmp_path, monkeypatch):
    monkeypatch.delenv("NUMBA_CACHE_DIR", raising=False)
    shutil.copy(ROOT / "plugins" / "spidercore_solver" / "tuned" / "jit.py", tmp_path)
    (tmp_path / "outer.py").write_text(KERNEL)

    def run(answer=1, first="pass"):
        """Whether the kernel was on disk, and its result, in a new process."""
        (tmp_path / "inner.py").write_text(f"from jit import part\nanswer = part(lambda: {answer})")
        code = f"from outer import outer; {first}; print(outer.on_disk, outer())"
        return subprocess.check_output([sys.executable, "-B", "-c", code], cwd=tmp_path, text=True).strip()

    return run


def test_a_kernel_is_kept_until_any_of_its_files_changes(run):
    assert [run(1), run(1), run(2)] == ["False 1", "True 1", "False 2"]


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

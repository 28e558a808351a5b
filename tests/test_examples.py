"""The examples, and the code in the docs, run as they are written."""

import doctest
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pygame
import pytest

import hook_contracts
import spidercore
import variants_page
from helpers import ROOT, VARIANTS, spider, spider_apart, wander
from spidercore import testing
from spidercore.host.hooks import HOOKS
from spidercore.host.registry import installed

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
ON_PATH = os.environ | {"PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}


def plugin_files(page):
    return re.findall(r"```python\n# (\w+\.py)\n(.*?)```", page.read_text("utf-8"), re.DOTALL)


FILES = [file for page in PAGES for file in plugin_files(page)]


@pytest.mark.parametrize(
    "page", [page for page in PAGES if "```py" in page.read_text("utf-8")], ids=lambda page: page.name
)
def test_the_code_in_a_page_runs(page, tmp_path, monkeypatch):
    """A block that starts `# name.py` is a plugin file; `pycon` blocks are doctests."""
    monkeypatch.chdir(tmp_path)
    text = page.read_text("utf-8")
    for name, source in plugin_files(page):
        (tmp_path / name).write_text(source, "utf-8")
    sessions = "\n".join(re.findall(r"```pycon\n(.*?)```", text, re.DOTALL))
    test = doctest.DocTestParser().get_doctest(sessions, {}, page.name, str(page), 0)
    assert doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(test).failed == 0
    assert text.count("```python") == len(list(tmp_path.glob("*.py")))


@pytest.mark.slow
@pytest.mark.parametrize(("name", "source"), FILES, ids=[name for name, _ in FILES])
def test_a_plugin_file_in_the_docs_is_short_conforms_saves_and_gets_legal_hints(name, source, tmp_path):
    assert len(source.splitlines()) <= 25
    (tmp_path / name).write_text(source, "utf-8")
    registry = spidercore.Registry([tmp_path / name])
    for variant in set(registry.variants) - set(VARIANTS) or ["will-o-the-wisp"]:
        rules = registry.rules(variant, registry.local_rules)
        assert testing.check(rules, deals=[1, 2], steps=60, seconds=0) > 0
        game = wander(spidercore.Game(rules, None if rules.variant.levels else 1), 150)
        loaded = spidercore.loads(spidercore.dumps(game), registry=registry)
        assert (loaded.position, loaded.score) == (game.position, game.score)
        game = game.restarted()
        for _ in range(4):
            game.replay(registry.solver().hint(rules, game.position.masked()).moves)
        assert game.log or not game.legal_moves()[-1].is_deal


def test_the_hooks_page_is_up_to_date():
    assert hook_contracts.PAGE.read_text("utf-8") == hook_contracts.page()
    assert [name for name in HOOKS if f"`{name}(" not in hook_contracts.page()] == []


def test_the_variants_page_has_every_variant_and_house_rule():
    page = (ROOT / "docs" / "variants.md").read_text("utf-8")
    assert page == variants_page.page()
    assert [name for name in [*VARIANTS, *installed().house_rules] if f"| `{name}" not in page] == []


def test_the_bot_plays():
    output = subprocess.run(
        [sys.executable, ROOT / "examples" / "bot.py"], capture_output=True, text=True, check=True
    ).stdout
    assert re.fullmatch(r"\w+ after [1-9]\d+ moves, with \d runs\n", output)


@pytest.mark.slow
def test_a_new_plugin_passes_the_suite_and_overwrites_nothing(tmp_path):
    assert spider_apart("new-plugin", "my-game", cwd=tmp_path).returncode == 0
    assert "my-game passes" in spider("check", "--plugin", tmp_path / "my-game" / "spider_my_game.py").stdout
    assert "exists" in spider_apart("new-plugin", "my-game", cwd=tmp_path).stderr


@pytest.mark.slow
@pytest.mark.skipif(not shutil.which("node"), reason="needs Node.js")
def test_the_node_script_wins_through_the_engine():
    result = subprocess.run(
        ["node", ROOT / "examples" / "engine.mjs"], capture_output=True, text=True, env=ON_PATH, timeout=300
    )
    assert re.fullmatch(r"won with a score of \d+\n", result.stdout), result.stderr


def test_the_short_examples_of_a_mounted_table_run(monkeypatch):
    monkeypatch.setattr(pygame.display, "flip", lambda: pygame.event.post(pygame.Event(pygame.QUIT)))
    sources = re.findall(r"```py\n(.*?)```", (ROOT / "docs" / "embedding.md").read_text("utf-8"), re.DOTALL)
    made = {}
    for source in sources:
        assert len(source.splitlines()) < 10
        exec(source, made)
    assert (
        made["widget"].view.dialog.name == "welcome" and callable(made["tables"]) and made["game"].deal == 5
    )

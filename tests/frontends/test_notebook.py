"""The notebook's widget, with a stand-in for its page. `test_embedded_examples.py` tries it in JupyterLab."""

import json
import re
import subprocess
import sys

import pytest
from IPython.core.formatters import DisplayFormatter

import spidercore
from spidercore_notebook import Widget

RULE_IN_A_CELL = """
import spidercore
from spidercore_table import Table

class Anywhere:
    @spidercore.hookimpl
    def spider_can_stack(self):
        return True

with Table(game=spidercore.new_game("spiderette", deal=1, rules=[Anywhere()]), store=":memory:", background=False) as table:
    table.do("hint"), table.wait()
    print(bool(table.view().hint), table.view().tone)
"""


@pytest.fixture
def widget():
    widget = Widget(spidercore.new_game("spider", deal=1))
    widget.sent = []
    widget.send = widget.sent.append
    yield widget
    widget.close()


def do(widget, number, command, **arguments):
    text = json.dumps({"number": number, "command": command, "arguments": arguments})
    widget._handle_custom_msg({"page": "one", "text": text}, [])


def stock_on_show(widget):
    widget._handle_custom_msg({"page": "one"}, [])
    return json.loads(widget.sent[-1]["report"])["view"]["stock"]


def test_moves_go_both_ways_even_after_a_new_game(widget):
    game = widget.game
    do(widget, 1, "deal")
    assert game.log == ["deal"]
    for number in (2, 3):
        widget.sent.clear()
        widget.game.play("deal")
        assert widget.sent and stock_on_show(widget) == len(widget.game.position.stock)
        do(widget, number, "new", deal=2)


def test_nothing_that_a_notebook_stores_holds_a_hidden_card(widget):
    shown = [
        DisplayFormatter().format(each)[0]
        for each in (widget, widget.game, widget.game.position, [widget.game.position])
    ]
    stored = json.dumps([shown, {key: value for key, value in widget.get_state().items() if key != "_esm"}])
    assert set(re.findall(r"<[\w?][SHDC?]>", stored)) == {"<??>"} and not re.search(
        r"Stock: \w[SHDC]", stored
    )
    assert "image/svg+xml" in shown[0]


@pytest.mark.slow
def test_a_rule_that_was_defined_in_a_cell_gets_hints():
    ran = subprocess.run([sys.executable, "-c", RULE_IN_A_CELL], capture_output=True, text=True, timeout=300)
    assert (ran.stdout, ran.stderr) == ("True news\n", "")

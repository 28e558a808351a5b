"""A table that is for some rules of its own, as a site with plugins is."""

import pytest

from helpers import plugin, press
from spidercore import Registry

WILD = "@hookimpl\ndef spider_can_stack(card, onto):\n    return True"
TAME = "@hookimpl\ndef spider_can_stack(card, onto):\n    return None"
FREE = "@hookimpl\ndef spider_score(tally):\n    return 7"


@pytest.fixture
def visit(sit, tmp_path):
    tables = []

    def visit(**sources):
        for table in tables:
            table.close()
        registry = Registry([plugin(source, name) for name, source in sources.items()])
        home = registry.rules("spider", registry.local_rules)
        tables.append(sit(registry=registry, home=home, store=tmp_path / "site.db"))
        return tables[-1]

    return visit


def test_every_way_to_start_a_game_keeps_the_rule(visit):
    table = visit(wild=WILD)
    assert (table.game.rules.name, table.view().dialog) == ("spider + wild", None)
    table.do("daily")
    assert table.game.rules.name == "spider + wild" and "Gold" in table.view().message
    table.do("new", variant="spider-1suit")
    assert table.game.rules.name == "spider-1suit + wild"
    table.do("new", variant="scorpion", rules=[])
    table.do("variants"), press(table, "Play")
    assert table.game.rules.name == "scorpion + wild"


def test_a_rule_that_has_changed_brings_a_new_game_under_it_and_no_error(visit):
    table = visit(mine=WILD)
    table.do("new", deal=1), table.do("play", move="1-2x1")
    table = visit(mine=TAME)
    assert (table.game.rules.name, table.view().tone) == ("spider + mine", "news")
    assert "cannot go on" in table.view().message
    assert visit(mine=TAME).view().message == ""


def test_a_second_rule_comes_with_the_next_game_or_at_once_if_none_is_under_way(visit):
    visit(wild=WILD).do("deal")
    table = visit(wild=WILD, free=FREE)
    assert table.game.log == ["deal"] and "new rules" in table.view().message
    table.do("new")
    assert table.game.rules.name == "spider + wild + free"
    assert visit(free=FREE, tame=TAME, wild=WILD).game.rules.name == "spider + free + tame + wild"

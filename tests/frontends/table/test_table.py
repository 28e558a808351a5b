"""The public table: commands in, views out."""

import json
import re
from contextlib import suppress

import pytest

import spidercore
from helpers import NEARLY_WON, plugin, press, spider, table
from spidercore import Command, IllegalMove, PluginError, Registry, SpiderError
from spidercore_table import Table
from spidercore_table.features.built_in import BUILT_IN


def deal(**options):
    return spidercore.new_game("spider", deal=1, **options)


def test_a_view_is_frozen_turns_into_json_and_holds_no_hidden_card(sit):
    shift = plugin("@hookimpl\ndef spider_actions(): yield Action('shift-two', [(0, 1, 2)])")
    sitting = sit(deal(rules=[shift]))
    sitting.do("play", move="shift-two")
    view = sitting.view()
    shown = set(re.findall(r"[2-9TJQKA][SHDC]\b", json.dumps(view.as_dict())))
    assert shown == {str(card) for column in sitting.game.position.columns for card in column if card.face_up}
    assert view.events[0].cards == ("<??>", "8H")
    assert hash(view) != hash(sitting.view())
    with pytest.raises(AttributeError):
        view.stock = 0


def test_events_are_told_once(sit):
    sitting = sit(NEARLY_WON)
    sitting.do("send", source=2)
    assert [event.kind for event in sitting.view().events] == ["moved", "finished", "won"]
    assert sitting.view().events == ()


def test_a_refusal_is_raised_and_shown_in_the_players_language_until_the_next_command(sit):
    sitting = sit(table("8S 7S", "", stock="2S 3S"))
    sitting.do("set", option="language", value="fr")
    with pytest.raises(IllegalMove, match="Column 2 is empty"):
        sitting.do("deal")
    view = sitting.view()
    assert (view.tone, view.marked, view.message.endswith("La colonne 2 est vide.")) == (
        "refusal",
        ("2",),
        True,
    )
    sitting.do("key", key="escape")
    assert (sitting.view().message, sitting.view().marked, sitting.view().dialog) == ("", (), None)


def test_a_deal_that_is_refused_for_another_reason_marks_no_column(sit):
    sitting = sit(
        table("8S 7S", "", stock="2S", rules=[plugin("@hookimpl\ndef spider_can_deal(): return 'Never.'")])
    )
    with suppress(IllegalMove):
        sitting.do("deal")
    assert (sitting.view().message, sitting.view().marked) == ("Never.", ())


@pytest.mark.parametrize(
    ("command", "arguments", "cause"),
    [
        ("undoo", {}, "Did you mean 'undo'"),
        ("play", {}, "play needs move"),
        ("undo", {"count": 2}, "no argument 'count'"),
        ("send", {"source": "c1"}, "Cell 1 is not in this game"),
        ("send", {"source": 11}, "no column 11"),
        ("resume", {"game": 99}, "no game 99"),
        ("set", {"option": "colour", "value": 1}, "no option 'colour'"),
        ("set", {"option": "table", "value": "red"}, "choose from 'green'"),
        ("choose", {"item": 1}, "No dialog is open"),
        ("step", {}, "No game is being replayed"),
        ("follow", {}, "no hint to play"),
        ("new", {"variant": "spidr"}, "Did you mean 'spider'"),
    ],
)
def test_a_bad_command_names_the_cause_and_changes_nothing(sit, command, arguments, cause):
    sitting = sit(deal())
    with pytest.raises(SpiderError, match=cause):
        sitting.do(command, **arguments)
    assert (sitting.game.deal, sitting.game.log) == (1, [])


@pytest.mark.slow
@pytest.mark.parametrize("command", [name for name, declared in BUILT_IN.items() if declared.arguments])
def test_no_argument_raises_anything_but_a_spider_error(sit, command, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    right = {
        "source": "1",
        "target": "2",
        "move": "deal",
        "game": 1,
        "option": "table",
        "value": "dark",
        "key": "x",
        "item": 1,
    }
    sitting, names = sit(deal(rules=["cells=1"])), BUILT_IN[command].arguments
    for name in names:
        for wrong in [
            None,
            0,
            -1,
            99,
            10**30,
            10**5000,
            1.5,
            True,
            "",
            "x",
            "\0",
            [],
            [1],
            ["x"],
            {},
            object(),
        ]:
            sitting.do("variants")
            with suppress(SpiderError):
                sitting.do(command, **{key: right[key] for key in names if key in right} | {name: wrong})
            assert json.dumps(sitting.view().as_dict())


def test_a_window_of_no_real_size_is_refused(sit):
    with pytest.raises(SpiderError, match="width and a height"):
        sit(deal()).do("set", option="window", value=[10**5000, 1])


@pytest.mark.slow
def test_every_key_that_a_menu_lists_works_there(sit):
    sitting, tried = sit(deal()), 0
    for menu in ("menu", "coach"):
        sitting.do(menu)
        for key in [
            item.value.lower() for part in sitting.view().dialog.sections for item in part.items if item.value
        ]:
            sitting.do(menu)
            assert key in sitting.view().dialog.keys
            with suppress(SpiderError):  # A refusal also shows that the key was heard.
                sitting.do("key", key=key)
            assert sitting.view().tone == "refusal" or getattr(sitting.view().dialog, "name", None) != menu, (
                key
            )
            tried += 1
    assert tried > 12


def test_the_clock_stops_in_a_dialog_and_while_the_player_is_away(sit):
    now = [0.0]
    sitting = sit(deal(), clock=lambda: now[0])
    for command, arguments in [
        ("deal", {}),
        ("help", {}),
        ("cancel", {}),
        ("pause", {}),
        ("pause", {"paused": False}),
    ]:
        sitting.do(command, **arguments)
        now[0] += 10
    assert sitting.game.tally.seconds == 30


def test_a_replay_shows_another_game_and_leaves_the_players_alone(sit):
    sitting = sit(deal())
    sitting.do("deal"), sitting.do("deal")
    before = sitting.view().showing
    sitting.do("replay"), sitting.do("step")
    assert (sitting.view().stock, sitting.view().dialog.docked, sitting.view().showing != before) == (
        40,
        True,
        True,
    )
    sitting.do("cancel")
    assert (sitting.view().stock, sitting.game.log) == (30, ["deal", "deal"])


COUNTING = """
def count(table, rank: int = 13):
    return f"{sum(card.rank == rank for card in table.game.position.stock)} to come."
@hookimpl
def spider_commands():
    yield Command("count", count, label="Count the Kings", keys="k")
    yield Command("crash", lambda table: 1 / 0)
    yield Command("play", count)
"""


def test_a_plugin_adds_a_command_with_a_key_and_a_line_in_the_menu(sit):
    sitting = sit(deal(), registry=Registry([plugin(COUNTING)]))
    assert "play is taken" in sitting.view().message
    sitting.do("count", rank="1")
    assert sitting.view().message == "4 to come."
    sitting.do("key", key="d"), sitting.do("key", key="k")
    assert (sitting.game.log, sitting.view().message) == (["deal"], "3 to come.")
    sitting.do("menu")
    [line] = [item for item in sitting.view().dialog.sections[1].items if item.label == "Count the Kings"]
    sitting.do("choose", item=line.number)
    assert (sitting.view().dialog, sitting.view().message) == (None, "3 to come.")
    with pytest.raises(PluginError, match=r"'crash' raised ZeroDivisionError.* line 8"):
        sitting.do("crash")


TAKING = """
from spidercore import Command, hookimpl

@hookimpl
def spider_commands():
    yield Command("restart", lambda table: "Mine.", label="My restart", keys="d")
"""


def test_a_plugins_command_takes_a_built_in_ones_name_and_key_but_our_dialogs_keep_ours(sit, tmp_path):
    (tmp_path / "taking.py").write_text(TAKING)
    sitting = sit(NEARLY_WON, registry=Registry([tmp_path / "taking.py"]))
    offers = {each.name: (each.label, each.keys) for each in sitting.view().commands}
    assert (offers["restart"], offers["deal"], sitting.view().message) == (
        ("My restart", ("d",)),
        ("Deal", ()),
        "",
    )
    for command, arguments in (("restart", {}), ("key", {"key": "d"})):
        sitting.do("cancel"), sitting.do(command, **arguments)
        assert sitting.view().message == "Mine."
    sitting.do("send", source=2), press(sitting, "Same deal")
    assert (sitting.game.log, sitting.view().message) == ([], "")
    said = spider("plugins", "--plugin", tmp_path / "taking.py").stdout
    assert said.endswith("The plugin taking takes the place of the built-in command restart, key d.\n")


def test_a_frontend_adds_commands_of_its_own_and_chooses_its_options(sit):
    heard = []
    sitting = sit(deal(), commands=[Command("beep", heard.append, keys="k")], options=["sound"])
    sitting.do("key", key="k"), sitting.do("options")
    assert (heard, [item.label for item in sitting.view().dialog.sections[0].items]) == ([sitting], ["Sound"])


def test_a_rule_that_fails_in_play_is_a_message_and_the_view_still_comes(sit):
    fragile = plugin("@hookimpl\ndef spider_can_deal(position): return len(position.stock) == 50 or 1 / 0")
    sitting = sit(deal(rules=[fragile]))
    sitting.do("deal")
    assert ("ZeroDivisionError" in sitting.view().message, sitting.view().tone) == (True, "warning")
    sitting.do("undo")
    assert sitting.view().message == ""


def test_a_table_that_is_misused_says_so():
    with pytest.raises(SpiderError, match="Registry and then a Game"):
        Table(deal())
    with Table(game=deal(), background=False) as sitting:
        sitting.do("deal")
    with pytest.raises(SpiderError, match="closed"):
        sitting.do("deal")

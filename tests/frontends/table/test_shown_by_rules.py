"""What a rule shows at the table: its counters, marks, actions, places, words and levels."""

import re

import pytest

import spidercore
from helpers import counters, ending, plugin, press, recipe_file, series, spider, statistics, words_of
from spidercore import SpiderError, new_game
from spidercore_family.puzzles import SOLUTIONS


@pytest.fixture
def recipe(sit, tmp_path):
    def recipe(name, variant="spider", deal=1):
        registry = spidercore.Registry([recipe_file(name, tmp_path)])
        return sit(new_game(variant, deal, rules=registry.local_rules, registry=registry), registry)

    return recipe


def test_a_frozen_card_is_marked_until_it_thaws(recipe):
    table = recipe("frozen")
    assert table.view().columns[0].marks == ("", "", "", "", "", "*3")
    for _ in range(3):
        table.do("play", move=table.view().legal_moves[0])
    assert not any(table.view().columns[0].marks) and "*3" in table.view().columns[1].marks


def test_a_counter_called_score_replaces_the_scores_text(recipe):
    view = recipe("vegas").view()
    assert [(each.label, each.value) for each in view.counters if each.name == "score"] == [
        ("Money", "-$104")
    ]
    assert view.score == -104


def test_a_hook_that_shows_something_sees_no_hidden_card(sit):
    rule = plugin(
        "@hookimpl\ndef spider_marks(position): return {(0, 0): str(position.columns[0][0])}\n"
        "@hookimpl\ndef spider_counters(position): return [('next', 'Next', position.stock[0])]"
    )
    table = sit(new_game("spider", 1, rules=[rule]))
    assert "??" in table.view().columns[0].marks[0] and counters(table)["next"] == "??"


def test_a_counter_that_fails_names_its_line_and_the_game_goes_on(sit):
    table = sit(new_game("spider", 1, rules=[plugin("@hookimpl\ndef spider_counters(): return 1 / 0")]))
    table.do("play", move="2-9x1")
    assert "line 3" in table.view().message and table.view().moves == 1


def test_a_power_up_is_chosen_first_and_then_its_card(recipe):
    table = recipe("bury")
    table.do("deal"), table.do("actions")
    assert table.view().dialog is None and "Bury a card: choose a card" in table.view().message
    assert [bool(mark) for mark in table.view().columns[0].marks] == 5 * [False] + 2 * [True]
    table.do("send", source="1", count=2)
    assert table.game.log == ["deal", "bury-1-6"] and not any(table.view().columns[1].marks)


def test_a_power_up_can_be_put_away_or_aimed_by_the_keys(recipe):
    table = recipe("shake")
    for key in ("escape", "a"):
        table.do("key", key="a"), table.do("key", key=key)
        assert not any(table.view().columns[0].marks) and table.view().dialog is None
    table.do("key", key="a"), table.do("key", key="3")
    assert table.game.log == ["shake-3"] and counters(table)["shuffles"] == "2"


def test_where_no_deal_is_possible_the_stock_plays_its_action(sit):
    rule = plugin("@hookimpl\ndef spider_actions(): return [Action('take-back', [(0, STOCK, 1)], at=STOCK)]")
    table = sit(new_game("spider", 1, rules=[rule]))
    for _ in range(6):
        table.do("deal")
    assert table.game.log == [*5 * ["deal"], "take-back"]


def test_each_trapdoor_lies_above_its_own_column(sit):
    view = sit(new_game("trapdoor-spider", 1)).view()
    pairs = list(zip(view.piles, view.columns, strict=True))
    assert all(above.spot.x == below.spot.x and above.spot.y + 1 <= below.spot.y for above, below in pairs)


def test_empty_foundations_say_what_starts_them(sit):
    piles = sit(new_game("cicely", 1)).view().piles
    assert [pile.space for pile in piles if pile.kind == "foundation"] == 4 * ["Ace"] + 4 * ["King"]


def test_limits_show_what_is_left_and_the_title_names_them_in_words(sit):
    table = sit(new_game("spider", 1, rules=["move-limit=1", "undos=2", "runs=3"]))
    table.do("play", move="2-9x1")
    assert counters(table).items() >= {"moves-left": "0", "undos-left": "2", "runs": "0/3"}.items()
    assert "limit of 1 moves" in f"{table.view().message} {words_of(table.view().dialog)}"
    assert "move-limit" not in table.view().title


def test_the_time_runs_out_unprompted_and_the_game_reopens_lost(sit):
    now = [0]
    table = sit(new_game("spider", 1, rules=["time-limit=60"]), clock=lambda: now[0])
    table.do("play", move="2-9x1")
    now[0] = 61
    view = table.view()
    assert view.status == "stuck" and "The time is up." in words_of(view.dialog)
    assert [each.label for each in view.dialog.buttons if each.selected] == ["Close"]
    table.close()
    assert (sit().game.outcome, sit().view().moves) == ("The time is up.", 1)


def test_a_win_by_an_outcome_is_a_result(sit):
    table = sit(
        new_game("spider", 1, rules=[plugin("@hookimpl\ndef spider_outcome(tally): return tally.moves == 1")])
    )
    table.do("play", move="2-9x1")
    assert table.view().status == "won" and [each.won for each in statistics(table)] == [1]


def test_the_help_and_the_command_line_state_the_same_rules(sit):
    table = sit(new_game("scorpion-tail", 1, rules=["wrap"]))
    table.do("help")
    paragraphs = spider("rules", "scorpion-tail", "--rule", "wrap").stdout.splitlines()
    assert all(each in words_of(table.view().dialog) for each in paragraphs)
    assert re.findall(r"Build [^.]+", " ".join(paragraphs)) == ["Build down in alternating colours"]


def test_the_solver_says_that_it_ignores_the_clock(tmp_path):
    (tmp_path / "end.txt").write_text(ending(series("S", 13, 2), "AS"))
    result = spider("solve", "spider", "--from", tmp_path / "end.txt", "--rule", "time-limit=9", "--first")
    assert "no account of the clock" in result.stderr and "2-1x1" in result.stdout


def test_a_won_puzzle_offers_the_next_and_the_place_is_kept(sit):
    first, second = list(SOLUTIONS)[:2]
    table = sit(new_game("spider", 1))
    table.do("levels"), table.do("choose")
    for move in SOLUTIONS[first]:
        table.do("play", move=move)
    press(table, "Next level")
    assert table.game.start == spidercore.Position.parse(second)
    table.do("new", variant="spider")
    table.close()
    table = sit()
    table.do("new", variant="puzzles")
    assert table.view().subtitle == "Level 2 of 60"
    with pytest.raises(SpiderError, match="choose 1 to 60"):
        table.do("levels", number=61)


def test_a_strangers_series_is_the_one_on_offer(recipe):
    table = recipe("teasers", "teasers", deal=None)
    table.do("levels", number=3)
    assert (table.view().title, table.view().subtitle) == ("Teasers", "Level 3 of 3")


def test_a_level_with_a_mistake_is_named_by_the_check_and_leaves_the_others_playable(sit, tmp_path):
    file = recipe_file("teasers", tmp_path)
    assert spider("check", "--plugin", file, "--seconds", 300).stderr == ""
    file.write_text(file.read_text("utf-8").replace("9S 3S 2S", "9S 3S 2X"), "utf-8")
    assert re.search("Level 2 of teasers cannot start.*2X", spider("check", "--plugin", file).stderr)
    registry = spidercore.Registry([file])
    table = sit(new_game("teasers", registry=registry), registry)
    table.do("help"), table.do("variants")
    with pytest.raises(SpiderError, match="2X"):
        table.do("levels", number=2)
    table.do("levels", number=3)
    assert table.view().subtitle == "Level 3 of 3"

"""Help is a fact about a deal, and whatever would cost a record asks first."""

import json

import pytest

import spidercore
from helpers import NEARLY_WON, catalogued, data_of, pars_line, press, spider, statistics, win, words_of
from spidercore_table.results.wins import CountsAs, Facts, counts_as


@pytest.fixture(autouse=True)
def short_searches(monkeypatch):
    monkeypatch.setattr("spidercore_table.coach.analysis._SECONDS_FOR_PAR", 0.05)


@pytest.fixture
def table(sit, today, monkeypatch):
    """The day's challenge, a few moves from its end. To save time, a review has no opinion of its decisions."""
    monkeypatch.setattr("spidercore_table.coach.past._appraisal", lambda *_: (spidercore.Hint((), ""), None))
    table = sit(catalogued())
    table.do("daily")
    table.game.replay(pars_line(table.game)[:-3])
    return table


def medals_and_help(table):
    return sum(each.gold for each in statistics(table)), sum(each.assisted for each in statistics(table))


def watch_pars_line(table):
    table.do("par"), press(table, "The solver's moves"), press(table, "Use this help"), table.do("cancel")


@pytest.mark.parametrize(
    ("facts", "verdict"),
    [
        (Facts(), CountsAs.EARNED),
        (Facts(seen=True), CountsAs.ASSISTED),
        (Facts(autoplayed=True, partial=True), CountsAs.ASSISTED),
        (Facts(partial=True), CountsAs.PARTIAL),
        (Facts(seen=True, uncounted=True), CountsAs.NOTHING),
    ],
)
def test_what_a_game_counts_as_follows_from_its_facts(facts, verdict):
    assert counts_as(facts) is verdict


def test_help_in_a_second_game_on_the_deal_reaches_the_first(table):
    table.do("restart"), watch_pars_line(table)
    assert [game.assisted for game in data_of(table).games(2)] == [True, True]
    table.do("resume", game=2)
    assert (table.view().counts_as, table.view().subtitle) == (
        "assisted",
        "Assisted · Challenge of 2027-03-10",
    )
    win(table)
    assert medals_and_help(table) == (0, 1)


@pytest.mark.parametrize("command", ["winnable", "take-back", "play-out", "review"])
def test_a_command_by_its_name_acts_at_once_and_a_fresh_start_does_not_wash_it_out(table, sit, command):
    deal = table.game.deal
    table.do(command), table.wait(), table.do("new"), table.close()
    table = sit(spidercore.new_game("spider-1suit", deal))
    table.do("daily"), table.do("restart"), win(table)
    assert (statistics(table)[0].gold, statistics(table)[0].fewest_moves) == (0, None)


@pytest.mark.parametrize("rules", [["moves"], ["cells=2"], ["open"]])
def test_help_under_one_rule_is_help_under_every_other(sit, rules):
    table = sit(catalogued(rules=rules))
    table.do("winnable"), table.wait(), table.do("new", rules=[], deal=table.game.deal)
    assert table.view().counts_as == "assisted"


def test_a_deal_that_was_laid_out_face_up_has_been_seen_but_only_for_a_game_that_hides_it(sit):
    table = sit(catalogued(rules=["open"]))
    table.do("restart")
    assert table.view().counts_as == "earned"
    table.do("new", rules=[], deal=table.game.deal)
    assert table.view().counts_as == "assisted"


def test_help_on_a_copy_of_the_opening_is_help_on_the_deal_and_asks_first(table):
    table.do("paste", text=str(table.game.start)), table.do("choose", button="winnable")
    press(table, "Use this help"), table.wait(), table.do("daily")
    assert table.view().counts_as == "assisted"


def test_help_in_another_window_counts_in_this_one(table, sit):
    other = sit()
    other.do("winnable"), other.wait(), win(table)
    assert medals_and_help(table) == (0, 1) and "You had help" in words_of(table.view().dialog)


@pytest.mark.parametrize("command", [["solve", "--first"], ["review"]], ids=" ".join)
def test_the_command_line_on_the_game_in_progress_is_help_too(table, command):
    assert "assisted" in spider(*command).stderr
    win(table)
    assert medals_and_help(table) == (0, 1)


@pytest.mark.parametrize("command", ["winnable", "take-back", "play-out", "review"])
def test_a_question_about_a_won_game_costs_nothing(table, command):
    win(table), table.do(command), table.wait(), table.do("restart")
    assert (table.view().counts_as, medals_and_help(table)) == ("earned", (1, 0))


def test_a_win_made_before_the_help_stands(table):
    win(table), watch_pars_line(table), table.close()
    assert [game["assisted"] for game in json.loads(spider("games", "--json").stdout)] == [False]
    assert json.loads(spider("stats", "--json").stdout)[0]["gold"] == 1


WAYS_TO_COSTLY_HELP = {
    "the menu": lambda table: (table.do("coach"), press(table, "Can this still be won?")),
    "the menu, back": lambda table: (table.do("coach"), press(table, "Undo to where I could still win")),
    "the menu, out": lambda table: (table.do("coach"), press(table, "Show me a solution")),
    "par's line": lambda table: (table.do("par"), press(table, "The solver's moves")),
    "a key": lambda table: (table.do("hint"), table.wait(), table.do("key", key="p")),
    "a key in a menu": lambda table: (
        table.do("hint"),
        table.wait(),
        table.do("coach"),
        table.do("key", key="p"),
    ),
    "a button": lambda table: (table.do("hint"), table.wait(), table.do("choose", button="follow")),
    "the review": lambda table: (
        table.do("key", key="f8"),
        table.wait(),
        press(table, "Look for a losing move"),
    ),
}


@pytest.mark.parametrize("way", WAYS_TO_COSTLY_HELP)
def test_costly_help_asks_first_and_neither_enter_nor_the_same_key_says_yes(table, way):
    WAYS_TO_COSTLY_HELP[way](table)
    assert table.view().dialog.name == "confirm-help" and "no medal" in words_of(table.view().dialog)
    table.do("key", key="p"), table.do("choose"), table.wait()
    assert table.view().counts_as == "earned"
    (
        table.do("cancel"),
        table.do("cancel"),
        WAYS_TO_COSTLY_HELP[way](table),
        press(table, "Use this help"),
        table.wait(),
    )
    assert table.view().counts_as == "assisted"


def test_help_that_can_cost_nothing_more_does_not_ask(table):
    table.do("winnable"), table.wait(), table.do("coach"), press(table, "Can this still be won?")
    assert (table.view().dialog, "can still be won" in table.view().message) == (None, True)
    table.do("paste", text=NEARLY_WON), table.do("hint"), table.wait(), table.do("key", key="p")
    assert table.game.status == "won"


@pytest.mark.parametrize("way", ["key", "past games"])
def test_the_review_that_a_player_presses_for_costs_nothing_and_shows_no_hidden_card(sit, way):
    table = sit(spidercore.new_game("spider-2suit", deal=1))
    table.do("deal"), table.do("deal")
    table.do("key", key="f8") if way == "key" else (table.do("games"), press(table, "Review"))
    table.wait()
    assert "only what you could see" in words_of(table.view().dialog)
    table.do("choose")

    def face_up():
        return sorted(card for pile in table.view().columns for card in pile.cards if card != "<??>")

    before = face_up()
    press(table, "End")
    assert face_up() == before
    press(table, "Play from here")
    assert (table.view().dialog.name, table.view().counts_as) == ("confirm-help", "earned")
    press(table, "Cancel")
    assert table.view().dialog.name == "replay"


def test_the_default_at_a_dead_end_is_to_undo(sit):
    table = sit(spidercore.new_game("spider", deal=1, rules=["move-limit=1"]))
    table.do("play", move="2-3x1")
    assert table.view().dialog.name == "lost"
    table.do("choose")
    assert (table.game.log, table.view().counts_as) == (["2-3x1", "undo"], "earned")

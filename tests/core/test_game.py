import copy
import pickle
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

import spidercore
from helpers import NEARLY_WON, ending, series, table, texts, wander
from spidercore import IllegalMove, SpiderError, events


def test_an_undo_costs_a_point_and_refunds_nothing():
    game = table("8S", "QD 7H", "KD", stock="2S 3S 4S")
    scores = []
    for entry in ["2-1x1", "undo", "redo", "deal", "undo", "redo"]:
        game.replay([entry])
        scores.append(game.score)
    assert scores == [499, 498, 497, 497, 496, 496]
    assert (game.tally.moves, game.tally.undos, texts(game.history)) == (2, 2, ["2-1x1", "deal"])


def test_undoing_a_run_takes_its_points_back():
    game = spidercore.new_game("spider", position=NEARLY_WON)
    assert (game.tally.runs, game.score) == (7, 1200)
    game.play("2-1x1")
    assert (game.status, game.score, game.legal_moves()) == ("won", 1299, [])
    game.undo()
    assert (game.status, game.tally.runs, game.score) == ("playing", 7, 1198)


def test_a_veto_takes_a_move_off_the_list_and_is_the_reason_for_its_refusal():
    class Shut:
        @spidercore.hookimpl
        def spider_veto(self, move):
            return "Not today." if move.is_deal or move.target == 0 else None

    game = table("8S", "7H", "8D", stock="2S 3S 4S", rules=[Shut()])
    assert texts(game.legal_moves()) == ["2-3x1"]
    for move in ("2-1x1", "deal"):
        with pytest.raises(IllegalMove, match="Not today"):
            game.play(move)


def test_no_rule_lets_cards_move_onto_their_own_column():
    class Anywhere:
        @spidercore.hookimpl
        def spider_can_stack(self):
            return True

    game = table("8S 7H", "2D", rules=[Anywhere()])
    assert texts(game.legal_moves()) == ["1-2x1", "2-1x1"]
    with pytest.raises(IllegalMove, match="already in column 1"):
        game.play("1-1x1")


def test_no_rule_lets_a_face_down_card_be_lifted():
    class Glue:
        @spidercore.hookimpl
        def spider_moves_together(self):
            return True

    assert texts(table("KD <9S> 8S 2H", "", rules=[Glue()]).legal_moves()) == ["1-2x1", "1-2x2"]


def test_a_new_move_ends_what_could_be_redone():
    game = table("8S", "7H", "8D")
    game.replay(["2-1x1", "undo", "2-3x1"])
    with pytest.raises(IllegalMove, match="no move to redo"):
        game.redo()


@pytest.mark.parametrize(
    ("entry", "reason"),
    [
        ("undo", "no move to undo"),
        ("deal", "stock is empty"),
        ("1-9x1", "no column 9"),
        ("1-1x1", "already in column 1"),
        ("3-1x1", "Column 3 is empty"),
        ("2-1x2", "does not hold 2"),
        ("1-3x3", "Face-down"),
        ("1-3x2", "lift the 7 of hearts together with the 8 of spades"),
        ("2-1x1", "put the King of diamonds on the 7 of hearts"),
    ],
)
def test_a_refusal_says_why_and_changes_nothing(entry, reason):
    game = table("<2C> 8S 7H", "KD", "")
    before = spidercore.dumps(game)
    with pytest.raises(IllegalMove, match=reason):
        game.replay([entry])
    assert spidercore.dumps(game) == before


def test_a_negative_column_is_no_column():
    with pytest.raises(IllegalMove, match="no column"):
        table("8S", "7H").play(spidercore.Move(-1, 0, 1))


def test_a_game_with_no_legal_move_is_stuck():
    assert table("8S", "KD").status == "stuck"


@pytest.mark.parametrize("deal", [0, -1, 10**21, "x", "", 1.5, True, "²", pytest.param(10**5000, id="huge")])
def test_a_bad_deal_number_is_refused(deal):
    with pytest.raises(SpiderError, match="not a deal number"):
        spidercore.new_game("spider", deal=deal)


def test_an_unknown_variant_suggests_the_nearest():
    with pytest.raises(SpiderError, match="Did you mean 'spider-2suit'"):
        spidercore.new_game("spider-2suits")


@pytest.mark.parametrize(
    ("position", "cause"),
    [
        (ending("KS KS KS"), "KS 3 times"),
        (ending(series("S", 13, 2)), "make no finished run: AS"),
        ("Stock:\n: AS", "1 columns"),
    ],
)
def test_a_position_must_be_of_the_variants_cards(position, cause):
    with pytest.raises(SpiderError, match=cause):
        spidercore.new_game("spider", position=position)


def test_a_partly_known_game_says_which_cards_it_needs():
    game = spidercore.new_game("spider", position=spidercore.new_game("spider", deal=1).position.masked())
    assert re.search(r"94 cards.*5 in column 1.*50 in the stock", game.unplayable)
    game.play("deal")
    assert (game.asked[0], texts(game.legal_moves()), game.status) == ((0, 6), ["deal"], "playing")
    game.amend(spidercore.new_game("spider", deal=1).start)
    assert (game.asked, game.unplayable, game.log) == ([], None, ["deal"])


def test_time_comes_from_the_clock_and_stops_at_the_win():
    now = [100.0]
    game = spidercore.new_game("spider", position=NEARLY_WON, clock=lambda: now[0])
    now[0] = 130
    game.play("2-1x1")
    now[0] = 500
    assert game.tally.seconds == 30
    game.undo()
    now[0] = 505
    assert game.tally.seconds == 35


def test_listeners_hear_everything_in_order():
    game, heard = table(f"<5D> {series('S', 13, 2)}", "AS", stock="9C 9D"), []
    stop = game.listen(heard.append)
    game.replay(["2-1x1", "undo"])
    game.copy().play("deal")
    game.play("deal")
    stop()
    game.undo()
    kinds = [events.Moved, events.RunFinished, events.Turned, events.Undone, events.Dealt, events.Dealt]
    assert [type(event) for event in heard] == kinds
    assert heard[2] == events.Turned(spidercore.Card.parse("5D"), 0)


@pytest.mark.parametrize("log", [["2-1x1"], ["2-1x1", "undo", "redo"]])
def test_each_way_to_win_announces_one_win(log):
    game, heard = spidercore.new_game("spider", position=NEARLY_WON), []
    game.replay(log[:-1])
    game.listen(heard.append)
    game.replay(log[-1:])
    assert heard.count(events.Won()) == 1
    with pytest.raises(IllegalMove, match="already won"):
        game.play("1-2x1")


@pytest.mark.parametrize(
    "clone", [spidercore.Game.copy, copy.deepcopy, lambda game: pickle.loads(pickle.dumps(game))]
)
def test_a_copy_has_the_history_and_goes_its_own_way(clone):
    game = wander(spidercore.new_game("spider", deal=5, rules=["relaxed"]), 3000)
    before, twin = spidercore.dumps(game), clone(game)
    assert spidercore.dumps(twin) == before
    twin.undo()
    assert spidercore.dumps(game) == before != spidercore.dumps(twin)


def test_games_on_separate_threads_do_not_disturb_each_other():
    def play(deal):
        return spidercore.dumps(wander(spidercore.new_game("spider-2suit", deal=deal), 400, deal))

    with ThreadPoolExecutor(8) as threads:
        assert list(threads.map(play, range(1, 25))) == list(map(play, range(1, 25)))


def test_the_core_is_light_and_silent(home):
    program = (
        "import sys, spidercore; game = spidercore.new_game('spider', deal=1); game.play('deal');"
        "sys.exit(sorted({'pygame', 'numba', 'numpy', 'textual', 'rich', 'sqlite3'} & set(sys.modules)) or 0)"
    )
    result = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert (result.returncode, result.stdout, result.stderr, home.exists()) == (0, "", "", False)


def test_rules_take_move_text_and_a_log_may_be_one_string():
    game = spidercore.new_game("spider", deal=1)
    dealt = game.rules.play(game.position, "deal")
    game.replay("deal undo redo")
    assert (game.position, game.rules.refusal(dealt, "1-1x1")) == (
        dealt,
        "The cards are already in column 1.",
    )


@pytest.mark.parametrize(
    ("slip", "cause"),
    [
        (lambda: spidercore.Game("spider", 1), "call spidercore.new_game"),
        (lambda: spidercore.Move(0, 1, "1"), "whole numbers"),
        (lambda: spidercore.new_game(position=7), "a string, not int"),
        (lambda: spidercore.new_game(position=spidercore.Position([["7S"]] * 10)), "not a Card"),
        (lambda: spidercore.new_game(rules=["mine.py"]), "loaded with --plugin"),
        (lambda: spidercore.new_game().rules.plugins_for("spider_scor"), "Did you mean 'spider_score'"),
    ],
)
def test_an_embedders_slip_is_explained(slip, cause):
    with pytest.raises(spidercore.SpiderError, match=cause):
        slip()


def test_games_that_take_turns_under_shared_rules_do_not_disturb_each_other():
    def alone(deal):
        game = spidercore.new_game("spider", deal=deal)
        for step in range(60):
            yield wander(game, 1, seed=step).position, game.legal_moves()

    assert list(zip(alone(1), alone(2), strict=True)) == list(zip([*alone(1)], [*alone(2)], strict=True))


@pytest.mark.parametrize("listening", [False, True])
def test_a_replay_that_is_refused_does_nothing_at_all(listening):
    game, heard = spidercore.new_game("spider", deal=1), []
    game.replay("2-9x1 undo")
    before = spidercore.dumps(game)
    if listening:
        game.listen(heard.append)
    with pytest.raises(IllegalMove, match="already in column 1"):
        game.replay("deal 1-1x1")
    assert (spidercore.dumps(game), game.can_redo, heard) == (before, True, [])


def test_a_listener_sees_each_move_of_a_replay_as_it_is_made():
    game, stocks = table("8S", stock="2S 3S"), []
    game.listen(lambda _: stocks.append(len(game.position.stock)))
    game.replay("deal deal")
    assert stocks == [1, 0]


def test_a_listener_that_plays_keeps_the_events_in_order_for_all():
    game, first, last = table("<2C> 7S", "8H", stock="9C 9D"), [], []
    game.listen(first.append)
    game.listen(lambda event: isinstance(event, events.Moved) and game.play("deal"))
    game.listen(last.append)
    game.play("1-2x1")
    assert [type(event) for event in last] == [events.Moved, events.Turned, events.Dealt, events.Dealt]
    assert first == last


def test_a_listener_that_raises_keeps_no_event_from_the_others():
    game, heard = table("<2C> 7S", "8H"), []
    stop = game.listen(lambda _: 1 / 0)
    game.listen(heard.append)
    with pytest.raises(ZeroDivisionError):
        game.play("1-2x1")
    stop()
    game.undo()
    assert [type(event) for event in heard] == [events.Moved, events.Turned, events.Undone]

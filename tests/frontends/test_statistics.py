"""Statistics do not lie: a record needs a whole deal, played by the player."""

import pytest

import spidercore
from helpers import NEARLY_WON, recorded_win, reference
from play_throughs import recorded
from spidercore_table.statistics import statistics

WIN = recorded_win()
MOVES = sum(not move.is_deal for move in WIN)


def deal(**options):
    return spidercore.new_game("spider-1suit", deal=1, **options)


def play(table, moves):
    for move in moves:
        table.do("play", move=move)


def result(table):
    [found] = statistics(table._state.sitting.database)
    return found


def records(found):
    return (
        found.best_score,
        found.fewest_moves,
        found.best_seconds,
        found.longest_streak,
        found.won_without_undo,
    )


NONE = None, None, None, 0, 0


def test_a_win_counts_once_however_it_is_repeated_or_reloaded(sit):
    table = sit(deal())
    play(table, WIN), table.do("undo")
    before_the_end = spidercore.dumps(table.game)
    table.do("redo"), table.do("paste", text=spidercore.dumps(table.game))
    table.do("undo"), table.do("redo"), table.do("paste", text=before_the_end), play(table, WIN[-1:])
    found = result(table)
    assert (found.played, found.won, found.won_without_undo) == (1, 1, 1)
    assert (found.fewest_moves, found.best_score) == (MOVES, 1300 - MOVES)


def test_ones_own_save_can_still_set_a_record(sit):
    table = sit(deal())
    play(table, WIN[:20])
    save = spidercore.dumps(table.game)
    table.do("new"), table.do("paste", text=save), play(table, WIN[20:])
    assert (result(table).played, result(table).fewest_moves) == (1, MOVES)


@pytest.mark.parametrize("begun_here", [0, 5])
def test_moves_from_a_file_set_no_record(sit, begun_here):
    table, theirs = sit(deal()), deal()
    theirs.replay(WIN[:-1])
    play(table, WIN[:begun_here]), table.do("paste", text=spidercore.dumps(theirs)), play(table, WIN[-1:])
    assert (result(table).won, result(table).partial, records(result(table))) == (1, 1, NONE)


@pytest.mark.parametrize("source", ["ours", "recorded"])
def test_a_pasted_ending_is_a_win_and_no_record(sit, source):
    table = sit(spidercore.new_game("spider", deal=1))
    table.do("paste", text=NEARLY_WON if source == "ours" else reference("faults/endgame.txt").read_text())
    play(
        table,
        spidercore.Registry()
        .solver()
        .solve(table.game.rules, table.game.position, first=True, seconds=99)
        .moves,
    )
    assert "not a whole deal" in str(table.view().dialog)
    assert (result(table).won, result(table).partial, records(result(table))) == (1, 1, NONE)


def test_a_win_that_the_hint_key_plays_is_assisted(sit):
    table = sit(recorded("simple-simon")[1])
    for _ in range(400):
        if table.view().status == "playing":
            table.do("key", key="p" if table.view().hint else "h")
    assert (result(table).won, result(table).assisted, records(result(table))) == (1, 1, NONE)


def test_a_hint_that_the_player_plays_spoils_no_record(sit):
    table = sit(deal())
    play(table, WIN[:-1]), table.do("hint"), play(table, table.view().hint.moves)
    assert (result(table).assisted, result(table).fewest_moves) == (0, MOVES)


@pytest.mark.parametrize("way_back", ["save", "restart", "resume"])
def test_an_assisted_game_stays_assisted(sit, way_back):
    table = sit(deal())
    play(table, WIN[:-1]), table.do("winnable"), table.wait()
    save = spidercore.dumps(table.game)
    if way_back == "save":
        table.do("new"), table.do("paste", text=save)
    elif way_back == "restart":
        table.do("restart"), play(table, WIN[:-1])
    else:
        table = sit()
    play(table, WIN[-1:])
    assert (result(table).won, result(table).assisted, records(result(table))) == (1, 1, NONE)


def test_a_deal_left_before_its_first_move_is_no_game_and_variants_count_apart(sit):
    table = sit(deal())
    for variant, rules in [("spider", []), ("spider", ["open"]), ("wasp", []), ("wasp", [])]:
        table.do("new", variant=variant, rules=rules), table.do("deal")
    table.do("new")
    played = {each.name: each.played for each in statistics(table._state.sitting.database)}
    assert played == {"spider": 1, "spider + open": 1, "wasp": 2}


def test_streaks_pass_over_the_wins_that_set_no_record(sit):
    table = sit(deal(rules=["moves"]))
    for line in ("win", "win", "assisted", "win", "lose", "slow", "lose"):
        table.do("number", deal=1), play(table, WIN[:-1])
        if line == "assisted":
            table.do("winnable"), table.wait()
        if line == "slow":
            table.do("undo"), table.do("redo")
        if line != "lose":
            play(table, WIN[-1:])
    found = result(table)
    assert (found.played, found.won, found.streak, found.longest_streak) == (7, 5, 1, 3)
    assert (found.assisted, found.won_without_undo, found.best_score) == (1, 3, MOVES)


def test_statistics_are_reset_only_after_a_question(sit):
    table = sit(deal())
    play(table, WIN), table.do("reset-statistics"), table.do("choose")
    assert (table.view().dialog.name, result(table).won) == ("statistics", 1)
    table.do("reset-statistics"), table.do("choose", item=1)
    table.do("undo"), table.do("redo")
    assert statistics(table._state.sitting.database) == []
    assert len(table._state.sitting.store.games()) == 1

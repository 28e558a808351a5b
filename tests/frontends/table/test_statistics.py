"""Statistics do not lie: a record needs a whole deal, played by the player."""

import re

import pytest

import spidercore
from helpers import (
    NEARLY_WON,
    catalogued,
    data_of,
    pars_line,
    press,
    recorded_win,
    reference,
    statistics,
    win,
    words_of,
)
from play_throughs import recorded

WIN = recorded_win()
MOVES = sum(not move.is_deal for move in WIN)


def deal(**options):
    return spidercore.new_game("spider-1suit", deal=1, **options)


def play(table, moves):
    for move in moves:
        table.do("play", move=move)


def result(table):
    [found] = statistics(table)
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
    assert "not play this deal from its start" in str(table.view().dialog)
    assert (result(table).won, result(table).partial, records(result(table))) == (1, 1, NONE)


def test_a_win_that_the_hint_key_plays_is_assisted(sit):
    table = sit(recorded("simple-simon")[1])
    for _ in range(400):
        if table.view().status == "playing":
            table.do("key", key="p" if table.view().hint else "h")
            if table.view().dialog and table.view().dialog.name == "confirm-help":
                press(table, "Use this help")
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
    played = {each.name: each.played for each in statistics(table)}
    assert played == {"spider": 1, "spider + open": 1, "wasp": 2}


def played_in_turn(sit, *outcomes):
    """Each on a deal of its own, under a score of which less is better."""
    table = sit(catalogued(rules=["moves"]))
    for index, outcome in enumerate(outcomes):
        table.do("number", deal=catalogued(index).deal), play(table, pars_line(table.game)[:-1])
        if outcome == "assisted":
            table.do("winnable"), table.wait()
        if outcome == "undone":
            table.do("undo"), table.do("redo")
        if outcome != "left":
            win(table)
    return result(table)


def test_streaks_pass_over_the_wins_that_set_no_record(sit):
    found = played_in_turn(sit, "won", "won", "assisted", "won", "left", "undone", "left")
    assert (found.played, found.won, found.streak, found.longest_streak) == (7, 5, 1, 3)
    assert (found.assisted, found.won_without_undo, found.best_score) == (1, 3, found.fewest_moves)


def test_an_unfinished_game_ends_a_streak_once_any_other_is_begun(sit):
    assert played_in_turn(sit, "won", "left", "assisted").streak == 0


def test_a_tie_is_no_record_and_one_better_is(sit):
    now, said = [0.0], []
    table = sit(deal(), clock=lambda: now[0])
    for detours, seconds in ((1, 60), (1, 60), (0, 59)):
        table.do("restart"), play(table, WIN[:1])
        for _ in range(detours):
            table.do("undo"), table.do("redo")
        now[0] += seconds
        play(table, WIN[1:])
        said.append(
            re.findall("fewest moves|best score|best time|best on this deal", words_of(table.view().dialog))
        )
    assert said == [[], [], ["fewest moves", "best score", "best time"]]


@pytest.mark.parametrize("way", ["command", "game"])
def test_the_clock_runs_while_moves_are_made_whatever_the_frontend_has_said(sit, way):
    now = [0.0]
    table = sit(deal(), clock=lambda: now[0])
    table.do("pause"), table.do("help")
    for move in WIN:
        table.do("play", move=move) if way == "command" else table.game.play(move)
        table.view()
        now[0] += 1
    assert result(table).best_seconds == len(WIN) - 1


def test_past_games_go_on_beyond_the_first_page(sit, monkeypatch):
    monkeypatch.setattr("spidercore_table.features.history.past_games._GAMES_TO_A_PAGE", 2)
    table = sit(deal())
    for number in (1, 2, 3):
        table.do("number", deal=number), table.do("deal")
    table.do("games")
    assert "1 to 2 of 3 games" in words_of(table.view().dialog)
    press(table, "Older"), press(table, "Older")
    assert "3 to 3 of 3 games" in words_of(table.view().dialog)
    press(table, "Resume")
    assert table.game.deal == 1


def test_statistics_are_reset_only_after_a_question(sit):
    table = sit(deal())
    play(table, WIN), table.do("reset-statistics"), table.do("choose")
    assert (table.view().dialog.name, result(table).won) == ("statistics", 1)
    table.do("reset-statistics"), table.do("choose", item=1)
    table.do("undo"), table.do("redo")
    assert statistics(table) == []
    assert len(data_of(table).games(9)) == 1

"""The review of a game, at the table and as a command."""

import json
import random
from concurrent.futures import Future

import pytest

import spidercore
import spidercore_table
from helpers import NEARLY_WON, ending, press, series, small_game, spider, texts, winnable, words_of
from spidercore.host.registry import installed
from spidercore_table.coach import analysis, losing_move
from spidercore_table.coach.findings import answered
from spidercore_table.coach.past import Past
from spidercore_table.coach.reports import find_hint

# The first move finishes a run, and leaves too few cards to deal.
TRAP = ending(series("S", 13, 2), "AS", "KH", "QH", "JH", stock=series("H", 10))


def reviewed(game):
    return answered(analysis.reviewing(game), installed())


@pytest.fixture(autouse=True)
def short_searches(monkeypatch):
    monkeypatch.setattr(analysis, "_SECONDS_FOR_PAR", 0.5)
    # These searches end as soon as they have a verdict, and must not run out of time on a slow machine.
    monkeypatch.setattr(losing_move, "_SECONDS", 120)


@pytest.mark.slow
def test_it_finds_the_losing_move_wherever_exhaustive_search_knows_it():
    found = 0
    for seed in range(80):
        chance = random.Random(seed)
        game, lost_at = small_game(chance), None
        if not winnable(game):
            continue
        while len(game.log) < 12 and (moves := game.legal_moves()):
            game.play(chance.choice(moves))
            lost_at = lost_at or (None if winnable(game) else len(game.log))
        result = losing_move.last_chance(installed(), game)
        assert (result.lost_at, result.proved) == (lost_at, bool(lost_at)), game.start
        if lost_at:
            found += 1
            better = game.restarted()
            better.replay([*game.history[: lost_at - 1], *result.notes[0].better])
            assert better.status == "won" and "whatever you played" in result.summary
    assert found >= 3


def test_none_found_is_not_called_a_proof(monkeypatch):
    real = analysis.advice.win

    def unsure(*given):
        found = real(*given)
        return found if found.verdict == "won" else spidercore.Solution("unknown")

    monkeypatch.setattr(analysis.advice, "win", unsure)
    game = spidercore.new_game("spider", position=TRAP)
    game.play("2-1x1")
    result = reviewed(game)
    assert (result.lost_at, result.proved) == (1, False) and "I ran out of time" in result.summary
    assert "mistake" not in result.summary and result.notes[0].title == "You could still win here"


@pytest.mark.slow
def test_a_mistake_on_what_was_visible_is_told_from_bad_luck():
    game = spidercore.new_game("spider", position=ending(series("S", 13, 2), "AS"), rules=["move-limit=1"])
    game.play("2-3x1")
    assert "it was a mistake" in losing_move.last_chance(installed(), game).summary
    luck = 0
    for seed in range(150, 400):
        game = small_game(random.Random(seed))
        hint = installed().solver().hint(game.rules, game.position)
        if hint.moves and winnable(game):
            game.play(hint.moves[0])
            if not winnable(game) and any(not card.face_up for card in game.start.cards()):
                luck += 1
                assert "That was bad luck" in losing_move.last_chance(installed(), game).summary
    assert luck


def test_a_decision_is_compared_with_the_hint_that_remembers_the_stock():
    game = spidercore.new_game("klondike-3", deal=6)
    game.replay(["deal"] * 8)
    game.play(next(move for move in game.legal_moves() if move.action))
    given, first = find_hint(installed(), game), len(game.history)
    assert given.moves != installed().solver().hint(game.rules, game.position).moves
    game.replay(given.moves)
    decision = answered(Past(game).decision(first, len(game.history), 1.0), installed())
    assert decision.hint.moves == given.moves


def test_dealing_too_soon_is_a_note_with_a_better_line():
    game = spidercore.new_game("spider", deal=1)
    game.replay(["deal", "deal"])
    result = reviewed(game)
    note = result.notes[0]
    assert (note.at, result.charts_chances, len(result.chart)) == (1, True, 2)
    assert note.reason.startswith("After your moves, your chance")
    game.restarted().replay(note.better)


def test_following_hints_leaves_no_note():
    game = spidercore.new_game("spider", deal=1)
    for _ in range(8):
        game.replay(installed().solver().hint(game.rules, game.position).moves)
    assert [note for note in reviewed(game).notes if not note.peeks] == []


def test_a_lost_game_offers_a_review_whose_better_line_can_be_played_from(sit):
    table = sit(TRAP)
    table.do("play", move="2-1x1")
    assert [each.label for each in table.view().dialog.buttons][1:] == [
        "Undo",
        "Review",
        "Restart",
        "New game",
    ]
    press(table, "Review"), table.wait()
    assert "After move 1" in words_of(table.view().dialog)
    for leave in (lambda: table.do("key", key="escape"), lambda: press(table, "Close")):
        press(table, "Show better moves"), leave()
        assert table.view().dialog.name == "review"
    press(table, "Show better moves"), press(table, "End"), press(table, "Play from here")
    assert (table.game.status, table.game.log[:2]) == ("won", ["2-1x1", "undo"])
    assert "You had help" in words_of(table.view().dialog)


def test_reviewing_a_won_game_does_not_spoil_it(sit):
    table = sit(NEARLY_WON)
    table.do("play", move="2-1x1"), press(table, "Review"), table.wait()
    assert "You won this game" in words_of(table.view().dialog)
    assert table.view().counts_as != "assisted"


def test_play_goes_on_during_a_review_whose_progress_is_shown(sit):
    class Held:
        def submit(self, function, *arguments):
            waiting.append((future := Future(), function, arguments))
            return future

    waiting, said = [], []
    game = spidercore.new_game("spider-1suit", deal=1)
    game.replay(["deal", "deal"])
    table = sit(game, jobs=Held())
    table.do("review"), table.do("deal")
    for future, function, arguments in waiting:
        said.append(table.view().message)
        future.set_result(function(*arguments))
        table.view()
    assert said[0] == "Reviewing: 0%" and len(set(said)) > 2
    assert (table.view().dialog, "review is ready" in table.view().message) == (None, True)
    table.do("review")
    assert table.view().dialog.name == "review"


def test_a_review_is_of_the_game_that_it_was_asked_for_and_names_it(sit):
    table = sit(TRAP)
    table.do("play", move="2-1x1"), table.do("key", key="escape"), table.do("key", key="f8")
    table.do("paste", text=NEARLY_WON), table.wait()
    assert "The review of game 1 is ready" in table.view().message
    table.do("key", key="f8"), table.wait()
    assert words_of(table.view().dialog).startswith("Game 2: Spider, four suits.")
    table.do("review", game=1), table.wait()
    assert words_of(table.view().dialog).startswith("Game 1: Spider, four suits.")


def test_a_review_numbers_moves_as_the_counter_did(sit):
    table = sit(TRAP)
    for _ in range(3):
        table.do("play", move="5-4x1"), table.do("undo")
    table.do("play", move="2-1x1"), table.do("review"), table.wait()
    words = words_of(table.view().dialog)
    assert (table.view().moves, "After move 4 (the Ace" in words, "Move 4 The losing move" in words) == (
        4,
        True,
        True,
    )
    press(table, "My moves")
    assert (table.view().moves, words_of(table.view().dialog)[:15]) == (3, "Next is move 4:")


def test_a_deal_is_not_numbered_as_a_move():
    game = spidercore.new_game("spider-2suit", deal=1)
    game.replay(["deal", "deal"])
    result = reviewed(game)
    assert (result.notes[0].label, [bar.moves for bar in result.chart]) == ("Before deal 1", [0, 0])


def test_the_command_reviews_a_file(tmp_path):
    game = spidercore.new_game("spider", position=TRAP)
    game.play("2-1x1")
    (saved := tmp_path / "game.json").write_text(spidercore.dumps(game))
    result = json.loads(spider("review", saved, "--json").stdout)
    assert (result["lost_at"], result["notes"][0]["at"]) == (1, 1)
    game.undo(), game.replay(texts(result["notes"][0]["better"]))
    assert game.status == "won" and result["par"] <= len(result["notes"][0]["better"])
    assert "not both" in spider("review", saved, "--game", 1).stderr


@pytest.mark.slow
def test_a_deal_made_with_good_moves_unplayed_is_a_mistake_and_not_bad_luck():
    for deal in range(1, 4):
        game = spidercore.new_game("spider-2suit", deal=deal)
        game.replay(["deal", "deal"])
        result = reviewed(game)
        assert result.notes[0].at == 1 and "worst luck" not in result.summary


def test_a_lost_game_says_so_once_and_a_hint_that_finds_nothing_says_so_too(sit):
    table = sit(TRAP)
    table.do("play", move="2-1x1"), table.do("cancel"), table.do("play", move="5-4x1")
    assert table.view().dialog is None
    table.do("hint")
    assert table.view().dialog.name == "lost"


def test_a_search_that_finds_nothing_falls_back_on_the_catalogues_line(monkeypatch):
    monkeypatch.setattr(analysis.advice, "win", lambda *given: spidercore.Solution("unknown"))
    deal = installed().solver().deals(installed().rules("spider"))[0]
    game = spidercore.new_game("spider", deal.number)
    game.replay(deal.line.split()[:3])
    game.play(next(move for move in game.legal_moves() if str(move) != deal.line.split()[3]))
    result = spidercore_table.review(game)
    assert (result["par"], result["lost_at"], result["proved"]) == (deal.par, 4, False)
    assert "could still be won before" in result["summary"] and "ran out of time" in result["summary"]
    (unlisted := spidercore.new_game("spider", 1)).play("2-9x1")
    result = spidercore_table.review(unlisted)
    assert result["lost_at"] is None and result["summary"].startswith("I could not tell whether")


def test_the_review_of_a_win_counts_its_spare_moves_shows_its_detours_and_leads_to_par(sit):
    table = sit(ending(series("S", 13, 3), "2S", "AS"))
    for move in ("3-4x1", "4-3x1", "2-5x1", "5-1x1", "3-1x1"):
        table.do("play", move=move)
    press(table, "Review"), table.wait()
    words = words_of(table.view().dialog)
    assert "3 of your 5 moves only parked" in words and "would have saved 3 moves" in words
    assert "Move 1 A detour of 2 moves" in words and "only led back" in words
    press(table, "Move 3"), press(table, "End")
    assert words_of(table.view().dialog).startswith("That was the last move.")
    press(table, "Close"), press(table, "Compare with par")
    assert "you 5, par 2" in words_of(table.view().dialog) and table.view().counts_as != "assisted"
    result = spidercore_table.review(table.game)
    assert (result["spare"], result["detours"][1]) == (
        3,
        {"at": 3, "played": ["2-5x1", "5-1x1"], "better": ["2-1x1"]},
    )

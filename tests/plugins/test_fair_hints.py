"""Hints use all that the player knows and nothing else, and say what they are doing."""

import random
import re
import runpy

import attrs
import pytest

import spidercore
from helpers import ROOT, along_a_win, texts
from spidercore import Position, hookimpl
from spidercore.host.registry import installed
from spidercore.testing import small_game
from spidercore_family.puzzles import SOLUTIONS
from spidercore_solver.engines.choice import fast_engine
from spidercore_solver.engines.patience.candidates import candidates
from spidercore_solver.engines.patience.tables import Translation
from spidercore_solver.model.reading import model_of
from spidercore_solver.speed.plain import PLAIN
from spidercore_table.coach import advice
from spidercore_table.coach.reports import find_hint


def samples(variant):
    game = spidercore.new_game(variant, 1)
    engine = fast_engine(game.rules, game.position)
    return engine and engine.name == "patience" and game.position != game.position.masked()


def with_the_unseen_cards_shuffled(game, chance):
    """The same history, on an opening in which only the cards that have never been seen are in other places."""
    known = advice.as_known(game)
    unseen = [
        real.turned()
        for real, seen in zip(game.position.cards(), known.cards(), strict=True)
        if not seen.known
    ]
    # With two packs, a card that is unseen may have a twin in sight, which must stay.
    unseen = [card for card in set(unseen) if unseen.count(card) == game.rules.layout.pack.count(card)]
    swap = dict(
        zip(sorted(unseen, key=str), chance.sample(sorted(unseen, key=str), len(unseen)), strict=True)
    )

    def swapped(cards):
        return [swap.get(card.turned(), card).turned(card.face_up) for card in cards]

    start = game.start
    piles = {pile: swapped(cards) for pile, cards in start.piles.items()}
    other = spidercore.Game(
        game.rules, position=Position(map(swapped, start.columns), swapped(start.stock), piles=piles)
    )
    other.replay(game.log)
    assert other.position != game.position
    return other


@pytest.mark.slow
@pytest.mark.parametrize(
    "variant", [name for name, each in installed().variants.items() if not each.levels and samples(name)]
)
def test_shuffling_the_unseen_cards_never_changes_a_hint_that_samples_them(variant):
    game = spidercore.new_game(variant, 2)
    for turn in range(11 if variant == "klondike-3" else 4):
        if not (found := find_hint(installed(), game)).moves:
            break
        other = find_hint(installed(), with_the_unseen_cards_shuffled(game, random.Random(turn)))
        assert (found, found.alternatives, found.chance) == (other, other.alternatives, other.chance)
        game.replay(found.moves)
    assert len(game.history) > 2


def test_by_threes_a_hint_looks_through_the_stock_first_but_sends_an_ace_up():
    game = spidercore.new_game("klondike-3", 1)
    while game.position.stock:
        found = find_hint(installed(), game)
        game.replay(found.moves)
        assert found.moves[0].is_deal == ("see the whole stock" in found.reason)
    assert sorted(texts(game.history)) == ["6-f3x1", "7-f2x1", *["deal"] * 8]


def test_a_card_seen_before_an_undo_is_not_used():
    game = spidercore.new_game("spider", 1)
    game.replay(["2-3x1", "deal", "undo", "undo"])
    assert advice.as_known(game) == game.position.masked()


def test_in_a_game_played_elsewhere_a_hint_uses_the_cards_that_were_told_and_hidden_again(sit):
    real = spidercore.new_game("spider", 1)
    table = sit(spidercore.new_game("spider", position=real.position.masked()))
    table.do("play", move="2-3x1")
    table.do("reveal", cards=str(told := real.position.columns[1][-2].turned()))
    table.do("undo")
    assert advice.as_known(table.game, is_played_elsewhere=True).columns[1][-2] == told.turned(False)
    table.do("hint"), table.wait()
    assert table.view().hint and table.view().hint.chance is None


def test_a_win_that_the_told_cards_allow_is_found():
    game = along_a_win("klondike", 0.5)
    assert game.position != game.position.masked()
    assert advice.hint(installed(), game.rules, advice.as_known(game, is_played_elsewhere=True)).chance == 1
    assert find_hint(installed(), game).chance != 1


@pytest.mark.slow
@pytest.mark.parametrize("variant", ["spider-2suit", "klondike", "golf", "freecell"])
def test_the_sentence_on_show_names_the_card_that_moves_and_no_two_plans_open_alike(sit, variant):
    table, longest = sit(spidercore.new_game(variant, 4)), 0
    for _ in range(40 if variant == "spider-2suit" else 8):
        found = find_hint(installed(), table.game)
        reasons = [each.reason for each in (found, *found.alternatives)]
        assert len(set(reasons)) == len(reasons)
        table.do("hint"), table.wait()
        while hint := table.view().hint:
            move, left = spidercore.Move.parse(hint.moves[0]), sum("x" in each for each in hint.moves)
            assert not move.count or table.game.position.at(move.source)[-move.count].name in hint.reason
            assert left < 2 or re.match(rf"{left} (more )?moves, to \w+", hint.reason)
            longest = max(longest, left)
            table.do("play", move=hint.moves[0])
    assert longest > 1


def test_a_chance_is_given_in_the_klondikes_but_under_no_other_rules():
    def chance(variant, *rules):
        game = spidercore.new_game(variant, 3, rules=rules)
        game.replay(["deal"] * 8)
        return find_hint(installed(), game).chance

    assert 0 < chance("klondike") < 1 and 0 < chance("klondike-3") < 1
    assert chance("klondike", "passes=1") is chance("klondike", "cells=1") is chance("golf") is None


# Puzzles


def test_a_puzzle_that_can_no_longer_be_done_says_so_at_once_and_offers_the_undo(sit):
    game = spidercore.new_game("puzzles", position=list(SOLUTIONS)[2])
    game.play(next(move for move in game.legal_moves() if not game.position.at(move.target)))
    assert installed().solver().solve(game.rules, game.position, seconds=60).verdict == "unwinnable"
    table = sit(game)
    table.do("hint"), table.wait()
    dialog = table.view().dialog
    assert "no longer be won in the moves" in dialog.sections[0].items[0].label
    assert [button.label for button in dialog.buttons if button.selected] == ["Undo"]


@pytest.mark.slow
def test_hints_solve_every_puzzle_and_call_one_spoilt_only_if_a_plain_search_agrees():
    shortest_win = runpy.run_path(ROOT / "training" / "puzzles.py")["shortest_win"]
    verdicts = set()
    for number, (text, line) in enumerate(SOLUTIONS.items()):
        game = spidercore.new_game("puzzles", position=text)
        while moves := find_hint(installed(), game).moves:
            game.replay(moves)
        assert game.status == "won"
        for move in random.Random(number).sample(game.restarted().legal_moves(), 2) if number < 16 else ():
            (tried := game.restarted()).play(move)
            fewest = len(shortest_win(installed().rules("spider"), attrs.evolve(tried.position, memory={})))
            is_spoilt = "no longer be won" in find_hint(installed(), tried).reason
            assert is_spoilt == (fewest >= len(line))
            verdicts.add(is_spoilt)
    assert verdicts == {True, False}


def test_a_false_count_of_the_moves_left_is_caught():
    class Miscounts:
        @hookimpl
        def spider_outcome(self):
            return None

        @hookimpl
        def spider_model(self):
            return {"moves_left": lambda position, memory: 3}

    game = spidercore.new_game("simple-simon", 1, rules=[Miscounts()])
    assert "does not take one from moves_left" in installed().solver().find_fault(game.rules, game.position)


def test_a_card_that_goes_safely_to_its_foundation_does_not_count_against_a_plan():
    game = small_game("yukon", ": <KD> 7S AH\n: 8H\n: 8D")
    table = Translation(model_of(game.rules), game.position.masked(), PLAIN, cuts_corners=True)
    shortest = candidates(table, may_deal=False, speed=PLAIN)[0]
    assert (len(shortest.moves), shortest.choices) == (2, 1)

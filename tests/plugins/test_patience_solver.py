"""Solving and hints in games where no run leaves the table."""

import json
import random
from itertools import chain

import pytest

import spidercore
from helpers import PATIENCES, along_a_win, plugin, reference, texts
from spidercore import Card, Position
from spidercore.host.registry import installed
from spidercore_solver.patience.learning import patience_for
from spidercore_solver.patience.proof import is_exact
from spidercore_table.coach import reports


def solve(game, seconds=300):
    return installed().solver().solve(game.rules, game.position, seconds=seconds, first=True, jobs=1)


@pytest.mark.parametrize("variant", PATIENCES)
def test_both_paths_win_each_game(variant, path):
    game = along_a_win(variant, 0.6)
    game.replay(solve(game).moves)
    assert game.status == "won"


def test_a_line_allows_for_the_cards_that_go_up_by_themselves():
    for variant in ("klondike-3", "freecell"):
        game = spidercore.new_game(variant, 1, rules=["autoplay"])
        game.replay(solve(game).moves)
        assert game.status == "won"


def winnable(game):
    """Every legal move is tried. The order of the columns makes no difference in these games."""
    waiting, seen = [game.position], set()
    while waiting:
        if game.rules.is_won(position := waiting.pop()):
            return True
        if (key := (frozenset(position.columns), position.stock, position.piles)) not in seen:
            seen.add(key)
            waiting += [game.rules.play(position, move) for move in game.rules.legal_moves(position)]
    return False


def small(variant, seed):
    """An ending, small enough for the rules to try every position."""
    chance = random.Random(seed)
    rules = installed().rules(variant)
    low = [card for card in rules.layout.pack if card.rank <= 10]
    high = [card for card in rules.layout.pack if card not in low]
    chance.shuffle(high)
    chance.shuffle(low)
    piles = dict.fromkeys(rules.layout.piles, ())
    if variant == "golf":
        piles[spidercore.Pile("waste")] = low + high[11:]
        return spidercore.Game(
            rules, position=Position([high[:4], high[4:8], *[()] * 5], high[8:11], piles=piles)
        )
    for number, suit in enumerate("CSHD", 1):
        piles[spidercore.Pile("foundation", number)] = [Card(rank, suit) for rank in range(1, 11)]
    columns = [[*(card.turned(False) for card in high[at : at + 3]), high[at + 3]] for at in (0, 4)]
    return spidercore.Game(rules, position=Position([*columns, *[()] * 5], high[8:], piles=piles))


@pytest.mark.parametrize("variant", ["golf", "klondike-3"])
def test_a_verdict_agrees_with_trying_every_position_by_the_rules(variant):
    no_way_back = plugin(
        "@hookimpl\ndef spider_veto(move):\n    return 'No.' if str(move.source)[0] == 'f' else None",
        "one_way",
    )
    verdicts = set()
    for seed in range(8):
        game = small(variant, seed)
        game = spidercore.new_game(variant, position=game.start, rules=[no_way_back] * (variant != "golf"))
        verdicts.add(verdict := solve(game).verdict)
        assert verdict == ("won" if winnable(game) else "unwinnable"), game.start
    assert verdicts == {"won", "unwinnable"}


@pytest.mark.parametrize(
    "source",
    [
        "def spider_is_won(position):\n    return len(position.stock) == 3 or None",
        "def spider_is_won(position):\n    return any(cards[:1] == (Card(7, 'H'),) for cards in position.columns) or None",
        "def spider_actions(position):\n    return [Action('drop-it', [(0, RUNS, 1)])] * (len(position.columns[0]) == 9)",
        "def spider_actions(position):\n    return [Action('turn-over', refusal='No.')] * (len(position.at(W)) > 9)",
        "def spider_accepts(card, target):\n    return (target == 5 and card.rank == 4) or None",
        "def spider_can_deal(position):\n    return len(position.stock) != 7 or 'No.'",
    ],
)
def test_no_proof_rests_on_the_tables_where_a_rule_may_do_what_they_do_not(source):
    assert is_exact(patience_for(installed().rules("klondike")))
    game = patience_for(installed().rules("klondike", [plugin(f"W = Pile('waste')\n@hookimpl\n{source}")]))
    assert not (game and is_exact(game))


def test_a_move_that_the_tables_leave_to_a_veto_is_put_to_the_rules_before_a_proof():
    """Only a card that comes back from a foundation wins here, and one rule lets it, in this position alone."""
    spades, clubs, hearts = (" ".join(rank + suit for rank in "A23456789TJQK") for suit in "SCH")
    start = (
        f"Stock:\nFoundation 1: {clubs}\nFoundation 2: {spades}\nFoundation 3: {hearts}\n"
        "Foundation 4: AD 2D 3D 4D 5D 6D 7D 8D 9D TD\n: <KD> <JD> QD" + "\n:" * 6
    )
    veto = "@hookimpl\ndef spider_veto(position, move):\n    return 'No.' if str(move.source)[0] == 'f' and {} else None"
    never, once = (
        solve(spidercore.new_game("klondike", position=start, rules=[plugin(veto.format(when))])).verdict
        for when in ("True", "len(position.columns[0]) != 3")
    )
    assert (never, once) == ("unwinnable", "won")


@pytest.mark.slow
@pytest.mark.parametrize("variant", ["klondike", "klondike-3", "freecell", "golf"])
def test_the_deals_that_solvitaire_decides_at_once_get_its_verdict(variant):
    lines = map(json.loads, reference("classic-verdicts.jsonl").read_text().splitlines())
    of_this_game = [each for each in lines if each["variant"] == variant]
    quick = sorted(of_this_game, key=lambda each: each["seconds"])[:5]
    assert len(quick) == 5
    for each in quick:
        assert solve(spidercore.new_game(variant, position=each["start"])).verdict == each["verdict"]


@pytest.mark.slow
@pytest.mark.parametrize("variant", PATIENCES)
@pytest.mark.parametrize("remembering", [True, False])
def test_following_hints_ends_and_never_comes_back_to_a_position(variant, remembering):
    game, seen = spidercore.new_game(variant, 3), set()
    while True:
        assert game.position not in seen
        seen.add(game.position)
        found = (
            reports.find_hint(installed(), game)
            if remembering
            else installed().solver().hint(game.rules, game.position)
        )
        if not found.moves:
            break
        assert tuple(chain(*(step.moves for step in found.steps))) == found.moves
        assert variant not in ("golf", "pyramid") or "foundation" not in found.reason
        game.replay(found.moves)
    assert len(seen) > 5 and (game.status == "won" or "lost" in found.reason)


def test_a_hint_remembers_the_cards_that_have_gone_by_and_no_others():
    game = spidercore.new_game("klondike-3", 1)
    game.replay(["7-f2x1", "6-f3x1"])
    assert not any(card.known for card in reports.advice.as_known(game).stock)
    game.replay(["deal"] * 8 + ["turn-over", "deal"])
    known = reports.advice.as_known(game)
    assert known.stock == game.position.stock and known.columns == game.position.masked().columns
    while (found := reports.find_hint(installed(), game)).moves and "deal" not in texts(found.moves):
        game.replay(found.moves)
    assert found.steps[0].reason.startswith("Deal until the")

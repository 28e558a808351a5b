"""Proofs that a game is lost, where it has side piles, a hook that looks at the position, or a looser game."""

import random
from itertools import islice, pairwise

import pytest

import spidercore
from helpers import plugin, series, winnable
from play_throughs import recorded
from spidercore import Card, Layout, Pile, Position
from spidercore.host.registry import installed
from spidercore_solver.engines.spider.loose_game import LooseGame, _Blame, loose_game
from spidercore_solver.model.reading import model_of


def solve(game, seconds=60):
    return installed().solver().solve(game.rules, game.position, seconds=seconds, first=True, jobs=1)


def scrambled(variant, seed, copies=1, piles=(), rules=()):
    """Runs of one suit, cut into a few pieces, some of them face down, over some columns and any side piles."""
    chance, cards = random.Random(seed), [Card.parse(each) for each in series("S").split()] * copies
    cuts = sorted({0, *range(0, len(cards), 13), *chance.sample(range(len(cards)), 5), len(cards)})
    pieces = [cards[first:end] for first, end in pairwise(cuts)]
    chance.shuffle(pieces)
    aside = {pile: [pieces[index].pop()] for index, pile in enumerate(piles)}
    columns = [[] for _ in range(1 + 2 * copies)]
    for piece in pieces:
        chance.choice(columns).extend(piece)
    for column in columns:
        hidden = chance.randint(0, 2)
        column[:hidden] = [card.turned(False) for card in column[:hidden]]
    layout = Layout(cards, ["." * len(columns)], piles=piles)
    return spidercore.new_game(variant, position=Position(columns, piles=aside), rules=[layout, *rules])


def is_lost_when_loose(game):
    return list(loose_game(model_of(game.rules), game.position).is_lost())[-1]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("copies", "piles"), [(1, ()), (1, (Pile("reserve"),)), (2, ()), (2, (Pile("reserve"),))]
)
def test_a_game_whose_loose_game_is_lost_cannot_be_won(copies, piles):
    games = [scrambled("scorpion", seed, copies, piles) for seed in range(60 // copies)]
    lost = [game for game in games if is_lost_when_loose(game)]
    assert 2 < len(lost) < len(games) and not any(map(winnable, lost))


def test_passing_over_choices_that_are_not_to_blame_changes_no_verdict(monkeypatch):
    def verdicts():
        """A table of two suits is often won, and often lost."""
        pack = spidercore.packs(2, "SH")
        goes_on = {card: Card(card.rank + 1, card.suit) if card.rank < 13 else None for card in pack}
        for seed in range(60):
            cards = random.Random(seed).sample(pack, len(pack))
            columns = [[card.turned(at > 2) for at, card in enumerate(cards[first::6])] for first in range(6)]
            yield list(islice(LooseGame(Position(columns), goes_on).is_lost(), 1000))[-1]

    quick = list(verdicts())
    monkeypatch.setattr(LooseGame, "_blame", lambda self, holding, at_best, chosen: _Blame(self._all, chosen))
    pairs = [pair for pair in zip(quick, verdicts(), strict=True) if None not in pair]
    assert len(pairs) > 10 and all(one == other for one, other in pairs)


@pytest.mark.parametrize("variant", ["three-blind-mice", "double-russian-spider", "triple-scorpion"])
def test_the_loose_game_is_not_lost_anywhere_along_a_real_win(variant):
    _, game, moves = recorded(variant)
    for index, move in enumerate(moves):
        assert index < len(moves) // 3 or index % 4 or not is_lost_when_loose(game)
        game.play(move)


@pytest.mark.parametrize(
    "source",
    [
        "def spider_can_stack(card, onto):\n    return (onto is None and card.rank == 5) or None",
        "def spider_accepts(onto, target):\n    return (onto is None and target == 2) or None",
    ],
)
def test_there_is_no_loose_game_where_a_rule_allows_more(source):
    plain, other = (
        spidercore.new_game("russian-spider", 1, rules=rules)
        for rules in ([], [plugin(f"@hookimpl\n{source}")])
    )
    assert loose_game(model_of(plain.rules), plain.position) and not loose_game(
        model_of(other.rules), other.position
    )


@pytest.mark.parametrize(
    ("variant", "deal"), [("applegate", 1002), ("scorpion-towers", 1003), ("three-blind-mice", 1004)]
)
def test_whole_deals_with_side_piles_are_proved_lost(variant, deal):
    assert solve(spidercore.new_game(variant, deal)).verdict == "unwinnable"


@pytest.mark.parametrize(
    "source",
    [
        "def spider_is_won(position):\n    return position.columns[2][:1] == (Card(13, 'S'),) or None",
        "def spider_accepts(onto, target, position):\n"
        "    return (not onto and target == 1 and not position.columns[0]) or None",
    ],
)
def test_a_rule_that_tells_one_column_from_another_is_heard_before_a_proof(source):
    start = f"Stock:\n: KS QS\n:\n:\n: <JS> {series('S', 10, 1)}"
    layout = Layout(spidercore.packs(1, "S"), ["...."])
    lost, won = (
        spidercore.new_game("applegate", position=start, rules=[layout, *rules])
        for rules in ([], [plugin(f"@hookimpl\n{source}")])
    )
    assert (solve(lost).verdict, solve(won).verdict) == ("unwinnable", "won")


def test_a_game_that_is_built_through_cells_is_won():
    game = spidercore.new_game("spidercells", 1004)
    game.replay(solve(game).moves)
    assert game.status == "won"


@pytest.mark.slow
def test_freecells_one_lost_deal_is_proved_lost():
    assert solve(spidercore.new_game("freecell", 11982), 600).verdict == "unwinnable"

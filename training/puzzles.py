"""Make the puzzles: open endgames from the catalogue's wins, each with a proof of its fewest moves.

The search tries every line, one length after another, and cuts off only those that cannot be short enough. A card
that is not a King, and does not lie on the next of its suit, must still be moved there, and a move joins only one
card. So the count of such cards is a floor. A puzzle is the harder the more moves it needs beyond that floor.
"""

from collections import Counter
from itertools import pairwise
from pathlib import Path

import spidercore
from spidercore import KING, Move, Position, Rules

FILE = Path(__file__).parents[1] / "plugins" / "spidercore_family" / "puzzles.txt"
GAMES = {"spider-1suit": 1, "spider-2suit": 2, "spider": 4}
PUZZLES_FOR_EACH, DEALS_TRIED, LONGEST, MOST_POSITIONS = 20, 1000, 20, 6000


class TooHard(Exception):
    """The proof would take more positions than are allowed."""


def floor(position: Position) -> int:
    pairs = (pair for column in position.columns for pair in pairwise(column))
    joined = sum(onto.suit == card.suit and onto.rank == card.rank + 1 for onto, card in pairs)
    return sum(card.rank != KING for card in position.cards()) - joined


def shortest_win(rules: Rules, start: Position, most_positions: float = float("inf")) -> list[Move]:
    """The position must be winnable, with no stock."""
    # The most moves with which each position, its columns in any order, has failed.
    failed: dict[object, int] = {}

    def search(position: Position, moves: int) -> list[Move] | None:
        if rules.is_won(position):
            return []
        key = frozenset(Counter(position.columns).items())
        if failed.get(key, -1) >= moves:
            return None
        if len(failed) > most_positions:
            raise TooHard
        for move in rules.legal_moves(position):
            if (
                floor(after := rules.play(position, move)) < moves
                and (rest := search(after, moves - 1)) is not None
            ):
                return [move, *rest]
        failed[key] = moves
        return None

    moves = floor(start)
    while (line := search(start, moves)) is None:
        moves += 1
    return line


def endgame(variant: str, deal: spidercore.GradedDeal, moves_left: int) -> Position | None:
    """The position so near the end of a win, if it is open, has all its suits, and fits two ordinary packs."""
    game = spidercore.new_game(variant, deal.number)
    game.replay(deal.line.split()[:-moves_left])
    cards = Counter(game.position.cards())
    is_open = not game.position.stock and all(card.face_up for card in cards)
    fits = max(cards.values()) <= 2 and len({card.suit for card in cards}) == GAMES[variant]
    return Position(game.position.columns) if is_open and fits else None


def puzzles_of(variant: str) -> list[tuple[int, list[Move], Position]]:
    """Each with its difficulty. They are spread evenly over the difficulties that were found."""
    registry, found = spidercore.Registry(), {}
    for turn, deal in enumerate(registry.solver().deals(registry.rules(variant))[:DEALS_TRIED]):
        positions = (endgame(variant, deal, left) for left in range(LONGEST - turn % 14, 2, -1))
        if position := next(filter(None, positions), None):
            try:
                line = shortest_win(registry.rules("spider"), position, MOST_POSITIONS)
            except TooHard:
                continue
            difficulty = len(line) + 4 * (len(line) - floor(position))
            found[position] = difficulty, line, position
    ranked = sorted(found.values(), key=lambda each: each[0])
    print(
        f"{variant}: {len(ranked)} proved, with difficulties {Counter(each[0] for each in ranked)}",
        flush=True,
    )
    chosen: list[tuple[int, list[Move], Position]] = []
    for step in range(PUZZLES_FOR_EACH):
        easiest, hardest = ranked[0][0], ranked[-1][0]
        wanted = easiest + (hardest - easiest) * step / (PUZZLES_FOR_EACH - 1)
        chosen.append(
            min((each for each in ranked if each not in chosen), key=lambda each: abs(each[0] - wanted))
        )
    return chosen


if __name__ == "__main__":
    series = sorted((each for variant in GAMES for each in puzzles_of(variant)), key=lambda each: each[0])
    FILE.write_text(
        "\n".join(f"{' '.join(map(str, line))}\n{position}" for _, line, position in series), "utf-8"
    )

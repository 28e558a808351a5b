"""Whole games of classic Spider from what is visible, compiled, for the programs that train the fair player.

It chooses with the hints' own kernel, but has no search for the win once every card is seen.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

import spidercore
from spidercore_solver.codes import DOWN, UNKNOWN, code_of
from spidercore_solver.engines.spider import board, choosing, lookahead
from spidercore_solver.engines.spider.choosing import Chooser, Ranked, choose, draws_from, let_appear
from spidercore_solver.engines.spider.features import cost, describe, stage_of
from spidercore_solver.engines.spider.forecasts import Seen, forecast, judge, look
from spidercore_solver.engines.spider.game import SpiderGame
from spidercore_solver.engines.spider.lookahead import Searcher, Workspace
from spidercore_solver.engines.spider.moves import EVERY_MOVE, USEFUL_UNSEEN
from spidercore_solver.engines.spider.numbering import numbering_of
from spidercore_solver.engines.spider.preferences import (
    CERTAIN,
    NO_FORESIGHT,
    PREFERENCES,
    Foresight,
    Preferences,
)
from spidercore_solver.engines.spider.records import Scratch, SpiderRules
from spidercore_solver.engines.spider.steering import BY_A_DEAL
from spidercore_solver.engines.spider.tables import row_of
from spidercore_solver.networks import weights
from spidercore_solver.networks.chances import ChanceNetwork
from spidercore_solver.speed.compiled import COMPILED, dtype_of
from spidercore_solver.speed.data import Record, field
from spidercore_solver.speed.marks import part_with_lists
from training.compiling import compiled

# Here a row or a list of cards is always one of NumPy's arrays.
Row = NDArray[Any]
Bytes = NDArray[Any]

# The longest row: ten heights, two bytes for the cards dealt, and two packs.
_LONGEST_ROW = 10 + 2 + 104
_MOST_STEPS = 300

# What a step is: the end of a plan; the table once its card has appeared; the end of a game; or the end of a
# plan at which a side line is cut off. The network learns from the first two.
GOES_ON, SHOWN, GAME_WON, GAME_LOST, CUT_OFF = range(5)
# The share of the tables just shown that are kept. They teach the network only to measure luck.
_SHOWN_SHARE = 0.35
_DEALS_DRAWN = 24


class Step(Record):
    """A plan of `length` moves. `start` is where it began, hidden cards and all.

    `luck` is what the cards that then appeared added to the chance, beside all that might have. `moves_luck` is
    the same for the chance times the moves to come. Each is zero on average, and taking them from a game's result
    leaves far less noise in it.
    """

    seen: Seen = field(dtype_of(Seen))
    start: Row = field("uint8", _LONGEST_ROW)
    odds: float = field("float32")
    luck: float = field("float32")
    moves_luck: float = field("float32")
    length: int = field("int16")
    kind: int = field("int8")


class Start(NamedTuple):
    """Where a game begins, and the whole of its stock."""

    row: Row
    stock: Bytes
    columns: int

    def hidden_in(self, row: Row) -> NDArray[Any]:
        """The indexes of the face-down cards, in any row of this game."""
        first = self.columns + 2
        return first + np.flatnonzero(row[first:][: row[: self.columns].sum()] >= DOWN)

    def shuffled(self, chance: np.random.Generator) -> "Start":
        """What the player would see is the same."""
        row, stock = self.row.copy(), self.stock.copy()
        hidden, dealt = self.hidden_in(row), row[self.columns]
        cards = chance.permutation(np.r_[row[hidden] - DOWN, stock[dealt:]])
        row[hidden], stock[dealt:] = cards[: len(hidden)] + DOWN, cards[len(hidden) :]
        return Start(row, stock, self.columns)


class Played(NamedTuple):
    """`side_lines` has two steps for each plan that was only tried: its own, and the next."""

    start: Start
    steps: Any
    side_lines: Any

    @property
    def won(self) -> bool:
        return bool(self.steps["kind"][-1] == GAME_WON)

    @property
    def luck(self) -> float:
        return float(self.steps["luck"].sum())

    @property
    def moves(self) -> int:
        return int(self.steps["length"].sum())

    @property
    def turned(self) -> float:
        """The share of the face-down cards that it turned."""
        start = self.start
        return 1 - len(start.hidden_in(self.steps["start"][-1])) / len(start.hidden_in(start.row))


class _Seat(NamedTuple):
    """The player knows only what is in `searcher`. `real` has the stock."""

    real: SpiderRules
    searcher: Searcher
    chooser: Chooser
    workspace: Workspace


@part_with_lists
def _mask(seat: _Seat, row: Row, masked: Row) -> Bytes:
    """Returns the cards that are hidden, in a random order."""
    columns, first = seat.real.columns, board.first_card(seat.real)
    unseen = list(seat.real.stock[row[columns] : seat.real.stock_size])
    board.copy_row(row[: len(masked)], masked)
    for at in range(first, first + row[:columns].sum()):
        if row[at] >= DOWN:
            unseen.append(np.uint8(row[at] - DOWN))
            masked[at] = UNKNOWN | DOWN
    cards = np.array(unseen, np.int32)
    np.random.shuffle(cards)
    return cards


@part_with_lists
def _plans_from(seat: _Seat, row: Row) -> list[Ranked]:
    unseen, (tables, nets, scratch, _, preferences) = _mask(seat, row, seat.workspace.rows[0]), seat.searcher
    for which in (USEFUL_UNSEEN, EVERY_MOVE):
        plans: list[Ranked] = choose(
            Searcher(tables, nets, scratch, which, preferences), seat.chooser, seat.workspace, unseen
        )
        if len(plans):
            break
    return plans


@part_with_lists
def _at_a_glance(seat: _Seat, masked: Row, seen: Seen) -> tuple[float, float]:
    """The chance with no search, and that times the moves to come."""
    tables, nets, scratch, _, _ = seat.searcher
    describe(tables, scratch, masked)
    look(tables, masked, np.bool_(False), np.float64(cost(nets[0], scratch, stage_of(tables, masked))), seen)
    odds, moves = forecast(seat.chooser.net, seen)
    chance = 1 / (1 + np.exp(-odds))
    return chance, chance * moves


@part_with_lists
def _measure_luck(seat: _Seat, plan: int, after: Row, step: Step, shown: Step) -> None:
    """`after` is where one of the plans just found has led, and `shown` becomes the step for that."""
    found, masked = seat.workspace.found[plan], after.copy()
    unseen, dealing = _mask(seat, step.start, masked), found.ending == BY_A_DEAL
    luck = moves_luck = 0.0
    for cards, weight in draws_from(unseen, _DEALS_DRAWN if dealing else 0):
        let_appear(seat.searcher, seat.workspace.rows[found.node], dealing, cards, masked)
        chance, moves = _at_a_glance(seat, masked, shown.seen)
        luck, moves_luck = luck - weight * chance, moves_luck - weight * moves
    _mask(seat, after, masked)
    chance, moves = _at_a_glance(seat, masked, shown.seen)
    shown.kind = SHOWN
    if len(unseen):
        step.luck, step.moves_luck = luck + chance, moves_luck + moves


@part_with_lists
def _follow(seat: _Seat, row: Row, plan: int, step: Step) -> Row:
    """Play one of the plans just found, write it into `step`, and return where it leads."""
    workspace, found = seat.workspace, seat.workspace.found[plan]
    judged = judge(seat.searcher.tables, seat.chooser.net, step.seen, workspace, plan)
    step.length, step.odds = judged.length, judged.odds
    step.kind = GAME_WON if judged.odds == CERTAIN else GOES_ON
    moves, node = [0] * judged.length, found.node
    for index in range(judged.length - 1, -1, -1):
        moves[index], node = workspace.nodes[node].move, workspace.nodes[node].parent
    board.copy_row(row, step.start)
    row, spare = row.copy(), row.copy()
    for move in moves:
        board.play(seat.real, row, move, spare)
        row, spare = spare, row
    if found.ending == BY_A_DEAL:
        board.deal(seat.real, seat.searcher.scratch, row, spare)
        return spare
    return row


@part_with_lists
def _plans_or_deal(seat: _Seat, row: Row, step: Step) -> tuple[list[Ranked], int]:
    """As in the hints, the last resort is to spread cards into the empty columns, and deal.

    That changes `row`, and its moves are returned with the plans. With no plan, `step` is the game's loss.
    """
    plans, moves, spare = _plans_from(seat, row), 0, row.copy()
    heights = row[: seat.real.columns]
    while not len(plans):
        while board.empty_columns(seat.real, row) and heights.max() > 1:
            board.play(seat.real, row, board.pack_move(heights.argmax(), heights.argmin(), 1), spare)
            board.copy_row(spare, row)
            moves += 1
        if not board.deal(seat.real, seat.searcher.scratch, row, spare):
            board.copy_row(row, step.start)
            step.kind, step.length = GAME_LOST, 0
            break
        board.copy_row(spare, row)
        plans = _plans_from(seat, row)
    return plans, moves


@compiled
def _play(seat: _Seat, row: Row, noise: float, trying: float, steps: Any, sides: Any) -> tuple[int, int]:
    """Returns how many `steps` and `sides` it has filled."""
    made = tried = 0
    while True:
        step, made = steps[made], made + 1
        plans, filling = _plans_or_deal(seat, row, step)
        if not len(plans):
            return made, tried
        best, least = 0, np.inf
        for index in range(len(plans) if noise else 0):
            minus_rating = plans[index].minus_rating - noise * np.random.gumbel(0, 1)
            if minus_rating < least:
                best, least = index, minus_rating
        before, row = row, _follow(seat, row, plans[best].plan, step)
        step.length += filling
        if step.kind == GAME_WON:
            return made, tried
        _measure_luck(seat, plans[best].plan, row, step, steps[made])
        made += np.random.random() < _SHOWN_SHARE
        if len(plans) > 1 and np.random.random() < trying:
            # Squaring favours the plans that were nearly chosen.
            other = plans[1 + int(np.random.random() ** 2 * (len(plans) - 1))].plan
            aside, last = _follow(seat, before, other, sides[tried]), sides[tried + 1]
            _measure_luck(seat, other, aside, sides[tried], last)
            plans, filling = _plans_or_deal(seat, aside, last)
            if len(plans):
                _follow(seat, aside, plans[0].plan, last)
                last.length, last.kind = last.length + filling, CUT_OFF if last.kind == GOES_ON else last.kind
            tried += 2


class Player:
    """Plays one variant, judging up to `budget` positions for each plan. `nets` and `preferences` can be changed."""

    def __init__(self, variant: str, budget: int, foresight: Foresight = NO_FORESIGHT) -> None:
        game = spidercore.new_game(variant, 1)
        real, blind = (
            SpiderGame(game.rules, each, COMPILED) for each in (game.position, game.position.masked())
        )
        self._rules = game.rules
        self._real = real.tables
        self._blind = blind.tables
        self._scratch = COMPILED.record(Scratch)
        self._workspace = lookahead.workspace_for(budget, real.row, COMPILED)
        self._chooser = choosing.chooser_for(COMPILED.record(ChanceNetwork), foresight, real.row, COMPILED)
        self.suits = real.suits
        self.nets = weights.networks(f"fair-{self.suits}", COMPILED)
        self.network = str(numbering_of(real.model).network)
        self.preferences: Preferences = PREFERENCES[self.network]

    def opening(self, deal: int) -> Start:
        position = spidercore.Game(self._rules, deal).position
        return Start(
            row_of(position, COMPILED),
            np.array([code_of(card) for card in position.stock], np.uint8),
            len(position.columns),
        )

    def play(self, start: Start, model: ChanceNetwork, noise: float = 0.0, trying: float = 0.0) -> Played:
        """`noise` is the scale of what is added at random to each plan's rating.

        At the share `trying` of its choices, it also tries another plan, and sees what comes of it.
        """
        self._real.stock[: len(start.stock)] = start.stock
        searcher = Searcher(self._blind, self.nets, self._scratch, USEFUL_UNSEEN, self.preferences)
        seat = _Seat(self._real, searcher, self._chooser._replace(net=model), self._workspace)
        steps = np.zeros(_MOST_STEPS, dtype_of(Step))
        sides = np.zeros(_MOST_STEPS if trying else 0, dtype_of(Step))
        made, tried = _play(seat, start.row.copy(), float(noise), float(trying), steps, sides)
        return Played(start, steps[:made].copy(), sides[:tried].copy())

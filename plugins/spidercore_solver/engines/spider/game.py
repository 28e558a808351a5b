"""One position in this engine's own form, with the searches that both solving and hints use."""

from collections.abc import Callable, Iterable

from spidercore import Position, Rules
from spidercore_solver.engines.attempt import Line
from spidercore_solver.engines.spider.beam import NO_LIMIT, Beam
from spidercore_solver.engines.spider.exhaustive import NO_MOVE_LIMIT, Exhaustive, MoveLimit
from spidercore_solver.engines.spider.finished_runs import take_finished_runs, with_runs_taken
from spidercore_solver.engines.spider.numbering import numbering_of
from spidercore_solver.engines.spider.tables import Ban, move_of, row_of, tables_for, why_no_proof
from spidercore_solver.engines.spider.tuning import BeamStyle
from spidercore_solver.model.reading import model_of
from spidercore_solver.networks import weights
from spidercore_solver.speed.plain import Speed

_NEARER_TO_EIGHT_DECKS = 300
# How quickly a move's weight falls in a game with more cards. More wins more often, in more moves.
_MOVE_SCALE_POWER = 0.4


class SpiderGame:
    def __init__(self, rules: Rules, position: Position, speed: Speed, bans: Iterable[Ban] = ()) -> None:
        self.rules, self.position, self.speed, self.model = rules, position, speed, model_of(rules)
        self.suits = numbering_of(self.model).suits
        self.tables = tables_for(self.model, position, speed, bans)
        self.row = row_of(take_finished_runs(rules, position)[1], speed)

    def line(self, codes: Iterable[int]) -> Line:
        return with_runs_taken(self.rules, self.position, [move_of(code, self.model) for code in codes])

    def exhaustive(self, memory: int) -> Exhaustive:
        """A search of every position, within so many bytes."""
        return Exhaustive(self.tables, self.row, self.speed, memory, self.move_limit)

    @property
    def move_limit(self) -> MoveLimit:
        model = self.model
        moves = model.moves_left(self.position) if model.moves_left else None
        if moves is None or not model.runs or why_no_proof(model, self.position):
            return NO_MOVE_LIMIT
        return MoveLimit(moves, min(filter(None, model.runs.lengths), default=1))

    def beam(
        self, width: int, stop: Callable[[], bool], style: BeamStyle, shorter_than: int = NO_LIMIT
    ) -> Line | None:
        """A win, if a beam of this width finds one."""
        cards, name, learnt_on = len(self.model.pack), f"solver-{self.suits}", 104
        if self.suits == "4suit" and cards > _NEARER_TO_EIGHT_DECKS:
            name, learnt_on = "solver-8deck", 416
        if not style.learnt:
            name, learnt_on = "written", 104
        beam = Beam(
            self.tables,
            weights.networks(name, self.speed)[0],
            self.row,
            self.speed,
            width,
            stop,
            spread=style.spread,
            # With more cards than a network learnt on, a move saved early weighs less against the risk.
            move_scale=style.move_weight * min(1.0, learnt_on / cards) ** _MOVE_SCALE_POWER,
            join_cost=weights.join_cost(name) * style.piles,
        )
        codes = beam.run(shorter_than)
        return None if codes is None else self.line(codes)

"""This engine's plans for a hint. They come from the cards that the player knows."""

from collections.abc import Iterator

from spidercore import DEAL, Card, Message, Position, Rules
from spidercore_solver.engines.interface import Plan
from spidercore_solver.engines.patience import chances, counting, tables
from spidercore_solver.engines.patience.candidates import candidates
from spidercore_solver.engines.patience.costs import Weights
from spidercore_solver.engines.patience.game import PatienceSearch
from spidercore_solver.engines.patience.moves import DISTINCT
from spidercore_solver.engines.patience.sampling import Sampler
from spidercore_solver.engines.patience.search import FULL, WON, Style
from spidercore_solver.engines.patience.tables import Translation
from spidercore_solver.model.reading import model_of
from spidercore_solver.progress import unseen_cards
from spidercore_solver.speed.plain import Speed

# The positions judged, compiled and plain: when some card is not known, and when the win itself can be sought.
_POSITIONS = {True: (4000, 120_000), False: (400, 3000)}
# A short win is the best, but any is better than none.
_FOR_THE_WIN = (
    Style(Weights(move=4), DISTINCT),
    Style(Weights(dealing=3)),
    Style(Weights(blocking=12, digging=1, talon=10, dealt=3, noise=6)),
)
_FOR_PROGRESS = Style(Weights(move=4)), Style(which=DISTINCT)

_LOOK_FIRST = Message("Deal, to see the whole stock before you choose. Dealing does not count as a move.")


class Advising:
    def __init__(self, rules: Rules, position: Position, speed: Speed) -> None:
        self._rules, self._position, self._speed, self._model = rules, position, speed, model_of(rules)
        self._unknown = sum(not card.known for card in position.cards())
        # A plain deal is advised only while it can show a new card.
        self._may_deal = not all(card.known for card in position.stock)

    def plans(self, effort: float) -> Iterator[list[Plan]]:
        unseen = unseen_cards(self._rules, self._position)
        if 0 < self._unknown <= len(unseen):
            if self._should_look_first():
                yield [self._safe_move() or Plan((DEAL,), reason=_LOOK_FIRST)]
            if counting.can_be_used(self._model, self._position, self._speed, effort):
                yield [Plan(counting.best_plan(self._model, self._position, unseen, self._speed))]
            yield self._by_sampling(unseen, effort)
        elif not self._unknown:
            yield [self._long_view(self._look_for_the_win(effort))]
        for style in _FOR_PROGRESS:
            yield [self._long_view(self._search(style, effort))]
            if self._may_deal:
                yield [Plan((DEAL,))]

    def runs_out_of_positions(self) -> bool:
        return self._search(Style(which=DISTINCT), 1).has_tried_everything

    def _should_look_first(self) -> bool:
        """Where a deal turns several cards, taking one changes what later deals show, so it pays to know them all.

        Going through the stock loses nothing if it can be done any number of times, and brings the same cards again.
        """
        model, talon = self._model, tables.talon_of(self._model)
        if not (self._may_deal and talon and talon.draw > 1 and model.passes is None and model.is_exact):
            return False
        return len(self._position.at(model.places[talon.waste])) % talon.draw == 0

    def _safe_move(self) -> Plan | None:
        """A card that can go to its foundation at no risk. The search lists no other move where there is one."""
        found = PatienceSearch(self._game(), self._speed, Style(which=DISTINCT), 1).run()
        moves = found.line_to(1) if found.count > 1 and found.was_the_only_move(1) else ()
        goes_home = len(moves) == 1 and self._model.is_done_with(self._model.places.index(moves[0].target))
        return Plan(moves) if goes_home else None

    def _by_sampling(self, unseen: list[Card], effort: float) -> list[Plan]:
        game = self._game()
        sampler = Sampler(game, unseen, self._speed)
        ranked = sampler.best_first(candidates(game, self._may_deal, self._speed), effort)
        plans = [Plan(each.moves) for each in ranked]
        # A formula is true only of the player that it was fitted to: the compiled one, at its full effort.
        weights = chances.formulas().get(chances.fingerprint(self._rules) or "")
        if plans and weights and self._speed.is_compiled and effort == 1:
            plans[0] = Plan(
                plans[0].moves, chances.chance(weights, sampler.worth_of(ranked[0]), self._position)
            )
        return plans

    def _look_for_the_win(self, effort: float) -> PatienceSearch:
        """If no search wins, the first one's best position is the one to aim for."""
        first = self._search(_FOR_THE_WIN[0], effort, cuts_corners=True)
        for style in _FOR_THE_WIN[1:] if first.state == FULL else ():
            if (found := self._search(style, effort, cuts_corners=True)).state == WON:
                return found
        return first

    def _long_view(self, found: PatienceSearch) -> Plan:
        return Plan(found.line_under(self._rules, self._position), is_a_long_view=True)

    def _game(self, cuts_corners: bool = True) -> Translation:
        return Translation(self._model, self._position, self._speed, cuts_corners)

    def _search(self, style: Style, effort: float, cuts_corners: bool = False) -> PatienceSearch:
        positions = int(_POSITIONS[self._speed.is_compiled][not self._unknown] * effort)
        return PatienceSearch(self._game(cuts_corners), self._speed, style, positions).run()

"""The one par of a deal: the shortest win that is known, from the catalogue, the database or a search."""

from contextlib import suppress

from spidercore import Game, Move, Registry, SpiderError
from spidercore_table.games.lines import moves_in
from spidercore_table.play.current import CurrentGame
from spidercore_table.storage import deals
from spidercore_table.storage.database import Database
from spidercore_table.storage.deals import Known
from spidercore_table.storage.open_game import OpenGame
from spidercore_table.variants.graded_deals import listed


class Par:
    """`known` is about the game on the table. Its `best` is the player's from before that game was taken up."""

    def __init__(self, current: CurrentGame, database: Database, registry: Registry) -> None:
        self._current, self._database, self._registry = current, database, registry
        self._opening = current.opened.stored.opening
        self.known = Known()
        self.look_up()

    def look_up(self) -> None:
        """Call this when another game has come to the table, or its opening has been corrected."""
        opened = self._current.opened
        known, self._opening = self.of(opened), opened.stored.opening
        self._learn(known)

    def of(self, opened: OpenGame) -> Known:
        # A game that began from a position has no row of its own in `deals`, so its line is only remembered here.
        remembered = self.known if opened.stored.opening == self._opening else Known()
        known = self.of_deal(opened.game)
        pars = [known, remembered, Known(opened.stored.par if opened.game.deal is None else None)]
        return _shortest(pars)._replace(best=known.best)

    def line_of(self, opened: OpenGame) -> tuple[Move, ...]:
        """It has no moves if no win is known."""
        return moves_in(self.of(opened).line or "")

    def of_deal(self, game: Game) -> Known:
        name, deal = game.rules.name, game.deal and str(game.deal)
        known, catalogued = self._database.read(deals.known, name, deal), listed(self._registry, game)
        if known.line and not _wins(game, known.line):  # A plugin has been edited since the line was found.
            self._database.write(("par", name, deal), deals.forget_par, name, deal)
            known = Known(best=known.best)
        pars = [known, Known(catalogued.par, catalogued.line) if catalogued else Known()]
        return _shortest(pars)._replace(best=known.best)

    def keep(self, game: Game, par: int, line: str) -> None:
        """Take in a win that has been found from a game's opening."""
        if game.deal and _shortest([known := self.of_deal(game), Known(par, line)])[:2] != known[:2]:
            name, deal = game.rules.name, str(game.deal)
            self._database.write(("par", name, deal, par), deals.keep_par, name, deal, par, line)
        if (game.rules.name, game.start) == (self._current.game.rules.name, self._current.game.start):
            self._learn(_shortest([self.known, Known(par, line)])._replace(best=self.known.best))

    def forget_best(self) -> None:
        self.known = self.known._replace(best=None)

    def _learn(self, known: Known) -> None:
        self.known = known
        if self._current.opened.stored.par != known.par:
            self._current.opened.stored.par = known.par
            self._current.opened.keep()


def _shortest(pars: list[Known]) -> Known:
    """A par from before lines were kept has none. The shortest line that there is then goes with it."""
    pars = sorted((each for each in pars if each.par is not None), key=lambda each: each.par or 0)
    return Known(pars[0].par, next((each.line for each in pars if each.line), None)) if pars else Known()


def _wins(game: Game, line: str) -> bool:
    with suppress(SpiderError):
        trial = game.restarted()
        trial.replay(line)
        return trial.status == "won"
    return False

"""The engine's methods. Their signatures are the protocol's parameters."""

import time
from typing import Any, Self

from spidercore import Game, Registry, SpiderError, dumps, loads
from spidercore.events import Event
from spidercore.limits import quote
from spidercore_table import Table
from spidercore_table.coach import reports
from spidercore_table.elsewhere import unknown_cards
from spidercore_table.variants.choices import with_local_rules

MOST_GAMES, MOST_TABLES = 100_000, 100

Id = str | int
Reply = dict[str, Any]


class Methods:
    def __init__(self, registry: Registry) -> None:
        self._registry = registry
        self._games: dict[Id, Game] = {}
        self._told: dict[Id, Game] = {}  # Each game as it stood when its events were last asked for.
        self._tables: dict[Id, Table] = {}

    def variants(self) -> list[dict[str, str]]:
        return reports.variants(self._registry)

    def new_game(
        self,
        variant: str | None = None,
        deal: int | str | None = None,
        position: str | None = None,
        rules: list[str] | None = None,
        game: Id = "",
        reveal: bool = False,
    ) -> Reply:
        return self._keep(self._new_game(variant, deal, position, rules), game, reveal)

    def play(self, move: str, game: Id = "", reveal: bool = False) -> Reply:
        unknown_cards.require_none_asked(self._game(game))
        self._game(game).play(move)
        return self.state(game, reveal)

    def undo(self, game: Id = "", reveal: bool = False) -> Reply:
        self._game(game).undo()
        return self.state(game, reveal)

    def redo(self, game: Id = "", reveal: bool = False) -> Reply:
        self._game(game).redo()
        return self.state(game, reveal)

    def reveal(self, cards: str | list[str], game: Id = "", reveal: bool = False) -> Reply:
        """Name the cards that the state says are `asked`."""
        found = self._game(game)
        found.amend(unknown_cards.opening_once_told(found, unknown_cards.words_in(cards)))
        if whole := unknown_cards.fill_in_the_last(found):
            found.amend(whole)
        self._told[game].amend(found.start)
        return self.state(game, reveal)

    def state(self, game: Id = "", reveal: bool = False) -> Reply:
        found = self._game(game)
        moves, tally = [] if found.asked else found.legal_moves(), found.tally
        state = {
            "position": str(found.position if reveal else found.position.masked()),
            "legal_moves": [str(move) for move in moves],
            "score": found.score,
            "status": "playing" if moves else found.status,
            "moves": tally.moves,
            "undos": tally.undos,
            "runs": tally.runs,
        }
        state |= reports.shown_by_the_rules(found) | reports.asked(found)
        # The deal number gives away every card, so it is hidden with them.
        return state | {"deal": found.deal and str(found.deal)} if reveal else state

    def hint(self, game: Id = "") -> Reply:
        return reports.hint(reports.find_hint(self._registry, self._game(game)))

    def solve(
        self, game: Id = "", seconds: int | float = 10, first: bool = False, jobs: int | None = None
    ) -> Reply:
        found = self._game(game)
        solution = self._registry.solver().solve(
            found.rules.for_a_search(found.tally), found.position, seconds=seconds, first=first, jobs=jobs
        )
        return reports.solution(found, solution)

    def save(self, game: Id = "") -> Reply:
        return {"save": dumps(self._game(game))}

    def load(self, save: str, game: Id = "", reveal: bool = False) -> Reply:
        return self._keep(loads(save, registry=self._registry), game, reveal)

    def close(self, game: Id = "") -> bool:
        self._game(game)
        del self._games[game], self._told[game]
        return True

    def events(self, game: Id = "") -> list[Reply]:
        """Worked out on request, by replaying, so that a client that never asks pays nothing."""
        log, told, heard = self._game(game).log, self._told[game], list[Event]()
        stop = told.listen(heard.append)
        told.replay(log[len(told.log) :], seconds=self._game(game).tally.seconds)
        stop()
        return list(map(reports.event, heard))

    def open_table(
        self,
        variant: str | None = None,
        deal: int | str | None = None,
        position: str | None = None,
        rules: list[str] | None = None,
        table: Id = "",
        stored: bool = True,
        background: bool = True,
    ) -> Reply:
        if table not in self._tables and len(self._tables) >= MOST_TABLES:
            raise SpiderError(f"{MOST_TABLES} tables are open: close some.")
        game = None
        if (variant, deal, position, rules) != (None, None, None, None):
            game = self._new_game(variant, deal, position, rules)
        if table in self._tables:
            self.close_table(table)
        store = None if stored else ":memory:"
        self._tables[table] = Table(self._registry, game, store=store, background=background)
        return self.view(table)

    def do(
        self, command: str, arguments: dict[str, Any] | None = None, table: Id = "", wait: bool = False
    ) -> Reply:
        self._table(table).do(command, **arguments or {})
        return self.view(table, wait)

    def view(self, table: Id = "", wait: bool = False) -> Reply:
        if wait:
            self._table(table).wait()
        return self._table(table).view().as_dict()

    def close_table(self, table: Id = "") -> bool:
        self._table(table).close()
        del self._tables[table]
        return True

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_error: object) -> None:
        for table in list(self._tables):
            self.close_table(table)

    def _table(self, name: Id) -> Table:
        if name not in self._tables:
            raise SpiderError(f"There is no table {quote(name)}: call open_table first.")
        return self._tables[name]

    def _new_game(
        self, variant: str | None, deal: int | str | None, position: str | None, rules: list[str] | None
    ) -> Game:
        names = with_local_rules(self._registry, rules or ())
        return Game(self._registry.rules(variant, names), deal, position=position)

    def _game(self, name: Id) -> Game:
        if name not in self._games:
            raise SpiderError(f"There is no game {quote(name)}: call new_game or load first.")
        return self._games[name]

    def _keep(self, game: Game, name: Id, reveal: bool) -> Reply:
        if name not in self._games and len(self._games) >= MOST_GAMES:
            raise SpiderError(f"{MOST_GAMES:,} games are open: close some.")
        game.set_clock(time.monotonic)
        self._games[name], self._told[name] = game, game.copy()
        return self.state(name, reveal)

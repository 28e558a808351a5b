"""The engine's methods. Their signatures are the protocol's parameters."""

import time
from typing import Any

from spidercore import Game, Registry, SpiderError, dumps, loads
from spidercore.limits import quote
from spidercore_table import advice, reports
from spidercore_table.choosing import with_local_rules

MOST_GAMES = 100_000

Id = str | int
Reply = dict[str, Any]


class Methods:
    def __init__(self, registry: Registry) -> None:
        self._registry = registry
        self._games: dict[Id, Game] = {}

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
        names = with_local_rules(self._registry, rules or ())
        return self._keep(Game(self._registry.rules(variant, names), deal, position=position), game, reveal)

    def play(self, move: str, game: Id = "", reveal: bool = False) -> Reply:
        self._game(game).play(move)
        return self.state(game, reveal)

    def undo(self, game: Id = "", reveal: bool = False) -> Reply:
        self._game(game).undo()
        return self.state(game, reveal)

    def redo(self, game: Id = "", reveal: bool = False) -> Reply:
        self._game(game).redo()
        return self.state(game, reveal)

    def state(self, game: Id = "", reveal: bool = False) -> Reply:
        found = self._game(game)
        moves, tally = found.legal_moves(), found.tally
        state = {
            "position": str(found.position if reveal else found.position.masked()),
            "legal_moves": [str(move) for move in moves],
            "score": found.score,
            "status": "playing" if moves else found.status,
            "moves": tally.moves,
            "undos": tally.undos,
            "runs": tally.runs,
        }
        # The deal number gives away every card, so it is hidden with them.
        return state | {"deal": found.deal and str(found.deal)} if reveal else state

    def hint(self, game: Id = "") -> Reply:
        found = self._game(game)
        return reports.hint(advice.hint(self._registry, found.rules, found.position))

    def solve(
        self, game: Id = "", seconds: int | float = 10, first: bool = False, jobs: int | None = None
    ) -> Reply:
        found = self._game(game)
        solution = self._registry.solver().solve(
            found.rules, found.position, seconds=seconds, first=first, jobs=jobs
        )
        return reports.solution(found, solution)

    def save(self, game: Id = "") -> Reply:
        return {"save": dumps(self._game(game))}

    def load(self, save: str, game: Id = "", reveal: bool = False) -> Reply:
        return self._keep(loads(save, registry=self._registry), game, reveal)

    def close(self, game: Id = "") -> bool:
        self._game(game)
        del self._games[game]
        return True

    def _game(self, name: Id) -> Game:
        if name not in self._games:
            raise SpiderError(f"There is no game {quote(name)}: call new_game or load first.")
        return self._games[name]

    def _keep(self, game: Game, name: Id, reveal: bool) -> Reply:
        if name not in self._games and len(self._games) >= MOST_GAMES:
            raise SpiderError(f"{MOST_GAMES:,} games are open: close some.")
        game.set_clock(time.monotonic)
        self._games[name] = game
        return self.state(name, reveal)

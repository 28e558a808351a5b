"""The line-by-line game, for pipes, screen readers and installs without Textual."""

import io
import re
import sys
from collections.abc import Callable, Iterator
from contextlib import closing
from itertools import takewhile

from spidercore import DEAL, Game, Message, Move, Registry, SpiderError
from spidercore_table import advice, gestures, texts
from spidercore_table.table import Table

HELP = Message(
    "3-7x2 moves two cards from column 3 to column 7; 3 7 moves as many as fit; 3 sends them to their best place. "
    "Other commands: deal, undo, redo, moves, hint, show, rules, restart, new, save FILE, help, quit."
)
_SHORT = {"d": "deal", "u": "undo", "r": "redo", "h": "hint", "?": "help", "q": "quit", "exit": "quit"}
_LONGEST_LINE = 1_000_000


def play(game: Game | None, registry: Registry) -> int:
    """Returns the exit status: a script fails if one of its commands was refused."""
    with closing(Table(registry, game)) as table:
        obeyed = _Plain(table).run()
    return 0 if obeyed or sys.stdin.isatty() else 1


class _Plain:
    def __init__(self, table: Table) -> None:
        self._table = table
        self._changes: dict[str, Callable[[], None]] = {
            "deal": lambda: table.play(DEAL),
            "undo": table.undo,
            "redo": table.redo,
            "restart": table.restart,
            "new": table.deal,
        }
        self._questions: dict[str, Callable[[], None]] = {
            "hint": self._hint,
            "show": self._show,
            "help": lambda: self._say(HELP),
            "moves": lambda: self._say(texts.spell(table.game.legal_moves())),
            "rules": self._rules,
        }

    def run(self) -> bool:
        """Returns whether every command was obeyed."""
        obeyed = True
        self._introduce()
        self._show()
        if sys.stdin.isatty():
            self._say(HELP)
        for line in self._lines():
            words = line.partition("#")[0].split()
            if words and _SHORT.get(words[0].lower(), words[0].lower()) == "quit":
                break
            try:
                self._obey(words)
            except SpiderError as error:
                print(self._table.translate(error), file=sys.stderr, flush=True)
                obeyed = False
        return obeyed

    def _lines(self) -> Iterator[str]:
        if isinstance(sys.stdin, io.TextIOWrapper):
            sys.stdin.reconfigure(errors="replace")
        while True:
            if sys.stdin.isatty():
                print("> ", end="", flush=True)
            if not (line := sys.stdin.readline(_LONGEST_LINE)):
                return
            yield line.removeprefix("\ufeff")

    def _obey(self, words: list[str]) -> None:
        table = self._table
        if len(words) > 1 and words[0].lower() == "save":
            # A script means what it says, as with the shell's `>`.
            table.save(" ".join(words[1:]), replace=not sys.stdin.isatty())
            self._say(table.take_notices())
            return
        if len(words) == 2 and all(word.isdigit() for word in words):
            words = ["-".join(words)]
        for word in (_SHORT.get(word.lower(), word.lower()) for word in words):
            if word in self._questions:
                self._questions[word]()
                continue
            record = table.record
            if word in self._changes:
                self._changes[word]()
            else:
                table.play(self._move(word))
            if table.record is not record:
                self._introduce()
            self._show()

    def _move(self, word: str) -> Move:
        game, count = self._table.game, len(self._table.game.position.columns)
        if not (match := re.fullmatch(r"([0-9]{1,4})(?:-([0-9]{1,4}))?", word)):
            return Move.parse(word)
        source = int(match[1]) - 1
        if match[2] or not 0 <= source < count:
            return gestures.move_between(game, source, int(match[2] or 1) - 1)
        return gestures.best_move(
            game, source, max(1, len(game.rules.liftable(game.position.columns[source])))
        )

    def _say(self, text: object) -> None:
        print(self._table.translate(text), flush=True)

    def _rules(self) -> None:
        rules = self._table.game.rules
        for line in texts.rules_of(rules.variant, rules.house_rules, self._table.registry):
            self._say(line)

    def _hint(self) -> None:
        table = self._table
        hint = advice.hint(table.registry, table.game.rules, table.game.position)
        self._say(f"{texts.spell(hint.moves)}  {table.translate(hint.reason)}".strip())

    def _introduce(self) -> None:
        self._say(texts.window_title(self._table))

    def _show(self) -> None:
        table, game = self._table, self._table.game
        if notices := table.take_notices():
            print(notices, file=sys.stderr, flush=True)
        lines = []
        for number, column in enumerate(game.position.masked().columns, 1):
            hidden = len(list(takewhile(lambda card: not card.face_up, column)))
            down = [table.translate(Message("({count} down)", count=hidden))] * bool(hidden)
            lines.append(" ".join([f"{number:2}:", *down, *map(str, column[hidden:])]))
        state = Message(
            "Stock: {stock}. Runs: {runs}. Moves: {moves}. Score: {score}.",
            stock=len(game.position.stock),
            runs=game.tally.runs,
            moves=game.tally.moves,
            score=game.score,
        )
        self._say("\n".join(["", *lines, table.translate(state)]))
        if word := texts.won_in(game) if game.status == "won" else table.trouble():
            self._say(word)

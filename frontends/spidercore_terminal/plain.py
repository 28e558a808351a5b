"""The line-by-line game, for pipes, screen readers and installs without Textual."""

import io
import re
import sys
from collections.abc import Callable, Iterator
from contextlib import closing
from itertools import takewhile

from spidercore import DEAL, Game, Message, Move, Pile, Registry, SpiderError
from spidercore_table import advice, gestures, texts
from spidercore_table.table import Table

HELP = Message(
    "3-7x2 moves two cards from column 3 to column 7; 3 7 moves as many as fit; 3 sends them to their best place. "
    "A side pile goes by its letter and number, as in 3 c1. "
    "Other commands: deal, undo, redo, moves, hint, show, rules, restart, new, save FILE, help, quit."
)
_SHORT = {"d": "deal", "u": "undo", "r": "redo", "h": "hint", "?": "help", "q": "quit", "exit": "quit"}
_PLACE = "[0-9]{1,4}|[cfrw][0-9]{1,2}|w"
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
        if len(words) == 2 and all(re.fullmatch(_PLACE, word.lower()) for word in words):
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
        game = self._table.game
        if not (match := re.fullmatch(f"({_PLACE})(?:-({_PLACE}))?", word)):
            return Move.parse(word)
        source, target = (int(end) - 1 if end.isdigit() else Pile.parse(end) for end in match.groups("1"))
        if match[2] or source not in game.position.places():
            return gestures.move_between(game, source, target)
        return gestures.best_move(game, source, max(1, len(gestures.liftable(game, source))))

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
        lines = [" ".join([f"{pile!s:>2}:", *map(str, cards)]) for pile, cards in game.position.piles.items()]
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
        for move in game.legal_moves():
            if move.action:
                title = game.rules.actions(game.position)[move.action].title
                self._say(f"{move}  {table.translate(title)}".strip())
        if word := texts.won_in(game) if game.status == "won" else table.trouble():
            self._say(word)

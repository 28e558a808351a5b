"""The line-by-line game, for pipes, screen readers and installs without Textual."""

import io
import queue
import sys
import threading
from collections.abc import Iterator
from contextlib import ExitStack, suppress
from itertools import takewhile

from spidercore import Game, Message, Registry, SpiderError
from spidercore_table import Table, View
from spidercore_table.views import Dialog, Event, Pile
from spidercore_terminal.words import commands_in

_LONGEST_LINE = 1_000_000
_OPTIONS = ("winnable", "grade", "language")
_SHAPE_PITCH = 7  # Characters for one card's width.
_HOW_TO_TYPE = {
    "reveal": Message("Type the cards, from left to right, such as 7s 10h."),
    "correct": Message("Type the right card, such as 7s, or left or right for another."),
    "enter-cards": Message(
        "Type cards, such as 7s 10h, or: left, right, backspace, x (hidden +), z (hidden −)."
    ),
}
_USUAL_COUNTERS = ("moves", "line", "par", "best", "score", "time")


def play(game: Game | None, registry: Registry) -> int:
    """Returns the exit status: a script fails if one of its commands was refused."""
    person = sys.stdin.isatty()
    # A script's games stay as it dealt them, with only its own moves, and it needs no par.
    with Table(
        registry, game, background=person, options=(*_OPTIONS, "autoplay") if person else _OPTIONS
    ) as table:
        obeyed = Plain(table, person).run()
    return 0 if obeyed or person else 1


class Plain:
    def __init__(self, table: Table, person: bool) -> None:
        self._table, self._person, self._running = table, person, True
        self._view = table.view()
        self._lines = self._read_lines()

    def run(self) -> bool:
        """Returns whether every command was obeyed."""
        obeyed = True
        self._report(self._view, None)
        if self._person:
            self._help()
        while self._running and (line := self._next_line("> ")) is not None:
            try:
                for command, arguments in commands_in(line, self._view):
                    if self._running:
                        self._obey(command, arguments)
            except SpiderError as error:
                self._view = self._table.view()
                print(self._table.translate(error), file=sys.stderr, flush=True)
                obeyed = False
        return obeyed

    def _obey(self, command: str, arguments: dict[str, object]) -> None:
        if command == "help":
            self._help()
        elif command == "moves":
            self._say(" ".join(self._view.legal_moves))
        elif command == "show":
            self._show(self._view)
            self._say(self._view.message)
        elif command == "keys":
            for key in str(arguments["keys"]).split():
                self._table.do("key", key=key)
            self._report(self._table.view(), self._view, command)
        else:
            if command == "save" and arguments:
                arguments.setdefault(
                    "replace", not self._person
                )  # A script means it, as with the shell's `>`.
            self._table.do(command, **arguments)
            self._table.wait()
            self._report(self._table.view(), self._view, command)

    def _report(self, view: View, before: View | None, command: str = "") -> None:
        """Print what has changed."""
        self._view = view
        another = before is None or view.showing != before.showing
        if another:
            self._say(f"{view.title} - {view.subtitle}")
        played = any(event.kind not in ("refused", "quit", "copy", "paste") for event in view.events)
        if another or played or (before and (view.columns, view.piles) != (before.columns, before.piles)):
            self._show(view)
        for target in view.targets:
            self._say(f"{target.place}: {target.label}")
        is_in_the_dialog = self._person and view.dialog and view.dialog.name in ("win", "lost")
        if view.dialog and (self._person or view.dialog.name not in ("welcome", "win", "lost")):
            self._show_dialog(view.dialog)
        if view.tone != "news":
            print(view.message, file=sys.stderr, flush=True)
        elif command != "quit" and not is_in_the_dialog:
            self._say(f"{' '.join(view.hint.moves)}  {view.message}" if view.hint else view.message)
        if view.dialog and view.dialog.name == "rules":
            self._table.do("cancel")
        for event in view.events:
            self._answer(event)

    def _answer(self, event: Event) -> None:
        if event.kind == "quit":
            self._running = False
        elif event.kind == "copy":
            self._say(event.text)
        elif event.kind == "paste":
            if self._person:
                self._say(Message("Paste the position, then an empty line."))
            lines = takewhile(str.strip, iter(lambda: self._next_line("") or "", None))
            self._obey("paste", {"text": "".join(lines)})

    def _help(self) -> None:
        names = [offer.name for offer in self._view.commands if offer.label]
        self._say(
            Message(
                "3-7x2 moves two cards from column 3 to column 7; 3 7 moves as many as fit; 3 sends them to their "
                "best place. A side pile goes by its letter and number, as in 3 c1. In a list, choose 2 takes line 2. "
                "Other commands: moves, show, {commands}.",
                commands=", ".join(names),
            )
        )

    def _columns(self, view: View) -> list[str]:
        """A line for each; or where they make a shape, such as a pyramid, a line for each of its rows."""
        rows: dict[float, str] = {}
        for pile in sorted(view.columns, key=lambda each: each.spot.x if each.spot else 0):
            if not pile.spot or pile.spot.outlined:
                return list(map(self._line, view.columns))
            text = self._line(pile) if pile.cards else ""
            text = f"{pile.place:>2}: ##" if pile.cards == ("<??>",) else text
            rows[pile.spot.y] = rows.get(pile.spot.y, "").ljust(round(_SHAPE_PITCH * pile.spot.x)) + text
        return [rows[y].rstrip() for y in sorted(rows)]

    def _show(self, view: View) -> None:
        counters = {each.name: each for each in view.counters}
        score = counters["score"].value if "score" in counters else "?" if view.score is None else view.score
        figures: list[tuple[str, object]] = [(Message("Stock"), view.stock)] if view.has_stock else []
        if view.has_runs:
            figures.append((Message("Runs"), len(view.runs)))
        figures.append((Message("Moves"), view.moves))
        if "score" in counters or not view.settings.score:
            figures.append((counters["score"].label if "score" in counters else Message("Score"), score))
        figures += [(each.label, each.value) for each in view.counters if each.name not in _USUAL_COUNTERS]
        sentences = [Message("{label}: {value}.", label=label, value=value) for label, value in figures]
        groups: dict[str, list[str]] = {}
        for action in view.actions:
            groups.setdefault(action.group if action.place else f"{action.label}\n{action.move}", []).append(
                action.move
            )
        actions = [" ".join(moves) + "  " + label.partition("\n")[0] for label, moves in groups.items()]
        self._say(
            "\n".join(
                [
                    "",
                    *map(self._line, view.piles),
                    *self._columns(view),
                    " ".join(map(self._table.translate, sentences)),
                    *actions,
                ]
            )
        )

    def _line(self, pile: Pile) -> str:
        cards = [
            f"{card}[{mark}]" if mark else card for card, mark in zip(pile.cards, pile.marks, strict=True)
        ]
        hidden = len(list(takewhile(lambda card: card == "<??>", cards)))
        space = [f"[{pile.space}]"] if pile.space and not cards else []
        down = [self._table.translate(Message("({count} down)", count=hidden))] if hidden else []
        return " ".join([f"{pile.place:>2}:", *down, *cards[hidden:], *space])

    def _show_dialog(self, dialog: Dialog) -> None:
        only_read = dialog.name == "rules"
        if not only_read:
            self._say(dialog.title)
        for section in (each for each in dialog.sections if each.kind not in ("picture", "search")):
            if section.kind == "chart":
                self._say(
                    " ".join(item.value + (f"/{item.mark}" if item.mark else "") for item in section.items)
                )
                continue
            for item in section.items if section.kind != "keypad" else ():
                if section.kind == "calendar" and not item.number:
                    continue
                number = f"{item.number:3}{'*' if item.selected else '.'}" if item.number else ""
                self._say(
                    "  ".join(
                        filter(None, [number, item.label, "" if section.kind == "slider" else item.value])
                    )
                )
        if dialog.name in _HOW_TO_TYPE:
            self._say(_HOW_TO_TYPE[dialog.name])
        if not only_read:
            self._say("  ".join(f"{item.number:3}. {item.label}" for item in dialog.buttons))

    def _say(self, text: str) -> None:
        if text:
            print(self._table.translate(text), flush=True)

    def _next_line(self, prompt: str) -> str | None:
        """The table is looked at while a line is awaited, so that it stores the time played."""
        if self._person:
            print(prompt, end="", flush=True)
        while True:
            try:
                return self._lines.get(timeout=1)
            except queue.Empty:
                if (view := self._table.view()).showing != self._view.showing:
                    self._report(view, self._view)

    def _read_lines(self) -> "queue.Queue[str | None]":
        lines: queue.Queue[str | None] = queue.Queue(maxsize=100)

        def read() -> None:
            for line in _typed_lines():
                lines.put(line)
            while True:
                lines.put(None)

        threading.Thread(target=read, daemon=True).start()
        return lines


def _typed_lines() -> Iterator[str]:
    with suppress(OSError, ValueError), ExitStack() as opened:
        stream = sys.stdin
        # A stream of its own, where there can be one: Python cannot exit while a thread waits in `sys.stdin`.
        with suppress(io.UnsupportedOperation):
            stream = opened.enter_context(
                open(stream.fileno(), closefd=False, encoding=stream.encoding, errors="replace")
            )
        while line := stream.readline(_LONGEST_LINE):
            yield line.removeprefix("\ufeff")

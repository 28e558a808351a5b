"""Bookmarks: lines of the game on the table that the player can come back to."""

from spidercore import Message, SpiderError
from spidercore_table.commands.dispatcher import Menu
from spidercore_table.commands.parts import Commands, Parts, command
from spidercore_table.dialogs.forms import Form, Section, close_button, paragraphs
from spidercore_table.games import lines

_MOST_BOOKMARKS = 9


@command("bookmark", Message("Set a bookmark"), "b", place=(Menu.FAIR_ADVICE, 40))
def bookmark(parts: Parts) -> None:
    line, stored = lines.text_of(parts.current.game.history), parts.current.opened.stored
    if line not in stored.bookmarks:
        if len(stored.bookmarks) == _MOST_BOOKMARKS:
            raise SpiderError(Message("A game holds at most {count} bookmarks.", count=_MOST_BOOKMARKS))
        stored.bookmarks += (line,)
        parts.current.opened.keep()
    parts.notices.say(Message("This is bookmark {number}.", number=stored.bookmarks.index(line) + 1))


@command("bookmarks", Message("Go to a bookmark"), "ctrl+b", place=(Menu.FAIR_ADVICE, 50))
def bookmarks(parts: Parts, number: int | None = None) -> None:
    marks = parts.current.opened.stored.bookmarks
    if number is None:
        parts.dialogs.show(_list_of(marks, parts.commands))
    elif 1 <= number <= len(marks):
        parts.current.go_to(lines.moves_in(marks[number - 1]))
    else:
        raise SpiderError(Message("This game has no bookmark {number}.", number=number))


def _list_of(marks: tuple[str, ...], commands: Commands) -> Form:
    rows = []
    for number, line in enumerate(map(lines.moves_in, marks), 1):
        depth = Message(
            "From the start: moves {moves}, deals {deals}",
            moves=sum(move.count > 0 for move in line),
            deals=sum(move.is_deal for move in line),
        )
        label = Message("Bookmark {number}", number=number)
        rows.append(commands.button(label, "bookmarks", number=number)._replace(value=depth))
    part = Section("menu", rows) if rows else paragraphs(Message("This game has no bookmark yet."))
    buttons = [close_button(default=True), commands.button(Message("Set a bookmark"), "bookmark")]
    return Form("bookmarks", Message("Bookmarks"), [part], buttons)

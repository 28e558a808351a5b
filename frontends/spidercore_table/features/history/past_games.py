"""The list of stored games, and going on with one."""

from contextlib import suppress
from functools import partial

from spidercore import Message, SpiderError
from spidercore_table.commands.dispatcher import Menu
from spidercore_table.commands.parts import Parts, command
from spidercore_table.dialogs.forms import Form, Row, Section, Selection, close_button, close_only, paragraphs
from spidercore_table.games.levels import level_of
from spidercore_table.storage.games import Summary
from spidercore_table.words import texts

_TITLE = Message("Past games")
_GAMES_TO_A_PAGE = 200


@command("games", _TITLE, "f7", place=(Menu.OTHER, 30))
def games(parts: Parts) -> None:
    parts.dialogs.open(PastGames(parts))


@command("resume")
def resume(parts: Parts, game: int) -> None:
    parts.dealer.resume(game)


class PastGames:
    def __init__(self, parts: Parts) -> None:
        self._data, self._registry, self._translate, self._commands = (
            parts.records,
            parts.registry,
            parts.translate,
            parts.commands,
        )
        self._skipped, self._selection = 0, Selection()
        self._levels: dict[int, int | None] = {}
        self._page, self._total = parts.records.games(_GAMES_TO_A_PAGE), parts.records.number_of_games()

    def __call__(self) -> Form:
        if not self._page:
            return Form("games", _TITLE, [paragraphs(Message("No game has been played yet."))], close_only())
        rows = [self._row(index, game) for index, game in enumerate(self._page)]
        sections = [Section("list", rows), paragraphs(_figures_of(self._page[self._selection.index]))]
        buttons = [close_button()]
        if self._total > _GAMES_TO_A_PAGE:
            first, last = self._skipped + 1, self._skipped + len(self._page)
            shown = Message(
                "{first} to {last} of {total} games, the latest first",
                first=first,
                last=last,
                total=self._total,
            )
            sections.append(paragraphs(shown, kind="note"))
            buttons += [
                Row(Message("Newer"), choose=partial(self._turn, -1), stays=True),
                Row(Message("Older"), choose=partial(self._turn, 1), stays=True),
            ]
        buttons += [
            Row(Message("Review"), choose=partial(self._press, "review")),
            Row(Message("Replay"), choose=partial(self._press, "replay")),
            Row(Message("Resume"), choose=partial(self._press, "resume"), selected=True),
        ]
        return Form("games", _TITLE, sections, buttons)

    def _row(self, index: int, game: Summary) -> Row:
        title = texts.title_of(game.name, self._registry, self._translate)
        return Row(
            f"{game.id}  {game.when[:10]}  {title}, {self._translate(self._which_deal(game))}",
            _state_of(game),
            choose=partial(self._press, "replay" if game.won else "resume"),
            select=partial(self._selection.move_to, index),
            selected=index == self._selection.index,
        )

    def _which_deal(self, game: Summary) -> str:
        if game.day:
            return Message("daily challenge")
        if (level := self._level_of(game)) is not None:
            return Message("level {number}", number=level + 1)
        return game.deal or Message("from a position")

    def _level_of(self, game: Summary) -> int | None:
        """Only the game itself can tell, so it is opened, once."""
        variant = self._registry.variants.get(game.name.partition(" + ")[0])
        if variant and variant.levels and game.id not in self._levels:
            self._levels[game.id] = None
            with suppress(SpiderError):
                self._levels[game.id] = level_of(self._data.open(game.id).game)
        return self._levels.get(game.id)

    def _press(self, name: str) -> None:
        self._commands.press_ours(name, game=self._page[self._selection.index].id)

    def _turn(self, pages: int) -> None:
        skipped = self._skipped + pages * _GAMES_TO_A_PAGE
        if skipped >= 0 and (page := self._data.games(_GAMES_TO_A_PAGE, skipped)):
            self._skipped, self._page, self._selection = skipped, page, Selection()


def _state_of(game: Summary) -> str:
    if game.won:
        return Message("Won with help") if game.assisted else Message("Won")
    return Message("Lost") if game.lost else Message("Unfinished")


def _figures_of(game: Summary) -> str:
    figures = [
        (Message("Daily challenge"), game.day),
        (Message("Moves"), game.moves),
        (Message("Par"), game.par),
        (Message("Score"), game.score),
    ]
    return texts.joined(
        [
            Message("{label}: {value}.", label=label, value=value)
            for label, value in figures
            if value is not None
        ]
    )

"""The list of stored games, and going on with one."""

from functools import partial

from spidercore import Message
from spidercore_table.commands.dispatcher import Menu
from spidercore_table.commands.parts import Parts, command
from spidercore_table.dialogs.forms import Form, Row, Section, Selection, close_button, close_only, paragraphs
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
        self._page, self._total = parts.records.games(_GAMES_TO_A_PAGE), parts.records.number_of_games()

    def __call__(self) -> Form:
        if not self._page:
            return Form("games", _TITLE, [paragraphs(Message("No game has been played yet."))], close_only())
        sections = [Section("list", [self._row(index, game) for index, game in enumerate(self._page)])]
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
        title = texts.title_of(game.name, self._registry, self._translate) + (
            f", {game.deal}" if game.deal else ""
        )
        won = Message("Won with help") if game.assisted else Message("Won")
        state = Message(
            "{state}, moves {moves}, par {par}, score {score}",
            state=won if game.won else Message("Unfinished"),
            moves=game.moves,
            par="-" if game.par is None else game.par,
            score="-" if game.score is None else game.score,
        )
        return Row(
            f"{game.id}   {game.when[:10]}   {title}",
            state,
            choose=partial(self._press, "replay" if game.won else "resume"),
            select=partial(self._selection.move_to, index),
            selected=index == self._selection.index,
        )

    def _press(self, name: str) -> None:
        self._commands.press_ours(name, game=self._page[self._selection.index].id)

    def _turn(self, pages: int) -> None:
        skipped = self._skipped + pages * _GAMES_TO_A_PAGE
        if skipped >= 0 and (page := self._data.games(_GAMES_TO_A_PAGE, skipped)):
            self._skipped, self._page, self._selection = skipped, page, Selection()

"""A game together with what is stored of it."""

import time
from collections.abc import Sequence
from typing import Self

import attrs

from spidercore import Game, Lesson, Message, Registry, SpiderError
from spidercore_table.games.levels import level_of
from spidercore_table.games.lines import line_length
from spidercore_table.results import daily
from spidercore_table.results.wins import CountsAs, counts_as
from spidercore_table.storage import changes, games, seen
from spidercore_table.storage.database import Database
from spidercore_table.storage.stored_game import Figures, StoredGame, Win


@attrs.frozen(eq=False)
class OpenGame:
    game: Game
    stored: StoredGame
    _database: Database

    @classmethod
    def new(cls, database: Database, game: Game) -> Self:
        """A game that comes from outside the database. Nothing is written until it is kept."""
        stored = StoredGame.of(game)
        database.read(games.recognise, stored)
        stored.note(
            uncounted=lesson_of(game) is not None or (game.deal is None and level_of(game) is not None),
            elsewhere=bool(game.unplayable),
        )
        return cls(game, stored, database)

    @classmethod
    def numbered(cls, database: Database, registry: Registry, number: int) -> Self:
        if (found := database.read(games.row_of, number)) is None:
            refusal = SpiderError(Message("There is no game {number}.", number=number))
            refusal.add_note("`spider games` lists them.")
            raise refusal
        try:
            return cls(*games.opened(*found, registry), database)
        except SpiderError as error:
            raise SpiderError(
                Message("Game {number} is kept, but cannot be opened. {why}", number=number, why=error)
            ) from error

    @classmethod
    def latest(cls, database: Database, registry: Registry) -> Self | None:
        """The game in progress, or the one just won."""
        number = database.read(games.latest_sound)
        return None if number is None else cls.numbered(database, registry, number)

    @property
    def number(self) -> int | None:
        """What the player calls it. It can change if the database does, so it is not remembered."""
        return self._database.read(games.number_of, self.stored)

    @property
    def counts_as(self) -> CountsAs:
        return counts_as(self.stored.facts)

    @property
    def cards_are_seen(self) -> bool:
        """Have its hidden cards been shown or used, in any game?"""
        return self._database.read(seen.since, self.stored) is not None

    @property
    def has_records_at_stake(self) -> bool:
        """Could a win on these cards still be earned? A position may be a copy of a deal's opening."""
        is_a_deal = self.game.deal is not None or self._database.read(games.were_dealt, self.stored.cards)
        return is_a_deal and not self.cards_are_seen

    def keep(self, entries: Sequence[str] = (), as_one_gesture: bool = False) -> None:
        """Store it as the game in progress, with the entries that its log has just gained."""
        stored, was_won = self.stored, self.stored.figures.won
        stored.follow_the_opening(self.game)
        if entries or not was_won:  # A win made before the help stands.
            stored.note(seen=stored.facts.seen or self.cards_are_seen)
        stored.log.add(entries, as_one_gesture)
        stored.figures, stored.touched = Figures.of(self.game), self._database.read(games.time_for_a_touch)
        win = self._win() if stored.figures.won and (entries or not was_won) else None
        # Each win is a change of its own. Of the deals that were left before a first move, the last is enough.
        about = (
            ("game", stored.spare, win and len(stored.log))
            if stored.log or stored.is_kept_unplayed
            else "unplayed"
        )
        self._database.write(about, changes.write_game, stored, win, lasting=True)

    def keep_time(self) -> None:
        stored = self.stored
        stored.figures = stored.figures._replace(seconds=self.game.tally.seconds)
        if stored.log:
            self._database.write(("time", stored.spare), games.write_time, stored)

    def mark_cards_seen(self) -> None:
        self._mark_seen(self.stored.cards)

    def mark_if_dealt_face_up(self) -> None:
        if self.game.deal is not None and not self.stored.hides_cards:
            self._mark_seen(seen.face_up(self.stored))

    def _mark_seen(self, cards: str) -> None:
        now = time.time()
        self._database.write(("seen", cards, now), seen.keep, cards, now, lasting=True)

    def _win(self) -> Win:
        stored = self.stored
        on_the_day = stored.day == daily.today().isoformat()
        return Win(stored.figures, stored.facts, line_length(self.game), time.time(), on_the_day)


def lesson_of(game: Game) -> Lesson | None:
    """A game is its variant's lesson if it opens as the lesson does, however it came to the table."""
    lesson = game.rules.variant.lesson
    if lesson is None or game.deal is not None or game.rules.house_rules:
        return None
    return lesson if Game(game.rules, position=lesson.position).start == game.start else None

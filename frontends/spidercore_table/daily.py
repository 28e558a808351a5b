"""The daily challenge: for each game that has a catalogue, one winnable deal a day, the same for everyone."""

import datetime
import sqlite3
from typing import NamedTuple

from spidercore import Game, Message, Registry, Rules, SpiderError
from spidercore.limits import quote
from spidercore_table import deals
from spidercore_table.choosing import starters
from spidercore_table.database import Database

# Days go through the first deals of a catalogue in strides, so adding deals to it changes no day's.
_DEALS, _STRIDE = 1000, 389
# The most moves for each medal, as a multiple of par.
_MEDALS = {"gold": 1.25, "silver": 1.5, "bronze": 2.0}
AWARDS = {
    "gold": Message("Gold"),
    "silver": Message("Silver"),
    "bronze": Message("Bronze"),
    "won": Message("Won"),
}
HOW_IT_COUNTS = Message(
    "Gold is a win within a quarter of par, silver within a half, and bronze in twice par. An assisted win "
    "gets only a tick. The streak counts the days in a row whose challenge you won on the day."
)


class Result(NamedTuple):
    moves: int
    earned: bool

    def award(self, par: int) -> str:
        return next(
            (name for name, most in _MEDALS.items() if self.earned and self.moves <= most * par), "won"
        )


def today() -> datetime.date:
    return datetime.date.today()


def day_named(text: str | None) -> datetime.date:
    try:
        day = datetime.date.fromisoformat(text) if text else today()
    except ValueError:
        raise SpiderError(
            Message("{text} is not a date: write it as 2027-01-31.", text=quote(text))
        ) from None
    if day > today():
        raise SpiderError(Message("The challenge of {day} is not open yet.", day=day.isoformat()))
    return day


def rules_for(registry: Registry, current: Rules) -> Rules:
    """The game being played if it has challenges, or else its variant alone, or the easiest game that has."""
    names = [current.variant.name, *(variant.name for variant in starters(registry))]
    for rules in (registry.rules(name) for name in names if name in registry.variants):
        if deals.catalogue(registry, rules):
            return rules
    raise SpiderError(
        Message("No installed game has a catalogue of winnable deals, so there is no challenge.")
    )


def challenge(registry: Registry, rules: Rules, day: datetime.date) -> tuple[int, int]:
    """The deal's number, and the par that everyone's medal is measured against."""
    listed = deals.catalogue(registry, rules)[:_DEALS]
    found = listed[day.toordinal() * _STRIDE % len(listed)]
    return found.number, found.par


def keep(connection: sqlite3.Connection, game: Game, day: str, earned: bool) -> None:
    """A day keeps its best win."""
    connection.execute(
        """INSERT INTO challenges VALUES (?, ?, ?, ?, ?) ON CONFLICT (name, day) DO UPDATE SET
        moves = CASE WHEN (excluded.earned, moves) > (earned, excluded.moves) THEN excluded.moves ELSE moves END,
        earned = max(earned, excluded.earned), on_time = max(on_time, excluded.on_time)""",
        (game.rules.name, day, game.tally.moves, earned, earned and day == today().isoformat()),
    )


def results(database: Database, rules: Rules) -> dict[str, Result]:
    query = "SELECT day, moves, earned FROM challenges WHERE name = ?"
    rows = database.run(lambda connection: connection.execute(query, (rules.name,)).fetchall())
    return {day: Result(moves, bool(earned)) for day, moves, earned in rows}


def streak(database: Database) -> int:
    """In any game. Today may yet be won, so it breaks no streak."""
    query = "SELECT day FROM challenges WHERE on_time"
    days = {row[0] for row in database.run(lambda connection: connection.execute(query).fetchall())}
    day, count = today() - datetime.timedelta(today().isoformat() not in days), 0
    while day.isoformat() in days:
        day, count = day - datetime.timedelta(1), count + 1
    return count


def line_to_share(registry: Registry, database: Database, rules: Rules, day: datetime.date) -> str:
    if not (result := results(database, rules).get(day.isoformat())):
        raise SpiderError(Message("Win the challenge of {day} first.", day=day.isoformat()))
    par = challenge(registry, rules, day)[1]
    return Message(
        "{title}, challenge of {day}: {award}, in {moves} moves (par {par}). Streak: {streak}.",
        title=rules.variant.title,
        day=day.isoformat(),
        award=AWARDS[result.award(par)] if result.earned else Message("Won with help"),
        moves=result.moves,
        par=par,
        streak=streak(database),
    )

"""The daily challenge: for each game that has a catalogue, one winnable deal a day, the same for everyone."""

import datetime
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from spidercore import GradedDeal, Message, SpiderError
from spidercore.limits import quote

# Days go through the first deals of a catalogue in strides, so adding deals to it changes no day's.
_DEALS, _STRIDE = 1000, 389
# The most moves for each medal, as a multiple of the catalogue's par.
_MEDALS = {"gold": 1.25, "silver": 1.5, "bronze": 2.0}
_ONE_DAY = datetime.timedelta(1)
AWARDS = {
    "gold": Message("Gold"),
    "silver": Message("Silver"),
    "bronze": Message("Bronze"),
    "won": Message("Won"),
}


class DayWon(NamedTuple):
    """The best win of one day's challenge, under the rules called `name`, and what was won on the day itself."""

    name: str
    day: datetime.date
    moves: int
    earned: bool
    earned_on_the_day: bool
    won_on_the_day: bool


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


def deal_of(day: datetime.date, catalogue: Sequence[GradedDeal]) -> GradedDeal:
    return catalogue[day.toordinal() * _STRIDE % min(len(catalogue), _DEALS)]


def limits(deal: GradedDeal) -> dict[str, int]:
    """The most moves for each medal, the best first. They are the same for everyone, whatever par becomes."""
    return {medal: int(multiple * deal.par) for medal, multiple in _MEDALS.items()}


def award(win: DayWon, catalogue: Sequence[GradedDeal]) -> str:
    """A key of `AWARDS`."""
    most = limits(deal_of(win.day, catalogue))
    return next((medal for medal in most if win.earned and win.moves <= most[medal]), "won")


def streak(wins: Iterable[DayWon]) -> int:
    """The days in a row whose challenge was earned on the day, in any game.

    A day that was won on the day, but with help, neither adds to the streak nor ends it. Today may yet be won.
    """
    earned: set[datetime.date] = set()
    won: set[datetime.date] = set()
    for win in wins:
        if win.earned_on_the_day:
            earned.add(win.day)
        if win.won_on_the_day:
            won.add(win.day)
    day, count = today(), 0
    while day in won or day == today():
        day, count = day - _ONE_DAY, count + (day in earned)
    return count

"""The calendar of daily challenges."""

import calendar
import datetime
from functools import partial

from spidercore import Message
from spidercore_table import daily
from spidercore_table.forms import Form, Part, Row, paragraphs, way_out
from spidercore_table.state import State

_WEEKDAYS = Message("Mon Tue Wed Thu Fri Sat Sun")
_MONTHS = Message("January February March April May June July August September October November December")


class Calendar:
    def __init__(self, state: State) -> None:
        self._state, self._day = state, daily.today()
        self._rules = daily.rules_for(state.registry, state.sitting.game.rules)

    def __call__(self) -> Form:
        state, day = self._state, self._day
        results, first = daily.results(state.sitting.database, self._rules), day.replace(day=1)
        days = [
            first.replace(day=number + 1) for number in range(calendar.monthrange(day.year, day.month)[1])
        ]
        cells = [Row(name, faint=True) for name in state.translate(_WEEKDAYS).split()]
        cells += [Row("") for _ in range(first.weekday())] + [self._cell(each, results) for each in days]
        heading = Message(
            "{title}: {month} {year}. Streak: {streak}.",
            title=self._rules.variant.title,
            month=state.translate(_MONTHS).split()[day.month - 1],
            year=day.year,
            streak=daily.streak(state.sitting.database),
        )
        buttons = [
            way_out(),
            Row(Message("Earlier"), choose=partial(self._go_to, first - datetime.timedelta(1)), stays=True),
            Row(Message("Later"), choose=partial(self._go_to, days[-1] + datetime.timedelta(1)), stays=True),
            Row(Message("Share"), choose=partial(state.do, "share", day=day.isoformat())),
            Row(Message("Play"), choose=self._play, selected=True),
        ]
        parts = [paragraphs(heading), Part("calendar", cells), paragraphs(daily.HOW_IT_COUNTS, kind="note")]
        return Form("calendar", Message("Daily challenge"), parts, buttons)

    def _cell(self, day: datetime.date, results: dict[str, daily.Result]) -> Row:
        if day > daily.today():
            return Row(day.day, faint=True)
        result = results.get(day.isoformat())
        award = result.award(daily.challenge(self._state.registry, self._rules, day)[1]) if result else ""
        return Row(
            day.day,
            daily.AWARDS.get(award, ""),
            choose=self._play,
            select=partial(self._go_to, day),
            selected=day == self._day,
            mark=award,
        )

    def _go_to(self, day: datetime.date) -> None:
        self._day = min(day, daily.today())

    def _play(self) -> None:
        self._state.do("daily", day=self._day.isoformat())

"""The daily challenge: its calendar, starting a day, and the line to share."""

import calendar
import datetime
from functools import partial

from spidercore import Game, GradedDeal, Message, Registry, Rules, SpiderError
from spidercore.limits import quote
from spidercore_table.commands.dispatcher import Menu
from spidercore_table.commands.parts import Parts, command
from spidercore_table.dialogs.forms import Form, Row, Section, close_button, paragraphs
from spidercore_table.play.dealer import Dealer
from spidercore_table.player.records import DayAwarded
from spidercore_table.results import daily
from spidercore_table.variants.graded_deals import deals_for_challenges, games_with_challenges

_TITLE, _UNDER_WAY = Message("Daily challenge"), Message("Under way")
_WEEKDAYS = Message("Mon Tue Wed Thu Fri Sat Sun")
_MONTHS = Message("January February March April May June July August September October November December")
_HOW_IT_COUNTS = Message(
    "Moves that you undo still count. Your streak is the number of days in a row on which you won that "
    "day's challenge. A win with help gets only a tick. It keeps your streak alive, but adds no day to "
    "it."
)


@command("calendar", _TITLE, "f9", place=(Menu.GAME, 50))
def open_the_calendar(parts: Parts) -> None:
    parts.dialogs.open(Calendar(parts))


@command("daily", Message("Today's challenge"))
def start(parts: Parts, day: str | None = None, variant: str | None = None) -> None:
    rules, when = _rules_for(parts.registry, parts.dealer, parts.current.game, variant), daily.day_named(day)
    if parts.dealer.challenge(rules, when):
        parts.notices.say_first(Message("The challenge goes on where you left it."))
    elif parts.current.opened.has_records_at_stake:
        parts.notices.say_first(
            _limits(daily.deal_of(when, deals_for_challenges(parts.registry, rules.name)))
        )


@command("share", Message("Share"))
def share(parts: Parts, day: str | None = None, variant: str | None = None) -> None:
    rules, when = (
        _rules_for(parts.registry, parts.dealer, parts.current.game, variant),
        daily.day_named(day or parts.current.opened.stored.day),
    )
    if (line := line_to_share(parts, rules=rules, day=when)) is None:
        raise SpiderError(Message("Win the challenge of {day} first.", day=when.isoformat()))
    parts.notices.signal("copy", parts.translate(line))
    parts.notices.say(Message("Copied: {text}", text=line))


def line_to_share(parts: Parts, rules: Rules, day: datetime.date) -> str | None:
    """The player's best on a day, if it has been won."""
    best, deals = (
        parts.records.days_won_under(rules.name).get(day),
        deals_for_challenges(parts.registry, rules.name),
    )
    if not (best and deals):
        return None
    return Message(
        "{title}, challenge of {day}: {award}, in {moves} moves (par {par}). Streak: {streak}.",
        title=rules.variant.title,
        day=day.isoformat(),
        award=daily.AWARDS[best.award] if best.win.earned else Message("Won with help"),
        moves=best.win.moves,
        par=parts.par.of_deal(Game(rules, daily.deal_of(day, deals).number)).par or "-",
        streak=parts.records.daily_streak(),
    )


def _offered(registry: Registry, dealer: Dealer, variant: str) -> list[Rules]:
    plain = games_with_challenges(registry, variant)
    return [registry.rules(each.variant.name, dealer.with_home_rules(())) for each in plain]


def _rules_for(registry: Registry, dealer: Dealer, playing: Game, variant: str | None = None) -> Rules:
    """Those of the variant named; or else of the one being played if it has challenges, or the easiest that has."""
    name = variant or playing.rules.variant.name
    offered = {rules.variant.name: rules for rules in _offered(registry, dealer, name)}
    if not offered:
        raise SpiderError(
            Message("No installed game has a catalogue of winnable deals, so there is no challenge.")
        )
    if variant and variant not in offered:
        raise SpiderError(
            f"There is no challenge for {quote(variant)}. These have one: {', '.join(offered)}."
        )
    return offered.get(name) or next(iter(offered.values()))


def _limits(deal: GradedDeal) -> str:
    return Message(
        "Gold: {gold} or fewer moves. Silver: {silver} or fewer. Bronze: {bronze} or fewer.",
        **daily.limits(deal),
    )


class Calendar:
    def __init__(self, parts: Parts) -> None:
        self._registry, self._data, self._translate, self._commands = (
            parts.registry,
            parts.records,
            parts.translate,
            parts.commands,
        )
        self._rules, self._day = _rules_for(parts.registry, parts.dealer, parts.current.game), daily.today()
        self._games = _offered(parts.registry, parts.dealer, self._rules.variant.name)

    def __call__(self) -> Form:
        day, name = self._day, self._rules.name
        won = self._data.days_won_under(name)
        begun = {rules: self._data.days_under_way(rules.name) for rules in self._games}
        under_way = set[str]().union(*begun.values())
        begun_on_the_day = [rules for rules in self._games if day.isoformat() in begun[rules]]
        days = [day.replace(day=number + 1) for number in range(calendar.monthrange(day.year, day.month)[1])]
        cells = [Row(weekday, faint=True) for weekday in self._translate(_WEEKDAYS).split()]
        cells += [Row("") for _ in range(days[0].weekday())]
        cells += [self._cell(each, won.get(each), each.isoformat() in under_way) for each in days]
        heading = Message(
            "{title}: {month} {year}. Streak: {streak}.",
            title=self._rules.variant.title,
            month=self._translate(_MONTHS).split()[day.month - 1],
            year=day.year,
            streak=self._data.daily_streak(),
        )
        sections = [
            paragraphs(heading, pane=1),
            Section("calendar", cells, pane=1),
            Section("list", [self._game(rules, rules in begun_on_the_day) for rules in self._games]),
            paragraphs(*self._about_the_day(won.get(day), begun_on_the_day)),
            paragraphs(_HOW_IT_COUNTS, kind="note", pane=1),
        ]
        one_day = datetime.timedelta(1)
        buttons = [
            close_button(),
            Row(Message("Earlier"), choose=partial(self._go_to, days[0] - one_day), stays=True),
            Row(Message("Later"), choose=partial(self._go_to, days[-1] + one_day), stays=True),
            *(
                [Row(Message("Share"), choose=partial(self._do, "share"))]
                if "share" in self._commands.named
                else []
            ),
            Row(Message("Play"), choose=partial(self._do, "daily"), selected=True),
        ]
        return Form("calendar", _TITLE, sections, buttons)

    def _game(self, rules: Rules, is_under_way: bool) -> Row:
        def select() -> None:
            self._rules = rules

        best = self._data.days_won_under(rules.name).get(self._day)
        state = _UNDER_WAY if is_under_way else daily.AWARDS[best.award] if best else ""
        return Row(rules.variant.title, state, select=select, selected=rules.name == self._rules.name)

    def _cell(self, day: datetime.date, best: DayAwarded | None, is_under_way: bool) -> Row:
        if day > daily.today():
            return Row(day.day, faint=True)
        mark = best.award if best else "under-way" if is_under_way else ""
        return Row(
            day.day,
            {**daily.AWARDS, "under-way": _UNDER_WAY}.get(mark, ""),
            choose=partial(self._do, "daily"),
            select=partial(self._go_to, day),
            selected=day == self._day,
            mark=mark,
        )

    def _about_the_day(self, best: DayAwarded | None, under_way: list[Rules]) -> list[str]:
        words = [_limits(daily.deal_of(self._day, deals_for_challenges(self._registry, self._rules.name)))]
        if self._rules.house_rules:
            words.append(
                Message(
                    "These limits were set without the house rules here, which may make a deal unwinnable."
                )
            )
        if best:
            words.append(
                Message(
                    "Your best: {award}, in {moves} moves.",
                    award=daily.AWARDS[best.award],
                    moves=best.win.moves,
                )
            )
        words += [
            Message("You have begun this day's {game}, and not finished it.", game=rules.variant.title)
            for rules in under_way
        ]
        return words

    def _go_to(self, day: datetime.date) -> None:
        self._day = min(day, daily.today())

    def _do(self, name: str) -> None:
        self._commands.do(name, day=self._day.isoformat(), variant=self._rules.variant.name)

"""Browsing the variants, and choosing house rules for one."""

from collections.abc import Callable, Sequence
from functools import partial

from spidercore import Difficulty, Game, Message, Rules, SpiderError, Variant
from spidercore_table.commands.dispatcher import Menu
from spidercore_table.commands.parts import Parts, command
from spidercore_table.dialogs.forms import Form, Row, Section, Selection, close_button, paragraphs
from spidercore_table.games.stock import cards_in_a_deal
from spidercore_table.storage.games import Summary
from spidercore_table.variants import search
from spidercore_table.variants.choices import HouseRules, popular, starters
from spidercore_table.variants.spots import spots_of
from spidercore_table.words import texts
from spidercore_table.words.rule_book import in_short

# A game's grade, by the deals in ten that hints win.
_GRADES = (9, Message("Easy")), (6, Message("Medium")), (2, Message("Hard")), (0, Message("Very hard"))
# If the solver cannot decide this many deals in ten, its hints' losses may be its own fault too.
_MOSTLY = 6


@command("variants", Message("Variants"), "f3", place=(Menu.GAME, 30))
def variants(parts: Parts) -> None:
    parts.dialogs.open(Chooser(parts))


@command("search", quiet=True)
def search_the_variants(parts: Parts, text: str = "") -> None:
    """Narrow the list of variants, and open it if need be."""
    if not isinstance(chooser := parts.dialogs.current, Chooser):
        parts.dialogs.open(chooser := Chooser(parts))
    chooser.search(text)


class Chooser:
    """It starts the game that is chosen, unless it is given something else to do with it: `then`."""

    def __init__(self, parts: Parts, then: Callable[[Rules], object] | None = None) -> None:
        self._registry, self._settings, self._translate = parts.registry, parts.settings, parts.translate
        self._then, self._go_on = then, Message("Choose") if then else Message("Play")
        self._commands, self._dialogs, playing = parts.commands, parts.dialogs, parts.current.game.rules
        self._variant = parts.registry.variants.get(playing.variant.name) or next(
            iter(parts.registry.variants.values())
        )
        self._records, self._dealer, self._opened = parts.records, parts.dealer, parts.current.opened
        self._chosen_rules = {playing.variant.name: self._switched_on(playing.house_rules)}
        # The rules of a plugin file are what its author is trying out, so they go along to any game.
        self._local_rules = [name for name in playing.house_rules if name in self._registry.local_rules]
        self._rule, self._query = Selection(), ""
        self._first = {
            **dict.fromkeys(parts.records.recent_variants(), Message("Played lately")),
            **dict.fromkeys(popular(self._registry), Message("Popular games")),
        }
        self._in_order = list(
            dict.fromkeys(
                [
                    *starters(self._registry),
                    *popular(self._registry),
                    *self._first,
                    *self._registry.variants.values(),
                ]
            )
        )
        self._favourites = self._recall_names("favourites")

    def _recall_names(self, key: str) -> list[str]:
        stored = self._settings.recall(key)
        return [name for name in stored if isinstance(name, str)] if isinstance(stored, list) else []

    def _switched_on(self, names: Sequence[str]) -> HouseRules:
        return HouseRules(self._registry, self._dealer.with_home_rules(names))

    @property
    def _house_rules(self) -> HouseRules:
        """Each game has its own: those that it was last played with."""
        name = self._variant.name
        if name not in self._chosen_rules:
            self._chosen_rules[name] = self._switched_on(
                [*self._recall_names(f"rules {name}"), *self._local_rules]
            )
        return self._chosen_rules[name]

    def search(self, text: str) -> None:
        self._query = text[:100]
        if self._query.strip() and (found := self._found()):
            self._variant = search.nearest(found, self._query, self._translate)

    def __call__(self) -> Form:
        variant, liked = self._variant, self._variant.name in self._favourites
        rules, conflict = self._rules()
        chosen = [
            texts.rule_title(name, self._registry) for name in self._house_rules.names(self._variant.name)
        ]
        added = chosen and Message("House rules: {names}.", names=", ".join(map(self._translate, chosen)))
        sections = [
            Section("search", [Row(Message("Search"), self._query)]),
            Section("list", self._rows()),
            paragraphs(variant.title, kind="heading", pane=1),
            Section("picture", _opening(rules) if rules else [], pane=1),
            paragraphs(*self._in_words(rules), pane=1),
            paragraphs(conflict or added or self._odds(rules), kind="note", pane=1),
        ]
        if not self._found():
            sections[2:] = [part._replace(rows=[]) for part in sections[2:]]
        buttons = [
            close_button(Message("Cancel")),
            Row(
                Message("Remove favourite") if liked else Message("Add favourite"),
                choose=self._like,
                stays=True,
            ),
            Row(Message("House rules"), choose=self._open_the_rules),
            Row(self._go_on, choose=self._play, selected=True),
        ]
        return Form("variants", Message("Variants"), sections, buttons)

    def _in_words(self, rules: Rules | None) -> list[object]:
        try:
            return [*in_short(rules, self._registry)] if rules else [self._variant.description]
        except SpiderError as error:
            return [error]

    def _odds(self, rules: Rules | None) -> str | None:
        if any(f"variant {self._variant.name}" in taken for taken in self._registry.displaced.values()):
            return None  # The figure was measured on the built-in game of that name.
        for solver in self._registry.solvers.values():
            if rules and (difficulty := solver.difficulty(rules)):
                return _how_hard(difficulty)
        return None

    def _found(self) -> list[Variant]:
        return search.matching(self._in_order, self._query, self._translate)

    def _group_of(self, variant: Variant) -> tuple[int, str]:
        """Where its group comes in the list, and that group's heading."""
        family = variant.family or Message("Others")
        if variant.featured:
            return 0, family
        if variant in self._first:
            return 1 if variant.popular else 2, self._first[variant]
        return (3, Message("Favourites")) if variant.name in self._favourites else (4, family)

    def _rows(self) -> list[Row]:
        """The featured, popular, recent and favourite games, and then each family, the largest first."""
        groups: dict[tuple[int, str], list[Variant]] = {}
        for each in self._found():
            groups.setdefault(self._group_of(each), []).append(each)
        rows = []
        for (_, heading), variants in sorted(groups.items(), key=lambda group: (group[0][0], -len(group[1]))):
            rows += [Row(heading), *map(self._row, variants)]
        return rows or [Row(Message("No game matches"))]

    def _row(self, variant: Variant) -> Row:
        return Row(
            variant.title,
            choose=self._play,
            select=partial(self._select, variant),
            selected=variant is self._variant,
            mark="favourite" if variant.name in self._favourites else "",
        )

    def _rules_form(self) -> Form:
        registry, chosen = self._registry, self._house_rules
        rules = [
            rule for rule in registry.house_rules.values() if registry.offers(rule.name, self._variant.name)
        ]
        rows = [
            Row(
                each.title,
                chosen.value(each.name),
                turn=partial(chosen.turn, each.name),
                select=partial(self._rule.move_to, index),
                selected=index == self._rule.index,
                mark="" if each.choices else "on" if chosen.is_on(each.name) else "off",
            )
            for index, each in enumerate(rules)
        ]
        (stack, conflict), about = self._rules(), rules[self._rule.index] if rules else None
        sections = [
            Section("list", rows),
            paragraphs(self._variant.title, kind="heading", pane=1),
            Section("picture", _opening(stack) if stack else [], pane=1),
            paragraphs(about and Message("{name}: {text}", name=about.title, text=about.description), pane=1),
            paragraphs(conflict, kind="note", pane=1),
        ]
        buttons = [
            Row(Message("Variants"), choose=partial(self._dialogs.open, self)),
            Row(self._go_on, choose=self._play, selected=True),
        ]
        return Form("house-rules", Message("House rules"), sections, buttons)

    def _rules(self) -> tuple[Rules | None, SpiderError | None]:
        try:
            return self._registry.rules(self._variant.name, self._house_rules.names(self._variant.name)), None
        except SpiderError as error:
            return None, error

    def _select(self, variant: Variant) -> None:
        self._variant = variant

    def _require_a_match(self) -> None:
        if not self._found():
            raise SpiderError(Message("No game matches: change the search."))

    def _open_the_rules(self) -> None:
        self._require_a_match()
        self._rule.move_to(0)
        self._dialogs.open(self._rules_form)

    def _like(self) -> None:
        self._require_a_match()
        self._favourites = sorted(set(self._favourites) ^ {self._variant.name})
        self._settings.remember("favourites", self._favourites)

    def _play(self) -> None:
        self._require_a_match()
        variant, names = self._variant.name, self._house_rules.names(self._variant.name)
        rules, start = self._registry.rules(variant, names), partial(self._start, variant, names)
        if self._then:
            self._then(rules)
        elif rules.name != self._opened.game.rules.name and (
            left := self._records.left_unfinished(rules.name)
        ):
            self._offer_to_go_on(left, start)
        else:
            start()

    def _start(self, variant: str, names: list[str]) -> None:
        self._remember_the_rules()
        self._commands.do("new", variant=variant, rules=names)

    def _remember_the_rules(self) -> None:
        """Those of the game that is being left, and of the one that is chosen."""
        for variant in (self._opened.game.rules.variant.name, self._variant.name):
            own = {*self._local_rules, *self._dealer.with_home_rules(())}
            names = self._chosen_rules[variant].names(variant) if variant in self._registry.variants else []
            self._settings.remember(f"rules {variant}", [name for name in names if name not in own])

    def _offer_to_go_on(self, left: Summary, start: Callable[[], None]) -> None:
        def go_on() -> None:
            self._remember_the_rules()
            self._commands.do("resume", game=left.id)

        question = Message(
            "You left a game of {title} unfinished on {day}. Would you like to go on with it?",
            title=self._variant.title,
            day=left.when[:10],
        )
        buttons = [
            close_button(Message("Cancel")),
            Row(Message("New game"), choose=start),
            Row(Message("Resume"), choose=go_on, selected=True),
        ]
        self._dialogs.show(Form("go-on", self._variant.title, [paragraphs(question)], buttons), back_to=self)


def _how_hard(difficulty: Difficulty) -> str:
    """Even a few hundred deals tell the figures only to the nearest tenth."""
    by_hints, won, lost = (
        round(10 * share) for share in (difficulty.by_hints, difficulty.won, difficulty.lost)
    )
    undecided = max(10 - won - lost, 0)
    if undecided > by_hints and undecided >= _MOSTLY:
        return Message("How hard it is has not been measured: the solver leaves most deals undecided.")
    grade = next(grade for least, grade in _GRADES if by_hints >= least)
    if difficulty.rough:
        return Message("Difficulty, judging by a few deals: {grade}.", grade=grade)
    fair = Message("{grade}: following hints wins {count} deals in 10.", grade=grade, count=by_hints)
    if by_hints < 2:
        fair = Message("{grade}: following hints seldom wins.", grade=grade)
    elif by_hints == 10:
        fair = Message("{grade}: following hints nearly always wins.", grade=grade)
    if not (lost or undecided):
        return texts.joined([fair, Message("Nearly every deal can be won.")])
    seeing = Message(
        "In every 10 deals, the solver wins {won}, finds {lost} impossible, and cannot decide {undecided}.",
        won=10 - lost - undecided,
        lost=lost,
        undecided=undecided,
    )
    return texts.joined([fair, seeing])


def _opening(rules: Rules) -> list[Row]:
    """The first deal as the player would see it: a row for each side pile and each column.

    Where the columns make a shape, such as a pyramid, they are all that is shown, and each label is a spot: "x y".
    """
    try:
        position = Game(rules, None if rules.variant.levels else 1).position.masked()
    except SpiderError:
        return []
    spots = spots_of(rules, cards_in_a_deal(rules, position))
    if spots and not spots[0].outlined:
        return [
            Row(f"{spots[index].x:.2f} {spots[index].y:.2f}", " ".join(map(str, cards)), mark="column")
            for index, cards in enumerate(position.columns)
        ]
    places = [(pile.kind, cards) for pile, cards in position.piles.items()]
    places += [("column", cards) for cards in position.columns]
    return [Row("", " ".join(map(str, cards)), mark=kind) for kind, cards in places]

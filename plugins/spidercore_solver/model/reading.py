"""Making a game's model from its plugins. There are two sources, and both are exact.

1. A plugin says what one of its hooks does, with a setting in `spider_model`.
2. A hook that takes only cards and places has finitely many answers, so it is asked for all of them.

Any other hook that affects play is left out, and named in `Model.unknown`.
"""

from collections.abc import Iterator
from functools import cache, lru_cache, partial
from typing import Any

from spidercore import DEAL, STOCK, Card, Layer, Move, Pile, Place, PluginError, Position, Rules
from spidercore_solver.codes import CODES, UNKNOWN, code_of, codes_in, set_of
from spidercore_solver.model import guesses
from spidercore_solver.model.model import ANY_NUMBER, FROM_STOCK, Model, Runs
from spidercore_solver.model.settings import REPEATS_THE_OUTCOME, SETTINGS, inherits_its_settings

# The hooks whose every answer can be asked for, if they take no more than `rules` and these arguments.
_FEW_ARGUMENTS: dict[str, set[str]] = {
    "spider_accepts": {"card", "onto", "target"},
    "spider_veto": {"move"},
    "spider_can_deal": set(),
    "spider_completed": set(),
    "spider_deal": set(),
    "spider_deal_targets": set(),
}


def model_of(rules: Rules) -> Model:
    """Solving and hints share one model, since their rules differ only in what a shuffle shows."""
    return _read(rules.for_a_hint())


@lru_cache(maxsize=16)
def _read(rules: Rules) -> Model:
    return _Reader(rules).model()


class _Reader:
    def __init__(self, rules: Rules) -> None:
        self._rules, self._layout = rules, rules.layout
        self._places: list[Place] = [*range(self._layout.columns), *sorted(self._layout.piles)]
        self._faces = list(dict.fromkeys(self._layout.pack))
        self._unknown: list[str] = []
        self._left_out: set[str] = set()  # The hooks in which some plugin is left out.
        self._settings: dict[str, Any] = {}  # Those that are in force.
        self._declared = {layer.name: self._declared_by(layer) for layer in rules.layers}

    def model(self) -> Model:
        lifts = [0] * CODES
        for card in self._faces:
            lifts[code_of(card)] = set_of(
                onto for onto in self._faces if self._rules.moves_together(card, onto)
            )
        takes, vetoing = self._takes(), self._askable("spider_veto")
        most_cards, deal = self._most_cards(vetoing, lifts), self._deal(vetoing)
        runs, won_when_empty = self._goal()
        for hook in ("spider_actions", "spider_follow_up", "spider_outcome", "spider_turns_up"):
            self._askable(hook)
        if self._rules.ask("spider_runs_stay"):
            self._unknown.append("A finished run stays in its column until it is taken.")
        return Model(
            places=tuple(self._places),
            columns=self._layout.columns,
            pack=self._layout.pack,
            unknown=tuple(self._unknown),
            takes=takes,
            lifts=tuple(lifts),
            most_cards=most_cards,
            deal=tuple(deal),
            runs=runs,
            won_when_empty=won_when_empty,
            counts_the_passes=next((name for name, each in self._declared.items() if "passes" in each), None),
            **self._settings,
        )

    # What is known of each plugin's hook

    def _declared_by(self, layer: Layer) -> dict[str, Any]:
        if "spider_model" not in layer.hooks or inherits_its_settings(layer):
            return {}
        found = {}
        for name, value in (item for items in self._rules.ask("spider_model", layer=layer) for item in items):
            try:
                found[name] = (
                    value if name == REPEATS_THE_OUTCOME else SETTINGS[name].read(value, self._layout)
                )
            except Exception:  # The value is the plugin's own, and may be anything.
                what = f"the value that it gives for {name}" if name in SETTINGS else f"its setting {name!r}"
                self._unknown.append(f"{layer.name}: this solver does not understand {what}.")
        if count := found.get("moves_left"):
            found["moves_left"] = lambda position: count(position, position.memory.get(layer.name))
        return found

    def _known(self, hook: str) -> Iterator[tuple[Layer, bool]]:
        """The plugins whose hook is known, in the order they are asked, each with whether a setting explains it.

        A setting comes into force as its plugin is reached. A plugin that is not known is noted as it is passed.
        """
        for layer in self._rules.layers_for(hook):
            declared = self._declared[layer.name]
            if REPEATS_THE_OUTCOME in declared:
                continue
            settings = {name: value for name, value in declared.items() if hook in SETTINGS[name].explains}
            arguments = layer.hooks[hook] - {"rules"}
            if hook in layer.wrappers:
                self._leave_out(layer, hook, "is a wrapper")
            elif any(self._settings.get(name, value) != value for name, value in settings.items()):
                self._leave_out(layer, hook, "has a setting that another plugin has too")
            elif settings:
                self._settings |= settings
                yield layer, True
            elif hook in _FEW_ARGUMENTS and arguments <= _FEW_ARGUMENTS[hook]:
                yield layer, False
            elif hook in _FEW_ARGUMENTS:
                too_many = " and ".join(sorted(arguments - _FEW_ARGUMENTS[hook]))
                self._leave_out(layer, hook, f"takes {too_many}, and no setting in spider_model explains it")
            else:
                self._leave_out(layer, hook, "has no setting in spider_model that explains it")

    def _leave_out(self, layer: Layer, hook: str, why: str) -> None:
        self._unknown.append(f"{layer.name}: {hook} {why}.")
        self._left_out.add(hook)

    def _askable(self, hook: str) -> list[Layer]:
        """For a hook in which every plugin has a say: the plugins that can be asked for all their answers."""
        return [layer for layer, is_declared in self._known(hook) if not is_declared]

    def _first_answer(self, hook: str, **arguments: Any) -> Any:
        """For a hook in which the first answer holds: that answer, or `None` if it comes from a setting."""
        for layer, is_declared in self._known(hook):
            if is_declared:
                return None
            try:
                if (answer := self._rules.ask(hook, layer=layer, **arguments)) is not None:
                    return answer
            except PluginError:
                self._leave_out(layer, hook, "gives an answer that suits only some positions")
        return None

    # Moves

    def _takes(self) -> tuple[tuple[int, ...], ...]:
        layers, rules = self._askable("spider_accepts"), self._rules
        if "spaces_open_after" in self._settings and "spaces_open_after" not in self._top_of(
            "spider_accepts"
        ):
            self._unknown.append("Another plugin decides what a column takes before spaces_open_after does.")

        @cache
        def answers(index: int, target: Place | None, onto: Card | None) -> tuple[int, int]:
            """The cards that one plugin has an answer for, and those that it accepts."""
            cards = self._faces if "card" in layers[index].hooks["spider_accepts"] else self._faces[:1]
            ask = partial(rules.ask, "spider_accepts", layer=layers[index])
            said = {card: ask(card=card, onto=onto, target=target) for card in cards}
            said = said if len(cards) > 1 else dict.fromkeys(self._faces, said[cards[0]])
            answered = set_of(card for card, answer in said.items() if answer is not None)
            return answered, set_of(card for card, answer in said.items() if answer is True)

        @cache
        def stacks_on(onto: Card | None) -> int:
            return set_of(card for card in self._faces if rules.can_stack(card, onto))

        def taken_by(place: Place) -> tuple[int, ...]:
            taken = [0] * CODES
            for onto in [None, *self._faces]:
                cards = 0 if isinstance(place, Pile) else stacks_on(onto)
                for index in reversed(range(len(layers))):
                    wanted = layers[index].hooks["spider_accepts"]
                    answered, accepted = answers(
                        index, place if "target" in wanted else None, onto if "onto" in wanted else None
                    )
                    cards = cards & ~answered | accepted
                taken[code_of(onto)] = cards
            return tuple(taken)

        return tuple(map(taken_by, self._places))

    def _top_of(self, hook: str) -> dict[str, Any]:
        return self._declared[self._rules.layers_for(hook)[0].name]

    def _most_cards(self, vetoing: list[Layer], lifts: list[int]) -> tuple[tuple[int, ...], ...]:
        longest = min(_longest_group(lifts) or ANY_NUMBER, len(self._layout.pack))

        def most(source: Place, target: Place) -> int:
            from_a_foundation = isinstance(source, Pile) and source.kind == "foundation"
            if source == target or (from_a_foundation and "foundations_start_at" in self._settings):
                return 0
            is_between_columns = isinstance(source, int) and isinstance(target, int)
            counts = range(1, (longest if is_between_columns else 1) + 1) if vetoing else range(0)
            allowed = [count for count in counts if not self._is_vetoed(vetoing, Move(source, target, count))]
            if len(allowed) == len(counts):
                return ANY_NUMBER if is_between_columns else 1
            if allowed != list(range(1, len(allowed) + 1)):
                self._unknown.append("A veto forbids moving some cards where it allows moving more.")
            return max(allowed, default=0)

        table = tuple(tuple(most(source, target) for target in self._places) for source in self._places)
        self._unknown = list(dict.fromkeys(self._unknown))
        return table

    def _is_vetoed(self, vetoing: list[Layer], move: Move) -> bool:
        return any(self._rules.ask("spider_veto", layer=layer, move=move) for layer in vetoing)

    # Dealing

    def _deal(self, vetoing: list[Layer]) -> list[tuple[int, int]]:
        layout = self._layout
        whole_stock = Position([()] * layout.columns, layout.pack, piles=dict.fromkeys(layout.piles, ()))
        may_deal = self._first_answer("spider_can_deal", position=whole_stock) in (True, None)
        if not may_deal or self._is_vetoed(vetoing, DEAL):
            return []
        transfers = self._first_answer("spider_deal", position=whole_stock)
        if "open_stock" in self._settings:
            return [(self._settings["open_stock"], self._places.index(Pile("waste")))]
        if transfers is None:
            targets = self._first_answer("spider_deal_targets", position=whole_stock)
            transfers = [
                (STOCK, column, 1) for column in (range(layout.columns) if targets is None else targets)
            ]
        if not all(source == STOCK and target in self._places for source, target, _ in transfers):
            self._unknown.append("A deal does more than put cards from the stock on top of some places.")
            return guesses.deal(self._rules) or []
        steps = [
            (FROM_STOCK, self._places.index(target)) for _, target, count in transfers for _ in range(count)
        ]
        if self._left_out & {"spider_deal", "spider_deal_targets"}:
            return guesses.deal(self._rules) or steps
        return steps

    # Winning

    def _goal(self) -> tuple[Runs | None, frozenset[int]]:
        if self._first_answer("spider_completed", cards=self._layout.pack):
            self._unknown.append("Any cards at all count as a finished run.")
        self._first_answer("spider_is_won")
        leaving, staying = self._settings.pop("runs_leave", None), self._settings.pop("runs_stay", None)
        declared = self._settings.pop("won_when_empty", None)
        if "spider_completed" in self._left_out:
            leaving = guesses.runs(self._rules) or leaving
        if leaving and staying:
            self._unknown.append("Runs leave the table, but the game is won by runs that stay on it.")
        runs = leaving or staying
        if declared is None and not runs and "spider_is_won" in self._left_out:
            return None, guesses.won_when_empty(self._rules)
        everything = frozenset([*range(len(self._places)), FROM_STOCK])
        return runs, everything if declared is None else declared


def _longest_group(lifts: list[int]) -> int | None:
    """The most cards that can ever be lifted together, or `None` if there is no end to it."""
    cards, length = (1 << UNKNOWN) - 1, 0
    while cards and length <= UNKNOWN:
        beneath = 0
        for card in codes_in(cards):
            beneath |= lifts[card]
        cards, length = beneath, length + 1
    return None if cards else length

"""Actions that lie on the table. The player chooses one kind of them, and then aims it at a card."""

from typing import NamedTuple

from spidercore import STOCK, Action, Game, Message, Place, Position


class Group(NamedTuple):
    """Legal actions on the table whose names begin with the same word, or one action by itself."""

    label: str
    actions: list[Action]

    @property
    def needs_aiming(self) -> bool:
        return len(self.actions) > 1


def legal_actions(game: Game) -> list[Action]:
    return (
        []
        if game.outcome
        else [each for each in game.rules.actions(game.position).values() if not each.refusal]
    )


def groups_of(actions: list[Action]) -> list[Group]:
    found: dict[str, list[Action]] = {}
    for action in actions:
        found.setdefault(
            action.name if place_of(action) is None else action.name.partition("-")[0], []
        ).append(action)
    labels = ({each.title or each.name for each in group} for group in found.values())
    return [
        Group(titles.pop() if len(titles) == 1 else word.capitalize(), group)
        for (word, group), titles in zip(found.items(), labels, strict=True)
    ]


def place_of(action: Action) -> Place | None:
    """The column or the side pile that it lies at."""
    place = action.at[0] if isinstance(action.at, tuple) else action.at
    return None if isinstance(place, str) else place


def stocks_action(game: Game) -> Action | None:
    return next((each for each in game.rules.actions(game.position).values() if each.at == STOCK), None)


class Aim:
    """`group` is what the player has chosen, until its card is chosen too or the position changes."""

    def __init__(self) -> None:
        self.group: Group | None = None

    def stop(self) -> None:
        self.group = None

    def words(self) -> str | None:
        return self.group and Message(
            "{action}: choose a card that has a dot. To stop, press the button again.",
            action=self.group.label,
        )

    def spots(self, position: Position) -> list[Place | tuple[Place, int]]:
        """The cards that can be chosen. An action at a whole place lies on its free card, or on its empty space."""
        found: list[Place | tuple[Place, int]] = []
        for action in self.group.actions if self.group else ():
            place = place_of(action)
            assert place is not None
            size = len(position.at(place))
            found.append(
                (place, action.at[1])
                if isinstance(action.at, tuple)
                else (place, size - 1)
                if size
                else place
            )
        return found

    def actions_at(self, place: Place, index: int | None) -> list[Action]:
        """That of the very card; or failing that, all those of its place."""
        there = [each for each in self.group.actions if place_of(each) == place] if self.group else []
        return [each for each in there if each.at == (place, index)] or there

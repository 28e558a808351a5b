"""What a frontend shows. Every value is frozen, holds no hidden card, and has its text translated.

A place is named as in move text: "3" for the third column, "c1" for a side pile. A card is card text, such
as "7S"; "<??>" if it is face down; or "??" if the player is being asked which it is.
Later releases may add fields and kinds.
"""

from typing import Any

import attrs

__all__ = [
    "Action",
    "Cards",
    "Counter",
    "Dialog",
    "Event",
    "Hint",
    "Item",
    "Offer",
    "Pile",
    "Section",
    "Settings",
    "Spot",
    "Target",
    "View",
]


@attrs.frozen
class Spot:
    """Where a layout puts a place, in card widths and heights from the top left. A higher `layer` lies on top.

    Its cards are spread in a `direction`: "down", "right", "left" or "none". If there is a `reach`, the last card must be
    no further than that from the first. With "none", only the last `fan` cards are spread, to the right.
    `room` is how many card heights its cards may come to need. A place that is not `outlined` shows nothing once it
    is empty.
    """

    x: float
    y: float
    layer: int
    room: float = 3.2
    fan: int = 1
    outlined: bool = True
    direction: str = "down"
    reach: float | None = None


@attrs.frozen
class Pile:
    """A column or a side pile, from its covered end. One move can take its last `liftable` cards.

    A drag can take the last `carriable`, in several moves if need be.
    `marks` has a rule's short text for each card, and `space` one for the place while it is empty. Most are empty.
    """

    place: str
    kind: str
    label: str
    cards: tuple[str, ...]
    liftable: int
    marks: tuple[str, ...]
    space: str
    spot: Spot | None
    carriable: int = 0


@attrs.frozen
class Cards:
    """The last `count` cards of a place."""

    place: str
    count: int


@attrs.frozen
class Target:
    """A place that takes the cards in hand, and the number of moves that it costs, also in words."""

    place: str
    cost: int
    label: str


@attrs.frozen
class Counter:
    name: str
    label: str
    value: str


@attrs.frozen(cache_hash=True)
class Offer:
    """A command, with its keys and the names of its arguments."""

    name: str
    label: str
    keys: tuple[str, ...]
    arguments: tuple[str, ...]
    enabled: bool


@attrs.frozen
class Action:
    """A legal move that a rule has named. Those of one `group` are one power-up, and differ in where they lie.

    It lies at the `place`, which may be "stock", and on the card of this `index` there, if the rule has said so.
    """

    move: str
    label: str
    group: str
    place: str | None
    index: int | None


@attrs.frozen
class Hint:
    """What is left of the plan. Its next move takes `cards`, if it is not a deal, to `target`, if any.

    That move belongs to the `step` of this index among the purposes in `steps`.
    """

    moves: tuple[str, ...]
    reason: str
    cards: Cards | None
    target: str | None
    steps: tuple[str, ...]
    step: int
    chance: float | None


@attrs.frozen
class Event:
    """Something that has happened, or that only the frontend can do."""

    kind: str
    cards: tuple[str, ...] = ()
    source: str | None = None
    target: str | None = None
    text: str = ""


@attrs.frozen
class Item:
    """A line or a button of a dialog. One with a `number` answers the commands `choose` and `select`."""

    label: str
    value: str = ""
    number: int | None = None
    turns: bool = False
    selected: bool = False
    faint: bool = False
    mark: str = ""


@attrs.frozen
class Section:
    """Items of one `kind`, such as text, menu or chart. `pane` 1 goes beside pane 0."""

    kind: str
    items: tuple[Item, ...]
    pane: int = 0


@attrs.frozen
class Dialog:
    """The selected button is the default. `keys` go to the table. A `docked` one leaves the cards on show.

    If it `points`, a press on a card or a place goes to the command `hold`.
    """

    name: str
    title: str
    sections: tuple[Section, ...]
    buttons: tuple[Item, ...]
    keys: tuple[str, ...]
    docked: bool
    points: bool = False


@attrs.frozen
class Settings:
    winnable: bool
    table: str
    four_colours: bool
    large_print: bool
    dim: bool
    motion: bool
    sound: bool
    clock: bool
    score: bool
    language: str
    window: tuple[int, int] | None
    grade: str
    back: str
    autoplay: bool = False
    cards: str = ""


@attrs.frozen
class View:
    """All that a frontend shows. `docs/frontends.md` describes each field."""

    showing: int
    title: str
    subtitle: str
    columns: tuple[Pile, ...]
    piles: tuple[Pile, ...]
    stock: int
    deals_left: int
    stock_spot: Spot | None
    runs: tuple[tuple[str, ...], ...]
    status: str
    moves: int
    score: int | None
    counters: tuple[Counter, ...]
    message: str
    tone: str
    marked: tuple[str, ...]
    legal_moves: tuple[str, ...]
    actions: tuple[Action, ...]
    commands: tuple[Offer, ...]
    repeating_keys: tuple[str, ...]
    cursor: Cards | None
    held: Cards | None
    targets: tuple[Target, ...]
    hint: Hint | None
    dialog: Dialog | None
    events: tuple[Event, ...]
    settings: Settings
    ranks: tuple[str, ...]
    busy: bool
    due: float | None
    counts_as: str
    seconds: float | None = None
    deals_quickly: bool = False
    has_runs: bool = True
    has_stock: bool = True

    def as_dict(self) -> dict[str, Any]:
        """The same, as values that `json.dumps` takes."""
        return attrs.asdict(self)

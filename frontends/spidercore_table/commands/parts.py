"""The parts of a table, and the decorator that declares a command which uses them."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import Concatenate

import attrs

from spidercore import Place, Position, Registry
from spidercore_table.coach.limitation import Limitation
from spidercore_table.coach.par import Par
from spidercore_table.coach.questions import Coach
from spidercore_table.coach.review import Review
from spidercore_table.commands.dispatcher import Declared, Dispatcher, Menu
from spidercore_table.dialogs.file_browser import FileBrowser
from spidercore_table.dialogs.open_dialog import Dialog, Dialogs
from spidercore_table.dialogs.replays import Replays
from spidercore_table.jobs.slot import JobSlot
from spidercore_table.play.aim import Aim
from spidercore_table.play.clock import Clock
from spidercore_table.play.current import CurrentGame
from spidercore_table.play.dealer import Dealer
from spidercore_table.play.hand import Hand
from spidercore_table.player.card_sets import CardSets
from spidercore_table.player.records import PlayerData
from spidercore_table.player.settings import Settings
from spidercore_table.storage.database import Database
from spidercore_table.words.language import Translator
from spidercore_table.words.notices import Notices


@attrs.define
class FrontendInfo:
    """What the frontend has said about itself, in the arguments of `Table` that have these names."""

    options: tuple[str, ...]
    notes: tuple[str, ...]
    remote: bool


@attrs.define
class CardQuestion:
    """The question "which card has turned up?", in a game that is played elsewhere.

    It holds the dialog that asks, the position that it was last opened for, and the card that was last named.
    """

    dialog: Dialog | None = None
    position: Position | None = None
    last_told: tuple[Place, int] | None = None


@attrs.frozen(kw_only=True, eq=False)
class Parts:
    """All of a table's state. Commands change it, and `display.view` reads it."""

    # The game that is being played.
    current: CurrentGame
    dealer: Dealer
    clock: Clock
    hand: Hand
    aim: Aim

    # Help from the solver.
    coach: Coach
    par: Par
    review: Review
    limitation: Limitation

    # What is stored for the player.
    database: Database
    records: PlayerData
    settings: Settings
    card_sets: CardSets

    # What the player is told, and can ask for.
    notices: Notices
    translate: Translator
    commands: Commands
    dialogs: Dialogs
    replays: Replays
    file_browser: FileBrowser
    file_job: JobSlot  # Reads a long file in the background.
    card_question: CardQuestion

    registry: Registry
    frontend: FrontendInfo


Commands = Dispatcher[Parts]


def command(
    name: str,
    label: str = "",
    *keys: str,
    place: tuple[Menu, int] | None = None,
    quiet: bool = False,
    enabled: Callable[[Parts], bool] | None = None,
    shown_as: Callable[[Parts], str | None] | None = None,
    cost: Callable[[Parts], str | None] | None = None,
    when_pressed: Mapping[str, object] | None = None,
) -> Callable[[Callable[Concatenate[Parts, ...], None]], Declared[Parts]]:
    """Declare the function below as a command. `Declared` explains each argument."""
    return lambda handler: Declared(
        handler, name, label, keys, place, quiet, enabled, shown_as, cost, when_pressed or {}
    )

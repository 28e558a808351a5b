"""The commands that carry raw input: keys, buttons, the lines of a dialog, and focus."""

from spidercore import Message, Move, Place, SpiderError
from spidercore.limits import quote
from spidercore_table.coach.questions import Coach
from spidercore_table.coach.review import Review
from spidercore_table.jobs.slot import FileJob
from spidercore_table.notices import Notices
from spidercore_table.play.aim import Aim
from spidercore_table.play.clock import Clock
from spidercore_table.play.current import CurrentGame
from spidercore_table.play.hand import ARROWS, PILE_KEYS, Hand
from spidercore_table.texts import place_name
from spidercore_table.ui.commands import Commands, command
from spidercore_table.ui.dialogs import Dialogs
from spidercore_table.ui.forms import Row
from spidercore_table.ui.parts import Parts
from spidercore_table.ui.starting import welcome

_SECONDS_TO_SEE_A_RESULT = 1.0
_COLUMN_KEYS = [shift + digit for shift in ("", "shift+") for digit in "1234567890"]


def dialog_keys(commands: Commands) -> list[str]:
    """The keys that work whatever dialog is open."""
    return ["escape", *commands.keys_of("quit")]


def repeating_keys(commands: Commands) -> tuple[str, ...]:
    """The keys that should act again while they are held."""
    return *ARROWS, "backspace", *commands.keys_of("undo"), *commands.keys_of("redo")


@command("key", quiet=True)
def press_a_key(
    current: CurrentGame,
    aim: Aim,
    hand: Hand,
    clock: Clock,
    notices: Notices,
    commands: Commands,
    dialogs: Dialogs,
    parts: Parts,
    /,
    key: str,
) -> None:
    """A key that means nothing here does nothing."""
    if key == "escape":
        parts.call(_escape)
        return
    (spare, until), dialogs.spare_key = dialogs.spare_key, ("", 0.0)
    if key == spare and clock.now() < until:
        return
    notices.clear_refusal()
    if (form := dialogs.form) and key not in dialog_keys(commands):
        if row := next((row for row in form.with_keys() if key in row.keys), None):
            _press_a_row(dialogs, row)
    elif declared := next((each for each in commands.named.values() if key in each.keys), None):
        if commands.label_of(declared) is not None:
            commands.press(declared.name)
    elif aim.group and key not in ARROWS:
        if (place := _place_named(hand, key)) is not None:
            commands.do("send", source=place_name(place))
    elif moves := _use_the_hand(hand, key):
        notices.clear()
        current.play(moves)
        if key in ("enter", "space"):
            dialogs.played_by_enter_at = clock.now()


def _place_named(hand: Hand, key: str) -> Place | None:
    """A column by its number, or else the place under the cursor."""
    if key in _COLUMN_KEYS:
        return _COLUMN_KEYS.index(key)
    return hand.place if key in ("space", "enter") else None


def _use_the_hand(hand: Hand, key: str) -> list[Move]:
    if key in ARROWS:
        hand.step(key)
    elif key in ("space", "enter"):
        return hand.press() if key == "space" else hand.send()
    elif key in _COLUMN_KEYS:
        return hand.name(_COLUMN_KEYS.index(key))
    elif key in PILE_KEYS:
        return hand.name_a_pile(key)
    return []


def _escape(
    hand: Hand,
    aim: Aim,
    coach: Coach,
    review: Review,
    file_job: FileJob,
    notices: Notices,
    commands: Commands,
    dialogs: Dialogs,
    /,
) -> None:
    """It ends one thing at a time, the smallest first. With nothing to end, it opens the menu."""
    is_busy = coach.slot.busy or review.slot.busy or file_job.slot.busy
    if hand.held or ((aim.group or (coach.is_teaching and notices.has_a_message)) and not dialogs.current):
        hand.let_go()
        aim.group = None
        notices.clear_refusal()
        notices.clear()
    elif dialogs.form and dialogs.form.lasting:
        return
    elif dialogs.current or notices.has_a_message or coach.following or is_busy:
        commands.do("cancel")
    else:
        commands.do("menu")


@command("cancel")
def cancel(
    hand: Hand, aim: Aim, coach: Coach, review: Review, file_job: FileJob, dialogs: Dialogs, parts: Parts, /
) -> None:
    """Leave the dialog; or if there is none, put the cards back and stop the coach; or failing that the lesson."""
    if dialogs.current:
        dialogs.leave()
        return
    if coach.is_teaching and not (hand.held or coach.slot.busy or review.slot.busy):
        coach.leave_the_lesson()
        parts.call(welcome, title=Message("You have left the lesson"))
    hand.let_go()
    aim.group = None
    coach.cancel()
    review.slot.cancel()
    file_job.slot.cancel()


@command("choose", quiet=True)
def choose(
    clock: Clock,
    dialogs: Dialogs,
    commands: Commands,
    /,
    item: int | None = None,
    text: str = "",
    step: int = 1,
    button: str | None = None,
) -> None:
    """Press a line or a button of the dialog, by default its default button; or the frontend's `button` for a command.

    `text` is what the dialog's entry holds.
    """
    if button is not None:
        commands.press(button)
        return
    row = _row(dialogs, item)
    # A second Enter, meant for the cards, must not dismiss the result that the first one brought.
    is_an_ending = dialogs.form and dialogs.form.name in ("win", "lost", "welcome")
    if not (
        is_an_ending and row.selected and clock.now() < dialogs.played_by_enter_at + _SECONDS_TO_SEE_A_RESULT
    ):
        _press_a_row(dialogs, row, text, step)


@command("select", quiet=True)
def select(dialogs: Dialogs, /, item: int) -> None:
    if move_to_it := _row(dialogs, item).select:
        move_to_it()


def _press_a_row(dialogs: Dialogs, row: Row, text: str = "", step: int = 1) -> None:
    dialog, dialogs.typed = dialogs.current, text
    if row.select:
        row.select()
    if row.leaves:
        dialogs.leave()
    elif row.turn:
        row.turn(step)
    elif row.choose:
        row.choose()
        if dialogs.current is dialog and not row.stays:
            dialogs.close()


def _row(dialogs: Dialogs, item: int | None) -> Row:
    if dialogs.form is None:
        raise SpiderError(Message("No dialog is open."))
    rows = dialogs.form.responding()
    if item is None and (default := [row for row in dialogs.form.buttons if row.selected]):
        return default[0]
    if item is None or not 1 <= item <= len(rows):
        raise SpiderError(
            Message("There is no line {item}: choose 1 to {last}.", item=quote(item), last=len(rows))
        )
    return rows[item - 1]


@command("pause", quiet=True)
def pause(clock: Clock, hand: Hand, /, paused: bool = True) -> None:
    """The player has looked away, or come back."""
    clock.set_away(paused)
    hand.let_go()

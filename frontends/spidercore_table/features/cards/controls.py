"""The commands that carry raw input: keys, buttons, the lines of a dialog, and focus."""

from spidercore import Message, Move, Place, SpiderError
from spidercore.limits import quote
from spidercore_table.commands.parts import Commands, Parts, command
from spidercore_table.dialogs.forms import Row
from spidercore_table.dialogs.open_dialog import Dialogs
from spidercore_table.features.cards.moves import play_a_gesture
from spidercore_table.features.new_games.deals import welcome
from spidercore_table.play.hand import ARROWS, PILE_KEYS, Hand
from spidercore_table.words.texts import place_name

_SECONDS_TO_SEE_A_RESULT = 1.0
_COLUMN_KEYS = [shift + digit for shift in ("", "shift+") for digit in "1234567890"]


def dialog_keys(commands: Commands) -> list[str]:
    """The keys that work whatever dialog is open."""
    return ["escape", *commands.keys_of("quit")]


def repeating_keys(commands: Commands) -> tuple[str, ...]:
    """The keys that should act again while they are held."""
    return *ARROWS, "backspace", *commands.keys_of("undo"), *commands.keys_of("redo")


@command("key", quiet=True)
def press_a_key(parts: Parts, key: str) -> None:
    """A key that means nothing here does nothing."""
    if key == "escape":
        _escape(parts)
        return
    (spare, until), parts.dialogs.spare_key = parts.dialogs.spare_key, ("", 0.0)
    if key == spare and parts.clock.now() < until:
        return
    parts.notices.clear_refusal()
    if (form := parts.dialogs.form) and key not in dialog_keys(parts.commands):
        if row := next((row for row in form.with_keys() if key in row.keys), None):
            _press_a_row(parts.dialogs, row)
    elif declared := next((each for each in parts.commands.named.values() if key in each.keys), None):
        if parts.commands.label_of(declared) is not None:
            parts.commands.press(declared.name)
    elif parts.aim.group and key not in ARROWS:
        if (place := _place_named(parts.hand, key)) is not None:
            parts.commands.do("send", source=place_name(place))
    elif moves := _use_the_hand(parts.hand, key):
        parts.notices.clear()
        play_a_gesture(parts, moves)
        if key in ("enter", "space"):
            parts.dialogs.played_by_enter_at = parts.clock.now()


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


def _escape(parts: Parts) -> None:
    """It ends one thing at a time, the smallest first. With nothing to end, it opens the menu."""
    is_busy = parts.coach.slot.busy or parts.review.slot.busy or parts.file_job.busy
    if parts.hand.held or (
        (parts.aim.group or (parts.coach.is_teaching and parts.notices.has_a_message))
        and not parts.dialogs.current
    ):
        parts.hand.let_go()
        parts.aim.group = None
        parts.notices.clear_refusal()
        parts.notices.clear()
    elif parts.dialogs.form and parts.dialogs.form.lasting:
        return
    elif parts.dialogs.current or parts.notices.has_a_message or parts.coach.following or is_busy:
        parts.commands.do("cancel")
    else:
        parts.commands.do("menu")


@command("cancel")
def cancel(parts: Parts) -> None:
    """Leave the dialog; or if there is none, put the cards back and stop the coach; or failing that the lesson."""
    if parts.dialogs.current:
        parts.dialogs.leave()
        return
    if parts.coach.is_teaching and not (parts.hand.held or parts.coach.slot.busy or parts.review.slot.busy):
        parts.coach.leave_the_lesson()
        welcome(parts, title=Message("You have left the lesson"))
    parts.hand.let_go()
    parts.aim.group = None
    parts.coach.cancel()
    parts.review.slot.cancel()
    parts.file_job.cancel()


@command("choose", quiet=True)
def choose(
    parts: Parts, item: int | None = None, text: str = "", step: int = 1, button: str | None = None
) -> None:
    """Press a line or a button of the dialog, by default its default button; or the frontend's `button` for a command.

    `text` is what the dialog's entry holds.
    """
    if button is not None:
        parts.commands.press(button)
        return
    row = _row(parts.dialogs, item)
    # A second Enter, meant for the cards, must not dismiss the result that the first one brought.
    is_an_ending = parts.dialogs.form and parts.dialogs.form.name in ("win", "lost", "welcome")
    if not (
        is_an_ending
        and row.selected
        and parts.clock.now() < parts.dialogs.played_by_enter_at + _SECONDS_TO_SEE_A_RESULT
    ):
        _press_a_row(parts.dialogs, row, text, step)


@command("select", quiet=True)
def select(parts: Parts, item: int) -> None:
    if move_to_it := _row(parts.dialogs, item).select:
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
def pause(parts: Parts, paused: bool = True) -> None:
    """The player has looked away, or come back."""
    parts.clock.set_away(paused)
    parts.hand.let_go()

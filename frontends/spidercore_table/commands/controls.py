"""The commands that carry raw input: keys, the lines of a dialog, settings and focus."""

from spidercore import Message, SpiderError
from spidercore.limits import quote
from spidercore_table.dialogs.chooser import Chooser
from spidercore_table.forms import Row
from spidercore_table.hand import ARROWS, PILE_KEYS
from spidercore_table.language import Translator
from spidercore_table.state import State

_COLUMN_KEYS = [shift + digit for shift in ("", "shift+") for digit in "1234567890"]


def dialog_keys(state: State) -> list[str]:
    """The keys that work whatever dialog is open."""
    return ["escape", *state.verbs["quit"].keys]


def repeating_keys(state: State) -> tuple[str, ...]:
    """The keys that should act again while they are held."""
    return *ARROWS, "backspace", *state.verbs["undo"].keys, *state.verbs["redo"].keys


def key(state: State, key: str) -> None:
    """A key that means nothing here does nothing."""
    form, hand = state.form, state.hand
    if key == "escape":
        _escape(state)
        return
    state.interrupt()
    if form and key not in dialog_keys(state):
        for number, row in enumerate(form.responding(), 1):
            if key in row.keys:
                choose(state, number)
    elif name := next((name for name, verb in state.verbs.items() if key in verb.keys), None):
        if name != "actions" or state.sitting.game.rules.plugins_for("spider_actions"):
            state.do(name)
    elif key in ARROWS:
        hand.step(key)
    else:
        moves = []
        if key in ("space", "enter"):
            moves = hand.press() if key == "space" else hand.send()
        elif key in _COLUMN_KEYS:
            moves = hand.name(_COLUMN_KEYS.index(key))
        elif key in PILE_KEYS:
            moves = hand.name_a_pile(key)
        if moves:
            state.clear_message()
            state.sitting.play(moves)


def _escape(state: State) -> None:
    sitting, coach = state.sitting, state.coach
    said = state.refusal or sitting.news or sitting.warnings
    state.do(
        "cancel"
        if said or state.dialog or state.hand.held or coach.following or state.busy_lanes()
        else "menu"
    )


def cancel(state: State) -> None:
    """Close the dialog; or if there is none, put the cards back and stop the coach."""
    if not state.dialog:
        state.hand.let_go()
        state.coach.cancel()
        state.reviewer.lane.cancel()


def choose(state: State, item: int | None = None, text: str = "", step: int = 1) -> None:
    """Press a line or a button: with no number, the default button. `text` is what the entry holds."""
    dialog, row = state.dialog, _row(state, item)
    state.typed = text
    if row.select:
        row.select()
    if row.turn:
        row.turn(step)
    elif row.choose:
        row.choose()
        if state.dialog is dialog and not row.stays:
            state.open(None)


def select(state: State, item: int) -> None:
    if move_to_it := _row(state, item).select:
        move_to_it()


def search(state: State, text: str = "") -> None:
    """Narrow the list of variants, and open it if need be."""
    if not isinstance(chooser := state.dialog, Chooser):
        state.open(chooser := Chooser(state))
    chooser.search(text)


def _row(state: State, item: int | None) -> Row:
    if state.form is None:
        raise SpiderError(Message("No dialog is open."))
    rows = state.form.responding()
    if item is None and (default := [row for row in state.form.buttons if row.selected]):
        return default[0]
    if item is None or not 1 <= item <= len(rows):
        raise SpiderError(
            Message("There is no line {item}: choose 1 to {last}.", item=quote(item), last=len(rows))
        )
    return rows[item - 1]


def set_(state: State, option: str, value: object) -> None:
    state.sitting.settings[option] = value
    state.translate = Translator(state.registry, state.sitting.settings["language"])


def pause(state: State, paused: bool = True) -> None:
    """The player has looked away, or come back."""
    state.away = paused
    state.hand.let_go()

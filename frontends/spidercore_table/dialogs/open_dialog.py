"""The one dialog that is open."""

from collections.abc import Callable
from math import inf
from weakref import WeakKeyDictionary

from spidercore_table.dialogs.forms import Form
from spidercore_table.play.hand import Hand

# A dialog is a function that says what it shows now. It is asked again after each change to the table.
Dialog = Callable[[], Form]


class Dialogs:
    """`current` is the open dialog, and `form` is what it shows.

    `typed` is the text in its entry. `changes_of_game` counts the replays that have come and gone.
    """

    def __init__(self, hand: Hand) -> None:
        self._hand = hand
        self.current: Dialog | None = None
        self.typed, self.changes_of_game = "", 0
        self.form: Form | None = None
        self._ways_back: WeakKeyDictionary[Dialog, Dialog] = WeakKeyDictionary()
        # When a move was last made by a key that also presses a dialog's default button.
        self.played_by_enter_at = -inf
        # A key that the player may still press for a card that is already named, and until when.
        self.spare_key = "", -inf

    def open(self, dialog: Dialog | None, back_to: Dialog | None = None) -> None:
        """Open a dialog in place of any other. Leaving it goes `back_to` another, or else to the table."""
        if back_to and dialog:
            self._ways_back[dialog] = back_to
        before, form = self.form, dialog and dialog()
        if (before and before.game) or (form and form.game):
            self.changes_of_game += 1
        self.current, self.form, self.typed = dialog, form, ""
        self._hand.let_go()

    def show(self, form: Form, back_to: Dialog | None = None) -> None:
        """Open a dialog whose contents never change."""
        self.open(lambda: form, back_to)

    def leave(self) -> None:
        """What Esc and the way out do."""
        if self.current:
            self.open(self._ways_back.get(self.current))

    def close(self) -> None:
        self.open(None)

    def redraw(self) -> None:
        self.form = self.current() if self.current else None

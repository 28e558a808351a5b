"""Help that would cost a record or a medal asks first. A cost is the sentence that says what would be lost."""

from collections.abc import Callable

from spidercore import Message
from spidercore_table.dialogs.forms import Form, Row, close_button, paragraphs
from spidercore_table.dialogs.open_dialog import Dialogs
from spidercore_table.results.wins import CountsAs
from spidercore_table.storage.open_game import OpenGame


def cost_of_peeking(opened: OpenGame) -> str | None:
    if not opened.has_records_at_stake:
        return None
    return Message(
        "This uses the hidden cards. From now on every win of this deal is assisted, even if you start it again: "
        "it sets no record and earns no medal."
    )


def cost_of_autoplay(opened: OpenGame) -> str | None:
    if opened.counts_as is not CountsAs.EARNED:
        return None
    return Message(
        "If a move is played for you, a win of this game is assisted: it sets no record and earns no medal. "
        "Making the same move yourself costs nothing."
    )


def ask_first(dialogs: Dialogs, title: str, cost: str | None, callback: Callable[[], object]) -> None:
    """Go ahead at once if there is no cost, and otherwise ask.

    The default answer is no, and leads back to any dialog that was open.
    """
    if cost is None:
        callback()
        return
    buttons = [
        close_button(Message("Cancel"), default=True),
        Row(Message("Use this help"), choose=callback),
    ]
    dialogs.show(Form("confirm-help", title, [paragraphs(cost)], buttons), back_to=dialogs.current)

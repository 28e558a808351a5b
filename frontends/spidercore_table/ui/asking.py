"""Help that would cost a record or a medal asks first. A cost is the sentence that says what would be lost."""

from collections.abc import Callable

from spidercore import Message
from spidercore_table.play.open_game import OpenGame
from spidercore_table.results.counting import CountsAs
from spidercore_table.ui.dialogs import Dialogs
from spidercore_table.ui.forms import Form, Row, paragraphs, way_out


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


def ask_first(dialogs: Dialogs, title: str, cost: str | None, deed: Callable[[], object]) -> None:
    """Do a deed at once if it has no cost. The default answer is no, and leads back to any dialog that was open."""
    if cost is None:
        deed()
        return
    buttons = [
        way_out(Message("Cancel"), default=True),
        Row(Message("Use this help"), choose=deed),
    ]
    dialogs.show(Form("confirm-help", title, [paragraphs(cost)], buttons), back_to=dialogs.current)

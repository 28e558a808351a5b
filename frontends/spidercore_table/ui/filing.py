"""Opening and saving, copying and pasting."""

import base64
import os
from functools import partial

from spidercore import Hint, Message, Registry, SpiderError, UnknownForm
from spidercore_table import files
from spidercore_table.coach.questions import Coach
from spidercore_table.files.arriving import Arrival, arrival_of, is_long
from spidercore_table.files.readings import Undecided
from spidercore_table.jobs.slot import FileJob
from spidercore_table.notices import Notices
from spidercore_table.play.current import CurrentGame
from spidercore_table.play.dealer import Dealer
from spidercore_table.play.open_game import OpenGame
from spidercore_table.ui.commands import Commands, Menu, command
from spidercore_table.ui.dialogs import Dialogs
from spidercore_table.ui.file_browser import FileBrowser
from spidercore_table.ui.forms import Form, Part, Row, paragraphs, way_out
from spidercore_table.ui.parts import Host, Parts

_OPEN, _SAVE = Message("Open"), Message("Save")


@command("open", _OPEN, "ctrl+o", place=(Menu.FILES, 60))
def open_(
    host: Host,
    browser: FileBrowser,
    notices: Notices,
    commands: Commands,
    parts: Parts,
    /,
    path: str | None = None,
    content: str | None = None,
    format: str = "",
) -> None:
    """`content` is a file's bytes, in base 64."""
    _refuse_a_remote_path(host, path)
    if content is not None:
        try:
            data = base64.b64decode(content, validate=True)
        except ValueError as error:
            raise SpiderError(f"The content of a file is given in base 64: {error}.") from error
        parts.call(_start_from, data=data, form=format)
    elif path is not None:
        parts.call(_start_from, data=files.read_file(path), form=format)
    elif host.remote:
        notices.signal("open")
    else:
        browser.open("open", _OPEN, "", lambda chosen: commands.do("open", path=chosen))


@command("save", _SAVE, "ctrl+s", place=(Menu.FILES, 70))
def save(
    current: CurrentGame,
    host: Host,
    browser: FileBrowser,
    notices: Notices,
    commands: Commands,
    /,
    path: str | None = None,
    replace: bool = False,
) -> None:
    """Unless told to `replace` it, a file that is already there is kept until the second time of asking."""
    _refuse_a_remote_path(host, path)
    if host.remote:
        notices.signal("save", files.suggested_name(current.game))
        return
    if path is None:
        browser.open(
            "save", _SAVE, files.suggested_name(current.game), lambda chosen: commands.do("save", path=chosen)
        )
        return
    whole = os.path.abspath(os.path.expanduser(path))
    if os.path.isfile(whole) and not (replace or whole == browser.warned_of):
        browser.warned_of = whole
        raise SpiderError(Message("{path} exists. Save again to replace it.", path=os.path.basename(whole)))
    files.save(current.game, path)
    browser.warned_of = None
    notices.say(Message("Saved as {path}.", path=path))


def _refuse_a_remote_path(host: Host, path: str | None) -> None:
    if host.remote and path is not None:
        raise SpiderError("This table opens and saves no file by its path.")


@command("copy", Message("Copy the position"), "ctrl+c", place=(Menu.FILES, 80))
def copy(current: CurrentGame, host: Host, notices: Notices, /) -> None:
    position, news = current.game.position, Message("The position is copied, hidden cards and all.")
    if host.remote:
        position, news = position.masked(), Message("The position is copied, without its hidden cards.")
    notices.signal("copy", str(position))
    notices.say(news)


@command("paste", Message("Paste a position or moves"), "ctrl+v", place=(Menu.FILES, 90))
def paste(notices: Notices, parts: Parts, /, text: str | None = None) -> None:
    """With no text, the frontend is asked for its clipboard."""
    if text is None:
        notices.signal("paste")
    elif not text.strip():
        raise SpiderError(Message("The clipboard holds no text."))
    else:
        parts.call(_start_from, data=text.encode(errors="replace"))


def _start_from(
    current: CurrentGame,
    registry: Registry,
    file_job: FileJob,
    parts: Parts,
    /,
    data: bytes,
    form: str = "",
    variant: str | None = None,
) -> None:
    """A long file is read in the background, so that it holds nobody up and can be stopped."""
    source, arguments = current.opened, (data, registry, current.game.copy(), form, variant)
    arguments[2].set_clock(None)

    def done(answer: Arrival | SpiderError) -> None:
        if isinstance(answer, SpiderError):
            parts.call(_offer_a_way_on, refusal=answer, data=data, form=form)
            raise answer
        parts.call(_take, arrival=answer, source=source)

    if is_long(data, registry):
        file_job.slot.submit(done, arrival_of, *arguments)
        return
    file_job.slot.cancel()
    try:
        answer: Arrival | SpiderError = arrival_of(*arguments)
    except SpiderError as refusal:
        answer = refusal
    done(answer)


def _take(dealer: Dealer, coach: Coach, notices: Notices, /, arrival: Arrival, source: OpenGame) -> None:
    if arrival.is_on_the_same_cards:
        dealer.start_beside(source, arrival.game)
    else:
        dealer.start(arrival.game)
    notices.say_first(arrival.note)
    if arrival.solution:
        count = Message(
            "The file's own solution is on show as a hint. Moves: {count}.", count=len(arrival.solution)
        )
        coach.show(Hint(arrival.solution, count))


def _offer_a_way_on(
    registry: Registry,
    commands: Commands,
    dialogs: Dialogs,
    parts: Parts,
    /,
    refusal: SpiderError,
    data: bytes,
    form: str,
) -> None:
    """The refusal itself is the view's message."""
    if isinstance(refusal, Undecided) and refusal.variants:
        rows = [
            Row(
                registry.variants[name].title,
                choose=partial(parts.call, _start_from, data=data, form=form, variant=name),
            )
            for name in refusal.variants
        ]
        dialogs.show(
            Form(
                "which-game", Message("Which game is it?"), [Part("menu", rows)], [way_out(Message("Cancel"))]
            )
        )
    elif isinstance(refusal, UnknownForm):
        buttons = [way_out(default=True), commands.button(Message("Enter the cards"), "enter")]
        about = paragraphs(Message("Your game here is as it was."), kind="note")
        dialogs.show(Form("unread", Message("That cannot be read"), [about], buttons))

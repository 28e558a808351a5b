"""Opening and saving, copying and pasting."""

import base64
import os
from functools import partial

from spidercore import Hint, Message, SpiderError, UnknownForm
from spidercore_table import files
from spidercore_table.commands.dispatcher import Menu
from spidercore_table.commands.parts import FrontendInfo, Parts, command
from spidercore_table.dialogs.forms import Form, Row, Section, close_button, paragraphs
from spidercore_table.files.arrival import Arrival, arrival_of, is_long
from spidercore_table.files.refusals import Undecided
from spidercore_table.storage.open_game import OpenGame

_OPEN, _SAVE = Message("Open"), Message("Save")


@command("open", _OPEN, "ctrl+o", place=(Menu.FILES, 60))
def open_(parts: Parts, path: str | None = None, content: str | None = None, format: str = "") -> None:
    """`content` is a file's bytes, in base 64."""
    _refuse_a_remote_path(parts.frontend, path)
    if content is not None:
        try:
            data = base64.b64decode(content, validate=True)
        except ValueError as error:
            raise SpiderError(f"The content of a file is given in base 64: {error}.") from error
        _start_from(parts, data=data, form=format)
    elif path is not None:
        _start_from(parts, data=files.read_file(path), form=format)
    elif parts.frontend.remote:
        parts.notices.signal("open")
    else:
        parts.file_browser.open("open", _OPEN, "", lambda chosen: parts.commands.do("open", path=chosen))


@command("save", _SAVE, "ctrl+s", place=(Menu.FILES, 70))
def save(parts: Parts, path: str | None = None, replace: bool = False) -> None:
    """Unless told to `replace` it, a file that is already there is kept until the second time of asking."""
    _refuse_a_remote_path(parts.frontend, path)
    if parts.frontend.remote:
        parts.notices.signal("save", files.suggested_name(parts.current.game))
        return
    if path is None:
        parts.file_browser.open(
            "save",
            _SAVE,
            files.suggested_name(parts.current.game),
            lambda chosen: parts.commands.do("save", path=chosen),
        )
        return
    whole = os.path.abspath(os.path.expanduser(path))
    if os.path.isfile(whole) and not (replace or whole == parts.file_browser.warned_of):
        parts.file_browser.warned_of = whole
        raise SpiderError(Message("{path} exists. Save again to replace it.", path=os.path.basename(whole)))
    files.save(parts.current.game, path)
    parts.file_browser.warned_of = None
    parts.notices.say(Message("Saved as {path}.", path=path))


def _refuse_a_remote_path(frontend: FrontendInfo, path: str | None) -> None:
    if frontend.remote and path is not None:
        raise SpiderError("This table opens and saves no file by its path.")


@command("copy", Message("Copy the position"), "ctrl+c", place=(Menu.FILES, 80))
def copy(parts: Parts) -> None:
    position, news = parts.current.game.position, Message("The position is copied, hidden cards and all.")
    if parts.frontend.remote:
        position, news = position.masked(), Message("The position is copied, without its hidden cards.")
    parts.notices.signal("copy", str(position))
    parts.notices.say(news)


@command("paste", Message("Paste a position or moves"), "ctrl+v", place=(Menu.FILES, 90))
def paste(parts: Parts, text: str | None = None) -> None:
    """With no text, the frontend is asked for its clipboard."""
    if text is None:
        parts.notices.signal("paste")
    elif not text.strip():
        raise SpiderError(Message("The clipboard holds no text."))
    else:
        _start_from(parts, data=text.encode(errors="replace"))


def _start_from(parts: Parts, data: bytes, form: str = "", variant: str | None = None) -> None:
    """A long file is read in the background, so that it holds nobody up and can be stopped."""
    source, arguments = parts.current.opened, (data, parts.registry, parts.current.game.copy(), form, variant)
    arguments[2].set_clock(None)

    def done(answer: Arrival | SpiderError) -> None:
        if isinstance(answer, SpiderError):
            _offer_a_way_on(parts, refusal=answer, data=data, form=form)
            raise answer
        _take(parts, arrival=answer, source=source)

    if is_long(data):
        parts.file_job.submit(done, arrival_of, *arguments)
        return
    parts.file_job.cancel()
    try:
        answer: Arrival | SpiderError = arrival_of(*arguments)
    except SpiderError as refusal:
        answer = refusal
    done(answer)


def _take(parts: Parts, arrival: Arrival, source: OpenGame) -> None:
    if arrival.is_on_the_same_cards:
        parts.dealer.start_beside(source, arrival.game)
    else:
        parts.dealer.start(arrival.game)
    parts.notices.say_first(arrival.note)
    if arrival.solution:
        count = Message(
            "The file has a solution, which is shown as a hint. Moves: {count}.", count=len(arrival.solution)
        )
        parts.coach.show(Hint(arrival.solution, count))


def _offer_a_way_on(parts: Parts, refusal: SpiderError, data: bytes, form: str) -> None:
    """The refusal itself is the view's message."""
    if isinstance(refusal, Undecided) and refusal.variants:
        rows = [
            Row(
                parts.registry.variants[name].title,
                choose=partial(_start_from, parts, data=data, form=form, variant=name),
            )
            for name in refusal.variants
        ]
        parts.dialogs.show(
            Form(
                "which-game",
                Message("Which game is it?"),
                [Section("menu", rows)],
                [close_button(Message("Cancel"))],
            )
        )
    elif isinstance(refusal, UnknownForm):
        buttons = [close_button(default=True), parts.commands.button(Message("Enter the cards"), "enter")]
        about = paragraphs(Message("Your own game has not been changed."), kind="note")
        parts.dialogs.show(Form("unread", Message("That cannot be read"), [about], buttons))

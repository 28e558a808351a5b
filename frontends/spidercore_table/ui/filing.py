"""Opening and saving, copying and pasting."""

import base64
import os

from spidercore import Game, Message, Registry, SpiderError
from spidercore_table import files
from spidercore_table.notices import Notices
from spidercore_table.play.current import CurrentGame
from spidercore_table.play.dealer import Dealer
from spidercore_table.ui.commands import Commands, Menu, command
from spidercore_table.ui.file_browser import FileBrowser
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
    dealer: Dealer, current: CurrentGame, registry: Registry, notices: Notices, /, data: bytes, form: str = ""
) -> None:
    try:
        game, note = files.open_game(data, registry, likely=current.game.rules, form=form)
    except files.NotAPosition:
        game, note = _with_a_list_played(current.game, data, registry)
        dealer.branch(current.opened, game.log)
    else:
        dealer.start(game)
    notices.say_first(note)


def _with_a_list_played(game: Game, data: bytes, registry: Registry) -> tuple[Game, str]:
    """The moves go on from where the game stands, or failing that from its start. The words say which."""
    try:
        return files.with_moves(data, registry, game), Message(
            "The moves are played from where the game stood."
        )
    except SpiderError as from_here:
        if not game.history:
            raise
        try:
            played = files.with_moves(data, registry, game.restarted())
        except SpiderError as from_the_start:
            if str(from_here) == str(from_the_start):
                raise
            raise SpiderError(
                Message(
                    "From here: {from_here} From the start: {from_the_start}",
                    from_here=from_here,
                    from_the_start=from_the_start,
                )
            ) from None
        return played, Message("The moves are played from the start of the game.")

"""The commands that start, store and look back at games."""

import base64
import os

from spidercore import Game, Message, SpiderError
from spidercore_table import files, lines, statistics, views
from spidercore_table.dialogs import filing, records, starting
from spidercore_table.replay import Replay
from spidercore_table.state import State


def new(
    state: State, variant: str | None = None, rules: list[str] | None = None, deal: int | str | None = None
) -> None:
    """A new deal, under the same rules unless others are named."""
    stack = state.sitting.game.rules
    if variant is not None or rules is not None:
        stack = state.registry.rules(variant or stack.variant.name, rules or ())
    if deal is None:
        state.sitting.new_game(stack)
    else:
        state.sitting.start(Game(stack, deal))


def number(state: State, deal: int | str | None = None) -> None:
    if deal is None:
        state.open(starting.deal_by_number(state))
    else:
        new(state, deal=deal)


def open_(state: State, path: str | None = None, content: str | None = None, format: str = "") -> None:
    """`content` is a file's bytes, in base 64."""
    _refuse_a_remote_path(state, path)
    if content is not None:
        try:
            data = base64.b64decode(content, validate=True)
        except ValueError as error:
            raise SpiderError(f"The content of a file is given in base 64: {error}.") from error
        _start_from(state, data, format)
    elif path is not None:
        _start_from(state, files.read_file(path), format)
    elif state.remote:
        state.events.append(views.Event("open"))
    else:
        state.open(filing.browser(state, "open", Message("Open"), ""))


def save(state: State, path: str | None = None, replace: bool = False) -> None:
    """Unless told to `replace` it, a file that is already there is kept until the second time of asking."""
    game = state.sitting.game
    _refuse_a_remote_path(state, path)
    if state.remote:
        state.events.append(views.Event("save", text=files.suggested_name(game)))
        return
    if path is None:
        state.open(filing.browser(state, "save", Message("Save"), files.suggested_name(game)))
        return
    whole = os.path.abspath(os.path.expanduser(path))
    if os.path.isfile(whole) and not (replace or whole == state.warned_of):
        state.warned_of = whole
        raise SpiderError(Message("{path} exists. Save again to replace it.", path=os.path.basename(whole)))
    files.save(game, path)
    state.warned_of = None
    state.sitting.news.append(Message("Saved as {path}.", path=path))


def _refuse_a_remote_path(state: State, path: str | None) -> None:
    if state.remote and path is not None:
        raise SpiderError("This table opens and saves no file by its path.")


def copy(state: State) -> None:
    position, news = state.sitting.game.position, Message("The position is copied, hidden cards and all.")
    if state.remote:
        position, news = position.masked(), Message("The position is copied, without its hidden cards.")
    state.events.append(views.Event("copy", text=str(position)))
    state.sitting.news.append(news)


def paste(state: State, text: str | None = None) -> None:
    """With no text, the frontend is asked for its clipboard."""
    if text is None:
        state.events.append(views.Event("paste"))
    elif not text.strip():
        raise SpiderError(Message("The clipboard holds no text."))
    else:
        _start_from(state, text.encode(errors="replace"))


def resume(state: State, game: int) -> None:
    state.sitting.resume(game)


def replay(state: State, game: int | None = None) -> None:
    """Step through a stored game, or the one on the table."""
    record = state.sitting.record if game is None else state.sitting.store.load(game, state.registry)
    state.open(lines.replay(state, record, (), record.game.history, own=True))


def step(state: State, by: int = 1) -> None:
    _replay(state).step(by)


def seek(state: State, to: int) -> None:
    _replay(state).seek(to)


def _replay(state: State) -> Replay:
    if not isinstance(state.dialog, Replay):
        raise SpiderError(Message("No game is being replayed."))
    return state.dialog


def reset_statistics(state: State, sure: bool = False) -> None:
    if not sure:
        state.open(records.reset_statistics(state))
        return
    sitting = state.sitting
    statistics.reset(sitting.database)
    sitting.record.best = None
    if sitting.game.status == "won":
        sitting.record.origin = 0
    sitting.news.append(Message("The statistics are reset."))


def _start_from(state: State, data: bytes, form: str = "") -> None:
    try:
        game, note = files.open_game(data, state.registry, likely=state.sitting.game.rules, form=form)
    except files.NotAPosition:
        _play_a_list(state, data)
        return
    state.sitting.start(game)
    if note:
        state.sitting.news.insert(0, note)


def _play_a_list(state: State, data: bytes) -> None:
    """The moves go on from where the game stands, or failing that from its start. Either way it is a new game."""
    sitting = state.sitting
    game, note = sitting.game, Message("The moves are played from where the game stood.")
    try:
        played = files.with_moves(data, state.registry, game)
    except SpiderError as from_here:
        if not game.history:
            raise
        try:
            played = files.with_moves(data, state.registry, game.restarted())
        except SpiderError as from_the_start:
            if str(from_here) == str(from_the_start):
                raise
            raise SpiderError(f"From here: {from_here} From the start: {from_the_start}") from None
        note = Message("The moves are played from the start of the game.")
    sitting.branch(sitting.record, played.log)
    sitting.news.insert(0, note)

"""The one way in which a table changes.

A step is a command, the answer of a background job, a tick of the clock, or a move that a program made on the `Game`
itself. While a step runs, `CurrentGame` tells the parts that care of each change: `connect` lists them. When it ends,
`step` opens any dialog that has become due. Nothing changes between steps, so making a view only reads.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from spidercore import SpiderError
from spidercore_table.coach.background import Background
from spidercore_table.commands.parts import Parts
from spidercore_table.dialogs.playback import Playback
from spidercore_table.features.cards import endings
from spidercore_table.features.elsewhere import card_questions
from spidercore_table.features.help import review
from spidercore_table.features.new_games import series


def connect(parts: Parts) -> None:
    """Say which part is told of which change to the game."""
    current = parts.current

    def reset_the_hand() -> None:
        parts.hand.reset(current.game)
        parts.aim.stop()

    def keep_the_place() -> None:
        series.keep_the_place(parts)

    def close_the_dialog() -> None:
        with step(parts):
            parts.dialogs.close()

    current.game_replaced.connect(reset_the_hand, parts.par.look_up, parts.coach.begin_a_game, keep_the_place)
    current.position_changed.connect(reset_the_hand, parts.coach.follow_the_position)
    current.opening_changed.connect(parts.par.look_up)
    current.played_directly.connect(close_the_dialog)
    keep_the_place()


@contextmanager
def step(parts: Parts) -> Iterator[None]:
    """Make one change inside this block. Even if the change fails, the dialogs are then brought up to date."""
    try:
        yield
    finally:
        card_questions.ask_if_need_be(parts)
        endings.announce_any_ending(parts)
        parts.dialogs.redraw()
        parts.clock.set_in_a_dialog(parts.dialogs.current is not None)


def take_in_finished_jobs(parts: Parts, background: Background | None) -> None:
    """Each answer that has come is a step of its own."""
    for slot in (parts.file_job, parts.coach.slot):
        if slot.has_an_answer:
            _unasked_step(parts, slot.deliver)
    if parts.review.slot.has_an_answer:
        _unasked_step(parts, lambda: review.take_in_an_answer(parts))
    if background and background.slot.has_an_answer:
        _unasked_step(parts, background.slot.deliver)


def catch_up_with_the_game(parts: Parts) -> None:
    """Take in the two changes to a game that give no event: its time runs out, or a program amends it."""
    if parts.current.was_amended_directly:
        _unasked_step(parts, parts.current.store_the_new_opening)
    if parts.current.is_out_of_time:
        _unasked_step(parts, parts.current.end_by_the_clock)


def tick(parts: Parts, background: Background | None, hurry: bool) -> None:
    """Do what is due by the clock. In a `hurry`, a replay that is playing skips to its end."""
    playback = parts.dialogs.current
    if isinstance(playback, Playback) and playback.due is not None:
        _unasked_step(parts, lambda: _play_on(parts, playback, hurry))
    if background:
        with _as_a_warning(parts):
            background.start_the_next_search()
    parts.database.catch_up()
    parts.clock.save()


def _play_on(parts: Parts, playback: Playback, hurry: bool) -> None:
    is_over = playback.tick(hurry)
    if is_over:
        parts.dialogs.close()


def _unasked_step(parts: Parts, change: Callable[[], None]) -> None:
    with step(parts), _as_a_warning(parts):
        change()


@contextmanager
def _as_a_warning(parts: Parts) -> Iterator[None]:
    """Outside a command there is no caller to raise an error to, so the player is told of it."""
    try:
        yield
    except SpiderError as error:
        parts.notices.warn(error)

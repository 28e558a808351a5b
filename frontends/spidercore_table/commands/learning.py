"""The commands that help the player to do better."""

from collections.abc import Sequence

from spidercore import Game, Message, Move, SpiderError
from spidercore_table import daily, deals, lines, views
from spidercore_table.dialogs import learning
from spidercore_table.following import Following
from spidercore_table.replay import Replay
from spidercore_table.state import State

_MOST_BOOKMARKS = 9


def preview(state: State) -> None:
    """Step through what is left of the hint. It turns no card and makes no deal."""
    plan, sitting = state.coach.plan_on_show(), state.sitting
    replay = Replay(
        sitting.game,
        plan.moves_left[:1] if plan.is_lesson else plan.moves_left,
        sitting.clock,
        None,
        blind=True,
        caption=lambda played: plan.step_in_words((plan.played or 0) + played),
    )
    state.open(replay)


def play_out(state: State) -> None:
    def show(moves: Sequence[Move]) -> None:
        replay = lines.replay(state, state.sitting.record, state.sitting.game.history, moves, own=False)
        replay.finishes = True
        replay.play_or_pause()
        state.open(replay)

    state.coach.look_for_a_win(show)


def review(state: State, game: int | None = None) -> None:
    """Begin a review, or show the one that is ready."""
    sitting, reviewer = state.sitting, state.reviewer
    record = (
        sitting.record if game in (None, sitting.record.id) else sitting.store.load(game or 0, state.registry)
    )
    if not reviewer.is_about(record) and not (game is None and reviewer.unseen):
        reviewer.begin(record)
    elif reviewer.found:
        reviewer.unseen = False
        if reviewer.game.status != "won":
            sitting.reveal(reviewer.record)
        state.open(learning.review(state, reviewer.found))


def par(state: State) -> None:
    if not (line := state.sitting.record.par_line):
        raise SpiderError(Message("No win is known for this deal yet."))
    state.open(learning.par_line(state, deals.moves_in(line)))


def bookmark(state: State) -> None:
    sitting = state.sitting
    line, marks = deals.text_of(sitting.game.history), sitting.record.bookmarks
    if line not in marks:
        if len(marks) == _MOST_BOOKMARKS:
            raise SpiderError(Message("A game holds at most {count} bookmarks.", count=_MOST_BOOKMARKS))
        marks = sitting.record.bookmarks = (*marks, line)
        sitting.store.touch(sitting.record)
    sitting.news.append(Message("This is bookmark {number}.", number=marks.index(line) + 1))


def bookmarks(state: State, number: int | None = None) -> None:
    marks = state.sitting.record.bookmarks
    if number is None:
        state.open(learning.bookmarks(state))
    elif 1 <= number <= len(marks):
        lines.go_to(state.sitting, deals.moves_in(marks[number - 1]))
    else:
        raise SpiderError(Message("This game has no bookmark {number}.", number=number))


def undo_to_deal(state: State) -> None:
    """Go back to just after the last deal; or if the game is there, to just before it."""
    history = state.sitting.game.history
    since = next((count for count, move in enumerate(reversed(history)) if move.is_deal), len(history))
    state.sitting.undo_moves(max(since, 1))


def lesson(state: State) -> None:
    variant = next((each for each in state.registry.variants.values() if each.lesson), None)
    if not (variant and variant.lesson):
        raise SpiderError(Message("No installed game has a lesson."))
    game = Game(state.registry.rules(variant.name), position=variant.lesson.position)
    state.sitting.start(game)
    state.sitting.record.origin = 0  # It has no result.
    state.notice_changes()
    state.coach.following = Following.of_lesson(game.rules, game.position, variant.lesson)


def challenge(state: State, day: str | None = None) -> None:
    state.sitting.challenge(daily.day_named(day))


def share(state: State, day: str | None = None) -> None:
    sitting = state.sitting
    rules, when = (
        daily.rules_for(state.registry, sitting.game.rules),
        daily.day_named(day or sitting.record.day),
    )
    line = daily.line_to_share(state.registry, sitting.database, rules, when)
    state.events.append(views.Event("copy", text=state.translate(line)))
    sitting.news.append(Message("Copied: {text}", text=line))

"""When a frontend needs to look at the table again."""

from contextlib import suppress

import attrs

from spidercore import (
    SpiderError,
)
from spidercore_table.commands.parts import Parts
from spidercore_table.dialogs.playback import Playback

# A frontend that passed no `wake` still learns soon of an answer.
_SECONDS_BETWEEN_LOOKS = 0.1


def seconds_to_count_on(parts: Parts) -> float | None:
    """The time played, if the clock is running and no rule can be watching it."""
    rules = parts.current.game.rules
    is_watched = rules.plugins_for("spider_outcome") or rules.plugins_for("spider_counters")
    tally = parts.current.game.tally
    with suppress(SpiderError):
        later = attrs.evolve(tally, seconds=tally.seconds + 1000)
        position = parts.current.game.position
        if (
            parts.clock.runs
            and not is_watched
            and rules.score(position, tally) == rules.score(position, later)
        ):
            return tally.seconds
    return None


def what_is_coming(parts: Parts, is_woken: bool) -> tuple[bool, float | None]:
    """Whether the table is busy, and the seconds until the view changes by itself."""
    is_thinking = parts.coach.slot.busy or parts.review.slot.busy or parts.file_job.busy
    next_move = parts.dialogs.current.due if isinstance(parts.dialogs.current, Playback) else None
    waits = [] if next_move is None else [next_move]
    if parts.clock.runs:
        waits.append(1 - parts.current.game.tally.seconds % 1)
    if not is_woken:
        waits.append(_SECONDS_BETWEEN_LOOKS if is_thinking else 1)
    return is_thinking or next_move is not None, min(waits, default=None)

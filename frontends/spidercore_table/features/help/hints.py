"""Hints, which see only what the player sees."""

from spidercore import Message
from spidercore_table.commands.dispatcher import Menu
from spidercore_table.commands.parts import Parts, command
from spidercore_table.dialogs.confirmation import cost_of_autoplay
from spidercore_table.dialogs.playback import Playback, blind_frames

_HINT = Message("Hint")


def _label_of_hint(parts: Parts) -> str:
    is_not_begun = parts.coach.following and parts.coach.following.played == 0 and not parts.coach.is_teaching
    return Message("Next hint") if is_not_begun else _HINT


def _has_a_plan(parts: Parts) -> bool:
    return bool(parts.coach.moves)


def _cost_of_following(parts: Parts) -> str | None:
    return cost_of_autoplay(parts.current.opened) if parts.coach.moves else None


@command("hint", _HINT, "h", place=(Menu.FAIR_ADVICE, 10), shown_as=_label_of_hint)
def hint(parts: Parts) -> None:
    parts.coach.find_hint()


@command(
    "follow",
    Message("Play the hint"),
    "p",
    place=(Menu.FAIR_ADVICE, 20),
    enabled=_has_a_plan,
    cost=_cost_of_following,
)
def follow(parts: Parts) -> None:
    parts.coach.follow_hint()


@command("preview", Message("Preview"), "v", place=(Menu.FAIR_ADVICE, 30), enabled=_has_a_plan)
def preview(parts: Parts) -> None:
    """Step through what is left of the hint. It turns no card and makes no deal."""
    plan = parts.coach.plan_on_show()
    moves = plan.moves_left[:1] if plan.is_lesson else plan.moves_left

    def caption(played: int) -> str:
        return plan.step_in_words((plan.played or 0) + played)

    parts.dialogs.open(
        Playback(blind_frames(parts.current.game, moves), moves, parts.clock.now, caption=caption)
    )

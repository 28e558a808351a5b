"""Hints, which see only what the player sees."""

from spidercore import Message
from spidercore_table.coach.questions import Coach
from spidercore_table.play.clock import Clock
from spidercore_table.play.current import CurrentGame
from spidercore_table.ui.asking import cost_of_autoplay
from spidercore_table.ui.commands import Menu, command
from spidercore_table.ui.dialogs import Dialogs
from spidercore_table.ui.playback import Playback, blind_frames

_HINT = Message("Hint")


def _label_of_hint(coach: Coach, /) -> str:
    is_not_begun = coach.following and coach.following.played == 0 and not coach.is_teaching
    return Message("Next plan") if is_not_begun else _HINT


def _has_a_plan(coach: Coach, /) -> bool:
    return bool(coach.moves)


def _cost_of_following(coach: Coach, current: CurrentGame, /) -> str | None:
    return cost_of_autoplay(current.opened) if coach.moves else None


@command("hint", _HINT, "h", place=(Menu.FAIR_ADVICE, 10), shown_as=_label_of_hint)
def hint(coach: Coach, /) -> None:
    coach.find_hint()


@command(
    "follow",
    Message("Play the hint"),
    "p",
    place=(Menu.FAIR_ADVICE, 20),
    enabled=_has_a_plan,
    cost=_cost_of_following,
)
def follow(coach: Coach, /) -> None:
    coach.follow_hint()


@command("preview", Message("Preview"), "v", place=(Menu.FAIR_ADVICE, 30), enabled=_has_a_plan)
def preview(coach: Coach, current: CurrentGame, dialogs: Dialogs, clock: Clock, /) -> None:
    """Step through what is left of the hint. It turns no card and makes no deal."""
    plan = coach.plan_on_show()
    moves = plan.moves_left[:1] if plan.is_lesson else plan.moves_left

    def caption(played: int) -> str:
        return plan.step_in_words((plan.played or 0) + played)

    dialogs.open(Playback(blind_frames(current.game, moves), moves, clock.now, caption=caption))

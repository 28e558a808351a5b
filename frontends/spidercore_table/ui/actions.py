"""The actions that rules offer: listing them, and aiming one at a card."""

from functools import partial

from spidercore import Action, IllegalMove, Message, Move, Place
from spidercore_table.play import gestures
from spidercore_table.play.aim import Aim, Group, groups_of, legal_actions
from spidercore_table.play.current import CurrentGame
from spidercore_table.ui.commands import Commands, command
from spidercore_table.ui.dialogs import Dialogs
from spidercore_table.ui.forms import Form, Part, Row, way_out

_ACTIONS = Message("Actions")


def _has_an_action(current: CurrentGame, /) -> bool:
    return bool(gestures.choices(current.game).actions)


def _label(current: CurrentGame, /) -> str | None:
    if not current.game.rules.plugins_for("spider_actions"):
        return None
    groups = groups_of(gestures.choices(current.game).actions)
    return groups[0].label if len(groups) == 1 else _ACTIONS


@command("actions", _ACTIONS, "a", enabled=_has_an_action, shown_as=_label)
def actions(current: CurrentGame, aim: Aim, commands: Commands, dialogs: Dialogs, /) -> None:
    """Take the one kind of action on offer, or list the kinds if there are several. Asked again, it stops aiming."""

    def take_aim(group: Group) -> None:
        aim.group = group

    if aim.group:
        aim.group = None
        return
    if not (groups := groups_of(legal_actions(current.game))):
        raise IllegalMove(Message("No action is on offer now."))
    if len(groups) > 1:
        rows = [
            Row(each.label, choose=partial(take_aim, each))
            if each.needs_aiming
            else _row(each.actions[0], commands)
            for each in groups
        ]
        dialogs.show(Form("actions", _ACTIONS, [Part("menu", rows)], [way_out()]))
    elif groups[0].needs_aiming:
        take_aim(groups[0])
    else:
        current.play([Move.parse(groups[0].actions[0].name)])


def aim_at(
    current: CurrentGame, aim: Aim, commands: Commands, dialogs: Dialogs, /, place: Place, count: int | None
) -> None:
    """Play the chosen action on the card that heads `count` cards. If that does not settle which, they are listed."""
    assert aim.group
    found = aim.actions_at(place, None if count is None else len(current.game.position.at(place)) - count)
    if not found:
        raise IllegalMove(aim.words())
    if len(found) == 1:
        current.play([Move.parse(found[0].name)])
    else:
        dialogs.show(
            Form(
                "actions",
                aim.group.label,
                [Part("menu", [_row(each, commands) for each in found])],
                [way_out()],
            )
        )


def _row(action: Action, commands: Commands) -> Row:
    return commands.button(action.title or action.name, "play", move=action.name)._replace(value=action.name)

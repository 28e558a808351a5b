"""The actions that rules offer: listing them, and aiming one at a card."""

from functools import partial

from spidercore import STOCK, Action, IllegalMove, Message, Move, Place
from spidercore_table.commands.parts import Commands, Parts, command
from spidercore_table.dialogs.forms import Form, Row, Section, close_button
from spidercore_table.play import gestures
from spidercore_table.play.aim import Group, groups_of, legal_actions

_ACTIONS = Message("Actions")


def _has_an_action(parts: Parts) -> bool:
    """One that lies on the stock needs no button of its own, since a click on the stock plays it."""
    return any(each.at != STOCK for each in gestures.choices(parts.current.game).actions)


def _label(parts: Parts) -> str | None:
    if not parts.current.game.rules.plugins_for("spider_actions"):
        return None
    groups = groups_of(gestures.choices(parts.current.game).actions)
    return groups[0].label if len(groups) == 1 else _ACTIONS


@command("actions", _ACTIONS, "a", enabled=_has_an_action, shown_as=_label)
def actions(parts: Parts) -> None:
    """Take the one kind of action on offer, or list the kinds if there are several. Asked again, it stops aiming."""

    def take_aim(group: Group) -> None:
        parts.aim.group = group

    if parts.aim.group:
        parts.aim.group = None
        return
    if not (groups := groups_of(legal_actions(parts.current.game))):
        raise IllegalMove(Message("There is no special move to play now."))
    if len(groups) > 1:
        rows = [
            Row(each.label, choose=partial(take_aim, each))
            if each.needs_aiming
            else _row(each.actions[0], parts.commands)
            for each in groups
        ]
        parts.dialogs.show(Form("actions", _ACTIONS, [Section("menu", rows)], [close_button()]))
    elif groups[0].needs_aiming:
        take_aim(groups[0])
    else:
        parts.current.play([Move.parse(groups[0].actions[0].name)])


def aim_at(parts: Parts, place: Place, count: int | None) -> None:
    """Play the chosen action on the card that heads `count` cards. If that does not settle which, they are listed."""
    assert parts.aim.group
    found = parts.aim.actions_at(
        place, None if count is None else len(parts.current.game.position.at(place)) - count
    )
    if not found:
        raise IllegalMove(parts.aim.words())
    if len(found) == 1:
        parts.current.play([Move.parse(found[0].name)])
    else:
        parts.dialogs.show(
            Form(
                "actions",
                parts.aim.group.label,
                [Section("menu", [_row(each, parts.commands) for each in found])],
                [close_button()],
            )
        )


def _row(action: Action, commands: Commands) -> Row:
    return commands.button(action.title or action.name, "play", move=action.name)._replace(value=action.name)

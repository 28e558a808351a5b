"""Every command, under the same name and keys in every frontend."""

from collections.abc import Callable

from spidercore import Message
from spidercore_table import views
from spidercore_table.commands import controls, games, learning, playing
from spidercore_table.dialogs import general, options, records
from spidercore_table.dialogs.calendar import Calendar
from spidercore_table.dialogs.chooser import Chooser
from spidercore_table.state import State, Verb


def _opening(dialog: Callable[[State], general.Dialog]) -> Callable[[State], None]:
    return lambda state: state.open(dialog(state))


# A key is written in small letters, after "ctrl+" and "shift+" in that order.
VERBS = {
    "play": Verb(playing.play),
    "send": Verb(playing.send),
    "drop": Verb(playing.drop),
    "hold": Verb(playing.hold, quiet=True),
    "let-go": Verb(playing.let_go, quiet=True),
    "deal": Verb(playing.deal, Message("Deal"), ("d",)),
    "actions": Verb(playing.actions, Message("Actions"), ("a",)),
    "undo": Verb(lambda state: state.sitting.undo(), Message("Undo"), ("ctrl+z",)),
    "redo": Verb(lambda state: state.sitting.redo(), Message("Redo"), ("ctrl+y", "ctrl+shift+z")),
    "hint": Verb(lambda state: state.coach.find_hint(), Message("Hint"), ("h",)),
    "follow": Verb(lambda state: state.coach.follow_hint(), Message("Play the hint"), ("p",)),
    "preview": Verb(learning.preview, Message("Preview"), ("v",)),
    "bookmark": Verb(learning.bookmark, Message("Set a bookmark"), ("b",)),
    "bookmarks": Verb(learning.bookmarks, Message("Go to a bookmark"), ("ctrl+b",)),
    "undo-to-deal": Verb(learning.undo_to_deal, Message("Undo to the last deal"), ("u",)),
    "review": Verb(learning.review, Message("Review"), ("f8",)),
    "par": Verb(learning.par, Message("Your moves beside par's")),
    "lesson": Verb(learning.lesson, Message("Learn in two minutes")),
    "coach": Verb(_opening(general.coach), Message("Coach"), ("f6",)),
    "winnable": Verb(lambda state: state.coach.look_for_a_win(), Message("Can this still be won?")),
    "take-back": Verb(lambda state: state.coach.take_back(), Message("Take me back to where it could")),
    "play-out": Verb(learning.play_out, Message("Play a win out")),
    "new": Verb(games.new, Message("New game"), ("f2", "ctrl+n")),
    "restart": Verb(lambda state: state.sitting.restart(), Message("Restart"), ("ctrl+r",)),
    "variants": Verb(_opening(Chooser), Message("Variants"), ("f3",)),
    "number": Verb(games.number, Message("Play a deal by number"), ("ctrl+g",)),
    "calendar": Verb(_opening(Calendar), Message("Daily challenge"), ("f9",)),
    "daily": Verb(learning.challenge, Message("Today's challenge")),
    "share": Verb(learning.share, Message("Share")),
    "open": Verb(games.open_, Message("Open"), ("ctrl+o",)),
    "save": Verb(games.save, Message("Save"), ("ctrl+s",)),
    "copy": Verb(games.copy, Message("Copy the position"), ("ctrl+c",)),
    "paste": Verb(games.paste, Message("Paste a position or moves"), ("ctrl+v",)),
    "statistics": Verb(_opening(records.statistics), Message("Statistics"), ("f4",)),
    "reset-statistics": Verb(games.reset_statistics, Message("Reset the statistics")),
    "games": Verb(_opening(records.games), Message("Past games"), ("f7",)),
    "resume": Verb(games.resume),
    "replay": Verb(games.replay, Message("Replay this game")),
    "step": Verb(games.step, quiet=True),
    "seek": Verb(games.seek, quiet=True),
    "options": Verb(_opening(options.options), Message("Options"), ("f5",)),
    "set": Verb(controls.set_, quiet=True),
    "menu": Verb(_opening(general.menu), Message("Menu"), ("f10",)),
    "rules": Verb(_opening(general.rules), Message("Rules")),
    "help": Verb(_opening(general.help_), Message("Help"), ("f1",)),
    "quit": Verb(lambda state: state.events.append(views.Event("quit")), Message("Quit"), ("ctrl+q",)),
    "key": Verb(controls.key, quiet=True),
    "choose": Verb(controls.choose, quiet=True),
    "search": Verb(controls.search, quiet=True),
    "select": Verb(controls.select, quiet=True),
    "cancel": Verb(controls.cancel),
    "pause": Verb(controls.pause, quiet=True),
}

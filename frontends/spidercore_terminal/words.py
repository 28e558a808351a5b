"""From a typed line to the table's commands."""

import re
from collections.abc import Iterator

from spidercore_table import View
from spidercore_table.views import Dialog

_PLACE = "[0-9]{1,4}|[cfrw][0-9]{1,2}|w"
_SHORT = {"d": "deal", "u": "undo", "r": "redo", "h": "hint", "?": "help", "q": "quit", "exit": "quit"}
_SUIT_KEYS = str.maketrans("♠♥♦♣", "shdc", ",")
_OWN = ("moves", "show")

Typed = tuple[str, dict[str, object]]


def commands_in(line: str, view: View) -> Iterator[Typed]:
    """A line holds one move in two or three words, or any number of one-word moves and commands.

    A command that has arguments takes the rest of the line, by position or as `name=value`.
    """
    words = line.partition("#")[0].split()
    if words and view.dialog and (on_a_keypad := _on_a_keypad(words, view.dialog)):
        yield on_a_keypad
        return
    if len(words) in (2, 3) and all(re.fullmatch(_PLACE, word.lower()) for word in words):
        words = ["-".join(words[:2]) + "".join(f"x{count}" for count in words[2:])]
    parameters = {offer.name: offer.arguments for offer in view.commands}
    for index, typed in enumerate(words):
        word, rest = _SHORT.get(typed.lower(), typed.lower()), words[index + 1 :]
        # `new` is often followed by a move, so it takes its arguments only by name.
        if parameters.get(word) and rest and (word != "new" or "=" in rest[0]):
            yield word, _arguments(parameters[word], rest)
            return
        yield (word, {}) if word in parameters or word in _OWN else _move(word)


def _on_a_keypad(words: list[str], dialog: Dialog) -> Typed | None:
    """While a dialog asks for cards, a line of them is its answer. `keys` is for the frontend to press, one by one."""
    if not any(section.kind == "keypad" for section in dialog.sections):
        return None
    cards = [re.fullmatch("(?:10|[0-9atjqk])[shdc♠♥♦♣]?,?", word.lower()) for word in words]
    if dialog.name == "reveal":
        return ("reveal", {"cards": " ".join(words)}) if cards[0] else None
    keys = [
        " ".join(card[0].translate(_SUIT_KEYS)) if card else word.lower()
        for word, card in zip(words, cards, strict=True)
    ]
    is_all_keys = all(card or key in dialog.keys for card, key in zip(cards, keys, strict=True))
    return ("keys", {"keys": " ".join(keys)}) if is_all_keys else None


def _arguments(names: tuple[str, ...], words: list[str]) -> dict[str, object]:
    """A path or a text takes all the words that are left, and so does the last argument."""
    arguments: dict[str, object] = {}
    loose = []
    for word in words:
        name, equals, value = word.partition("=")
        if equals and name in names:
            arguments[name] = value
        else:
            loose.append(word)
    waiting = [name for name in names if name not in arguments] or ["more"]
    for name in waiting:
        taken = len(loose) if name in ("path", "text", waiting[-1]) else 1
        if loose:
            arguments[name], loose = " ".join(loose[:taken]), loose[taken:]
    return arguments


def _move(word: str) -> Typed:
    if not (match := re.fullmatch(f"({_PLACE})(?:-({_PLACE}))?", word)):
        return "play", {"move": word}
    if match[2]:
        return "drop", {"source": match[1], "target": match[2]}
    return "send", {"source": match[1]}

"""Games as readable JSON. Loading replays the log through the rules."""

import json
import zlib
from collections.abc import Iterable
from contextlib import suppress
from typing import Any

import attrs

from spidercore import limits
from spidercore.arguments import expect
from spidercore.cards import Card
from spidercore.errors import IllegalMove, SpiderError, with_advice
from spidercore.game import Game
from spidercore.host import plugins
from spidercore.host.registry import Registry, given_or_installed
from spidercore.limits import quote
from spidercore.messages import Message
from spidercore.position import Gone, Position
from spidercore.rules import Rules
from spidercore.variant import several

FORMAT = "spidercore-game"
VERSION = 1
# Saves without a revision come from 0.1.0. Some scores have been corrected since, so theirs are not compared.
REVISION = 2


def dumps(game: Game) -> str:
    """A game, with its whole log, as JSON text. Plugins are named, never stored."""
    log = expect(game, Game).log
    limits.require(Message("entries in the log"), len(log), limits.LOG_ENTRIES)
    # One reading of the clock serves both the time and a score that depends on it.
    game = game.copy()
    game.set_clock(None, round(game.tally.seconds, 3))
    save = {
        "format": FORMAT,
        "version": VERSION,
        "variant": game.rules.variant.name,
        "rules": list(game.rules.house_rules),
        # As text, because 20 digits are more than a JavaScript number holds.
        "deal": None if game.deal is None else str(game.deal),
        "start": str(game.start).splitlines(),
        "log": " ".join(log),
        "seconds": game.tally.seconds,
        "checksums": _checksums(game),
    }
    if log:  # The database knows a game by the text of its opening, so that must not change.
        save["revision"] = REVISION
    if not _text_tells_the_runs(game):
        save["runs"] = [" ".join(map(str, run)) for run in game.start.runs]
    return json.dumps(save, indent=1) + "\n"


def loads(text: str | bytes, *, rules: Iterable[object] = (), registry: Registry | None = None) -> Game:
    """The game that `dumps` wrote. `rules` supplies the objects and modules that it was played with."""
    if not isinstance(text, str | bytes):
        raise SpiderError(f"A saved game is text, not {type(text).__name__}.")
    save = limits.parse_json(text)
    if not isinstance(save, dict) or save.get("format") != FORMAT:
        raise SpiderError(Message("This is not a saved spidercore game."))
    version = _field(save, "version", int)
    if version > VERSION:
        raise SpiderError(
            Message(
                "The save has format version {version}: it comes from a newer spidercore, so upgrade.",
                version=quote(version),
            )
        )
    if version != VERSION:
        raise SpiderError(
            Message(
                "The save has format version {version}: there is no such version.", version=quote(version)
            )
        )
    log = _field(save, "log", str).split(maxsplit=limits.LOG_ENTRIES)
    limits.require(Message("entries in the log"), len(log), limits.LOG_ENTRIES)
    seconds = _field(save, "seconds", int, float)
    if not (0 <= seconds < 1e10):
        raise SpiderError(
            Message("The save is damaged: {seconds} is not a time played.", seconds=quote(seconds))
        )
    game = _start(save, rules, given_or_installed(registry))
    for number, entry in enumerate(log, 1):
        try:
            game.replay([entry], seconds=seconds)
        except IllegalMove as error:
            why = Message(
                "entry {number} of the log, {entry}, is refused: {error}",
                number=number,
                entry=quote(entry),
                error=error,
            )
            raise _changed(game.rules, why, *_hooks_behind(game, entry)) from error
    game.set_clock(None, float(seconds))
    if "checksums" in save:
        saved, found = _field(save, "checksums", dict), _checksums(game)
        if saved.get("position") != found["position"]:
            hooks = "spider_completed", "spider_deal_targets", "spider_deal", "spider_follow_up"
            raise _changed(game.rules, Message("it ends in another position."), *hooks)
        if saved.get("score") != found["score"] and ("revision" in save or not log):
            raise _changed(game.rules, Message("it ends with another score."), "spider_score")
    return game


def _text_tells_the_runs(game: Game) -> bool:
    """Would the runs that were finished before the start be worked out again from its text?"""
    if game.deal or not game.start.runs:
        return True
    with suppress(SpiderError):
        return Game(game.rules, position=str(game.start)).runs == game.start.runs
    return False


def _checksums(game: Game) -> dict[str, str]:
    """Enough to notice that a plugin now answers differently."""
    # A position's text once had no line for the cards that are gone, and older saves must still agree.
    values = {"position": attrs.evolve(game.position, runs=()), "score": game.score}
    return {key: f"{zlib.crc32(str(value).encode()):08x}" for key, value in values.items()}


def _field(save: dict[str, Any], key: str, *kinds: type) -> Any:
    if key not in save:
        raise SpiderError(Message("The save is damaged: it has no {key}.", key=quote(key)))
    value = save[key]
    if type(value) not in kinds or (type(value) is list and not all(type(item) is str for item in value)):
        raise SpiderError(
            Message("The save is damaged: its {key} cannot be {value}.", key=quote(key), value=quote(value))
        )
    return value


def _start(save: dict[str, Any], given: Iterable[object], registry: Registry) -> Game:
    """0.1.0 took some house rules that changed nothing, such as `cells=2` in a game that had four cells.

    Where such a rule is now refused, or would give another opening, the game opens without it.
    """
    try:
        return _opening(save, _rules(save, given, registry))
    except SpiderError:
        for name in () if "revision" in save else _field(save, "rules", list)[: limits.RULES]:
            rule = registry.house_rules.get(name.partition("=")[0])
            if rule and rule.applies:
                with suppress(SpiderError):
                    others = [each for each in save["rules"] if each != name]
                    return _opening(save, _rules(save | {"rules": others}, given, registry))
        raise


def _rules(save: dict[str, Any], given: Iterable[object], registry: Registry) -> Rules:
    supplied = [(plugins.name_of(plugin), plugin) for plugin in several(given)]
    stack: list[object] = []
    names = _field(save, "rules", list)
    limits.require(Message("house rules"), len(names), limits.RULES)
    for name in names:
        if match := [index for index, (known, _) in enumerate(supplied) if known == name]:
            stack.append(supplied.pop(match[0])[1])
        elif name.partition("=")[0] in registry.house_rules:
            stack.append(name)
        else:
            raise with_advice(
                SpiderError(Message("The save needs the plugin {name}, which is missing.", name=quote(name))),
                "Install it, load its file with --plugin, or pass it to loads() in rules=.",
            )
    return registry.rules(_field(save, "variant", str), stack)


def _opening(save: dict[str, Any], rules: Rules) -> Game:
    start = Position.parse("\n".join(_field(save, "start", list)))
    if "runs" in save:
        runs = [tuple(map(Card.parse, run.split())) for run in _field(save, "runs", list)]
        start = attrs.evolve(start, runs=[Gone(run) if run in start.runs else run for run in runs])
    deal = _field(save, "deal", str, int, type(None))
    try:
        game = Game(rules, position=start) if deal is None else Game(rules, deal)
    except SpiderError as error:
        raise _changed(rules, error, "spider_layout") from error
    if game.start != start:
        raise _changed(rules, Message("it opens with other cards."), "spider_layout")
    return game


def _hooks_behind(game: Game, entry: str) -> tuple[str, ...]:
    """The hooks that can have refused an entry of the log."""
    if entry == "undo":
        return ("spider_can_undo",)
    if game.outcome:
        return "spider_is_won", "spider_outcome"
    if entry == "deal":
        return "spider_can_deal", "spider_deal_targets", "spider_deal", "spider_veto"
    return "spider_can_stack", "spider_moves_together", "spider_accepts", "spider_veto", "spider_actions"


def _changed(rules: Rules, why: str | SpiderError, *hooks: str) -> SpiderError:
    suspects = [name for hook in hooks for name in rules.plugins_for(hook)]
    # A plugin that no longer implements the hook at all is a suspect too.
    names = ", ".join(dict.fromkeys([*suspects, *rules.house_rules])) or rules.variant.name
    return SpiderError(
        Message(
            "The save does not replay under {name}: {why} The file was edited, or a plugin has changed: {names}.",
            name=rules.name,
            why=why,
            names=names,
        )
    )

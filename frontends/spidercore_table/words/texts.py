"""Words that every frontend uses."""

import errno
from collections.abc import Sequence
from contextlib import suppress

from spidercore import Game, Message, Move, Pile, Place, Position, Registry, SpiderError
from spidercore_table.games.levels import level_of
from spidercore_table.words.language import Translator

# The system words these in English, whatever the player's language.
_CAUSES = {
    errno.ENOENT: Message("No such file or directory"),
    errno.EACCES: Message("Permission denied"),
    errno.EISDIR: Message("Is a directory"),
    errno.ENOSPC: Message("No space left on device"),
    errno.EROFS: Message("Read-only file system"),
}


def cause_of(error: Exception) -> object:
    """Why a file cannot be used."""
    return _CAUSES.get(error.errno or 0, error.strerror or error) if isinstance(error, OSError) else error


def joined(sentences: Sequence[str]) -> str:
    """Several sentences as one message, which can still be translated."""
    first, *others = sentences
    return Message("{text} {more}", text=first, more=joined(others)) if others else first


def place_name(place: Place | str) -> str:
    """A place as move text names it."""
    return str(place + 1 if isinstance(place, int) else place)


def duration(seconds: float) -> str:
    minutes, rest = divmod(int(seconds), 60)
    return f"{minutes}:{rest:02}" if minutes < 60 else f"{minutes // 60}:{minutes % 60:02}:{rest:02}"


def title_of(name: str, registry: Registry, translate: Translator) -> str:
    """The name of some rules, "variant + rule", with the title of each part that is installed."""
    variant, *house_rules = name.split(" + ")
    known = registry.variants.get(variant)
    titles = [known.title if known else variant, *(rule_title(each, registry) for each in house_rules)]
    return " + ".join(map(translate, titles))


def move_in_words(position: Position, move: Move) -> str:
    if not move.count:
        return move.action or Message("a deal")
    card, beneath = position.at(move.source)[-move.count], position.at(move.target)
    if isinstance(move.target, Pile):
        return Message("{card} to {pile}", card=card.name, pile=move.target.name)
    if beneath:
        return Message("{card} onto {onto}", card=card.name, onto=beneath[-1].name)
    return Message("{card} to an empty column", card=card.name)


def rule_title(name: str, registry: Registry) -> str:
    """A house rule's short name for people, with any value."""
    rule, _, value = name.partition("=")
    title = registry.house_rules[rule].title if rule in registry.house_rules else rule
    return Message("{title} ({value})", title=title, value=value) if value else title


def deal_label(game: Game) -> str:
    if (index := level_of(game)) is not None:
        return Message("Level {number} of {count}", number=index + 1, count=len(game.rules.variant.levels))
    return Message("Deal {number}", number=game.deal) if game.deal else Message("From a position")


def score_of(game: Game) -> int | None:
    """For a display that must go on even if the scoring plugin fails."""
    try:
        return game.score
    except SpiderError:
        return None


def why_it_is_over(game: Game) -> str | None:
    """What to tell a player who wants to go on with a game that is won, or that a rule has lost."""
    outcome = game.outcome
    return Message("The game is already won.") if outcome is True else outcome


def score_text(game: Game) -> object:
    """The score as its rule would have it shown, such as in dollars."""
    with suppress(SpiderError):
        own = [value for name, _, value in game.rules.counters(game.position, game.tally) if name == "score"]
        return own[0] if own else game.score
    return "?"


def won_in(game: Game) -> str:
    return Message("You won! Moves: {moves}. Score: {score}.", moves=game.tally.moves, score=score_text(game))

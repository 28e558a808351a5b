"""Words that every frontend uses."""

from collections.abc import Sequence

from spidercore import Game, Message, Move, Pile, Place, Position, Registry, Rules, SpiderError, Variant
from spidercore_table.language import Translator, plain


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
    """The name of some rules, "variant + rule", with the variant's title if that is installed."""
    variant, plus, house_rules = name.partition(" + ")
    known = registry.variants.get(variant)
    return translate(known.title if known else variant) + plain(plus + house_rules)


def actions_of(rules: Rules, position: Position) -> dict[str, str]:
    """What each action that is not refused is called, by its move text."""
    return {name: each.title or name for name, each in rules.actions(position).items() if not each.refusal}


def move_in_words(position: Position, move: Move) -> str:
    if not move.count:
        return move.action or Message("a deal")
    card, beneath = position.at(move.source)[-move.count], position.at(move.target)
    if isinstance(move.target, Pile):
        return Message("{card} to {pile}", card=card.name, pile=move.target.name)
    if beneath:
        return Message("{card} onto {onto}", card=card.name, onto=beneath[-1].name)
    return Message("{card} to an empty column", card=card.name)


def rules_of(variant: Variant, house_rules: Sequence[str], registry: Registry) -> list[str]:
    """The rules in words: the variant's, then those of the variants it builds on, then the house rules."""
    lines = [variant.description]
    while variant.base in registry.variants and len(lines) < 10:
        variant = registry.variants[variant.base or ""]
        name = variant.family if variant.featured and not variant.base else ""
        lines.append(
            Message("The rest follows {name}: {text}", name=name or variant.title, text=variant.description)
        )
    for name in house_rules:
        if rule := registry.house_rules.get(name.partition("=")[0]):
            lines.append(Message("{name}: {text}", name=rule_title(name, registry), text=rule.description))
    return [line for line in lines if line]


def rule_title(name: str, registry: Registry) -> str:
    """A house rule's short name for people, with any value."""
    rule, _, value = name.partition("=")
    title = registry.house_rules[rule].title if rule in registry.house_rules else rule
    return Message("{title} ({value})", title=title, value=value) if value else title


def deal_label(game: Game) -> str:
    return Message("Deal {number}", number=game.deal) if game.deal else Message("From a position")


def score_of(game: Game) -> int | None:
    """For a display that must go on even if the scoring plugin fails."""
    try:
        return game.score
    except SpiderError:
        return None


def won_in(game: Game) -> str:
    return Message("You won! Moves: {moves}. Score: {score}.", moves=game.tally.moves, score=game.score)

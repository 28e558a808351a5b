"""A game's rules as a short list, from what each of its plugins says.

A plugin that does not state its rule is told by its description, which comes first.
"""

from collections.abc import Sequence

from spidercore import Layout, Message, Registry, Rules, Variant
from spidercore_table.games.levels import openings
from spidercore_table.words.texts import joined, rule_title

# What holds where no plugin says otherwise, in the order in which the topics are told.
_DEFAULTS = {
    "goal": Message("Clear the table."),
    "build": "",
    "move": Message("Cards move one at a time."),
    "empty": "",
    "deal": Message("A deal puts a card on every column."),
    "deal-when": Message("You may deal at any time."),
    "piles": "",
    "score": "",
}
_DECIDING = [
    f"spider_{name}"
    for name in (
        *("moves_together", "can_stack", "accepts", "can_deal", "veto", "actions", "deal_targets", "deal"),
        *("turns_up", "completed", "runs_stay", "follow_up", "is_won", "outcome", "score", "can_undo"),
    )
]
_MAIN_TOPICS = "goal", "build", "move", "empty", "deal"


def rules_of(rules: Rules, registry: Registry) -> list[str]:
    """All the rules, a line for each topic. Those that differ from the parent game's come first."""
    lines = _lines(rules)
    if unstated := _descriptions(rules, registry):
        return [*unstated, Message("Apart from that, the rules are:"), *map(_bullet, lines.values())]
    return _as_a_list(lines, list(lines), rules, registry)


def in_short(rules: Rules, registry: Registry) -> list[str]:
    """Enough to choose a game by: how it differs from its parent, and its main rules."""
    return _descriptions(rules, registry) or _as_a_list(_lines(rules), _MAIN_TOPICS, rules, registry)


def _as_a_list(lines: dict[str, str], topics: Sequence[str], rules: Rules, registry: Registry) -> list[str]:
    """The lines that differ from the parent game's, and then those of the `topics` that are the same."""
    parent = registry.base_of(rules.variant)
    is_listed = parent is not None and registry.variants.get(parent.name) is parent
    parents = _lines(registry.rules(parent.name)) if parent and is_listed else lines
    different = [_bullet(text) for topic, text in lines.items() if text != parents.get(topic)]
    same = [
        _bullet(lines[topic]) for topic in topics if topic in lines and lines[topic] == parents.get(topic)
    ]
    if not (parent and different):
        return same
    first = [Message("This is like {game}, except for these rules:", game=parent.title), *different]
    return [*first, Message("The other rules:"), *same] if same else first


def _bullet(text: str) -> str:
    return Message("• {text}", text=text)


def _lines(rules: Rules) -> dict[str, str]:
    """By topic, what the plugins say of it."""
    topics = {topic: [text] for topic, text in _DEFAULTS.items()} | rules.describe()
    levels = openings(rules)
    if not (any(level.stock for level in levels) if levels else rules.layout.stock_size):
        del topics["deal"], topics["deal-when"]
    if any(pile.kind == "reserve" and pile not in rules.layout.labels for pile in rules.layout.piles):
        topics["piles"] = [Message("The top card of a reserve can be played at any time."), *topics["piles"]]
    topics["the opening"] = [] if levels else [_opening(rules.layout)]
    return {topic: joined(said) for topic, texts in topics.items() if (said := list(filter(None, texts)))}


def _opening(layout: Layout) -> str:
    return Message(
        "The deal has {cards} cards: {stock} in the stock, and {hidden} face down on the table. Columns: "
        "{columns}. Suits: {suits}.",
        cards=len(layout.pack),
        suits=len({card.suit for card in layout.pack}),
        columns=layout.columns,
        hidden=sum(not card.face_up for card in layout.dealt(layout.pack).cards()),
        stock=layout.stock_size,
    )


def _descriptions(rules: Rules, registry: Registry) -> list[str]:
    found: list[str] = []
    for name in reversed(rules.house_rules):
        rule = registry.house_rules.get(name.partition("=")[0])
        if _is_unstated(name, rules):
            text = (rule and rule.description) or Message("It changes the rules, and does not say how.")
            found.append(Message("{name}: {text}", name=rule_title(name, registry), text=text))
    variant: Variant | None = rules.variant
    while variant:
        if variant.description and any(_is_unstated(_name_of(each), rules) for each in variant.plugins):
            found.append(variant.description)
        variant = registry.base_of(variant)
    return found


def _name_of(plugin: object) -> str:
    """What `Rules.plugins_for` calls a plugin."""
    name = plugin if isinstance(plugin, str) else getattr(plugin, "__name__", type(plugin).__name__)
    return name.rpartition(".")[2]


def _is_unstated(plugin: str, rules: Rules) -> bool:
    """Does it decide something that it does not describe? What it does to the layout is told all the same."""
    return plugin not in rules.plugins_for("spider_describe") and any(
        plugin in rules.plugins_for(hook) for hook in _DECIDING
    )

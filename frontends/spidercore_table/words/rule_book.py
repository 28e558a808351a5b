"""A game's rules in one reading, from what each of its plugins says."""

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
_PARAGRAPHS = ("goal",), ("build", "move", "empty"), ("deal", "deal-when", "piles")


def rules_of(rules: Rules, registry: Registry) -> list[str]:
    """A few paragraphs. A plugin that does not state its rule is told by its description, which comes first."""
    topics = {topic: [text] for topic, text in _DEFAULTS.items()} | rules.describe()
    levels = openings(rules)
    if not (any(level.stock for level in levels) if levels else rules.layout.stock_size):
        del topics["deal"], topics["deal-when"]
    if any(pile.kind == "reserve" and pile not in rules.layout.labels for pile in rules.layout.piles):
        topics["piles"] = [Message("The top card of a reserve can be played at any time."), *topics["piles"]]
    groups = [[text for topic in group for text in topics.pop(topic, ())] for group in _PARAGRAPHS]
    groups.append([text for texts in topics.values() for text in texts])
    groups.append([] if levels else [_opening(rules.layout)])
    stated = [joined(sentences) for group in groups if (sentences := list(filter(None, group)))]
    if unstated := _descriptions(rules, registry):
        return [*unstated, Message("Unless that says otherwise: {text}", text=stated[0]), *stated[1:]]
    return stated


def _opening(layout: Layout) -> str:
    return Message(
        "Cards: {cards}. Suits: {suits}. Columns: {columns}. Face down: {hidden}. Stock: {stock}.",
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

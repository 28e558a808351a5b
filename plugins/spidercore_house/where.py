"""Where each house rule applies. Each function is the `applies` of a `HouseRule`, and is given the game without it."""

from spidercore import ACE, KING, Card, Game, Message, Rules, packs
from spidercore_classic import Covering, Neighbours, Pairs


def _faces(rules: Rules) -> list[Card]:
    return list(dict.fromkeys(rules.layout.pack))


def _builds(rules: Rules) -> bool | str:
    """Can a card stay on another in a column?"""
    faces = packs(1)
    if not _blocks(rules, Pairs) and any(rules.can_stack(card, onto) for onto in faces for card in faces):
        return True
    return Message("No card is built on another in this game.")


def _blocks(rules: Rules, kind: type) -> list[object]:
    return [layer.plugin for layer in rules.layers if isinstance(layer.plugin, kind)]


def has_a_stock(rules: Rules) -> bool:
    return rules.layout.stock_size > 0


def a_deal_can_be_refused(rules: Rules) -> bool:
    """The plugin that is asked first decides, unless it has no opinion."""
    deciding = [layer for layer in rules.layers if "spider_can_deal" in layer.hooks][-1:]
    return has_a_stock(rules) and any(layer.hooks["spider_can_deal"] for layer in deciding)


def hides_cards_in_columns(rules: Rules) -> bool:
    return "d" in "".join(rules.layout.rows)


def spaces_take_more_than_kings(rules: Rules) -> bool | str:
    if (builds := _builds(rules)) is not True:
        return builds
    return any(rules.can_stack(card, None) != (card.rank == KING) for card in _faces(rules))


def spaces_refuse_some_cards(rules: Rules) -> bool | str:
    if (builds := _builds(rules)) is not True:
        return builds
    has_a_source = any(getattr(layer.plugin, "only_from", None) for layer in rules.layers)
    return has_a_source or not all(rules.can_stack(card, None) for card in _faces(rules))


def does_not_wrap_yet(rules: Rules) -> bool | str:
    if neighbours := [layer.plugin for layer in rules.layers if isinstance(layer.plugin, Neighbours)]:
        return not all(block.wrap for block in neighbours)
    if (builds := _builds(rules)) is not True:
        return builds
    return not any(rules.can_stack(Card(KING, suit), Card(ACE, "S")) for suit in "SHDC")


def lifts_only_in_suit(rules: Rules) -> bool | str:
    if (builds := _builds(rules)) is not True:
        return builds
    faces = _faces(rules)
    return any(
        rules.moves_together(Card(card.rank, onto.suit), onto) and not rules.moves_together(card, onto)
        for card in faces
        for onto in faces
        if card.colour == onto.colour
    )


def has_plain_columns(rules: Rules) -> bool | str:
    return not _blocks(rules, Covering) or Message("This table has a shape of its own.")


def has_runs(rules: Rules) -> bool:
    """The plugin that is asked first decides. If it does not look at the cards, it finds no run."""
    deciding = [layer for layer in rules.layers if "spider_completed" in layer.hooks][-1:]
    return any("cards" in layer.hooks["spider_completed"] for layer in deciding)


def needs_runs(rules: Rules) -> bool | str:
    if "cards" in rules.arguments_for("spider_completed"):
        return has_runs(rules)
    return Message("No run leaves the table in this game.")


def has_room_for_cells(rules: Rules) -> bool:
    """Cells can be added to any game. They are not offered where cards only leave, as in Golf."""
    return _builds(rules) is True


def scores_points(rules: Rules) -> bool:
    """Is it a game like Spider, whose score starts high and falls with each move?"""
    return not rules.low_score_wins and Game(rules, None if rules.variant.levels else 1).score > 0

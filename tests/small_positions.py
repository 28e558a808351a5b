"""Random rules with random endings, small enough to try every position by the rules themselves."""

import random
from types import SimpleNamespace

from helpers import plugin
from spidercore import Card, Game, Layout, Pile, Position, Registry, SpiderError, Variant, hookimpl, packs
from spidercore.position import Gone
from spidercore_classic import (
    Build,
    Cells,
    ClearColumns,
    Covering,
    DealToWaste,
    Foundations,
    FreeDeal,
    Lift,
    Neighbours,
    Pairs,
    Refill,
    Reserve,
    Runs,
    SameRank,
    SkippingDeal,
    Spaces,
    StrictDeal,
    Tail,
    WinInPlace,
)
from spidercore_family.cells import OnceTheKingsAreDown

WASTE, RESERVE = Pile("waste"), Pile("reserve")
MOST_POSITIONS = 600


def _maybe(chance, share, *plugins):
    return list(plugins) if chance.random() < share else []


def _waste(chance):
    draw = chance.choice([1, 1, 2, 3])
    return DealToWaste(
        draw, chance.choice([1, 2, 3, None, None]), open_stock=draw == 1 and chance.random() < 0.2
    )


def _columns(count, suits="SHDC"):
    return Layout([card for card in packs(1) if card.suit in suits], ["U" * count])


def klondike(chance):
    suits = chance.choice(["alternating", "alternating", "any"])
    spaces = chance.choice(["king", "king", "any"])
    building = [Build("down", suits), Spaces(spaces), Lift("series", suits)]
    return [_columns(3), *building, _waste(chance), Foundations(come_back=chance.random() < 0.7)]


def yukon(chance):
    building = [
        Build("down", chance.choice(["alternating", "same"])),
        Spaces(chance.choice(["king", "none"])),
        Lift("any"),
    ]
    return [_columns(3), *building, Foundations(come_back=True)]


def freecell(chance):
    suits = chance.choice(["alternating", "same"])
    lift = chance.choice([Lift("one"), Lift("series", suits, limit="free cells")])
    spaces = _maybe(chance, 0.4, Spaces(chance.choice(["king", "none"])))
    return [
        _columns(chance.choice([2, 3])),
        Cells(chance.choice([0, 1, 2])),
        Build("down", suits),
        *spaces,
        lift,
        Foundations(),
    ]


def canfield(chance):
    building = [
        Build("down", "alternating", wrap=True),
        Lift("series", "alternating", wrap=True, limit="whole column"),
    ]
    reserve = Reserve(3, hidden=True, fills_spaces=chance.random() < 0.7)
    spaces = _maybe(chance, 0.4, Spaces(only_from="waste"))
    return [
        _columns(2),
        *building,
        *spaces,
        reserve,
        _waste(chance),
        Foundations(base="first card", wrap=True),
    ]


def _a_small_pyramid():
    spots = {0: (1, 0), 1: (0.5, 0.5), 2: (1.5, 0.5), 3: (0, 1), 4: (1, 1), 5: (2, 1)}
    return [Layout(packs(1), ["U" * 6], spots=spots), Covering()]


def golf(chance):
    table = _a_small_pyramid() if chance.random() < 0.4 else [_columns(3)]
    cells = _maybe(chance, 0.2, Cells(1))
    return [*table, *cells, _waste(chance), Neighbours(wrap=chance.random() < 0.5), ClearColumns()]


def pyramid(chance):
    waste = DealToWaste(1, chance.choice([1, 2, 3, None]), open_stock=chance.random() < 0.5)
    return [*_a_small_pyramid(), *_maybe(chance, 0.2, Cells(1)), Pairs(), waste, ClearColumns()]


def spider(chance):
    dealing = chance.choice([StrictDeal(), FreeDeal(), SkippingDeal(), Refill(2), DealToWaste()])
    lift = chance.choice([Lift("series", "same"), Lift("any"), Lift("one")])
    extras = [*_maybe(chance, 0.3, Cells(chance.choice([1, 2]))), *_maybe(chance, 0.15, Reserve(1), Tail())]
    spaces = _maybe(chance, 0.4, Spaces("king"), *_maybe(chance, 0.3, OnceTheKingsAreDown()))
    goal = chance.choice([Runs(), Runs(), WinInPlace(), Foundations(come_back=chance.random() < 0.5)])
    return [
        _columns(3, "S"),
        Build("down", "any"),
        lift,
        *_maybe(chance, 0.2, SameRank()),
        dealing,
        *spaces,
        *extras,
        goal,
    ]


FAMILIES = [klondike, yukon, freecell, canfield, golf, pyramid, spider]


def odd_place_out(chance, places):
    """A plugin that treats one column, cell or foundation otherwise than those like it."""
    place, other = (repr(each) for each in chance.sample(places, 2))
    rank = chance.randint(10, 13)
    veto, accepts = "spider_veto(move)", "spider_accepts(card, onto, target)"
    hook, answer, when = chance.choice(
        [
            (veto, "'No.'", f"move.count and move.target == {place}"),
            (veto, "'No.'", f"move.count and move.source == {place}"),
            (veto, "'No.'", f"move.count and move.source == {place} and move.target != {other}"),
            (veto, "'No.'", f"move.count > 1 and move.target != {place}"),
            (veto, "'No.'", f"move.count == 2 and move.target != {place}"),
            (veto, "'No.'", f"str(move.source)[0] == 'f' and move.target != {place}"),
            (accepts, True, f"target == {place} and card.rank == {rank} and onto"),
            (accepts, "'No.'", f"target == {place} and onto is None"),
            # The model cannot read these three.
            (
                "spider_veto(position, move)",
                "'No.'",
                f"move.count and move.target == {place} and position.at({other})",
            ),
            (
                "spider_accepts(onto, target, position)",
                True,
                f"target == {place} and onto and not position.at({other})",
            ),
            ("spider_is_won(position)", True, f"[card.rank for card in position.at({place})] == [{rank}]"),
        ]
    )
    return plugin(f"@hookimpl\ndef {hook}:\n    return {answer} if {when} else None", "odd_place_out")


def _rules_of(plugins):
    return Registry([SimpleNamespace(spider_variants=hookimpl(lambda: [Variant("random", plugins)]))]).rules(
        "random"
    )


def random_rules(family, chance, is_odd):
    plugins = family(chance)
    rules = _rules_of(plugins)
    if not is_odd:
        return rules
    places = [*range(rules.layout.columns), *(pile for pile in rules.layout.piles if pile.kind != "waste")]
    return _rules_of([*plugins, odd_place_out(chance, places)])


def _cards_in_play(family, rules, chance):
    """Those that are left, and the piles that hold the others."""
    pack, piles = list(rules.layout.pack), {pile: [] for pile in rules.layout.piles}
    foundations = [pile for pile in piles if pile.kind == "foundation"]
    if family is spider:
        home = pack[: chance.randint(4, 7)] if foundations else []
        piles |= dict.fromkeys(foundations, home)
        cards = [card for card in reversed(pack) if card not in home]
        for _ in range(chance.randint(1, 4)):
            first, end = sorted(chance.sample(range(len(cards) + 1), 2))
            cards = cards[:first] + cards[end:] + cards[first:end]
        return cards, piles
    if family is golf:
        cards = chance.sample([card for card in pack if card.rank in (1, 2, 10, 11, 12, 13)], 11)
    elif family is pyramid:
        cards = chance.sample([card for card in pack if card.rank in (5, 6, 7, 8, 13)], 9)
    else:
        first = chance.randrange(13) if family is canfield else 0
        for pile, suit in zip(foundations, "CSHD", strict=True):
            piles[pile] = [Card((first + step) % 13 + 1, suit) for step in range(chance.randint(9, 11))]
        cards = [card for card in pack if not any(card in held for held in piles.values())]
    chance.shuffle(cards)
    return cards, piles


def random_ending(family, rules, chance):
    cards, piles = _cards_in_play(family, rules, chance)
    if RESERVE in piles:
        showing = Pile("reserve") in rules.layout.labels
        piles[RESERVE] = [cards.pop() for _ in range(1 if showing else chance.randint(0, 2))]
        piles[RESERVE][:-1] = [card.turned(False) for card in piles[RESERVE][:-1]]
    if WASTE in piles:
        piles[WASTE] = [cards.pop() for _ in range(chance.randint(0, 1))]
    stock = [cards.pop() for _ in range(chance.randint(0, 4) if WASTE in piles or family is spider else 0)]
    count = rules.layout.columns
    cuts = [0, *sorted(chance.choices(range(len(cards) + 1), k=count - 1)), len(cards)]
    columns = [cards[cuts[index] : cuts[index + 1]] for index in range(count)]
    if count == 6:
        columns, stock = [[card] for card in cards[:6]] + [[]] * (6 - len(cards)), stock + cards[6:]
    hides_all = family is klondike or (count == 6 and chance.random() < 0.5)
    for column in columns:
        hidden = (
            len(column) if hides_all else 0 if family is freecell else chance.randint(0, len(column) // 2)
        )
        column[:hidden] = [card.turned(False) for card in column[:hidden]]
    position = Position(columns, stock, piles=piles)
    left = {card.turned() for card in position.cards()}
    gone = [card for card in rules.layout.pack if card not in left]
    return Game(rules, position=Position(columns, stock, piles=piles, runs=[Gone(gone)] if gone else []))


def can_be_won(game):
    """By trying every legal move, with no short cut. `None` if there are too many positions."""
    seen, waiting = {game.position}, [game.position]
    while waiting and len(seen) < MOST_POSITIONS:
        if game.rules.is_won(position := waiting.pop()):
            return True
        new = [
            each
            for move in game.rules.legal_moves(position)
            if (each := game.rules.play(position, move)) not in seen
        ]
        waiting += new
        seen.update(new)
    return None if waiting else False


def small_games(family, seed, count):
    """Some endings under one set of rules, each with whether it can be won. With an odd seed, one place is odd too."""
    chance = random.Random(f"{family.__name__} {seed}")
    try:
        rules = random_rules(family, chance, seed % 2)
    except SpiderError:  # Some blocks do not go together.
        return
    for _ in range(count):
        game = random_ending(family, rules, chance)
        if game.status != "won" and (verdict := can_be_won(game)) is not None:
            yield game, verdict

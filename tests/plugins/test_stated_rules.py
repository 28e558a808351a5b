"""Each game's sentences are read as a player would read them, and held against what its hooks do."""

from itertools import product

import pytest

from helpers import VARIANTS
from spidercore import ACE, KING, Card, Game, Message, Move, Position
from spidercore.host.registry import installed
from spidercore_table.words.rule_book import rules_of

CARDS = [Card(rank, suit) for rank in range(1, 14) for suit in "SHDC"]
GAMES = [
    *((name, []) for name in VARIANTS),
    *product(["spider", "scorpion-tail", "cicely"], [["wrap"], ["kings-only"], ["relaxed"]]),
]


def is_down(card, onto, by=1):
    return onto.rank == card.rank + by


BUILDS = {
    "Build down in any suit.": is_down,
    "Build down in suit.": lambda card, onto: is_down(card, onto) and card.suit == onto.suit,
    "Build up in suit.": lambda card, onto: is_down(onto, card) and card.suit == onto.suit,
    "Build up or down in suit.": lambda card, onto: (
        abs(card.rank - onto.rank) == 1 and card.suit == onto.suit
    ),
    "Build down in alternating colours.": lambda card, onto: (
        is_down(card, onto) and card.colour != onto.colour
    ),
    "Build down in alternating colours. King and Ace count as next to each other.": lambda card, onto: (
        (onto.rank - card.rank) % 13 == 1 and card.colour != onto.colour
    ),
    "Two uncovered cards that add up to 13 leave together. An Ace counts 1, a Jack 11, a Queen 12 and a King 13. "
    "A card worth 13 leaves alone.": lambda card, onto: card.rank + onto.rank == 13,
    "A card also goes on its own rank.": lambda card, onto: card.rank == onto.rank,
    "A card goes on any higher card of its suit.": lambda card, onto: (
        card.rank < onto.rank and card.suit == onto.suit
    ),
    "Build down by twos in any suit, but an Ace goes only on an Ace.": (
        lambda card, onto: onto.rank == ACE if card.rank == ACE else is_down(card, onto, by=2)
    ),
}
WRAPS = "The ranks wrap round, so a King can go on an Ace."
FILLS = {
    "Any card fills an empty column.": set(range(1, 14)),
    "Only a King fills an empty column.": {KING},
    "Only an Ace fills an empty column.": {ACE},
}
# Whether a deal is allowed with every column full, and with one empty.
DEALS = {
    "You may deal at any time.": (True, True),
    "You may deal at any time, and you go through the stock only once.": (True, True),
    "When the stock runs out, turn the waste over": (True, True),
    "You may deal only when no column is empty.": (True, False),
    "You never deal.": (False, False),
}


@pytest.fixture(params=GAMES, ids=lambda game: "+".join([game[0], *game[1]]))
def rules(request):
    return installed().rules(*request.param)


def test_what_builds_on_what(rules):
    sentences = rules.describe().get("build", [])

    def is_said_to_go(card, onto):
        if WRAPS in sentences and (card.rank, onto.rank) == (KING, ACE):
            card, onto = Card(KING - 1, card.suit), Card(KING, onto.suit)
        return any(BUILDS[sentence](card, onto) for sentence in sentences if sentence != WRAPS)

    assert [pair for pair in product(CARDS, CARDS) if rules.can_stack(*pair) != is_said_to_go(*pair)] == []


def test_what_fills_an_empty_column(rules):
    opening = Game(rules, 1).position
    # The Kings lie under other cards, since one game lets any card in once they all start columns.
    buried = [Card(2, "S"), *(Card(KING, suit) for suit in "SHDC")]
    others = [[]] * (len(opening.columns) - 1)
    taken = {
        rank
        for rank in range(1, 14)
        if not rules.refusal(
            Position([[*buried, Card(rank, "S")], *others], piles=opening.piles), Move(0, 1, 1)
        )
    }
    assert taken == (FILLS[said[0]] if (said := rules.describe().get("empty")) else set())


def test_when_a_deal_is_allowed(rules):
    opening, words = Game(rules, 1).position, " ".join(rules_of(rules, installed()))
    stated = [allowed for sentence, allowed in DEALS.items() if sentence in words]
    if rules.variant.levels or not opening.stock:
        assert stated == []
        return
    full = [column or opening.stock[:1] for column in opening.columns]
    positions = (Position(columns, opening.stock, piles=opening.piles) for columns in (full, [(), *full[1:]]))
    assert [tuple(not rules.refusal(position, "deal") for position in positions)] == stated


def test_every_sentence_can_be_translated_and_none_leaves_the_rest_unsaid(rules):
    assert all(isinstance(each, Message) for topic in rules.describe().values() for each in topic if each)
    assert "Apart from that" not in " ".join(rules_of(rules, installed()))

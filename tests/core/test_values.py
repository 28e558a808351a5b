import pickle
from xml.etree import ElementTree

import pytest

import spidercore
from spidercore import DEAL, Card, Message, Move, Position, SpiderError, packs
from spidercore.shuffle import shuffled


def test_a_card_compares_as_its_number_and_its_letter():
    card = Card.parse("QH")
    assert (card.rank, card.suit, card.colour, card.face_up) == (12, "H", "red", True)
    assert card is Card(12, "H") is pickle.loads(pickle.dumps(card)) is Card.parse("<QH>").turned()
    assert card != card.turned(False)


def test_a_card_cannot_be_changed():
    with pytest.raises(AttributeError):
        Card.parse("QH").rank = 1


@pytest.mark.parametrize("text", ["", "1S", "10S", "QX", "<QH", "qh"])
def test_bad_card_text_is_refused(text):
    with pytest.raises(SpiderError, match="is not a card"):
        Card.parse(text)


def test_move_text_counts_columns_from_one():
    assert Move.parse("3-7x2") == Move(2, 6, 2)
    assert [str(Move(2, 6, 2)), str(DEAL)] == ["3-7x2", "deal"]


@pytest.mark.parametrize(
    "text", ["", "3-7", "0-1x1", "1-2x0", "a-bxc", "1-2x" + "9" * 5000, None, 7, "١-٢x١"]
)
def test_bad_move_text_is_refused(text):
    with pytest.raises(SpiderError, match="is not a move"):
        Move.parse(text)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "needs a 'Stock:'"),
        (": AS", "Line 1"),
        ("Stock:\nAS", "Line 2"),
        ("Stock:\n: AS\n: 1X", "Line 3: '1X'"),
        ("Stock:" + "\n:" * 65, "Too many columns"),
    ],
)
def test_bad_position_text_names_its_line(text, cause):
    with pytest.raises(SpiderError, match=cause):
        Position.parse(text)


def test_a_masked_position_keeps_only_what_is_face_up():
    assert str(Position.parse("Stock: 5H\n: <TS> 7D\n:").masked()) == "Stock: ??\n: <??> 7D\n:\n"


@pytest.mark.parametrize(
    ("deal", "decks", "first"),
    [
        (1, 2, "3D 5H JC KH"),
        (1, 1, "JD 2D 9H JC"),
        (31999, 2, "3D 5S 2H 7H"),
        (32000, 2, "KH 9H TD 6D"),
        (32000, 1, "7S 4D JS 8D"),
        (98765432109876543210, 2, "TD QS KH 6D"),
    ],
)
def test_a_deal_number_means_the_same_cards_for_ever(deal, decks, first):
    assert " ".join(map(str, shuffled(packs(decks), deal)[:4])) == first


def test_a_message_pickles_with_its_template():
    message = pickle.loads(pickle.dumps(Message("Column {column}.", column=3)))
    assert (message, message.template, message.values) == ("Column 3.", "Column {column}.", {"column": 3})


def test_a_position_draws_itself_without_its_hidden_cards():
    game = spidercore.new_game("spider", deal=1)
    labels = [
        each.text
        for each in ElementTree.fromstring(game._repr_svg_()).iter("{http://www.w3.org/2000/svg}title")
    ]
    assert labels == [str(column[-1]) for column in game.position.columns]
    assert game.position._repr_svg_() == game.position.masked()._repr_svg_()


def test_a_card_has_a_name_with_its_article_and_one_without():
    names = [(card.name, card.bare_name) for card in map(Card.parse, ["TH", "QS"])]
    assert names == [("the 10 of hearts", "10 of hearts"), ("the Queen of spades", "Queen of spades")]

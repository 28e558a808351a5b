"""A first lesson, in two suits: two runs from the end of a game."""

from spidercore import Lesson, Message

LESSON = Lesson(
    """
    Stock: TS 8S 5S 3S AS JH 8H 6H 3H AH
    : KS QS
    : <9S> JS
    : <7S> 6S
    : 4S 2S
    :
    : KH QH
    : TH 9H
    : 7H
    : 5H 4H
    : 2H
    """,
    [
        (
            "2-1x1",
            Message(
                "A card goes on one that is one rank higher. Move the Jack onto the Queen, and the card beneath it turns."
            ),
        ),
        (
            "3-8x1",
            Message("Any suit will do. Put the six of spades on the seven of hearts, to turn another card."),
        ),
        (
            "8-3x1",
            Message(
                "But only cards of one suit move together, so that is better. Move the six onto the seven of spades."
            ),
        ),
        (
            "4-5x1",
            Message(
                "An empty column takes any card, and you cannot deal until it has one. Move the two of spades there."
            ),
        ),
        ("deal", Message("When no good move is left, deal from the stock. Every column gets one card.")),
        (
            "2-1x2",
            Message(
                "A series in one suit moves as one, for one move. Take the nine and the eight to the ten."
            ),
        ),
        (
            "3-1x3 4-1x2 5-1x2",
            Message("Go on down to the Ace. King to Ace in one suit is a run, and leaves the table."),
        ),
        (
            "7-6x3 8-6x2 9-6x3 10-6x2",
            Message("Now the hearts. Clear the table to win, in as few moves as you can."),
        ),
    ],
)

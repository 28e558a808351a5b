"""Naming a card in two presses: its rank, and then its suit. One press does it where only one suit is possible."""

from collections import UserString
from collections.abc import Callable, Collection, Sequence
from functools import partial

from spidercore import Card, Message
from spidercore_table.dialogs.forms import Callback, Row, Section
from spidercore_table.dialogs.open_dialog import Dialogs
from spidercore_table.play.clock import Clock
from spidercore_table.words.language import Translator

# Each suit has an icon of its English name.
_SUITS = {"S": Message("spades"), "H": Message("hearts"), "D": Message("diamonds"), "C": Message("clubs")}
# 1 is no key, so that a ten can be typed as 10.
_RANK_KEYS = ["a", *"23456789", "t0", "j", "q", "k"]
_SUIT_LETTERS = Message("S H D C")
# A suit's key may still follow a rank that did not need it. For this long, those that would play a move do not.
_KEYS_THAT_PLAY = "d", "p"
_SECONDS_FOR_A_SPARE_KEY = 1.0


def tool(label: str, callback: Callback, *keys: str, icon: str = "") -> Row:
    """A key of the pad that names no card. It bears an icon, or else its label."""
    return Row(label, "" if icon else label, callback, stays=True, keys=keys, mark=icon)


class Keypad:
    """`rank` is the one that waits for its suit."""

    def __init__(self, translate: Translator, dialogs: Dialogs, clock: Clock) -> None:
        self._translate, self._dialogs, self._clock = translate, dialogs, clock
        self.rank: int | None = None
        self._letters = dict(zip(_SUITS, translate(_SUIT_LETTERS).lower().split(), strict=True))

    def sections(
        self,
        pack: Collection[Card],
        possible: Collection[Card],
        name: Callable[[Card], object],
        erase: Callback,
        tools: Sequence[Row] = (),
    ) -> list[Section]:
        """`erase` is what Backspace does when no rank is waiting."""
        ranks = [self._rank_key(rank, possible, name) for rank in range(1, 14)]
        in_the_pack = [suit for suit in _SUITS if any(card.suit == suit for card in pack)]
        suits = [self._suit_key(suit, possible, name) for suit in in_the_pack if len(in_the_pack) > 1]
        back = tool(Message("Take back"), partial(self._erase, erase), "backspace", icon="erase")
        return [Section("keypad", rows) for rows in ([*ranks, back], [*suits, *tools]) if rows]

    def _rank_key(self, rank: int, possible: Collection[Card], name: Callable[[Card], object]) -> Row:
        cards, face = [card for card in possible if card.rank == rank], self._translate.ranks[rank - 1]
        keys = dict.fromkeys(_RANK_KEYS[rank - 1] + (face.lower() if len(face) == 1 else ""))
        # A letter can stand for a rank and for a suit. While a rank is waiting, it is the suit.
        taken = self._letters.values() if self.rank else ()
        return Row(
            cards[0].bare_name if len(cards) == 1 else face,
            face,
            partial(self._press_a_rank, cards, name),
            selected=rank == self.rank,
            stays=True,
            keys=tuple(key for key in keys if key not in taken),
            mark=str(_SUITS[cards[0].suit]) if len(cards) == 1 else "",
            withdrawn=not cards,
        )

    def _suit_key(self, suit: str, possible: Collection[Card], name: Callable[[Card], object]) -> Row:
        card = Card(self.rank, suit) if self.rank else None
        return Row(
            _SUITS[suit],
            UserString(self._letters[suit].upper()),  # A plain "K" would be translated again, as a King.
            partial(self._name, card if card in possible else None, name),
            stays=True,
            keys=(self._letters[suit],),
            faint=not card,
            mark=str(_SUITS[suit]),
            withdrawn=bool(card) and card not in possible,
        )

    def _press_a_rank(self, cards: list[Card], name: Callable[[Card], object]) -> None:
        self.rank = cards[0].rank if cards else None
        if len(cards) == 1:
            self._name(cards[0], name)
            if (letter := self._letters[cards[0].suit]) in _KEYS_THAT_PLAY:
                self._dialogs.spare_key = letter, self._clock.now() + _SECONDS_FOR_A_SPARE_KEY

    def _name(self, card: Card | None, name: Callable[[Card], object]) -> None:
        if card:
            self.rank = None
            name(card)

    def _erase(self, erase: Callback) -> None:
        if self.rank:
            self.rank = None
        else:
            erase()

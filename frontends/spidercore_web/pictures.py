"""Every picture that the page draws with, by name: ours as SVG, and a card set's as its files have them."""

import base64
from functools import lru_cache
from itertools import product
from typing import NamedTuple
from urllib.parse import urlencode

from spidercore import Card
from spidercore_art import backs, colours, faces, icons
from spidercore_table import CardPictures

CARDS = [Card.parse(text) for text in (*map("".join, product("A23456789TJQK", "SHDC")), "??")]
# The `index` is the rank and the suit alone, which the page scales to fit a covered card. The `side` is the same for a
# card in a sideways fan.
KINDS_OF_FACE = "classic", "large", "index", "side"
# Two cards are shown in each style, under the marks that the table gives its swatches.
SAMPLES = "classic", "classic four", "large", "large four"
_SAMPLE_CARDS = [Card.parse(text) for text in ("KC", "7D")]
_EDGE = 1.2


class File(NamedTuple):
    media_type: str
    data: bytes

    def as_text(self, is_ours: bool) -> str:
        """Our SVG goes as it is, which is shorter. Any other picture is a `data:` address, and so is never markup."""
        return (
            self.data.decode()
            if is_ours
            else f"data:{self.media_type};base64,{base64.b64encode(self.data).decode()}"
        )


class Style(NamedTuple):
    """All that the pictures depend on. `ranks` are the thirteen labels, in the player's language."""

    four_colours: bool
    ranks: tuple[str, ...]
    card_set: CardPictures

    def address_of(self, name: str, server: str) -> str:
        """`routes.picture_route` answers at this address."""
        query = {
            "name": name,
            "four": int(self.four_colours),
            "ranks": " ".join(self.ranks),
            "set": self.card_set.name,
        }
        return f"{server}?{urlencode(query)}"


def picture(drawing: str, width: float = 100, height: float = 140) -> str:
    """A whole SVG file, which scales to any size."""
    return f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}">{drawing}</svg>'


@lru_cache(maxsize=8)
def ours(four_colours: bool, ranks: tuple[str, ...]) -> dict[str, File]:
    drawn = {
        f"{card} {kind}": svg for card in CARDS for kind, svg in _faces(card, four_colours, ranks).items()
    }
    drawn |= {f"back {name}": picture(backs.back(name, _EDGE)) for name in backs.BACKS}
    drawn |= {f"icon {name}": picture(icons.icon(name, "#000"), 24, 24) for name in icons.NAMES}
    for sample, (index, card) in product(SAMPLES, enumerate(_SAMPLE_CARDS)):
        drawn[f"sample {sample} {index}"] = _faces(card, "four" in sample, ranks)[sample.split()[0]]
    return {name: File("image/svg+xml", svg.encode()) for name, svg in drawn.items()}


def of_the_set(card_set: CardPictures) -> dict[str, File]:
    named = {f"{card} own": each for card, each in card_set.faces.items()}
    named |= {f"back {name}": each for name, each in card_set.backs.items()}
    named |= {"table": card_set.table} if card_set.table else {}
    types = {"svg": "image/svg+xml", "png": "image/png"}
    return {name: File(types[each.kind], each.data) for name, each in named.items()}


def _faces(card: Card, four_colours: bool, ranks: tuple[str, ...]) -> dict[str, str]:
    if not card.known:
        whole, strip = (
            picture(faces.question(colours.ASKING)),
            faces.question(colours.ASKING, faces.LARGE_STRIP),
        )
        return {
            "classic": whole,
            "large": whole,
            "index": picture(strip, 100, faces.LARGE_STRIP),
            "side": whole,
        }
    ink = (colours.FOUR_COLOURS if four_colours else colours.TWO_COLOURS)[card.suit]
    label = faces.label_of(card, ranks)
    return {
        "classic": picture(faces.classic(card, label, ink)),
        "large": picture(faces.large_print(card, label, ink)),
        "index": picture(faces.index(label, card.suit, ink, faces.LARGE_STRIP), 100, faces.LARGE_STRIP),
        "side": picture(faces.side_index(label, card.suit, ink, faces.SIDE_STRIP), faces.SIDE_STRIP, 70),
    }

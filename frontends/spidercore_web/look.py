"""All that the page draws with: the deck, the colours, the icons, the sounds and its words."""

from functools import lru_cache
from itertools import product

from spidercore import Card, limits
from spidercore_art import backs, colours, faces, icons, sounds
from spidercore_table import Table
from spidercore_table.views import View
from spidercore_web import words

_CARDS = [Card.parse(rank + suit) for rank, suit in product("A23456789TJQK", "SHDC")]
_SAMPLES = [Card.parse(text) for text in ("KC", "7D")]
_EDGE = 1.2


def key_of(table: Table, view: View) -> object:
    """The look is sent again only when this changes."""
    return view.settings.four_colours, words.language(table)


def look_of(table: Table, view: View) -> dict[str, object]:
    deck = _deck(view.settings.four_colours, view.ranks)
    return {
        "cards": {str(card): {"name": table.translate(card.name), **drawn} for card, drawn in deck.items()},
        "backs": {name: picture(backs.back(name, _EDGE)) for name in backs.BACKS},
        "samples": _samples(view.ranks),
        "themes": {name: theme._asdict() for name, theme in colours.THEMES.items()},
        "medals": colours.MEDALS,
        "icons": {name: picture(icons.icon(name, "#000"), 24, 24) for name in sorted(icons.NAMES)},
        "sounds": [(kind, sounds.NOTES[sound]) for kind, sound in sounds.OF_EVENTS.items()],
        "words": words.words(table),
        "language": words.language(table),
        "messageBytes": limits.FILE_BYTES,
    }


def picture(drawing: str, width: float = 100, height: float = 140) -> str:
    """A whole SVG file, which scales to any size."""
    return f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}">{drawing}</svg>'


@lru_cache(maxsize=4)
def _deck(four_colours: bool, ranks: tuple[str, ...]) -> dict[Card, dict[str, str]]:
    whole, strip = picture(faces.question(colours.ASKING)), faces.question(colours.ASKING, faces.LARGE_STRIP)
    unknown = {
        "classic": whole,
        "large": whole,
        "index": picture(strip, 100, faces.LARGE_STRIP),
        "side": whole,
    }
    return {card: _faces(card, four_colours, ranks) for card in _CARDS} | {Card.parse("??"): unknown}


def _faces(card: Card, four_colours: bool, ranks: tuple[str, ...]) -> dict[str, str]:
    """The `index` is the rank and the suit alone, which the page scales to fit a covered card.

    The `side` is the same for a card in a sideways fan.
    """
    ink = (colours.FOUR_COLOURS if four_colours else colours.TWO_COLOURS)[card.suit]
    label = faces.label_of(card, ranks)
    return {
        "classic": picture(faces.classic(card, label, ink)),
        "large": picture(faces.large_print(card, label, ink)),
        "index": picture(faces.index(label, card.suit, ink, faces.LARGE_STRIP), 100, faces.LARGE_STRIP),
        "side": picture(faces.side_index(label, card.suit, ink, faces.SIDE_STRIP), faces.SIDE_STRIP, 70),
    }


def _samples(ranks: tuple[str, ...]) -> dict[str, list[str]]:
    """Two cards in each style, under the marks that the table gives its swatches."""
    return {
        f"{style} four" if four_colours else style: [
            _faces(card, four_colours, ranks)[style] for card in _SAMPLES
        ]
        for style, four_colours in product(("classic", "large"), (False, True))
    }

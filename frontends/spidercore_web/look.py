"""All that the page draws with: the deck, the colours, the icons, the sounds and its words."""

from spidercore import limits
from spidercore_art import backs, colours, icons, sounds
from spidercore_table import CardPictures, Table
from spidercore_table.views import View
from spidercore_web import pictures, words

# The card sets whose pictures a page has been told to fetch, by name.
SETS_IN_USE: dict[str, CardPictures] = {}


def key_of(table: Table, view: View) -> object:
    """The look is sent again only when this changes."""
    return view.settings.four_colours, words.language(table), view.settings.cards


def look_of(table: Table, view: View, picture_server: str | None = None) -> dict[str, object]:
    """With a `picture_server`, each picture is given by its address there, and not in the look itself."""
    style = pictures.Style(view.settings.four_colours, view.ranks, table.card_pictures)
    ours, own = pictures.ours(style.four_colours, style.ranks), pictures.of_the_set(style.card_set)
    if picture_server:
        SETS_IN_USE[style.card_set.name] = style.card_set

    def picture(name: str) -> str | None:
        if not (file := own.get(name) or ours.get(name)):
            return None
        return (
            style.address_of(name, picture_server)
            if picture_server
            else file.as_text(is_ours=name not in own)
        )

    kinds = (*pictures.KINDS_OF_FACE, "own")
    return {
        "cards": {
            str(card): {
                "name": table.translate(card.name),
                **{kind: picture(f"{card} {kind}") for kind in kinds},
            }
            for card in pictures.CARDS
        },
        "backs": {name: picture(f"back {name}") for name in backs.BACKS},
        "table": picture("table"),
        "samples": {
            name: [picture(f"sample {name} {index}") for index in (0, 1)] for name in pictures.SAMPLES
        },
        "themes": {name: theme._asdict() for name, theme in colours.THEMES.items()},
        "medals": colours.MEDALS,
        "icons": {name: picture(f"icon {name}") for name in sorted(icons.NAMES)},
        "sounds": [(kind, sounds.NOTES[sound]) for kind, sound in sounds.OF_EVENTS.items()],
        "words": words.words(table),
        "language": words.language(table),
        "messageBytes": limits.FILE_BYTES,
    }

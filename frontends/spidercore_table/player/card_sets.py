"""The pictures of a plugin's card set. Each is checked here, once, so that no frontend meets a broken one."""

import logging
import re
import struct
import zlib
from collections.abc import Mapping
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple
from xml.parsers import expat

import attrs

from spidercore import CardSet, Message, Registry, SpiderError
from spidercore.limits import quote
from spidercore_table.player.settings import OPTIONS, Settings
from spidercore_table.words.notices import Notices
from spidercore_table.words.texts import cause_of

_NAME = re.compile(r"(?P<rank>10|[2-9atjqk])(?P<suit>[shdc])|table|back(?:-(?P<back>.+))?")
_PNG_SIGNATURE, _MOST_BYTES = b"\x89PNG\r\n\x1a\n", 2_000_000
_OUR_BACKS = list(OPTIONS["back"].values)


class Picture(NamedTuple):
    """`kind` is "svg" or "png"."""

    name: str
    kind: str
    data: bytes


@attrs.frozen(eq=False)
class CardPictures:
    """`faces` are by a card's text, such as "TS". `backs` are by the values of the option `back`, and have all or none."""

    name: str = ""
    faces: Mapping[str, Picture] = attrs.field(factory=dict)
    backs: Mapping[str, Picture] = attrs.field(factory=dict)
    table: Picture | None = None


NO_PICTURES = CardPictures()


class CardSets:
    """If the set that the player has is broken, they are told, and get our own cards."""

    def __init__(self, registry: Registry, settings: Settings, notices: Notices) -> None:
        self._sets, self._settings = registry.card_sets, settings
        try:
            self.require_sound(settings["cards"])
        except SpiderError as error:
            logging.getLogger("spidercore").warning("%s", error)
            notices.warn(error)

    @property
    def pictures(self) -> CardPictures:
        card_set = self._sets.get(self._settings["cards"])
        found = _read_once(card_set) if card_set else NO_PICTURES
        return NO_PICTURES if isinstance(found, SpiderError) else found

    def require_sound(self, name: object) -> None:
        if (
            isinstance(name, str)
            and name in self._sets
            and isinstance(found := _read_once(self._sets[name]), SpiderError)
        ):
            raise SpiderError(*found.args)


@lru_cache(maxsize=16)
def _read_once(card_set: CardSet) -> CardPictures | SpiderError:
    try:
        return _read(card_set)
    except SpiderError as error:
        return SpiderError(
            Message("The card set {name} cannot be used. {why}", name=card_set.name, why=error)
        )


def _read(card_set: CardSet) -> CardPictures:
    """A message names a file but not its whole path, since a visitor to a service may see it."""
    folder = Path(card_set.folder)
    paths = [path for path in sorted(folder.glob("[!.]*")) if path.suffix.lower() in (".svg", ".png")]
    if not paths:
        raise SpiderError(
            Message("Its folder {name} is missing, or has no SVG or PNG file.", name=quote(folder.name))
        )
    faces, backs, table = {}, [], None
    for path in paths:
        if not (match := _NAME.fullmatch(path.stem.lower())):
            raise SpiderError(
                Message(
                    "{file} is not named for a card, such as AS or 10H, nor back or table.",
                    file=quote(path.name),
                )
            )
        if match["rank"]:
            faces[match[0].replace("10", "T").upper()] = _picture(path)
        elif match[0] == "table":
            table = _picture(path)
        else:
            backs.append(_picture(path))
    if len(backs) > len(_OUR_BACKS):
        raise SpiderError(Message("It has more than {count} backs.", count=len(_OUR_BACKS)))
    by_option = {name: backs[index % len(backs)] for index, name in enumerate(_OUR_BACKS) if backs}
    return CardPictures(card_set.name, faces, by_option, table)


def _picture(path: Path) -> Picture:
    kind = path.suffix.lower()[1:]
    try:
        with path.open("rb") as file:
            data = file.read(_MOST_BYTES + 1)
    except OSError as error:
        raise SpiderError(
            Message("Cannot read {path}: {why}.", path=quote(path.name), why=cause_of(error))
        ) from error
    if len(data) > _MOST_BYTES:
        raise SpiderError(Message("{file} is larger than 2 MB.", file=quote(path.name)))
    if not (_is_a_png(data) if kind == "png" else _is_an_svg(data)):
        raise SpiderError(
            Message(
                "{file} is damaged, or is not in the {kind} format.", file=quote(path.name), kind=kind.upper()
            )
        )
    return Picture(path.stem, kind, data)


def _is_a_png(data: bytes) -> bool:
    """Each part of a PNG file has its length, its name, its content and a checksum."""
    at = len(_PNG_SIGNATURE)
    while data.startswith(_PNG_SIGNATURE) and at + 12 <= len(data):
        length, name = struct.unpack_from(">I4s", data, at)
        end = at + 8 + length
        if data[end : end + 4] != zlib.crc32(data[at + 4 : end]).to_bytes(4):
            return False
        if name == b"IEND":
            return True
        at = end + 4
    return False


def _is_an_svg(data: bytes) -> bool:
    """A browser shows an SVG file only if it declares SVG's namespace."""
    parser, tags = expat.ParserCreate(namespace_separator=" "), list[str]()
    parser.StartElementHandler = lambda tag, _attributes: tags.append(tag)
    try:
        parser.Parse(data, True)
    except (expat.ExpatError, ValueError):
        return False
    return tags[0] == "http://www.w3.org/2000/svg svg"

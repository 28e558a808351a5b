"""Translation."""

import plistlib
import re
from types import SimpleNamespace

import pygame
import pytest
from babel.messages import extract, mofile, pofile

import spidercore
from helpers import ROOT, table
from spidercore import IllegalMove, Message, Registry, hookimpl
from spidercore.host.registry import installed
from spidercore_table.words import language
from spidercore_table.words.language import Translator


def test_a_refusal_is_translated_with_the_cards_in_it():
    with pytest.raises(IllegalMove) as refusal:
        table("QH", "AS").play("1-2x1")
    french = Translator(installed(), "fr_CA.UTF-8")
    assert french(refusal.value) == "Vous ne pouvez pas poser la dame de cœur sur l'as de pique."
    assert " ".join(french.ranks) == "A 2 3 4 5 6 7 8 9 10 V D R"


def test_a_plugin_brings_its_own_translations(tmp_path):
    from babel.messages import Catalog

    catalogue = Catalog("fr")
    catalogue.add("No {colour} cards.", "Pas de cartes {colour}.")
    (tmp_path / "fr" / "LC_MESSAGES").mkdir(parents=True)
    with open(tmp_path / "fr" / "LC_MESSAGES" / "spidercore.mo", "wb") as file:
        mofile.write_mo(file, catalogue)
    plugin = type("Mine", (), {"spider_translations": hookimpl(lambda self: [tmp_path])})()
    assert Translator(Registry([plugin]), "fr")(Message("No {colour} cards.", colour=3)) == "Pas de cartes 3."


@pytest.mark.parametrize(
    "catalogue", sorted(ROOT.glob("*/*/locale/*/LC_MESSAGES/spidercore.po")), ids=lambda path: path.parts[-5]
)
def test_every_message_is_translated_compiled_and_drawable(catalogue):
    import gettext

    from spidercore_desktop import lettering

    package = catalogue.parents[3]
    folders = [ROOT / "spidercore", ROOT / "frontends"] if package.name == "spidercore_table" else [package]
    used = {
        found[2]
        for folder in folders
        for found in extract.extract_from_dir(folder, keywords={"Message": None})
    }
    with catalogue.open("rb") as source, catalogue.with_suffix(".mo").open("rb") as compiled:
        written = {each.id: each.string for each in pofile.read_po(source) if each.id}
        loaded = gettext.GNUTranslations(compiled)
    assert set(written) == used
    assert {key: loaded.gettext(key) for key in used} == written
    letters = sorted(set("".join([*written, *written.values(), "‹›«»ç"])) - {"\n"})
    shapes = {
        letter: pygame.image.tobytes(lettering.font(20).render(letter, True, "red"), "RGBA")
        for letter in [*letters, "蜘", "蛛"]
    }
    assert [letter for letter, shape in shapes.items() if shape == shapes["蜘"]] == ["蜘", "蛛"]


@pytest.mark.parametrize(
    ("environment", "windows", "undo"),
    [
        ({"LANGUAGE": "br:fr"}, None, "Annuler"),
        ({"LANGUAGE": "en_GB:fr"}, None, "Undo"),
        ({"LANG": "fr_BE.UTF-8"}, None, "Annuler"),
        ({"LANG": "C.UTF-8"}, "French_France", "Undo"),
        ({}, "French_Canada", "Annuler"),
        ({}, "English_Canada", "Undo"),
        ({}, "Frisian_Netherlands", "Undo"),
    ],
)
def test_the_system_names_the_language(environment, windows, undo, monkeypatch):
    for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
        monkeypatch.setenv(name, environment.get(name, ""))
    monkeypatch.setattr("locale.getlocale", lambda: (windows, "1252"))
    assert Translator(installed())(Message("Undo")) == undo


def test_a_mac_names_its_language_even_when_the_finder_starts_the_game(tmp_path, monkeypatch):
    for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
        monkeypatch.delenv(name, raising=False)
    (tmp_path / "all.plist").write_bytes(
        plistlib.dumps({"AppleLanguages": ["fr-CA", "en"]}, fmt=plistlib.FMT_BINARY)
    )
    monkeypatch.setattr(language, "_MAC_PREFERENCES", str(tmp_path / "all.plist"))
    monkeypatch.setattr(language, "sys", SimpleNamespace(platform="darwin"))
    assert Translator(installed())(Message("Undo")) == "Annuler"


SAVE = spidercore.dumps(spidercore.new_game("spider", deal=1))
OPENING = str(spidercore.new_game("spider", deal=1).position)
PASTED = [
    "bonjour",
    "\0\1",
    '{"format": "spidercore-game"',
    '{"format": "spidercore-game", "version": 9}',
    '{"tableau piles": [["zz"]]}',
    '<?xml version="1.0"?><kpat-game game-type="spider"><a></b>',
    "1-2x1\n3-4x9",
    "1-2x1\n3-4x1\nxyz 7\n4-5x1",
    SAVE.replace('"rules": []', '"rules": ["absent"]'),
    SAVE.replace('"log": ""', '"log": "1-1x1"'),
    SAVE.replace('"spider"', '"spidr"'),
    OPENING.replace("QS", "KS"),
    OPENING.replace("QS", "ZZ"),
    OPENING.replace("<QS>", "").replace("JC", ""),
    str(spidercore.new_game("klondike", deal=1).position),
    "Foundations: H-0 C-X",
    "7S " * 30_000,
]
LINKS = [
    {"variant": "zzz"},
    {"deal": "x"},
    *({"rules": [each]} for each in ("zzz", "a.py", "cells", "cells=99", "wrap=1")),
]


@pytest.mark.parametrize(
    ("command", "arguments"),
    [
        *(("paste", {"text": text}) for text in PASTED),
        *(("new", link) for link in LINKS),
        ("open", {"path": "absent"}),
    ],
    ids=range(len(PASTED) + len(LINKS) + 1),
)
def test_what_is_pasted_opened_or_linked_is_refused_in_french_with_no_advice_for_a_programmer(
    sit, command, arguments
):
    table = sit(spidercore.new_game("spider", deal=1))
    table.do("set", option="system_language", value="fr-CA,en")
    with pytest.raises(spidercore.SpiderError):
        table.do(command, **arguments)
    assert not re.search(
        r"\b(the|is|not|no|of|has|cannot|line)\b|--|`|\w\(\)", table.view().message, re.IGNORECASE
    )

"""Translation."""

import pygame
import pytest
from babel.messages import extract, mofile, pofile

from helpers import ROOT, table
from spidercore import IllegalMove, Message, Registry, hookimpl
from spidercore.host.registry import installed
from spidercore_table.language import Translator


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
        written, loaded = (
            {each.id: each.string for each in pofile.read_po(source) if each.id},
            gettext.GNUTranslations(compiled),
        )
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

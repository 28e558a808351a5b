"""The shared deck and its colours."""

from itertools import combinations
from math import dist
from xml.etree import ElementTree

import numpy as np
import pygame
import pytest

from spidercore import Card, packs
from spidercore_art import backs, colours, faces, shapes
from spidercore_art.colours import FOUR_COLOURS, PAPER, THEMES, TWO_COLOURS
from spidercore_desktop.images import render
from spidercore_table.player.settings import OPTIONS

# Machado, Oliveira and Fernandes (2009), at full severity, for linear RGB.
SIGHTS = {
    "usual": np.eye(3),
    "protanopia": [[0.152, 1.053, -0.205], [0.115, 0.786, 0.099], [-0.004, -0.048, 1.052]],
    "deuteranopia": [[0.367, 0.861, -0.228], [0.280, 0.673, 0.047], [-0.012, 0.043, 0.969]],
    "tritanopia": [[1.256, -0.077, -0.179], [-0.078, 0.931, 0.148], [0.005, 0.691, 0.304]],
}
TO_XYZ = np.array([[0.4339, 0.3762, 0.1899], [0.2126, 0.7152, 0.0722], [0.0177, 0.1095, 0.8728]])


def linear(colour):
    shares = np.array(pygame.Color(colour)[:3]) / 255
    return np.where(shares <= 0.04045, shares / 12.92, ((shares + 0.055) / 1.055) ** 2.4)


def contrast(one, other):
    darker, lighter = sorted(TO_XYZ[1] @ linear(colour) for colour in (one, other))
    return (lighter + 0.05) / (darker + 0.05)


def lab(colour, sight="usual"):
    shares = TO_XYZ @ (np.array(SIGHTS[sight]) @ linear(colour)).clip(0, 1)
    x, y, z = np.where(shares > 0.008856, np.cbrt(shares), 7.787 * shares + 16 / 116)
    return 116 * y - 16, 500 * (x - y), 200 * (y - z)


@pytest.mark.parametrize("name", THEMES)
def test_text_meets_wcag_aa_contrast_on_every_table(name):
    theme = THEMES[name]
    pairs = [
        (ink, ground)
        for ink in (theme.ink, theme.soft_ink)
        for ground in (theme.bar, theme.panel, theme.raised)
    ]
    pairs += [(theme.ink, theme.felt), (theme.ink, theme.felt_edge), (theme.on_accent, theme.accent)]
    pairs += [(theme.accent, theme.raised), (colours.ON_WARNING, colours.WARNING)]
    pairs += [(colours.ON_MEDAL, medal) for medal in colours.MEDALS.values()]
    pairs += [(ink, PAPER) for ink in (*TWO_COLOURS.values(), *FOUR_COLOURS.values())]
    assert [pair for pair in pairs if contrast(*pair) < 4.5] == []


@pytest.mark.parametrize("sight", SIGHTS)
def test_the_four_colours_stay_distinct_under_colour_blindness(sight):
    assert (
        min(dist(lab(one, sight), lab(other, sight)) for one, other in combinations(FOUR_COLOURS.values(), 2))
        > 20
    )


def test_the_four_colours_stay_distinct_in_grey():
    assert min(abs(lab(one)[0] - lab(other)[0]) for one, other in combinations(FOUR_COLOURS.values(), 2)) > 8


def test_every_table_and_back_on_offer_is_drawn():
    assert (list(OPTIONS["table"].values), list(OPTIONS["back"].values)) == (list(THEMES), list(backs.BACKS))


@pytest.mark.parametrize("face", [faces.classic, faces.large_print])
def test_each_card_is_well_formed_svg_unlike_any_other(face):
    drawings = {face(card, faces.label_of(card, faces.RANKS), "#000000") for card in packs(1)}
    tags = {
        each.tag.split("}")[1]
        for text in drawings
        for each in ElementTree.fromstring(shapes.document(text, (1, 1), (1, 1))).iter()
    }
    assert (len(drawings), tags) == (52, {"svg", "g", "path", "circle"})


@pytest.mark.parametrize("text", ["JD", "QD", "KD", "TH"])
def test_courts_are_double_headed(text):
    card = Card.parse(text)
    image = render(faces.blank() + faces.classic(card, "X", TWO_COLOURS["H"]), (200, 280))
    pixels = pygame.surfarray.array3d(image).astype(int)
    assert (np.abs(pixels - pixels[::-1, ::-1]).max(2) > 60).mean() < 0.03


def test_a_rank_in_letters_that_the_deck_lacks_is_drawn_as_usual():
    assert [faces.label_of(Card(13, "S"), (*faces.RANKS[:12], king)) for king in ("R", "王")] == ["R", "K"]

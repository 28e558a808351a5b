"""Colours."""

from typing import NamedTuple


class Theme(NamedTuple):
    felt: str
    felt_edge: str
    bar: str
    panel: str
    raised: str
    ink: str
    soft_ink: str
    accent: str
    on_accent: str
    back: str


THEMES = {
    "green": Theme(
        "#217a52",
        "#0f4630",
        "#0b3324",
        "#12342a",
        "#235042",
        "#f4f7f2",
        "#a9c7b8",
        "#f3c969",
        "#22200f",
        "#24456e",
    ),
    "dark": Theme(
        "#2f3847",
        "#171b23",
        "#11141a",
        "#1d222c",
        "#323b4b",
        "#eef1f6",
        "#9fabbf",
        "#7cc4ff",
        "#0c1d2c",
        "#8c2f3d",
    ),
    "light": Theme(
        "#e6e0d2",
        "#c9c1ae",
        "#f8f5ee",
        "#fbf9f4",
        "#e9e3d5",
        "#25282e",
        "#62656b",
        "#1f66b3",
        "#ffffff",
        "#2a5d8f",
    ),
}
WARNING = "#b3362f"
PAPER = "#fffefa"
TWO_COLOURS = {"S": "#1c2028", "C": "#1c2028", "H": "#cb2135", "D": "#cb2135"}
FOUR_COLOURS = {"S": "#1c2028", "C": "#137a3c", "H": "#cb2135", "D": "#1560cc"}

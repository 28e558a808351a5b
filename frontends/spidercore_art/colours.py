"""Colours. Text meets WCAG AA contrast on everything that it is written on."""

from typing import NamedTuple


class Theme(NamedTuple):
    """A table. `ink` and `soft_ink` are for text, on the felt and on the `bar`, a `panel` or what is `raised` on one."""

    felt: str
    felt_edge: str
    bar: str
    panel: str
    raised: str
    ink: str
    soft_ink: str
    accent: str
    on_accent: str


THEMES = {
    "green": Theme(
        "#1b7049", "#0d4129", "#0a2b1e", "#10332a", "#204c3f", "#f4f7f2", "#b5d0c2", "#f3c969", "#22200f"
    ),
    "blue": Theme(
        "#24608f", "#12314f", "#0c2138", "#122b45", "#214565", "#f2f6fb", "#b4c9df", "#f3c969", "#22200f"
    ),
    "wine": Theme(
        "#7d2a3d", "#43121f", "#2c0c15", "#37131d", "#572532", "#fbf3f3", "#dfbcc2", "#f3c969", "#22200f"
    ),
    "dark": Theme(
        "#303948", "#171b23", "#101319", "#1c212b", "#313a4a", "#eef1f6", "#aeb9cb", "#7cc4ff", "#0c1d2c"
    ),
    "light": Theme(
        "#e6e0d2", "#c9c1ae", "#f8f5ee", "#fbf9f4", "#e9e3d5", "#25282e", "#55585e", "#1c5fa8", "#ffffff"
    ),
}
WARNING, ON_WARNING = "#b3362f", "#ffffff"
PAPER, GOLD = "#fffefa", "#e3b04b"
MEDALS, ON_MEDAL = {"gold": "#f2c230", "silver": "#c9ced6", "bronze": "#d99a62"}, "#22200f"

ASKING = "#1668b8"  # The question mark on a card that is not known.
TWO_COLOURS = {"S": "#1b1f2a", "C": "#1b1f2a", "H": "#c81e32", "D": "#c81e32"}
# Each is lighter than the one before, so that they differ in grey too.
FOUR_COLOURS = {"S": "#14161c", "D": "#1633b0", "C": "#00695c", "H": "#d93016"}


def mixed(colour: str, other: str, share: float) -> str:
    """A colour with that share of another stirred in."""
    pairs = zip(bytes.fromhex(colour[1:]), bytes.fromhex(other[1:]), strict=True)
    return "#" + bytes(round(one + (two - one) * share) for one, two in pairs).hex()

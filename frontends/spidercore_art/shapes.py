"""The pieces that drawings are made of."""

import json
from functools import cache
from pathlib import Path

FONTS = Path(__file__).with_name("fonts")

# Each sign fills a square from -10 to 10.
_SIGNS = {
    "H": "M0 10C-3 5.5-10 1.5-10-4.2C-10-10.6-2-11.4 0-5C2-11.4 10-10.6 10-4.2C10 1.5 3 5.5 0 10Z",
    "D": "M0-10.5Q3.6-4.6 8.4 0Q3.6 4.6 0 10.5Q-3.6 4.6-8.4 0Q-3.6-4.6 0-10.5Z",
    "S": "M0-10.5C3-6 9.4-2.8 9.4 2.2C9.4 7 3.6 8.2 1 4.4Q1.3 8.2 3.8 10H-3.8Q-1.3 8.2-1 4.4"
    "C-3.6 8.2-9.4 7-9.4 2.2C-9.4-2.8-3-6 0-10.5Z",
    "C": "M-2.2-1.6A4.6 4.6 0 1 1 2.2-1.6A4.6 4.6 0 1 1 1 3.6Q1.2 8.2 3.8 10H-3.8Q-1.2 8.2-1 3.6A4.6 4.6 0 1 1-2.2-1.6Z",
}
_TIGHTER = 9  # Between the letters of a rank, in hundredths of their height.


def document(drawing: str, size: tuple[int, int], box: tuple[float, float]) -> str:
    """A whole SVG file of `size` pixels, of a drawing on `box` units."""
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{size[0]}" height="{size[1]}">'
        f'<g transform="scale({size[0] / box[0]} {size[1] / box[1]})">{drawing}</g></svg>'
    )


def filled(outline: str, colour: str, opacity: float = 1) -> str:
    return f'<path d="{outline}" fill="{colour}" fill-opacity="{opacity}"/>'


def stroked(outline: str, colour: str, width: float, opacity: float = 1) -> str:
    pen = f'stroke="{colour}" stroke-width="{width}" stroke-opacity="{opacity}"'
    return f'<path d="{outline}" fill="none" {pen} stroke-linecap="round" stroke-linejoin="round"/>'


def dot(x: float, y: float, radius: float, colour: str) -> str:
    return f'<circle cx="{x:.2f}" cy="{y:.2f}" r="{radius}" fill="{colour}"/>'


def rounded(left: float, top: float, width: float, height: float, radius: float) -> str:
    """The outline of a rectangle with round corners."""
    right, bottom, arc = left + width, top + height, f"A{radius} {radius} 0 0 1"
    return (
        f"M{left + radius} {top}H{right - radius}{arc} {right} {top + radius}V{bottom - radius}"
        f"{arc} {right - radius} {bottom}H{left + radius}{arc} {left} {bottom - radius}V{top + radius}"
        f"{arc} {left + radius} {top}Z"
    )


def placed(drawing: str, x: float, y: float, scale: float = 1, turn: float = 0) -> str:
    return f'<g transform="translate({x:.2f} {y:.2f}) rotate({turn}) scale({scale:.4f})">{drawing}</g>'


def at_both_ends(drawing: str) -> str:
    """A drawing on a card, and the same again upside down."""
    return drawing + placed(drawing, 100, 140, turn=180)


def sign(suit: str, ink: str, x: float, y: float, size: float, turn: float = 0) -> str:
    return placed(filled(_SIGNS[suit], ink), x, y, size / 20, turn)


@cache
def glyphs() -> dict[str, tuple[int, str]]:
    """The width and the outline of each capital and digit."""
    return json.loads((FONTS / "glyphs.json").read_text())  # type: ignore[no-any-return]


def letters(text: str, ink: str, left: float, top: float, height: float) -> tuple[str, float]:
    """Capitals and digits as shapes, and where they end."""
    drawing, x = "", 0
    for width, outline in map(glyphs().__getitem__, text):
        drawing, x = drawing + placed(filled(outline, ink), x, 0), x + width - _TIGHTER
    return placed(drawing, left, top, height / 100), left + (x + _TIGHTER) * height / 100

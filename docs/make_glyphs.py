"""Write the outlines of the letters that cards are marked with, from the font. It needs `pip install fonttools`.

SDL draws no SVG text, and a web page may lack the font, so the deck draws its ranks as shapes.
"""

import json
from pathlib import Path
from string import ascii_uppercase, digits

from fontTools.pens.svgPathPen import SVGPathPen
from fontTools.pens.transformPen import TransformPen
from fontTools.ttLib import TTFont

FOLDER = Path(__file__).parents[1] / "frontends" / "spidercore_art" / "fonts"


def main() -> None:
    """Capitals are 100 high, and hang down from zero."""
    font = TTFont(FOLDER / "Inter-SemiBold.otf")
    shapes, names, scale = font.getGlyphSet(), font.getBestCmap(), 100 / font["OS/2"].sCapHeight
    glyphs = {}
    for letter in ascii_uppercase + digits:
        shape, pen = (
            shapes[names[ord(letter)]],
            SVGPathPen(shapes, ntos=lambda number: f"{round(number, 1):g}"),
        )
        shape.draw(TransformPen(pen, (scale, 0, 0, -scale, 0, 100)))
        glyphs[letter] = [round(shape.width * scale), pen.getCommands()]
    (FOLDER / "glyphs.json").write_text(json.dumps(glyphs, indent=0) + "\n")


if __name__ == "__main__":
    main()

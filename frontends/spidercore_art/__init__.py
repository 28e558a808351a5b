"""The deck, the tables and the icons, as SVG text, and the sounds. Frontends share them, and they need no toolkit.

A card is drawn on 100 by 140 units. Drawings use only shapes, since SDL's loader drops text, `use` and clip paths.
"""

"""A position as a picture, for notebooks and web pages. It shows no hidden card."""

from spidercore import Card, Position
from spidercore_art import faces
from spidercore_art.backs import back
from spidercore_art.colours import THEMES, TWO_COLOURS
from spidercore_art.shapes import placed, rounded, stroked

_THEME = THEMES["green"]
_WIDTH, _HEIGHT, _GAP, _LINE = 60, 84, 8, 22


def _card(card: Card | None, x: int, y: int, covered: bool = False) -> str:
    """A covered card is drawn only as far as it shows, which keeps the picture small."""
    if card is None:
        return placed(stroked(rounded(1, 1, 98, 138, 7), _THEME.ink, 1.5, 0.3), x, y, _WIDTH / 100)
    if not (card.face_up and card.known):
        return f'<use href="#spidercore-back" x="{x}" y="{y}"/>'
    label, ink = faces.label_of(card, faces.RANKS), TWO_COLOURS[card.suit]
    drawing = (
        faces.index(label, card.suit, ink, faces.CLASSIC_STRIP)
        if covered
        else faces.classic(card, label, ink)
    )
    return placed(f"<title>{card}</title>{faces.blank(1.5)}{drawing}", x, y, _WIDTH / 100)


def _text(text: str, x: int, y: int) -> str:
    return f'<text x="{x}" y="{y}" fill="{_THEME.ink}">{text}</text>'


def draw(position: Position) -> str:
    columns, stock, piles, runs = position.columns, len(position.stock), position.piles, position.runs
    lefts = [_GAP + index * (_WIDTH + _GAP) for index in range(max(len(columns), len(piles), 3) + 1)]
    parts = [_text(f"Stock: {stock}" + (f", runs: {len(runs)}" if runs else ""), _GAP, 19)]
    top = _LINE + _GAP
    for left, (pile, cards) in zip(lefts, piles.items(), strict=False):
        parts += [_text(str(pile), left, top + 12), _card(cards[-1] if cards else None, left, top + _LINE)]
    if piles:
        top += _LINE + _HEIGHT + _GAP
    height = top + _HEIGHT
    for left, column in zip(lefts, columns, strict=False):
        y = top
        parts += [] if column else [_card(None, left, y)]
        for count, card in enumerate(column, 1):
            parts.append(_card(card, left, y, covered=count < len(column)))
            height = max(height, y + _HEIGHT)
            y += 18 if card.face_up else 6
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{lefts[-1]}" height="{height + _GAP}" '
        'font-family="Inter, sans-serif" font-size="14">'
        f'<defs><g id="spidercore-back">{placed(back("web", 1.5), 0, 0, _WIDTH / 100)}</g></defs>'
        f'<rect width="100%" height="100%" rx="6" fill="{_THEME.felt}"/>{"".join(parts)}</svg>'
    )

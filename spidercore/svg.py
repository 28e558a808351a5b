"""A position as a picture, for notebooks and web pages. It shows no hidden card."""

from spidercore.cards import Card
from spidercore.position import Position

_SIGNS = {"S": "♠", "H": "♥", "D": "♦", "C": "♣", "?": ""}
_WIDTH, _HEIGHT, _GAP, _TOP = 46, 62, 8, 30


def _card(card: Card, x: int, y: int) -> str:
    fill = "#fffdf8" if card.face_up else "#27496d"
    shape = f'<rect x="{x}" y="{y}" width="{_WIDTH}" height="{_HEIGHT}" rx="4" fill="{fill}" stroke="#999"/>'
    if not card.face_up:
        return shape
    ink = "#c62033" if card.colour == "red" else "#1b1e24"
    label = str(card)[0].replace("T", "10") + _SIGNS[card.suit]
    return f'{shape}<text x="{x + 4}" y="{y + 15}" fill="{ink}">{label}</text>'


def draw(position: Position) -> str:
    parts = [f'<text x="{_GAP}" y="19" fill="#fff">Stock: {len(position.stock)}</text>']
    height = _TOP + _HEIGHT
    for index, column in enumerate(position.columns):
        y = _TOP
        for card in column:
            parts.append(_card(card, _GAP + index * (_WIDTH + _GAP), y))
            height = max(height, y + _HEIGHT)
            y += 19 if card.face_up else 6
    width = _GAP + len(position.columns) * (_WIDTH + _GAP)
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height + _GAP}" '
        'font-family="sans-serif" font-size="15" font-weight="bold">'
        f'<rect width="100%" height="100%" rx="6" fill="#17603f"/>{"".join(parts)}</svg>'
    )

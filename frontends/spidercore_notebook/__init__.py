"""A position as a picture, for notebooks and web pages. It shows no hidden card."""

from spidercore import Card, Position

_SIGNS = {"S": "♠", "H": "♥", "D": "♦", "C": "♣", "?": ""}
_WIDTH, _HEIGHT, _GAP, _LINE = 46, 62, 8, 22


def _card(card: Card | None, x: int, y: int) -> str:
    fill = "none" if card is None else "#fffdf8" if card.face_up else "#27496d"
    shape = f'<rect x="{x}" y="{y}" width="{_WIDTH}" height="{_HEIGHT}" rx="4" fill="{fill}" stroke="#999"/>'
    if card is None or not card.face_up:
        return shape
    ink = "#c62033" if card.colour == "red" else "#1b1e24"
    return shape + _text(str(card)[0].replace("T", "10") + _SIGNS[card.suit], x + 4, y + 15, ink)


def _text(text: str, x: int, y: int, ink: str = "#fff") -> str:
    return f'<text x="{x}" y="{y}" fill="{ink}">{text}</text>'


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
        for card in column:
            parts.append(_card(card, left, y))
            height = max(height, y + _HEIGHT)
            y += 19 if card.face_up else 6
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{lefts[-1]}" height="{height + _GAP}" '
        'font-family="sans-serif" font-size="15" font-weight="bold">'
        f'<rect width="100%" height="100%" rx="6" fill="#17603f"/>{"".join(parts)}</svg>'
    )

"""Playing by keyboard, the same in every frontend: a cursor, and cards picked up with it."""

from spidercore import Game, IllegalMove, Message, Move
from spidercore_table import gestures

_ARROWS = {"left": (-1, 0), "right": (1, 0), "up": (0, 1), "down": (0, -1)}


class Cursor:
    """Points at the last `count` cards of `column`. `held` is the column and count picked up, if any.

    Methods that return moves leave the playing to the caller, and raise `IllegalMove` with the reason.
    """

    KEYS = (*_ARROWS, "space", "enter")

    def __init__(self) -> None:
        self.column, self.count = 0, 1
        self.held: tuple[int, int] | None = None
        self.shown = False
        self._by_number = False

    def reset(self, game: Game) -> None:
        """After any change of position: let go, and point at all that can be lifted."""
        self.held = None
        self._point(game, min(self.column, len(game.position.columns) - 1))

    def key(self, game: Game, key: str) -> list[Move]:
        """Obey one of `KEYS`."""
        if key in _ARROWS:
            self.step(game, *_ARROWS[key])
            return []
        return self.press(game) if key == "space" else self.send(game)

    def step(self, game: Game, columns: int, cards: int) -> None:
        """Move across the table, or take in more or fewer cards. The first key only shows the cursor."""
        shown, self.shown = self.shown, True
        if columns and shown:
            self._point(game, (self.column + columns) % len(game.position.columns))
        elif cards and shown:
            source, count = self.held or (self.column, self.count)
            if gestures.can_carry(game, source, count + cards):
                self._by_number = False
                self.held = self.held and (source, count + cards)
                self.count = count + cards if source == self.column else self.count

    def press(self, game: Game) -> list[Move]:
        """Pick up, or drop. Dropping cards where they came from puts them back."""
        self.shown = True
        if self.held is None:
            if not game.position.columns[self.column]:
                raise IllegalMove(Message("Column {column} is empty.", column=self.column + 1))
            self.held, self._by_number = (self.column, self.count), False
            return []
        (source, count), self.held = self.held, None
        if source == self.column:
            return []
        move = Move(source, self.column, count)
        whole = count == len(game.rules.liftable(game.position.columns[source]))
        if self._by_number or (whole and game.rules.refusal(game.position, move)):
            # Of a whole series, take the part that fits.
            part = gestures.move_between(game, source, self.column)
            move = part if game.rules.refusal(game.position, part) is None else move
        return gestures.carry(game, move)

    def name(self, game: Game, column: int) -> list[Move]:
        """A column by its number: first the source, then the target. The same twice is a click."""
        columns = len(game.position.columns)
        if column >= columns:
            raise IllegalMove(
                Message("There is no column {column}: choose 1 to {last}.", column=column + 1, last=columns)
            )
        if self.held and self.held[0] == column:
            return self.send(game)
        picking = self.held is None
        self._point(game, column)
        moves = self.press(game)
        self._by_number = picking
        return moves

    def send(self, game: Game) -> list[Move]:
        """Send the cards held, or pointed at, to their best place; or drop them if over another column."""
        if self.held and self.held[0] != self.column:
            return self.press(game)
        (source, count), self.held, self.shown = self.held or (self.column, self.count), None, True
        return [gestures.best_move(game, source, count)]

    def _point(self, game: Game, column: int) -> None:
        self.column, self.count = column, max(1, len(game.rules.liftable(game.position.columns[column])))

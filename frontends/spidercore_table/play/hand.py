"""The player's hand: the keyboard's cursor, and the cards picked up with it or with a pointer."""

from spidercore import Game, IllegalMove, Move, Pile, Place
from spidercore_table.play import gestures

ARROWS = {"left": (-1, 0), "right": (1, 0), "up": (0, 1), "down": (0, -1)}
PILE_KEYS = ("c", "f", "r", "w")


class Hand:
    """The cursor points at the last `count` cards of `place`. `held` is the place and count picked up.

    Methods that return moves leave the playing to the caller, and raise `IllegalMove` with the reason.
    """

    def __init__(self, game: Game) -> None:
        self.place: Place = 0
        self.count = 1
        self.shown = self._by_name = False
        self.reset(game)

    def reset(self, game: Game) -> None:
        """After any change of position: let go, and point at all that can be lifted."""
        self._game = game
        self.let_go()
        self._point(self.place if self.place in game.position.places() else 0)

    def let_go(self) -> None:
        self.held: tuple[Place, int] | None = None
        self.awaits_a_partner = False
        self._routes: dict[Move, list[Move] | IllegalMove] = {}

    def hold(self, place: Place, count: int) -> None:
        """Pick cards up with a pointer."""
        self.let_go()
        if not gestures.can_carry(self._game, place, count):
            raise IllegalMove(gestures.why_stuck(self._game, place, count))
        self.held, self.shown, self._by_name = (place, count), False, False

    def costs(self) -> dict[Place, int]:
        """The places that take the cards in hand, and how many moves each needs."""
        if self.held is None:
            return {}
        routes = {place: self._route(self._move_to(place)) for place in self._game.position.places()}
        return {place: len(route) for place, route in routes.items() if isinstance(route, list)}

    def carry(self, move: Move) -> list[Move]:
        route = self._route(gestures.to_the_right_foundation(self._game, move))
        self.let_go()
        if isinstance(route, IllegalMove):
            raise route
        return route

    def put_on(self, place: Place) -> list[Move]:
        return self.carry(self._move_to(place))

    def click(self, place: Place, count: int) -> list[Move]:
        """Send some cards to their best place. A card that needs a partner is picked up, and the next click names it."""
        if place in self.costs():
            return self.put_on(place)
        is_a_second_click, self.shown = self.held == (place, count), False
        self.let_go()
        move = gestures.best_move(self._game, place, count)
        if not gestures.makes_a_pair(self._game, move):
            return [move]
        if not is_a_second_click:
            self.hold(place, count)
            self.awaits_a_partner = True
        return []

    def step(self, arrow: str) -> None:
        """Move across the table, or take in more or fewer cards. The first key only shows the cursor."""
        (across, cards), places = ARROWS[arrow], self._game.position.places()
        shown, self.shown = self.shown, True
        if across and shown:
            self._point(places[(places.index(self.place) + across) % len(places)])
        elif cards and shown:
            source, count = self.held or (self.place, self.count)
            if gestures.can_carry(self._game, source, count + cards):
                self._by_name = False
                self.held = self.held and (source, count + cards)
                self.count = count + cards if source == self.place else self.count

    def press(self) -> list[Move]:
        """Pick up, or drop. Dropping cards where they came from puts them back."""
        self.shown = True
        if self.held is None:
            if not self._game.position.at(self.place):
                raise IllegalMove(gestures.why_stuck(self._game, self.place, 1))
            self.held, self._by_name = (self.place, self.count), False
        elif self.held[0] == self.place:
            self.let_go()
        else:
            return self.put_on(self.place)
        return []

    def name(self, place: Place) -> list[Move]:
        """A place by its key: first the source, then the target. The same twice is a click."""
        gestures.require_place(self._game, place)
        if self.held and self.held[0] == place:
            self._point(place)
            return self.send()
        picking = self.held is None
        self._point(place)
        moves = self.press()
        self._by_name = picking
        return moves

    def name_a_pile(self, letter: str) -> list[Move]:
        """Cards in hand go to the first pile of this letter that takes them; or the next one is picked up."""
        position = self._game.position
        piles = [pile for pile in position.piles if str(pile)[0] == letter]
        if not piles:
            return []
        source = self.held[0] if self.held else None
        if source is not None and source not in piles:
            costs = self.costs()
            return self.name(next((pile for pile in piles if pile in costs), piles[0]))
        self.let_go()
        start = piles.index(source) + 1 if isinstance(source, Pile) else 0
        filled = [pile for pile in piles[start:] + piles[:start] if position.at(pile)]
        return self.name((filled or piles)[0])

    def send(self) -> list[Move]:
        """Send the cards held, or pointed at, to their best place; or drop them if over another place."""
        if self.held and self.held[0] != self.place:
            return self.press()
        try:
            return self.click(*(self.held or (self.place, self.count)))
        finally:
            self.shown = True

    def _move_to(self, target: Place) -> Move:
        """Of a whole series picked up by keyboard, the part that fits is taken."""
        assert self.held
        game, (source, count) = self._game, self.held
        move, whole = Move(source, target, count), count == len(gestures.liftable(game, source))
        if self.shown and (self._by_name or (whole and game.rules.refusal(game.position, move))):
            part = gestures.move_between(game, source, target)
            return move if game.rules.refusal(game.position, part) else part
        return move

    def _route(self, move: Move) -> list[Move] | IllegalMove:
        if move not in self._routes:
            try:
                self._routes[move] = gestures.carry(self._game, move)
            except IllegalMove as error:
                self._routes[move] = error
        return self._routes[move]

    def _point(self, place: Place) -> None:
        self.place, self.count = place, max(1, len(gestures.liftable(self._game, place)))

"""From the ways in which a file can be read to one game: the likeliest reading that the rules accept."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from math import inf
from typing import NamedTuple

import attrs

from spidercore import Game, Message, Position, Reading, Registry, Rules, SpiderError
from spidercore.limits import quote

# These add to a reading's own doubt. A whole pack in the shape of an opening adds nothing.
_NOT_AN_OPENING, _NEARLY_OVER, _NOT_FEATURED = 10, 3, 4
_ONLY_AS_AN_OPENING, _ABOUT_AS_LIKELY = 5, 2
_MOST_BLAMED = 40  # The readings among which the cause of a refusal is sought.


class _Fit(NamedTuple):
    """A reading as a game. `rivals` are the variants that fit it equally well, if nothing chooses among those."""

    doubt: int
    reading: Reading
    game: Game
    is_inferred: bool
    rivals: list[str]


class Wishes(NamedTuple):
    """What the player has said about a file: its `variant` and house `rules`, and the words of its `form`.

    Where neither the player nor the file names a variant, the `likely` rules are tried before the others.
    """

    registry: Registry
    variant: str | None
    rules: Sequence[str]
    form: Sequence[str]
    likely: Rules | None

    def game_of(self, found: Reading) -> tuple[Game, str | None]:
        """The game, and a note on how it was read unless there was nothing to decide."""
        readings = self._in_the_form([found, *found.alternatives])
        fits = sorted(filter(None, map(self._fit, readings)), key=lambda fit: fit.doubt)
        if not fits:
            raise self._refusal(readings, found.refusal)
        best = fits[0]
        for other in fits[1:]:
            if other.doubt <= best.doubt + _ABOUT_AS_LIKELY and other.game.position != best.game.position:
                raise _ambiguity(best, other)
        if best.rivals:
            raise SpiderError(
                Message(
                    "These cards fit several variants; name one of {names}.", names=", ".join(best.rivals)
                )
            )
        return best.game, _note(best)

    def _in_the_form(self, readings: list[Reading]) -> list[Reading]:
        if chosen := [each for each in readings if set(self.form) <= set(each.form)]:
            return chosen
        possible = ", ".join(dict.fromkeys(word for each in readings for word in each.form))
        cure = f"It can be read with: {possible}." if possible else "It can be read in only one way."
        raise SpiderError(f"The file cannot be read as {quote(','.join(self.form))}. {cure}")

    def _candidates(self, reading: Reading) -> tuple[list[Rules], bool]:
        """The rules to try, and whether that is a guess. A file's own rules go only with its own variant."""
        is_own = self.variant is None or reading.variant in (None, self.variant)
        names = [*(rule for rule in reading.rules if is_own and rule not in self.rules), *self.rules]
        if self.variant or reading.variant:
            return [self.registry.rules(self.variant or reading.variant, names)], False
        candidates, faults = [], []
        for variant in self.registry.variants:
            try:
                candidates.append(self.registry.rules(variant, names))
            except SpiderError as error:
                faults.append(error)
        if not candidates:
            raise (faults or [SpiderError(Message("No variant is installed."))])[0]
        hidden = sum(not card.face_up for column in reading.position.columns for card in column)
        # A position with more cards face down than a variant's opening has is not of that variant.
        return [
            each for each in candidates if each.variant.featured or hidden <= _face_down_at_first(each)
        ], True

    def _fit(self, reading: Reading) -> _Fit | None:
        candidates, is_inferred = self._candidates(reading)
        if is_inferred and (games := list(_games(self._likely(reading), reading))):
            is_inferred = False
        else:
            games = list(_games(candidates, reading))
        if not games:
            return None
        nearest = min(_distance(game.rules, reading.position) for game in games)
        ties = [game for game in games if _distance(game.rules, reading.position) == nearest]
        game, *others = [each for each in ties if each.rules.variant.usual] or ties
        is_rare, doubt = is_inferred and not game.rules.variant.featured, reading.doubt
        if not _is_an_opening(game.rules, game.position):
            if not self.form and (doubt >= _ONLY_AS_AN_OPENING or (doubt and is_rare)):
                return None
            doubt += _NOT_AN_OPENING + (_NOT_FEATURED if is_rare else 0)
            doubt += _NEARLY_OVER if _is_nearly_over(game.rules, game.position) else 0
        rivals = [each.rules.variant.name for each in ties] if others and is_rare else []
        return _Fit(doubt, reading, game, is_inferred, rivals)

    def _likely(self, reading: Reading) -> list[Rules]:
        if not (
            self.likely and (extra := [rule for rule in reading.rules if rule not in self.likely.house_rules])
        ):
            return [self.likely] if self.likely else []
        with suppress(SpiderError):
            return [self.registry.rules(self.likely.variant.name, [*self.likely.house_rules, *extra])]
        return []

    def _refusal(self, readings: list[Reading], readers_own: str | None) -> SpiderError:
        """No reading is legal. The cause is what the rules say against the one that comes nearest."""

        def remoteness(pair: tuple[Reading, Rules]) -> tuple[object, ...]:
            (reading, rules), position = pair, pair[0].position
            is_sound = rules.layout.columns == len(position.columns) and (
                rules.variant.featured or not reading.doubt
            )
            if not is_sound:
                return (
                    True,
                    True,
                    reading.doubt,
                    _distance(rules, position) if reading is readings[0] else (inf,),
                )
            is_likely = rules.variant.featured and not _is_nearly_over(rules, position)
            is_near = _distance(rules, position)[0] < 4
            return not (is_likely and is_near), not is_near, reading.doubt, _distance(rules, position)

        pairs = [
            (reading, rules) for reading in readings[:_MOST_BLAMED] for rules in self._candidates(reading)[0]
        ]
        if not pairs:
            return SpiderError(Message("No installed variant has so many cards face down."))
        reading, rules = min(pairs, key=remoteness)
        if readers_own and remoteness((reading, rules))[1]:
            return SpiderError(readers_own)
        try:
            _game(rules, reading)
        except SpiderError as error:
            return _read_with(reading, error) if reading.remarks else error
        unsure = Message(
            "It would be a game of {name}, but too little shows that this is meant. "
            "Put 'Stock:' before the stock, and choose the variant first.",
            name=rules.name,
        )
        refusal = _read_with(reading, unsure) if reading.remarks else SpiderError(unsure)
        refusal.add_note(f"Or give --format {','.join(reading.form)}.")
        return refusal


def _read_with(reading: Reading, why: str | SpiderError) -> SpiderError:
    return SpiderError(
        Message("Read with {remarks}: {why}", remarks=Message.listed(reading.remarks), why=why)
    )


def _games(candidates: Sequence[Rules], reading: Reading) -> Iterator[Game]:
    cards = len(list(reading.position.cards()))
    for rules in candidates:
        if rules.layout.columns == len(reading.position.columns) and cards <= len(rules.layout.pack):
            with suppress(SpiderError):
                yield _game(rules, reading)


def _game(rules: Rules, reading: Reading) -> Game:
    """Rows that are taken for columns can hold the right cards, but have face-down ones where play never puts them."""
    game = Game(rules, position=_with_faces(rules, reading))
    odd = _face_down_on_face_up(game.position) if reading.form else []
    if len(odd) > 1 and not _face_down_on_face_up(Game(rules, 1).position):
        raise SpiderError(
            Message(
                "In columns {first} and {second} a face-down card lies on a face-up one, as it never does in {name}. "
                "If these lines are rows, line their cards up under one another.",
                first=odd[0],
                second=odd[1],
                name=rules.name,
            )
        )
    return game


def _face_down_on_face_up(position: Position) -> list[int]:
    faces = [[card.face_up for card in column] for column in position.columns]
    return [number for number, column in enumerate(faces, 1) if column != sorted(column)]


def _with_faces(rules: Rules, reading: Reading) -> Position:
    """If a typed opening marks no card face down, its shape says which are. Otherwise a hint would see them."""
    position = reading.position
    if not reading.form or not all(card.face_up for card in position.cards()):
        return position
    opening = Game(rules, 1).position
    heights, usual = list(map(len, position.columns)), list(map(len, opening.columns))
    if sorted(heights) != sorted(usual) or len(position.stock) != len(opening.stock):
        return position
    # Programs differ in where they put the long columns.
    models = (
        opening.columns if heights == usual else [opening.columns[usual.index(height)] for height in heights]
    )
    columns = [
        [card.turned(like.face_up) for card, like in zip(column, model, strict=True)]
        for column, model in zip(position.columns, models, strict=True)
    ]
    return attrs.evolve(position, columns=columns)


def _is_an_opening(rules: Rules, position: Position) -> bool:
    def shape(position: Position) -> object:
        return sorted([card.face_up for card in column] for column in position.columns), len(position.stock)

    return shape(position) == shape(Game(rules, 1).position)


def _is_nearly_over(rules: Rules, position: Position) -> bool:
    return 2 * len(list(position.cards())) < len(rules.layout.pack)


def _face_down_at_first(rules: Rules) -> int:
    return "".join(rules.layout.rows).count("d")


def _distance(rules: Rules, position: Position) -> tuple[int, bool, bool, int, int]:
    pack = Counter(rules.layout.pack)
    surplus = (Counter(card.turned() for card in position.cards() if card.known) - pack).total()
    misfit = surplus + 2 * abs(rules.layout.columns - len(position.columns))
    misfit += len(set(rules.layout.piles) ^ set(position.piles))
    missing = abs(pack.total() - sum(1 for _ in position.cards()))
    return misfit, missing > 0, not rules.variant.featured, missing, len(pack)


def _note(fit: _Fit) -> str | None:
    remarks = list(fit.reading.remarks)
    if fit.game.position.columns != fit.reading.position.columns:
        remarks.append(Message("cards face down as in an opening"))
    if not remarks:
        is_news = fit.is_inferred or set(fit.reading.rules) & set(fit.game.rules.house_rules)
        return Message("Read as {name}.", name=fit.game.rules.name) if is_news else None
    return Message(
        "Read as {name}, with {remarks}.", name=fit.game.rules.name, remarks=Message.listed(remarks)
    )


def _ambiguity(one: _Fit, other: _Fit) -> SpiderError:
    def told(fit: _Fit) -> str:
        return Message(
            "{name} with {remarks} ({columns} columns, {stock} cards in the stock)",
            name=fit.game.rules.name,
            remarks=Message.listed(fit.reading.remarks) or Message("a line for each column"),
            columns=len(fit.game.position.columns),
            stock=len(fit.game.position.stock),
        )

    refusal = SpiderError(
        Message(
            "The file can be read in two ways: as {one}, or as {other}. "
            "Put 'Stock:' before the stock, and write a line for each column.",
            one=told(one),
            other=told(other),
        )
    )
    if one.reading.form != other.reading.form:
        first, second = (",".join(fit.reading.form) for fit in (one, other))
        refusal.add_note(f"Or choose with --format {first} or --format {second}.")
    return refusal

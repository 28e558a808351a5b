"""From the ways in which a file can be read to one game: the likeliest reading that the rules accept."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from math import inf
from typing import NamedTuple

import attrs

from spidercore import Game, Message, Position, Reading, Registry, Rules, SpiderError, UnknownForm
from spidercore.limits import quote
from spidercore_table.files import fit

# These add to a reading's own doubt. A whole pack in the shape of an opening adds nothing.
_NOT_AN_OPENING, _NEARLY_OVER, _NOT_FEATURED = 10, 3, 4
_ONLY_AS_AN_OPENING, _ABOUT_AS_LIKELY = 5, 2
_MOST_BLAMED = 40  # The readings among which the cause of a refusal is sought.


class Undecided(SpiderError):
    """A file's cards do not show which game they are of. It may be any of the `variants`."""

    variants: Sequence[str] = ()


def _undecided(why: str, variants: Sequence[str]) -> Undecided:
    error = Undecided(why)
    error.variants = variants
    return error


class _Fit(NamedTuple):
    """A reading as a game. `rivals` are the variants to ask the player about, if it takes too great a guess."""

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
        if found.undealt:
            return self._dealt(found)
        readings = self._in_the_form([found, *found.alternatives])
        fits = sorted(filter(None, map(self._fit, readings)), key=lambda fit: fit.doubt)
        if not fits:
            raise self._refusal(readings, found.refusal)
        best = fits[0]
        for other in fits[1:]:
            if other.doubt <= best.doubt + _ABOUT_AS_LIKELY and other.game.position != best.game.position:
                raise _ambiguity(best, other)
        if best.rivals[1:]:
            names = ", ".join(best.rivals)
            raise _undecided(
                Message("These cards fit several variants; name one of {names}.", names=names), best.rivals
            )
        if best.rivals:
            unlikely = Message(
                "These cards fit only {name}, and only if half of its pack has left. If that is so, name that variant.",
                name=best.rivals[0],
            )
            raise _undecided(unlikely, best.rivals)
        return best.game, _note(best)

    def _dealt(self, reading: Reading) -> tuple[Game, str | None]:
        """Nothing in a pack tells its game, so no guess is made."""
        pack, (candidates, is_inferred) = Counter(reading.position.stock), self._candidates(reading)
        if is_inferred and self.likely and Counter(self.likely.layout.pack) == pack:
            candidates, is_inferred = [self.likely], False
        if is_inferred:
            names = [
                each.variant.name
                for each in candidates
                if Counter(each.layout.pack) == pack and not each.variant.levels
            ]
            why = Message(
                "This is a pack of {count} cards in dealing order. Name the variant to deal it for.",
                count=pack.total(),
            )
            raise _undecided(why, names)
        game = Game(candidates[0], position=candidates[0].opening(reading.position.stock))
        return game, _note(_Fit(0, attrs.evolve(reading, position=game.position), game, False, []))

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
        candidates = fit.every_variant(self.registry, tuple(self.registry.variants), tuple(names))
        hidden = sum(not card.face_up for column in reading.position.columns for card in column)
        # A position with more cards face down than a variant's opening has is not of that variant.
        return [
            each for each in candidates if each.variant.featured or hidden <= fit.face_down_at_first(each)
        ], True

    def _fit(self, reading: Reading) -> _Fit | None:
        is_inferred = not (self.variant or reading.variant)
        # The game on the table comes first, unless the cards would leave it nearly over and are another's opening.
        trusted = list(fit.games_that_fit(self._likely(reading), reading)) if is_inferred else []
        if trusted and not fit.is_nearly_over(trusted[0].rules, trusted[0].position):
            games, is_inferred = trusted, False
        else:
            games = list(fit.games_that_fit(self._candidates(reading)[0], reading))
            if trusted and not any(fit.is_an_opening(game.rules, reading.position) for game in games):
                games, is_inferred = trusted, False
        if not games:
            return None
        nearest = min(fit.distance(game.rules, reading.position) for game in games)
        ties = [game for game in games if fit.distance(game.rules, reading.position) == nearest]
        game, *others = [each for each in ties if each.rules.variant.usual] or ties
        is_rare, doubt = is_inferred and not game.rules.variant.featured, reading.doubt
        if not fit.is_an_opening(game.rules, game.position):
            if not self.form and (doubt >= _ONLY_AS_AN_OPENING or (doubt and is_rare)):
                return None
            doubt += _NOT_AN_OPENING + (_NOT_FEATURED if is_rare else 0)
            doubt += _NEARLY_OVER if fit.is_nearly_over(game.rules, game.position) else 0
        # Our own position text and the names of side piles are evidence enough.
        is_a_stretch = (
            reading.form and not reading.position.piles and fit.is_nearly_over(game.rules, game.position)
        )
        is_unlikely = is_rare and (others or is_a_stretch)
        rivals = [each.rules.variant.name for each in ties] if is_unlikely else []
        return _Fit(doubt, reading, game, is_inferred, rivals)

    def _likely(self, reading: Reading) -> list[Rules]:
        if not (
            self.likely and (extra := [rule for rule in reading.rules if rule not in self.likely.house_rules])
        ):
            return [self.likely] if self.likely else []
        with suppress(SpiderError):
            return [self.registry.rules(self.likely.variant.name, [*self.likely.house_rules, *extra])]
        return []

    def _refusal(self, readings: list[Reading], readers_own: str | SpiderError | None) -> SpiderError:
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
                    fit.distance(rules, position) if reading is readings[0] else (inf,),
                )
            is_likely = rules.variant.featured and not fit.is_nearly_over(rules, position)
            is_near = fit.distance(rules, position)[0] < 4
            return not (is_likely and is_near), not is_near, reading.doubt, fit.distance(rules, position)

        pairs = [
            (reading, rules)
            for reading in readings[:_MOST_BLAMED]
            for rules in self._candidates(reading)[0]
            if reading is readings[0] or rules.layout.columns == len(reading.position.columns)
        ]
        if not pairs:
            return SpiderError(Message("No installed variant has so many cards face down."))
        reading, rules = min(pairs, key=remoteness)
        if readers_own and remoteness((reading, rules))[1]:
            return readers_own if isinstance(readers_own, SpiderError) else SpiderError(readers_own)
        if not (self.variant or reading.variant or fit.may_be_meant(rules, reading.position)):
            return _fits_no_game(readings[0].position)
        try:
            fit.game_under(rules, reading)
        except SpiderError as error:
            return _read_with(reading, error) if reading.remarks else error
        unsure = Message(
            "This may be a game of {name}, but I cannot be sure. Choose the variant first, and write 'Stock:' "
            "before the cards of the stock.",
            name=rules.name,
        )
        refusal = _read_with(reading, unsure) if reading.remarks else SpiderError(unsure)
        refusal.add_note(f"Or give --format {','.join(reading.form)}.")
        return refusal


def _fits_no_game(position: Position) -> UnknownForm:
    return UnknownForm(
        Message(
            "No installed game fits these cards. Columns read: {columns}. Cards read: {cards}.",
            columns=len(position.columns),
            cards=len(list(position.cards())),
        )
    )


def _read_with(reading: Reading, why: str | SpiderError) -> SpiderError:
    return SpiderError(
        Message("Read with {remarks}: {why}", remarks=Message.listed(reading.remarks), why=why)
    )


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

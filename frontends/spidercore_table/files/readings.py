"""From the ways in which a file can be read to one game. This is the only place that chooses.

A game that the player names is the game, with just the house rules that they name. Otherwise it is the game that the
file names, or else the one that the cards fit best. If that is in doubt, the player is asked.
"""

import operator
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from spidercore import Game, Message, Reading, Registry, Rules, SpiderError
from spidercore.limits import quote
from spidercore_table.files import candidates, refusals, shape
from spidercore_table.words.texts import joined

# These add to a reading's own doubt: it is not an opening; half of its pack has left; its game is a rare one.
_NOT_AN_OPENING, _NEARLY_OVER, _RARE = 10, 3, 4
# With this much doubt, a reading is believed only of an opening.
_ONLY_AS_AN_OPENING = 5
# If two readings differ in doubt by no more than this, the player is asked.
_ABOUT_AS_LIKELY = 2
_MOST_RIVALS_NAMED = 3


class _Fit(NamedTuple):
    """A reading, with the games that it fits equally well. The first is the one to take, if it `is_clear`."""

    doubt: int
    reading: Reading
    games: list[Game]
    is_clear: bool = True
    is_a_guess: bool = False


class Wishes(NamedTuple):
    """What the player has said about a file: its `variant` and house `rules`, and the words of its `form`.

    `likely` are the rules of the game on the table. They come first if neither the player nor the file names a variant.
    """

    registry: Registry
    variant: str | None
    rules: Sequence[str]
    form: Sequence[str]
    likely: Rules | None

    def game_of(self, found: Reading) -> tuple[Game, str | None]:
        """The game, and a note on how it was read unless there was nothing to decide."""
        if found.undealt:
            game = self._dealt(found)
            return game, _read_as(game, found.remarks)
        readings = self._in_the_form([found, *found.alternatives])
        fits = sorted(filter(None, map(self._fit, readings)), key=lambda fit: fit.doubt)
        if not fits:
            refusal = refusals.nothing_fits(readings, self._games_to_try(found), found.refusal)
            if files_own := self._about_the_files_own_game(found):
                raise SpiderError(joined([refusal.args[0], files_own]))
            raise refusal
        best, *others = (fit for fit in fits if fit.doubt <= fits[0].doubt + _ABOUT_AS_LIKELY)
        for other in others:
            if other.reading.position != best.reading.position:
                raise _question_between(best, other)
        if not best.is_clear:
            raise _question_about(best.games)
        return best.games[0], self._note(best)

    def _in_the_form(self, readings: list[Reading]) -> list[Reading]:
        if chosen := [each for each in readings if set(self.form) <= set(each.form)]:
            return chosen
        possible = ", ".join(dict.fromkeys(word for each in readings for word in each.form))
        cure = f"It can be read with: {possible}." if possible else "It can be read in only one way."
        raise SpiderError(f"The file cannot be read as {quote(','.join(self.form))}. {cure}")

    def _named(self, reading: Reading) -> Rules | None:
        if self.variant:
            return self.registry.rules(self.variant, self.rules)
        if reading.variant:
            return self.registry.rules(reading.variant, [*dict.fromkeys([*reading.rules, *self.rules])])
        return None

    def _games_to_try(self, reading: Reading) -> list[Rules]:
        named = self._named(reading)
        return [named] if named else candidates.every_variant(self.registry, self.rules, reading.rules)

    def _dealt(self, reading: Reading) -> Game:
        """Nothing in a pack tells its game, so no guess is made."""
        pack = Counter(reading.position.stock)
        likely = self.likely if self.likely and Counter(self.likely.layout.pack) == pack else None
        if rules := self._named(reading) or likely:
            return Game(rules, position=rules.opening(reading.position.stock))
        dealt = [each for each in self._games_to_try(reading) if not each.variant.levels]
        why = Message(
            "This is a pack of {count} cards in dealing order. Name the variant to deal it for.",
            count=pack.total(),
        )
        raise refusals.which_game(
            [each.variant.name for each in dealt if Counter(each.layout.pack) == pack], why
        )

    def _fit(self, reading: Reading) -> _Fit | None:
        if named := self._named(reading):
            try:
                fit = _Fit(reading.doubt, reading, [Game(named, position=shape.laid_out(named, reading))])
            except SpiderError:
                return None
        elif not (fit := self._guess(reading)).games:
            return None
        rules, position = fit.games[0].rules, fit.games[0].position
        is_rare = fit.is_a_guess and not rules.variant.featured
        if shape.is_an_opening(rules, position):
            return fit._replace(doubt=reading.doubt + (_RARE if is_rare and reading.doubt else 0))
        if not self.form and (reading.doubt >= _ONLY_AS_AN_OPENING or (reading.doubt and is_rare)):
            return None
        is_nearly_over = candidates.is_nearly_over(rules, position)
        # A few typed cards could be the end of nearly any game. Side piles or our own position text say more.
        is_far_fetched = is_rare and is_nearly_over and reading.form and not reading.position.piles
        return fit._replace(
            doubt=reading.doubt + _NOT_AN_OPENING + _RARE * is_rare + _NEARLY_OVER * is_nearly_over,
            is_clear=fit.is_clear and not is_far_fetched,
        )

    def _guess(self, reading: Reading) -> _Fit:
        """The game on the table is taken if the cards fit it, unless they are another game's opening."""
        likely = (
            [candidates.with_the_files_rules(self.registry, self.likely, reading.rules)]
            if self.likely
            else []
        )
        on_the_table = list(candidates.games_that_fit(likely, reading))
        if on_the_table and _opens(on_the_table[0]):
            return _Fit(reading.doubt, reading, on_the_table)
        fitting = list(candidates.games_that_fit(self._games_to_try(reading), reading))
        games = candidates.likeliest(fitting, reading)
        if on_the_table and not any(map(_opens, games)):
            return _Fit(reading.doubt, reading, on_the_table)
        usual = candidates.usual_one(games, reading)
        games.sort(key=lambda game: game is not usual)
        return _Fit(reading.doubt, reading, games, is_clear=usual is not None, is_a_guess=True)

    def _about_the_files_own_game(self, reading: Reading) -> str | None:
        """What the file says of its game, where the player has named another."""
        if not self.variant:
            return None
        if reading.variant and (reading.variant != self.variant or not set(reading.rules) <= set(self.rules)):
            return Message(
                "The file itself is a game of {name}.", name=" + ".join([reading.variant, *reading.rules])
            )
        named = self.registry.rules(self.variant, self.rules)
        if (own := candidates.with_the_files_rules(self.registry, named, reading.rules)) is not named:
            return Message("The file itself is a game of {name}.", name=own.name)
        return None

    def _note(self, fit: _Fit) -> str | None:
        game, *rivals = fit.games
        remarks = list(fit.reading.remarks)
        if any(map(operator.ne, game.position.columns, fit.reading.position.columns)):
            remarks.append(Message("cards face down as in an opening"))
        files_own = self._about_the_files_own_game(fit.reading)
        has_the_files_rule = not self.variant and set(fit.reading.rules) & set(game.rules.house_rules)
        if not (remarks or files_own or fit.is_a_guess or has_the_files_rule):
            return None
        names = ", ".join(each.rules.variant.name for each in rivals[:_MOST_RIVALS_NAMED])
        more = "…" if len(rivals) > _MOST_RIVALS_NAMED else "."
        others = Message("The cards also fit {names}", names=names + more) if rivals else None
        return joined([_read_as(game, remarks), *filter(None, [files_own, others])])


def _opens(game: Game) -> bool:
    return shape.is_an_opening(game.rules, game.position)


def _read_as(game: Game, remarks: Sequence[str]) -> str:
    if not remarks:
        return Message("Read as {name}.", name=game.rules.name)
    return Message("Read as {name}, with {remarks}.", name=game.rules.name, remarks=Message.listed(remarks))


def _question_about(games: list[Game]) -> SpiderError:
    names = list(dict.fromkeys(game.rules.variant.name for game in games))
    far_fetched = Message(
        "These cards fit only {name}, and only if half of its pack has left. If that is so, name that variant.",
        name=names[0],
    )
    return refusals.which_game(names, None if names[1:] else far_fetched)


def _question_between(one: _Fit, other: _Fit) -> SpiderError:
    """If two readings are openings of different games, naming the game settles which is meant."""
    if _opens(one.games[0]) and one.games[0].rules.variant is not other.games[0].rules.variant:
        games = sorted([*one.games, *other.games], key=lambda game: not game.rules.variant.popular)
        return _question_about(games)
    return refusals.which_reading((one.reading, one.games[0]), (other.reading, other.games[0]))

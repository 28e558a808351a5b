"""What to tell the player when a file does not give one game."""

from collections import Counter
from collections.abc import Sequence

from spidercore import Game, Message, Reading, Rules, SpiderError, UnknownForm
from spidercore_table.files import shape
from spidercore_table.files.candidates import cards_gone, is_nearly_over

# A game is worth comparing a file with if it differs in no more than this many cards.
_FEW_CARDS = 3
_MOST_READINGS_COMPARED = 40


class Undecided(SpiderError):
    """A file's cards do not show which game they are of. It may be any of the `variants`."""

    variants: Sequence[str] = ()


def which_game(variants: Sequence[str], why: str | None = None) -> Undecided:
    question = Message("These cards fit several variants; name one of {names}.", names=", ".join(variants))
    error = Undecided(why or question)
    error.variants = variants
    return error


def which_reading(one: tuple[Reading, Game], other: tuple[Reading, Game]) -> SpiderError:
    def told(reading: Reading, game: Game) -> str:
        return Message(
            "{name} with {remarks} ({columns} columns, {stock} cards in the stock)",
            name=game.rules.name,
            remarks=Message.listed(reading.remarks) or Message("a line for each column"),
            columns=len(game.position.columns),
            stock=len(game.position.stock),
        )

    refusal = SpiderError(
        Message(
            "The file can be read in two ways: as {one}, or as {other}. "
            "Put 'Stock:' before the stock, and write a line for each column.",
            one=told(*one),
            other=told(*other),
        )
    )
    if one[0].form != other[0].form:
        first, second = (",".join(reading.form) for reading, _ in (one, other))
        refusal.add_note(f"Or choose with --format {first} or --format {second}.")
    return refusal


def nothing_fits(
    readings: Sequence[Reading], games: Sequence[Rules], readers_cause: str | SpiderError | None
) -> SpiderError:
    """The cause is what the nearest game says against the nearest reading, unless the reader knows a better one.

    If there is just one game, it was named, and so it is worth comparing with however far off it is.
    """
    pairs = [
        (reading, rules)
        for reading in readings[:_MOST_READINGS_COMPARED]
        for rules in games
        if reading is readings[0] or rules.layout.columns == len(reading.position.columns)
    ]
    reading, rules = min(pairs, key=lambda pair: _distance(*pair))
    is_far, has_other_columns, *_ = _distance(reading, rules)
    if readers_cause and (is_far or has_other_columns):
        return readers_cause if isinstance(readers_cause, SpiderError) else SpiderError(readers_cause)
    if is_far and len(games) > 1:
        position = readings[0].position
        return UnknownForm(
            Message(
                "No installed game fits these cards. Columns read: {columns}. Cards read: {cards}.",
                columns=len(position.columns),
                cards=len(list(position.cards())),
            )
        )
    try:
        Game(rules, position=shape.laid_out(rules, reading))
    except SpiderError as error:
        return _read_with(reading, error)
    unsure = Message(
        "This may be a game of {name}, but I cannot be sure. Choose the variant first, and write 'Stock:' "
        "before the cards of the stock.",
        name=rules.name,
    )
    refusal = _read_with(reading, SpiderError(unsure))
    if reading.form:
        refusal.add_note(f"Or give --format {','.join(reading.form)}.")
    return refusal


def _distance(reading: Reading, rules: Rules) -> tuple[bool, bool, int, int, int]:
    """Whether the reading is far from the game; whether its columns differ; and then finer points. Less is nearer."""
    position = reading.position
    known = Counter(card.turned() for card in position.cards() if card.known)
    surplus, gone = (known - Counter(rules.layout.pack)).total(), abs(cards_gone(rules, position))
    columns = abs(rules.layout.columns - len(position.columns))
    strange_piles = sum(
        pile not in rules.layout.piles for pile in position.piles if pile.kind != "foundation"
    )
    # Runs may have left a featured game, and the top card of a foundation may stand for many.
    may_lack_many = rules.variant.featured and not is_nearly_over(rules, position)
    may_lack_many |= reading.pack_size == len(rules.layout.pack)
    is_near = surplus <= _FEW_CARDS and columns <= 1 and (gone <= _FEW_CARDS or may_lack_many)
    is_near &= rules.variant.featured or (not columns and shape.could_come_from_play(rules, position))
    return not is_near, columns > 0, reading.doubt, surplus + strange_piles, min(gone, _FEW_CARDS + 1)


def _read_with(reading: Reading, why: SpiderError) -> SpiderError:
    if not reading.remarks:
        return why
    return SpiderError(
        Message("Read with {remarks}: {why}", remarks=Message.listed(reading.remarks), why=why)
    )

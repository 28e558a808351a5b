"""Which games could one reading of a file be, when nobody has named one?"""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import lru_cache

from spidercore import Game, Message, Position, Reading, Registry, Rules, SpiderError
from spidercore_table.files import shape


def every_variant(registry: Registry, house_rules: Sequence[str], files_rules: Sequence[str]) -> list[Rules]:
    """Those that can be played with the player's house rules. The best known come first."""
    return _every_variant(registry, tuple(registry.variants), tuple(house_rules), tuple(files_rules))


@lru_cache(maxsize=4)
def _every_variant(
    registry: Registry, names: tuple[str, ...], house_rules: tuple[str, ...], files_rules: tuple[str, ...]
) -> list[Rules]:
    found, faults = [], []
    for name in names:
        try:
            found.append(with_the_files_rules(registry, registry.rules(name, house_rules), files_rules))
        except SpiderError as error:
            faults.append(error)
    if not found:
        raise (faults or [SpiderError(Message("No variant is installed."))])[0]

    def fame(rules: Rules) -> tuple[bool, bool, bool]:
        variant, base = rules.variant, registry.variants.get(rules.variant.base or "")
        return not variant.featured, not variant.popular, not (base and base.popular)

    return sorted(found, key=fame)


def with_the_files_rules(registry: Registry, rules: Rules, names: Sequence[str]) -> Rules:
    """A rule of the program that wrote the file is added only to a game in which it means something."""
    variant = rules.variant.name
    added = [
        name
        for name in names
        if name not in rules.house_rules and registry.offers(name.partition("=")[0], variant)
    ]
    return registry.rules(variant, [*rules.house_rules, *added]) if added else rules


def games_that_fit(candidates: Sequence[Rules], reading: Reading) -> Iterator[Game]:
    """Nothing in the reading speaks against any of these."""
    for rules in candidates:
        if shape.has_its_columns(rules, reading):
            with suppress(SpiderError):
                position = shape.laid_out(rules, reading)
                # Asking the rules which runs are missing is slow, so a rare game gets a quick look first.
                if rules.variant.featured or (
                    shape.could_come_from_play(rules, position) and _lacks_only_runs(rules, position)
                ):
                    yield Game(rules, position=position)


def likeliest(games: Sequence[Game], reading: Reading) -> list[Game]:
    """An opening is likelier than a game under way, and a whole pack than one from which runs have left."""

    def unlikeliness(game: Game) -> tuple[bool, bool, bool]:
        piles = reading.position.piles
        # Position text that lists an empty side pile was written by us, and so lists them all.
        lacks_a_pile = (
            shape.is_exact(reading) and not all(piles.values()) and set(piles) != set(game.position.piles)
        )
        is_an_opening = shape.is_an_opening(game.rules, game.position)
        return (
            not is_an_opening,
            lacks_a_pile,
            not is_an_opening and cards_gone(game.rules, game.position) > 0,
        )

    least = min(map(unlikeliness, games), default=None)
    return [game for game in games if unlikeliness(game) == least]


def usual_one(games: Sequence[Game], reading: Reading) -> Game | None:
    """The game that people mean by such cards, unless the side piles in the file point to another."""
    named_kinds = {pile.kind for pile in reading.position.piles}
    with_just_those = [game for game in games if {pile.kind for pile in game.position.piles} == named_kinds]
    pointed_to = with_just_those if named_kinds - {"foundation"} and with_just_those else games
    # Of the featured games, it is the one with the fewest cards, and then with the fewest suits.
    if featured := [game for game in pointed_to if game.rules.variant.featured]:
        return min(featured, key=lambda game: (len(game.rules.layout.pack), len(set(game.rules.layout.pack))))
    usual = games if len(games) == 1 else [game for game in pointed_to if game.rules.variant.usual]
    return usual[0] if len(usual) == 1 else None


def cards_gone(rules: Rules, position: Position) -> int:
    return len(rules.layout.pack) - sum(1 for _ in position.cards())


def is_nearly_over(rules: Rules, position: Position) -> bool:
    return 2 * cards_gone(rules, position) >= len(rules.layout.pack)


def _lacks_only_runs(rules: Rules, position: Position) -> bool:
    """By their ranks alone, could the cards that are missing have left as runs?"""
    gone = cards_gone(rules, position) - sum(map(len, position.runs))
    absent = Counter(card.rank for card in rules.layout.pack) - Counter(
        card.rank for card in position.cards()
    )
    for run in _ranks_of_runs(rules) if gone > 0 else ():
        if run <= absent:
            absent, gone = absent - run, gone - run.total()
    return gone <= 0


@lru_cache(maxsize=256)
def _ranks_of_runs(rules: Rules) -> list[Counter[int]]:
    """A cleared table shows which runs a pack makes."""
    try:
        cleared = Game(rules, position=Position([()] * rules.layout.columns, ())).position
    except SpiderError:
        return []
    return [Counter(card.rank for card in run) for run in cleared.runs]

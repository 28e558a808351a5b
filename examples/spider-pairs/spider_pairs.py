"""A variant with runs of its own, and a frontend that narrates any game."""

import random

from spidercore import Card, Frontend, Game, Layout, Registry, Variant, hookimpl, new_game, packs
from spidercore_classic import FreeDeal


class Pairs:
    @hookimpl
    def spider_can_stack(self, card: Card, onto: Card | None) -> bool | None:
        """A card also goes on its own rank."""
        return True if onto and onto.rank == card.rank else None

    @hookimpl
    def spider_completed(self, cards: tuple[Card, ...]) -> int:
        """Two cards of one rank leave the table."""
        return 2 if len(cards) > 1 and cards[-1].rank == cards[-2].rank else 0


def narrate(game: Game | None, registry: Registry) -> None:
    """Play at random, and print what happens."""
    game = game or new_game(registry=registry)
    game.listen(print)
    while game.tally.moves < 50 and (moves := game.legal_moves()):
        game.play(random.choice(moves))
    print(f"Score: {game.score}")


@hookimpl
def spider_variants() -> list[Variant]:
    plugins = [Layout(packs(1), "dddddd dddddd UUUUUU"), Pairs(), FreeDeal()]
    rules = (
        "Spider with one pack, where a card also goes on its own rank, and the pair then leaves the table."
    )
    return [Variant("pairs", plugins, base="spider", title="Pairs", description=rules)]


@hookimpl
def spider_frontends() -> list[Frontend]:
    return [Frontend("narrator", narrate, description="Watch random play.")]

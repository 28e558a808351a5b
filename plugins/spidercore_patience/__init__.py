"""The best-known games of patience that are not Spider, built from public hooks and the blocks of `spidercore_classic`."""

from pathlib import Path

import attrs

from spidercore import HouseRule, Message, Rules, Variant, hookimpl
from spidercore_classic import Change, DealToWaste, Foundations, Pairs
from spidercore_patience import canfield, forty_thieves, freecell, golf, klondike, pyramid, tripeaks, yukon
from spidercore_patience.autoplay import Autoplay
from spidercore_patience.vegas import Vegas


@hookimpl
def spider_variants() -> list[Variant]:
    return [
        attrs.evolve(variant, family=Message("Classics beyond Spider"))
        for game in (klondike, freecell, yukon, forty_thieves, golf, pyramid, tripeaks, canfield)
        for variant in game.VARIANTS
    ]


@hookimpl
def spider_house_rules() -> list[HouseRule]:
    return [
        HouseRule(
            "autoplay",
            Autoplay(),
            title=Message("Safe cards go up"),
            description=Message("A card goes to its foundation by itself once no other card could need it."),
        ),
        HouseRule(
            "passes",
            _passes,
            title=Message("Passes"),
            description=Message("Go through the stock this many times."),
            choices=("1", "2", "3", "4", "unlimited"),
            applies=_has_a_waste,
        ),
        HouseRule(
            "vegas",
            Vegas(),
            title=Message("Vegas score"),
            description=Message(
                "Pay a dollar a card for the pack, and win five for each card on a foundation. "
                "Casinos also limit the passes: to one, or to three when dealing by threes."
            ),
            applies=lambda rules: (
                _has(rules, Foundations) or Message("This game has no foundations to build on.")
            ),
        ),
        HouseRule(
            "open-stock",
            pyramid.OpenStock(),
            title=Message("Open stock"),
            description=Message("The next card of the stock is face up, and you can pair it."),
            applies=_has_pairs_and_a_waste,
        ),
    ]


def _passes(text: str) -> Change:
    if text == "unlimited":
        return Change(DealToWaste, passes=None)
    if not (text.isascii() and text.isdigit() and len(text) < 4 and 1 <= int(text) <= 100):
        raise ValueError(Message("choose a whole number from 1 to 100, or unlimited."))
    return Change(DealToWaste, passes=int(text))


def _has(rules: Rules, block: type) -> bool:
    return any(isinstance(layer.plugin, block) for layer in rules.layers)


def _has_a_waste(rules: Rules) -> bool | str:
    return _has(rules, DealToWaste) or Message("This game does not deal its stock to a waste.")


def _has_pairs_and_a_waste(rules: Rules) -> bool | str:
    return _has_a_waste(rules) if _has(rules, Pairs) else Message("No cards leave in pairs in this game.")


@hookimpl
def spider_translations() -> list[Path]:
    return [Path(__file__).with_name("locale")]

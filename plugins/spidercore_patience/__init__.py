"""The best-known games of patience that are not Spider, built from public hooks and the blocks of `spidercore_classic`."""

from pathlib import Path

import attrs

from spidercore import HouseRule, Message, Variant, hookimpl
from spidercore_patience import forty_thieves, freecell, golf, klondike, pyramid, yukon
from spidercore_patience.autoplay import Autoplay


@hookimpl
def spider_variants() -> list[Variant]:
    return [
        attrs.evolve(variant, family=Message("Classics beyond Spider"))
        for game in (klondike, freecell, yukon, forty_thieves, golf, pyramid)
        for variant in game.VARIANTS
    ]


@hookimpl
def spider_house_rules() -> list[HouseRule]:
    return [
        HouseRule(
            "autoplay",
            Autoplay(),
            title=Message("Safe cards go up"),
            description=Message("A card goes to its foundation by itself once nothing can be built on it."),
        )
    ]


@hookimpl
def spider_translations() -> list[Path]:
    return [Path(__file__).with_name("locale")]

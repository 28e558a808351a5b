"""Spider's relatives, built from public hooks and the blocks of `spidercore_classic`."""

from pathlib import Path

import attrs

from spidercore import Message, Variant, hookimpl
from spidercore_family import (
    alternating,
    arachnida,
    autumn,
    cells,
    divorce,
    fechter,
    foundations,
    jolly_roger,
    layouts,
    puzzles,
    reserves,
    scorpion,
    scorpion_kin,
    wake_robin,
)

_FAMILIES = {
    Message("Other layouts"): [layouts],
    Message("Scorpions"): [scorpion, scorpion_kin],
    Message("Free cells"): [cells],
    Message("Reserves and wastes"): [reserves],
    Message("Foundations"): [foundations],
    Message("Alternating colours"): [alternating, fechter],
    Message("Round the corner"): [divorce],
    Message("Other ways to build"): [arachnida, autumn, jolly_roger, wake_robin],
    Message("Puzzles"): [puzzles],
}


@hookimpl
def spider_variants() -> list[Variant]:
    variants = [
        attrs.evolve(variant, family=family)
        for family, modules in _FAMILIES.items()
        for module in modules
        for variant in module.VARIANTS
    ]
    return sorted(variants, key=lambda variant: variant.name)


@hookimpl
def spider_translations() -> list[Path]:
    return [Path(__file__).with_name("locale")]

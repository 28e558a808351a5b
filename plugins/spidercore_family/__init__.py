"""Spider's relatives, built from public hooks and the blocks of `spidercore_classic`."""

from pathlib import Path

from spidercore import Variant, hookimpl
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
    reserves,
    scorpion,
    scorpion_kin,
    wake_robin,
)


@hookimpl
def spider_variants() -> list[Variant]:
    modules = (
        alternating,
        arachnida,
        autumn,
        cells,
        divorce,
        fechter,
        foundations,
        jolly_roger,
        layouts,
        reserves,
        scorpion,
        scorpion_kin,
        wake_robin,
    )
    return sorted(
        (variant for module in modules for variant in module.VARIANTS), key=lambda variant: variant.name
    )


@hookimpl
def spider_translations() -> list[Path]:
    return [Path(__file__).with_name("locale")]

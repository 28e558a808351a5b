"""Spider's relatives, built from public hooks and the blocks of `spidercore_classic`."""

from pathlib import Path

from spidercore import Variant, hookimpl
from spidercore_family import arachnida, autumn, divorce, fechter, jolly_roger, layouts, scorpion


@hookimpl
def spider_variants() -> list[Variant]:
    modules = (layouts, scorpion, divorce, arachnida, fechter, autumn, jolly_roger)
    return sorted(
        (variant for module in modules for variant in module.VARIANTS), key=lambda variant: variant.name
    )


@hookimpl
def spider_translations() -> list[Path]:
    return [Path(__file__).with_name("locale")]

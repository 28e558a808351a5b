"""The game that a site with plugin files is for."""

from spidercore import Registry, Rules


def own_rules(registry: Registry, usual: str | None = None) -> Rules | None:
    """The first variant that the files add, or else the `usual` one, under the files' own rules."""
    installed = Registry().variants
    own = next((name for name in registry.variants if name not in installed), None)
    if not (own or registry.local_rules):
        return None
    return registry.rules(own or (usual if usual in installed else None), registry.local_rules)

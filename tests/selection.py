"""Which tests a run takes. Plain `pytest` takes the quick ones, and `pytest -m slow` takes all of the others."""


def pytest_configure(config):
    config.addinivalue_line(
        "markers", "slow: it needs a real screen, or its cases together take more than two seconds"
    )


def pytest_collection_modifyitems(config, items):
    """A slow test also runs when it is asked for by name."""
    is_chosen_by_hand = (
        config.option.markexpr or config.option.keyword or any("::" in each for each in config.args)
    )
    if not is_chosen_by_hand:
        config.hook.pytest_deselected(items=[item for item in items if item.get_closest_marker("slow")])
        items[:] = [item for item in items if not item.get_closest_marker("slow")]

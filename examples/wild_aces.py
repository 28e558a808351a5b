from spidercore import ACE, hookimpl


@hookimpl
def spider_can_stack(card):
    """An Ace goes on anything. For other cards, `None` leaves it to the rules beneath."""
    return True if card.rank == ACE else None

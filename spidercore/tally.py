"""The counts that a score is worked out from."""

import attrs


@attrs.frozen(slots=False)  # Quicker to make, and one is made for every score.
class Tally:
    """What has been done. An undo rewinds only `runs`, the runs now off the table.

    `moves` counts moves of cards from place to place, redone ones too. Deals and actions are counted apart.
    """

    moves: int = 0
    deals: int = 0
    undos: int = 0
    runs: int = 0
    seconds: float = 0.0
    actions: int = 0

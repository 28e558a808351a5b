"""What the searches' networks see of a position in any game: a list of feature numbers.

A series is a stretch of face-up cards that follow each other as in a run; a face-down card is a series of its
own. A series' head is its most covered card, and its depth is the number of series that lie on it. A stage is
the number of deals left, up to five.
"""

from spidercore_solver.networks.groups import FeatureSet

STAGES = 6

# The order of a series' head.
IN_ORDER, OUT_OF_ORDER, ON_THE_FLOOR, ON_A_HIDDEN_CARD = range(4)
# Where the card is that a head follows in a run. Lower numbers are its depth in another column.
DEEP, UNDER_IT, OVER_IT, NOT_SEEN = range(4, 8)
# Whether there are cards enough to fill the columns for a deal.
NO_STOCK, TOO_FEW, ENOUGH, ENOUGH_IF_SPLIT = range(4)
# A longer series than this is a whole run.
LONGEST_SERIES = 12

FEATURES = FeatureSet()
_group = FEATURES.group

# For each head.
LIE = _group(face_down=3, lie=9)  # How many of it and the card beneath are face down; how it lies there.
HEAD = _group(rank=14, order=4)
JOIN = _group(depth=4, order=3, parent=8)
PLACE = _group(depth=4, place_depth=5)  # If it is out of order: how deep a card lies that would take it.
# For each series of two cards or more.
LENGTH = _group(cards=14, heads_a_run=2, is_free=2)
# For each column. A break is a face-up card that is out of order.
SERIES = _group(series=14)
BREAKS = _group(breaks=8, hidden=4)
HIDDEN = _group(hidden=8)
TOP = _group(rank=14, all_in_order=2)
NEXT = _group(lie=9, other_series=3)  # How the next card of the stock would lie on it.
# For the table.
EMPTY = _group(stage=STAGES, empty_columns=5)
COVER = _group(ranks_face_up=14)  # One for each suit.
OPEN = _group(ranks_free=14)
SPARE = _group(cards_for_a_deal=4)

# The networks learnt on games with no side piles, so these are added to their cost. Each is in joins unmade.
WAITING_CARD = 1.5  # For each card in a side pile that it must leave again.
OPEN_GAP = 0.4  # Where there are no foundations: for each gap that `gaps.py` counts in a side pile.
CARD_NOT_HOME = 0.8  # Where there are foundations: for each card that is not on one.
COVERING_CARD = 0.15  # And for each card that covers the nearest one that a foundation takes,
MOST_COVERING = 10  # up to this many.

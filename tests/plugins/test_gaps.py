"""The gaps that a waste's cards leave in the columns' series."""

import pytest

from spidercore_solver.networks.gaps import RANK_PLACES, gaps_opened


@pytest.mark.parametrize(
    ("ranks", "gaps"),
    [
        ([7], 1),
        ([7, 8, 6], 1),
        ([7, 7], 2),
        ([3, 9], 2),
        ([3, 5, 4], 1),
        ([1, 2, 13, 12], 0),
        (range(1, 14), -1),
    ],
)
def test_cards_of_neighbouring_ranks_share_a_gap_and_the_ends_of_a_run_leave_none(ranks, gaps):
    lacking = [0] * RANK_PLACES
    assert sum(gaps_opened(lacking, rank) for rank in ranks) == gaps

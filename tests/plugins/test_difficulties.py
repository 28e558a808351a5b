"""The figures that the chooser shows of how hard each game is."""

import json

from spidercore_solver.catalogue import DIFFICULTIES


def test_no_game_is_said_to_be_won_more_often_than_it_can_be():
    for name, shares in json.loads(DIFFICULTIES.read_text()).items():
        assert round(max(shares["by_hints"], shares["won"]) + shares["lost"], 2) <= 1, name

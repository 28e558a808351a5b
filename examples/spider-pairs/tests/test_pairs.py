from spider_pairs import narrate

import spidercore
from spidercore import testing


def test_pairs_conforms():
    assert testing.check("pairs") > 0


def test_the_narrator_tells_of_the_deal(capsys):
    narrate(spidercore.new_game("pairs", deal=1), spidercore.Registry())
    assert "Dealt(" in capsys.readouterr().out

"""The conformance suite catches what it promises."""

import pytest

import spidercore
from helpers import plugin, reference, spider
from spidercore import testing

NOTES_BY_MOVE = """
turned = {}
@hookimpl(wrapper=True)
def spider_score(position, tally):
    turned[tally.moves] = sum(card.face_up for column in position.columns for card in column)
    return (yield) + turned.get(tally.moves - 1, 0) * (tally.moves > 0)
"""


@pytest.mark.parametrize(
    ("source", "fault"),
    [
        (
            "n = []\n@hookimpl\ndef spider_score(): n.append(1); return len(n)",
            "keeps state.*spider_score in mine",
        ),
        (
            "n = []\n@hookimpl\ndef spider_can_stack(): n.append(1); return len(n) < 99",
            "keeps state.*spider_can_stack in mine",
        ),
        (
            "n = []\n@hookimpl\ndef spider_layout(): n.append(1); return Layout(packs(len(n)), 'UU')",
            "came out differently",
        ),
        (
            "@hookimpl\ndef spider_is_won(position): return None if position.stock else 1 / 0",
            r"ZeroDivision.*\n.*deal 1 and play: .*deal",
        ),
    ],
)
def test_the_conformance_suite_finds_a_fault_and_shows_the_way_to_it(source, fault):
    with pytest.raises(testing.ConformanceError, match=fault):
        testing.check("spider", [plugin(source)], seconds=0)


@pytest.mark.parametrize("deals", [[1], [1, 2, 3]])
def test_a_hook_that_keeps_notes_on_the_past_is_caught_by_asking_again(deals):
    with pytest.raises(testing.ConformanceError, match=r"keeps state.*spider_score in mine.*spider_remember"):
        testing.check("spider", [plugin(NOTES_BY_MOVE)], deals=deals, seconds=0)


@pytest.mark.slow
def test_the_recorded_stateful_score_fails_the_command():
    result = spider("check", "--plugin", reference("faults/stateful_score.py"), "--seconds", 0)
    assert (result.returncode, "spider_score in stateful_score" in result.stderr) == (1, True)


@pytest.mark.slow
@pytest.mark.parametrize("variant", ["spider", "arachnida", "fechters-game", "spider-8deck"])
@pytest.mark.parametrize(
    "hook",
    [
        "spider_score(tally): return 1 // 0 if tally.runs == 3 else None",
        "spider_score(position): return max(card.rank for card in position.cards())",
        "spider_remember(events): return [1 / 0 for each in events if type(each).__name__ == 'RunFinished'] or None",
    ],
)
def test_a_hook_that_crashes_at_a_run_or_the_win_is_caught_without_a_solver(variant, hook):
    with pytest.raises(
        testing.ConformanceError, match=r"it raised.*\n.*this position and play: 2-1x1\nStock:"
    ):
        testing.check(variant, [plugin(f"@hookimpl\ndef {hook}")], deals=[1], steps=1, seconds=0)


def test_a_hook_that_crashes_at_a_win_in_place_is_caught_on_the_solvers_line():
    fussy = plugin(
        "@hookimpl\ndef spider_score(position, rules): return 1 // 0 if rules.is_won(position) else None"
    )
    with pytest.raises(testing.ConformanceError, match=r"ZeroDivision.*\n.*start deal 1 and play"):
        testing.check("autumn-leaves", [fussy], deals=[1], steps=1, seconds=200)


def test_a_hook_that_crashes_on_unknown_cards_is_caught():
    peeking = plugin("@hookimpl\ndef spider_veto(position): 'SHDC'.index(position.columns[0][0].suit)")
    with pytest.raises(testing.ConformanceError, match="masked position"):
        testing.check("spider", [peeking], steps=1, seconds=0)


@pytest.mark.slow
def test_rules_that_cannot_be_won_pass_with_a_warning(tmp_path):
    with pytest.warns(testing.NoWinWarning, match="3 were proved unwinnable"):
        assert testing.check("spider", ["move-limit=1"], seconds=300) > 0
    result = spider("check", "--rule", "move-limit=1", "--deal", 1, "--seconds", 100)
    assert (result.returncode, "passes" in result.stdout, "could be won" in result.stderr) == (0, True, True)


@pytest.mark.filterwarnings("error")
def test_rules_that_can_be_won_pass_in_silence():
    assert testing.check(spidercore.new_game("spider", deal=1), steps=7, seconds=200) == 7

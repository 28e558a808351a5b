"""The catalogue of deals, and par."""

import json
from collections import Counter

import pytest

import spidercore
from helpers import along_a_win, catalogued, counters, part, press, spider, win, words_of
from spidercore.host.registry import installed
from spidercore_solver.catalogue import FOLDER
from spidercore_table.coach.par import Par
from spidercore_table.variants import graded_deals as deals
from spidercore_table.variants.graded_deals import listed
from spidercore_table.words.notices import Notices

CATALOGUED = ["spider", "spider-2suit", "spider-1suit"]


def catalogue(variant):
    return deals.catalogue(installed(), installed().rules(variant))


@pytest.mark.slow
@pytest.mark.parametrize("variant", CATALOGUED)
def test_every_catalogued_line_replays_to_a_win_in_its_par(variant):
    listed = catalogue(variant)
    assert len({each.number for each in listed}) >= 1000
    assert set(Counter(each.grade for each in listed).items()) == {(grade, 250) for grade in deals.GRADES}
    for each in listed:
        game = spidercore.new_game(variant, each.number)
        game.replay(each.line)
        assert (game.status, game.tally.moves) == ("won", each.par)


def test_the_catalogue_is_small():
    assert sum(path.stat().st_size for path in FOLDER.iterdir()) <= 1_000_000


def test_a_new_game_is_at_once_a_catalogued_deal_of_the_chosen_grade_with_its_par(sit):
    table, dealt = sit(), set()
    table.do("set", option="grade", value="hard")
    for _ in range(5):
        table.do("new", variant="spider-2suit")
        listed = deals.listed(installed(), table.game)
        assert (listed.grade, str(listed.par), table.view().subtitle[-6:]) == (
            "hard",
            counters(table)["par"],
            "(Hard)",
        )
        dealt.add(table.game.deal)
    assert len(dealt) > 1


def test_an_unchecked_deal_is_never_handed_over_in_silence(sit, monkeypatch):
    monkeypatch.setattr("spidercore.game.random_deal", lambda: 91298811)
    table = sit(background=True)
    table.do("new", variant="scorpion"), table.do("new")
    assert "may not be winnable" in " ".join(part(table, Notices).news)
    monkeypatch.setattr("spidercore_table.coach.advice.warm_up", lambda *_: None)
    monkeypatch.setattr("spidercore_table.coach.advice.winnable_deal", lambda *_: None)
    table.do("deal")
    views = [table.view() for _ in range(4)]
    assert views[0].subtitle.endswith("not known to be winnable")
    assert (table.game.deal, views[-1].message) == (
        91298811,
        "This deal has now been checked, and it cannot be won.",
    )


def test_par_is_kept_and_only_ever_improves(sit):
    won = along_a_win("wasp", 1)
    table = sit(won.restarted())
    for par in (60, 50, 55):
        part(table, Par).keep(table.game, par, " ".join(won.log))
    table.do("new", deal=8), table.close()
    assert counters(sit(won.restarted()))["par"] == "50"


def test_the_line_shortens_with_an_undo_and_the_best_is_the_shortest_that_won(sit):
    listed = catalogue("spider-1suit")[0]
    table = sit(spidercore.new_game("spider-1suit", listed.number))
    win(table, detours=2)
    assert (counters(table)["moves"], counters(table)["line"]) == (str(listed.par + 2), str(listed.par))
    assert "first win" in words_of(table.view().dialog) and "2 over par" in words_of(table.view().dialog)
    table.do("restart")
    assert counters(table)["best"] == str(listed.par)
    win(table)
    assert f"Your fewest moves yet: the record was {listed.par + 2}." in words_of(table.view().dialog)
    table.do("statistics")
    [chart] = [section for section in table.view().dialog.sections if section.kind == "chart"]
    assert [(bar.value, bar.mark) for bar in chart.items] == [
        (str(listed.par + more), str(listed.par)) for more in (2, 0)
    ]
    press(table, "Best games")
    assert (
        table.view()
        .dialog.sections[1]
        .items[0]
        .value.startswith(f"Moves {listed.par}, par {listed.par}, score")
    )
    table.do("games")
    assert (
        f"{listed.number} Won Moves: {listed.par}. Par: {listed.par}. Score: {table.game.score}."
        in words_of(table.view().dialog)
    )


def test_pars_line_is_shown_beside_ones_own_and_watching_it_ends_records_on_that_deal(sit):
    listed = catalogue("spider-1suit")[0]
    table = sit(spidercore.new_game("spider-1suit", listed.number))
    table.do("deal"), table.do("par")
    assert f"In all you 0, par {listed.par}" in words_of(table.view().dialog)
    assert table.view().counts_as != "assisted"
    press(table, "The solver's moves"), press(table, "Use this help"), press(table, "End")
    assert table.view().status == "won"
    table.do("new"), table.do("number", deal=listed.number)
    win(table)
    assert "You had help" in words_of(table.view().dialog)


def test_the_command_lists_deals():
    listed = json.loads(spider("deals", "spider", "--grade", "easy", "--count", 3, "--json").stdout)
    easy = [each for each in catalogue("spider") if each.grade == "easy"][:3]
    assert listed == [{"deal": str(each.number), "grade": "easy", "par": each.par} for each in easy]
    assert "These have one: spider, spider-2suit" in spider("deals", "wasp").stderr


def test_a_players_deals_are_easy_until_three_are_won(sit):
    def grades():
        return {table.do("new") or listed(installed(), table.game).grade for _ in range(25)}

    table = sit(catalogued())
    for _ in range(3):
        assert grades() == {"easy"}
        win(table)
    assert len(grades()) > 1

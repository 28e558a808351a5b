"""The daily challenge: its deals, its medals, its streak and its calendar."""

import datetime
import json

import pytest

import spidercore
from helpers import catalogued, counters, pars_line, part, press, spider, statistics, win, words_of
from spidercore import SpiderError
from spidercore.host.registry import installed
from spidercore_table.coach.par import Par
from spidercore_table.results import daily
from spidercore_table.variants.graded_deals import catalogue


def marks(table):
    [calendar] = [section for section in table.view().dialog.sections if section.kind == "calendar"]
    return {int(day.label): day.mark for day in calendar.items if day.mark}


def test_a_days_challenge_is_the_same_for_everyone_and_for_ever(today):
    deals = catalogue(installed(), installed().rules("spider"))
    numbers = [daily.deal_of(today[0] + datetime.timedelta(days), deals).number for days in range(1000)]
    assert len(set(numbers)) == 1000 and numbers[0] == deals[450].number


def test_challenges_give_ticks_medals_a_streak_and_a_line_to_share(sit, today):
    table = sit(spidercore.new_game("spider-1suit", deal=1))
    table.do("daily"), win(table)
    today[0] += datetime.timedelta(1)
    table.do("daily")
    par = int(counters(table)["par"])
    win(table, detours=par // 3)
    table.do("share")
    [copied] = [event.text for event in table.view().events if event.kind == "copy"]
    assert (
        copied
        == f"Spider, one suit, challenge of 2027-03-11: Silver, in {par + par // 3} moves (par {par}). Streak: 2."
    )
    table.do("daily", day="2027-03-09"), table.do("winnable"), table.wait(), win(table), table.do("calendar")
    dialog = table.view().dialog
    assert [(day.label, day.mark) for day in dialog.sections[1].items if day.mark] == [
        ("9", "won"),
        ("10", "gold"),
        ("11", "silver"),
    ]
    assert "Streak: 2." in words_of(dialog)
    today[0] += datetime.timedelta(2)
    table.do("calendar")
    assert "Streak: 0." in words_of(table.view().dialog)


def test_a_challenge_under_way_goes_on_and_a_game_with_no_catalogue_gets_the_easiest(sit, today):
    table = sit(spidercore.new_game("wasp", deal=1))
    table.do("daily"), table.do("deal"), table.do("new"), table.do("daily")
    assert (table.game.rules.name, table.game.log, table.view().subtitle) == (
        "spider-1suit",
        ["deal"],
        "Challenge of 2027-03-10",
    )
    for day, reason in (("2027-03-11", "not open yet"), ("soon", "not a date")):
        with pytest.raises(SpiderError, match=reason):
            table.do("daily", day=day)


def test_a_challenge_that_is_won_after_midnight_is_still_its_own_days_and_adds_nothing_to_the_streak(
    sit, today
):
    table = sit(catalogued())
    table.do("daily"), table.do("play", move=pars_line(table.game)[0])
    today[0] += datetime.timedelta(1)
    table.do("calendar")
    assert marks(table) == {10: "under-way"}
    table.do("cancel"), win(table)
    assert table.view().subtitle == "Challenge of 2027-03-10" and "Streak: 0" in words_of(table.view().dialog)
    table.do("calendar")
    assert marks(table) == {10: "gold"}
    table.do("select", item=10)
    assert "Your best: Gold, in" in words_of(table.view().dialog)


def test_a_challenge_can_be_won_after_the_clock_has_gone_back(sit, today):
    table = sit(spidercore.new_game("spider-1suit", deal=1))
    table.do("daily")
    today[0] -= datetime.timedelta(1)
    win(table)
    assert table.view().dialog.name == "win"


@pytest.mark.parametrize(
    ("moves", "award"),
    [
        (82, "gold"),
        (102, "gold"),
        (103, "silver"),
        (123, "silver"),
        (124, "bronze"),
        (164, "bronze"),
        (165, "won"),
    ],
)
def test_a_medals_limit_is_the_last_count_that_gets_it(today, moves, award):
    deals = [spidercore.GradedDeal(1, "easy", 82, "")]
    assert daily.limits(deals[0]) == {"gold": 102, "silver": 123, "bronze": 164}
    assert daily.award(daily.DayWon("spider", today[0], moves, True, True, True), deals) == award


def test_a_win_in_just_the_moves_that_the_calendar_names_is_gold_and_the_statistics_show_it(sit, today):
    table = sit(catalogued())
    table.do("daily")
    par = int(counters(table)["par"])
    limit = f"Gold: {par + par // 4} or fewer"
    assert limit in table.view().message
    table.do("calendar")
    assert limit in words_of(table.view().dialog)
    table.do("cancel"), win(table, detours=par // 4), table.do("statistics")
    assert "Daily medals Gold 1, silver 0, bronze 0" in words_of(table.view().dialog)
    [found] = json.loads(spider("stats", "--json").stdout)
    assert (found["gold"], found["silver"], found["bronze"]) == (1, 0, 0)


def test_an_assisted_win_neither_adds_to_the_streak_nor_ends_it(sit, today):
    table, streaks = sit(catalogued()), []
    for helped in (False, True, False):
        table.do("daily")
        if helped:
            table.do("winnable"), table.wait()
        win(table)
        today[0] += datetime.timedelta(1)
        table.do("calendar")
        streaks.append(words_of(table.view().dialog).partition("Streak: ")[2][0])
    assert streaks == ["1", "1", "2"]


def test_the_calendar_switches_games_and_marks_a_day_under_way(sit, today):
    table = sit(catalogued())
    table.do("calendar"), press(table, "Spider, two suits"), press(table, "Earlier"), press(table, "Play")
    assert (table.game.rules.name, table.view().subtitle) == ("spider-2suit", "Challenge of 2027-02-28")
    table.do("daily"), table.do("calendar")
    assert marks(table) == {}
    table.do("deal"), table.do("new", variant="wasp"), table.do("calendar")
    assert marks(table) == {10: "under-way"}
    assert "You have begun this day's Spider, two suits" in words_of(table.view().dialog)
    press(table, "Spider, two suits")
    press(table, "Play")
    assert (table.game.rules.name, table.game.log) == ("spider-2suit", ["deal"])
    with pytest.raises(SpiderError, match="no challenge for 'wasp'"):
        table.do("daily", variant="wasp")


def test_the_player_sees_one_par_though_the_solver_has_beaten_the_catalogues(sit, today):
    table = sit(catalogued())
    table.do("daily")
    par = int(counters(table)["par"])
    part(table, Par).keep(table.game, par - 4, " ".join(pars_line(table.game)))
    win(table)
    words = words_of(table.view().dialog)
    assert f"4 over par ({par - 4})" in words and f"Gold, in {par} moves (par {par - 4})" in words
    table.do("games")
    assert f"Par: {par - 4}." in words_of(table.view().dialog)


def test_a_worse_win_says_that_the_best_stands(sit, today):
    table = sit(catalogued())
    table.do("daily"), win(table), table.do("restart"), win(table, detours=40)
    assert "is still your best." in words_of(table.view().dialog)


def test_a_reset_says_that_it_takes_the_medals(sit, today):
    table = sit(catalogued())
    table.do("daily"), win(table), table.do("reset-statistics")
    assert "medal" in words_of(table.view().dialog) and statistics(table)[0].gold == 1
    press(table, "Reset")
    assert "medals" in table.view().message
    table.do("calendar")
    assert marks(table) == {}

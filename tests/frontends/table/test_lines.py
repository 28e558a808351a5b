"""Going back and forth in a game: bookmarks, undoing to a deal, replays."""

import pytest

import spidercore
from helpers import along_a_win, press, recorded_win, statistics, texts, words_of
from spidercore import SpiderError

WIN = texts(recorded_win())


def played(sit, count, **options):
    table = sit(spidercore.new_game("spider-1suit", deal=1, **options))
    for move in WIN[:count]:
        table.do("play", move=move)
    return table


def test_a_bookmark_is_reached_from_any_other_line_and_outlives_the_table(sit):
    table = played(sit, 3)
    marked = table.game.position
    table.do("bookmark"), table.do("undo"), table.do("undo"), table.do("deal"), table.close()
    table = sit()
    table.do("bookmarks"), press(table, "Bookmark 1")
    assert (table.game.position, table.game.log[-3:]) == (marked, ["undo", *WIN[1:3]])
    with pytest.raises(SpiderError, match="no bookmark 2"):
        table.do("bookmarks", number=2)


def test_a_bookmark_that_the_rules_put_out_of_reach_changes_nothing(sit):
    table = played(sit, 1, rules=["undos=1"])
    table.do("bookmark"), table.do("deal"), table.do("deal")
    with pytest.raises(SpiderError, match="undo"):
        table.do("bookmarks", number=1)
    assert len(table.game.log) == 3


def test_undo_to_the_deal_stops_after_it_and_then_takes_it_back(sit):
    first = WIN.index("deal")
    table = played(sit, first + 3)
    table.do("undo-to-deal")
    assert texts(table.game.history) == WIN[: first + 1]
    table.do("undo-to-deal")
    assert texts(table.game.history) == WIN[:first]
    table.do("undo-to-deal")
    assert table.game.history == []


def test_a_replay_plays_at_each_speed_and_has_a_slider(sit):
    now = [0.0]
    table = sit(spidercore.new_game("spider-1suit", deal=1), clock=lambda: now[0], wake=lambda: None)
    table.game.replay(WIN[:9])
    table.do("replay"), press(table, "Play")
    slow = table.view().due
    press(table, "×1")
    now[0] += slow
    slider = table.view().dialog.sections[1].items[0]
    assert (table.view().due, slider.value, slider.mark) == (pytest.approx(slow / 2), "2", "9")
    table.do("seek", to=5)
    assert not table.view().busy
    press(table, "Play from here")
    assert (texts(table.game.history), table.game.tally.undos) == (WIN[:5], 4)


def test_playing_from_a_past_game_starts_another_that_sets_no_record(sit):
    table = played(sit, len(WIN))
    (
        table.do("new"),
        table.do("replay", game=1),
        table.do("seek", to=len(WIN) - 1),
        press(table, "Play from here"),
    )
    table.do("play", move=WIN[-1])
    assert "sets no record" in words_of(table.view().dialog)
    assert [(each.played, each.won) for each in statistics(table)] == [(1, 1)]


def test_help_explains_the_score_par_and_a_frontends_own_marks(sit):
    table = sit(notes=["! is a mark."])
    table.do("help")
    assert all(
        words in words_of(table.view().dialog) for words in ("score starts at 500", "Par is", "! is a mark.")
    )


def test_a_plan_whose_moves_depend_on_one_another_can_be_previewed(sit):
    table = sit(along_a_win("spider", 0.6))
    table.do("hint")
    moves, game = table.view().hint.moves, table.game.copy()
    assert any(game.rules.refusal(game.position, move) for move in moves)
    table.do("preview"), table.do("seek", to=len(moves) - 1)
    game.replay(moves[:-1])
    assert [len(pile.cards) for pile in table.view().columns] == list(map(len, game.position.columns))

from collections import Counter

import pytest

import spidercore
from helpers import ending, recorded_win, series, table, texts
from spidercore import IllegalMove


@pytest.mark.parametrize(
    ("variant", "heights", "stock", "suits"),
    [
        ("spider", 4 * [6] + 6 * [5], 50, dict.fromkeys("SHDC", 26)),
        ("spider-2suit", 4 * [6] + 6 * [5], 50, {"S": 52, "H": 52}),
        ("spider-1suit", 4 * [6] + 6 * [5], 50, {"S": 104}),
        ("spider-8deck", 16 * [11] + 4 * [10], 200, dict.fromkeys("SHDC", 104)),
    ],
)
def test_the_opening_has_the_long_columns_on_the_left(variant, heights, stock, suits):
    position = spidercore.new_game(variant, deal=1).position
    assert ([len(column) for column in position.columns], len(position.stock)) == (heights, stock)
    assert Counter(card.suit for card in position.cards()) == suits
    assert all(
        [card.face_up for card in column] == [False] * (len(column) - 1) + [True]
        for column in position.columns
    )


def test_a_published_deal_has_its_columns_and_stock_rearranged_alike():
    lines = str(spidercore.new_game("spider", deal=14934).position).splitlines()
    assert lines[0].startswith("Stock: 6D 9S AC 4C AH")
    assert lines[2] == ": <QD> <QH> <7C> <7S> <QC> 2D"


@pytest.mark.parametrize(
    ("base", "suits", "same"),
    [("spider", 2, "spider-2suit"), ("spider-2suit", 1, "spider-1suit"), ("spider-1suit", 4, "spider")],
)
def test_the_suits_rule_gives_the_variant_of_that_many_suits(base, suits, same):
    assert (
        spidercore.new_game(base, deal=9, rules=[f"suits={suits}"]).position
        == spidercore.new_game(same, deal=9).position
    )


def test_three_suits_share_the_runs_as_evenly_as_they_can():
    cards = spidercore.new_game("spider", rules=["suits=3"]).position.cards()
    assert sorted(Counter(card.suit for card in cards).values()) == [26, 39, 39]


def test_a_series_moves_whole_or_in_part_but_only_in_one_suit():
    assert texts(table("9H 8S 7S", "9D", "8D", "TC").legal_moves()) == ["1-2x2", "1-3x1", "2-4x1", "3-2x1"]


def test_a_deal_needs_a_card_in_every_column():
    with pytest.raises(IllegalMove, match="Every column needs a card"):
        table("8S 7S", "", stock="2S 3S").play("deal")


def test_too_few_cards_for_a_deal_is_called_a_dead_end():
    text = ending("KS QS JS", stock=series("S", 10))
    game = spidercore.new_game("spider", position=text)
    assert "never be dealt" in game.rules.dead_end(game.position)
    assert (
        spidercore.new_game("spider", position=text, rules=["relaxed"]).rules.dead_end(game.position) is None
    )


def test_a_hidden_king_is_no_part_of_a_run():
    game = table(f"<KS> {series('S', 12, 2)}", "AS")
    game.play("2-1x1")
    assert game.tally.runs == 0


def test_a_run_in_mixed_suits_stays():
    game = table(f"KH {series('S', 12, 2)}", "AS")
    game.play("2-1x1")
    assert game.tally.runs == 0


def test_a_deal_can_finish_runs_and_the_game():
    game = table(series("S", 13, 2), series("H", 13, 2), stock="AS AH")
    game.play("deal")
    assert (game.status, game.score) == ("won", 700)


def test_a_whole_game_scores_1300_less_its_moves():
    game = spidercore.new_game("spider-1suit", deal=1)
    game.replay(texts(recorded_win()))
    assert (game.status, game.score, game.tally.deals) == ("won", 1300 - (len(recorded_win()) - 5), 5)

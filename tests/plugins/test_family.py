import pytest

import spidercore
from helpers import VARIANTS, series, table, texts
from spidercore import IllegalMove


@pytest.mark.parametrize("variant", VARIANTS)
def test_every_variant_states_its_rules(variant):
    found = spidercore.new_game(variant).rules.variant
    assert found.title != variant
    assert found.description.endswith(".")


@pytest.mark.parametrize(
    ("variant", "columns", "moves"),
    [
        ("simple-simon", ["8S 7H", "9D", ""], ["1-3x1", "2-3x1"]),
        ("baby-spiderette", ["8S 7H", "9D"], ["1-2x2"]),
        ("tarantula", ["8S 7C", "9D", "8H 7S"], ["1-2x2"]),
        ("scorpion", ["8S 2H KD", "9S", "9H", ""], ["1-2x3", "1-4x1"]),
        ("wasp", ["8S 2H", ""], ["1-2x1", "1-2x2"]),
        ("arachnida", ["8S 7S 7H", "9D", "8D"], ["1-3x1", "1-3x2", "3-2x1"]),
        ("fechters-game", ["8S 7H", "9D", "9C", ""], ["1-2x2"]),
        ("autumn-leaves", ["3S", "JS", "4H"], ["1-2x1"]),
        ("jolly-roger", ["9S 7S", "JD", "AS", "AC", "3C"], ["1-2x2", "3-4x1", "4-3x1"]),
        ("grounds-for-divorce", ["AS KS", "2H", "AD"], ["1-2x2", "1-3x1", "3-2x1"]),
    ],
)
def test_each_relative_has_its_own_moves(variant, columns, moves):
    assert texts(table(*columns, variant=variant).legal_moves()) == moves


def test_a_divorce_deal_skips_empty_columns_unless_all_are():
    game = table("", "5S", stock="2S 3S", variant="grounds-for-divorce")
    bare = table("", "", stock="2S 3S", variant="grounds-for-divorce")
    game.play("deal"), bare.play("deal")
    assert (str(game.position), str(bare.position)) == ("Stock: 3S\n:\n: 5S 2S\n", "Stock: 3S\n: 2S\n:\n")


def test_a_divorce_run_turns_the_corner_and_leaves_the_excess():
    game = table(series("S", 5), series("S", 13, 5), variant="grounds-for-divorce")
    game.play("2-1x9")
    assert str(game.position) == "Stock:\n: 5S\n:\n"


def test_a_deal_finishes_an_arachnida_run():
    game = table(series("S", 13, 2), stock="AS", variant="arachnida")
    game.play("deal")
    assert game.status == "won"


def test_a_fechter_deal_passes_a_series_from_a_king():
    game = table("4D KS QH", "", stock="2S 3S 4H", variant="fechters-game")
    game.play("deal")
    assert str(game.position) == "Stock: 3S 4H\n: 4D KS QH\n: 2S\n"
    with pytest.raises(IllegalMove, match="No column can take"):
        table("KS", stock="2H", variant="fechters-game").play("deal")


def test_autumn_leaves_is_won_in_place():
    game = table(series("S", 13, 2), "AS", variant="autumn-leaves")
    game.play("2-1x1")
    assert (game.status, game.tally.runs) == ("won", 0)


def test_four_decks_are_won_with_sixteen_runs():
    game = spidercore.new_game("spider-4deck", position=f"Stock:\n: {series('S', 13, 2)}\n: AS" + "\n:" * 11)
    game.play("2-1x1")
    assert (game.status, game.tally.runs) == ("won", 16)

import pytest

import spidercore
from helpers import VARIANTS, series, table, texts
from spidercore import DEAL, Card, IllegalMove, Move, Position, Rules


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


def laid_out(variant, *columns, stock="", sides=()):
    """A position of a variant that need not hold its whole pack, with the rules. `sides` fill its side piles."""
    rules = spidercore.new_game(variant).rules
    cards = lambda text: [Card.parse(word) for word in text.split()]  # noqa: E731
    columns = [*map(cards, columns), *[[]] * (rules.layout.columns - len(columns))]
    sides = dict(zip(rules.layout.piles, map(cards, [*sides, *[""] * 16]), strict=False))
    return rules, Position(columns, cards(stock), piles=sides)


@pytest.mark.parametrize("variant", ["big-divorce", "very-big-divorce", "incompatibility"])
def test_a_skipping_deal_on_a_bare_table_gives_one_card_to_the_first_column(variant):
    rules, position = laid_out(variant, stock="2S 3S")
    after = rules.play(position, DEAL)
    assert (texts(after.columns[0]), texts(after.stock)) == (["2S"], ["3S"])


def test_a_deal_finishes_a_harvestman_run():
    game = table(series("S", 13, 2), stock="AS", variant="harvestman")
    game.play("deal")
    assert game.status == "won"


def test_scorpion_two_deals_onto_an_empty_column():
    rules, position = laid_out("scorpion-2", "", "5S", stock="2S 3S 4S")
    assert texts(rules.play(position, DEAL).columns[0]) == ["2S"]


def test_scorpion_towers_takes_only_kings_again_once_one_has_left_for_a_cell():
    rules, position = laid_out("scorpion-towers", "KS", "KH", "KD", "KC", "5S 2H")
    assert rules.refusal(position, Move.parse("5-6x1")) is None
    assert rules.refusal(rules.play(position, Move.parse("1-c1x1")), Move.parse("5-6x1"))


def test_a_run_in_a_tail_or_a_waste_stays():
    for variant, move in (("long-tail", "1-r1x1"), ("rachel", "deal")):
        rules, position = laid_out(variant, "AS", stock="AS", sides=[series("S", 13, 2)])
        after = rules.play(position, Move.parse(move))
        assert [len(cards) for cards in after.piles.values()] == [13]


@pytest.mark.parametrize("variant", ["wake-robin", "chelicera", "nordic"])
def test_a_win_in_place_needs_an_empty_stock(variant):
    assert Rules.is_won(*laid_out(variant, series("S"), series("H")))
    assert not Rules.is_won(*laid_out(variant, series("S"), series("H"), stock="2D"))


@pytest.mark.parametrize(
    "variant", ["applegate", "chelicera", "scorpion-towers", "nordic", "trillium", "lily"]
)
def test_thirteen_cards_in_the_wrong_suits_do_not_win_in_place(variant):
    assert not Rules.is_won(*laid_out(variant, series("S", 13, 2) + " AH", series("H", 13, 2) + " AS"))


WRAPPING = {"grounds-for-divorce", "big-divorce", "very-big-divorce", "york", "big-york"}
BY_TWOS = {"jolly-roger"}


@pytest.mark.parametrize("variant", sorted(set(VARIANTS) - WRAPPING - BY_TWOS))
def test_a_king_on_an_ace_is_no_series_and_no_run_goes_round_that_corner(variant):
    rules, position = laid_out(variant, f"{series('S', 5)} {series('S', 13, 6)}")
    lifts_anything = rules.moves_together(Card.parse("2H"), Card.parse("9S"))
    assert rules.moves_together(Card.parse("KS"), Card.parse("AS")) == lifts_anything
    assert not rules.completed(position.columns[0]) and not rules.is_won(position)

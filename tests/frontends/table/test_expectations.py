"""What a daily player of the popular games expects of the table."""

import sqlite3

import pygame
import pytest

import spidercore
from desk import Desk
from helpers import ROOT, catalogued, counters, data_of, pars_line, press, statistics, words_of
from play_throughs import recorded
from spidercore import Move, Registry, SpiderError, new_game
from spidercore_desktop import toolbar
from spidercore_table.games import traits
from spidercore_table.play.foundations import is_a_foundation
from spidercore_table.words.rule_book import rules_of
from spidercore_terminal.board import Board


def lines_of(table):
    return [item.label for section in table.view().dialog.sections for item in section.items]


def offers(table):
    return {offer.name: offer for offer in table.view().commands}


# A press does what the player meant


@pytest.mark.parametrize(("size", "language"), [((1366, 768), "en"), ((800, 600), "fr"), ((480, 320), "en")])
def test_nothing_on_the_bar_moves_in_a_whole_game(sit, size, language):
    table, seen = sit(catalogued()), {}
    table.do("set", option="language", value=language)
    desk = Desk(table, size)

    def look():
        desk.wait()
        bar = toolbar.arrange(desk.app.view, desk.app.geometry, desk.app.style)
        for offer, rect in bar.buttons:
            assert seen.setdefault(offer.name, rect) == rect, offer.name
            assert rect.collidelist([each for _, each in bar.counters]) == -1

    for number, move in enumerate(pars_line(table.game)[:-1]):
        look(), table.do("play", move=move)
        if number == 1:
            desk.press("undo"), look(), table.do("redo"), desk.press("hint"), table.wait(), look()
    assert {"follow", "finish"} <= seen.keys() and "restart" not in seen and "line" in counters(table)


def test_quick_clicks_on_the_stock_all_deal_while_cards_are_in_flight(sit):
    desk = Desk(sit(new_game("klondike", 3)))
    for _ in range(20):
        desk.click(desk.stock, pause=0.05)
        assert desk.app.animating
    assert desk.game.log == ["deal"] * 20


def test_a_double_click_of_almost_half_a_second_counts_as_one_even_without_motion(sit):
    table = sit(new_game("freecell", 2))
    table.do("set", option="motion", value=False), table.do("set", option="autoplay", value=False)
    desk = Desk(table)
    point = desk.at(0)
    desk.click(point), desk.click(point, pause=0.45)
    assert len(desk.game.log) == 1
    desk.click(point, pause=0.45)
    assert len(desk.game.log) == 2


def test_undo_takes_a_restart_back_until_the_next_move(sit):
    table = sit(new_game("spider", 1))
    table.do("deal"), table.do("restart"), table.do("restart")
    assert offers(table)["undo"].enabled
    table.do("undo")
    assert table.game.log == ["deal"] and statistics(table)[0].played == 1
    table.do("restart"), table.do("deal"), table.do("undo")
    with pytest.raises(SpiderError, match="no move to undo"):
        table.do("undo")


def test_when_the_time_is_up_no_undo_is_offered(sit):
    now = [0.0]
    table = sit(new_game("spider", 1, rules=["time-limit=60"]), clock=lambda: now[0])
    table.do("deal")
    now[0] = 61
    dialog = table.view().dialog
    assert dialog.title == "Game over" and "Undo" not in [button.label for button in dialog.buttons]


# Nothing is lost or changed in silence


def test_correcting_a_card_asks_which_copy_is_wrong(sit):
    columns = ["7S", "7S", "5H", "9D", "9C", "2C", "2D", "3C", "3D", "4C"]
    hidden = new_game("spider", 1).position.masked()
    text = (
        "Stock: "
        + "?? " * 50
        + "".join(
            f"\n: {'<??> ' * (len(column) - 1)}{card}"
            for column, card in zip(hidden.columns, columns, strict=True)
        )
    )
    table = sit(text)
    table.do("correct", place=3, card="7S")
    assert lines_of(table)[1:] == ["Column 1, card 6", "Column 2, card 6"]
    assert str(table.game.position.columns[2][-1]) == "5H"
    press(table, "Column 2, card 6")
    assert [str(column[-1]) for column in table.game.position.columns[:3]] == ["7S", "5H", "7S"]
    assert "Column 2: the 7 of spades is now the 5 of hearts" in table.view().message


def test_starting_from_the_table_asks_before_it_replaces_entered_cards(sit):
    table = sit(new_game("spider", 1))
    table.do("enter", variant="spider"), press(table, "How far you have got"), press(table, "Enter the cards")
    table.do("key", key="k"), table.do("key", key="s"), press(table, "Game and stock")
    press(table, "Start from this table")
    assert table.view().dialog.name == "replace"
    table.do("choose"), press(table, "Enter the cards")
    assert "KS" in table.view().columns[0].cards
    press(table, "Game and stock"), press(table, "Start from this table"), press(table, "Replace")
    assert str(table.game.position.columns[0][-1]) in table.view().columns[0].cards


@pytest.mark.parametrize("variant", ["spider", "freecell"])
def test_a_game_played_elsewhere_is_no_result_even_after_a_relaunch_and_a_restart(sit, variant):
    table = sit(new_game(variant, 1))
    table.do("enter"), press(table, "Start from this table"), press(table, "Play"), table.close()
    table = sit()
    for _ in range(2):
        table.do("cancel"), table.do("play", move=table.view().legal_moves[0])
        assert (table.view().counts_as, statistics(table)) == ("nothing", [])
        table.do("restart")


def test_a_game_of_golf_with_no_move_left_is_lost_and_keeps_its_score(sit):
    table = sit(new_game("golf", 1))
    while moves := table.view().legal_moves:
        table.do("play", move=moves[0])
    score, view = table.game.score, table.view()
    assert view.dialog.title == "No moves left" and f"Score {score}" in words_of(view.dialog)
    assert [(each.lost, each.score) for each in data_of(table).games(1)] == [(True, score)]
    table.do("undo")
    assert not data_of(table).games(1)[0].lost
    table.do("redo"), table.close()
    table = sit()
    table.do("new"), table.do("games")
    assert "Lost" in words_of(table.view().dialog)
    assert [(each.played, each.won, each.best_score) for each in statistics(table)] == [(1, 0, score)]


# Foundations


def test_safe_cards_go_up_with_a_gesture_count_as_moves_and_come_back_with_one_undo(sit):
    table = sit(new_game("klondike", 1))
    table.do("send", source=7)
    assert (table.game.log, table.view().moves) == (["7-f2x1", "6-f3x1"], 2)
    table.do("undo")
    assert table.game.position == table.game.start and statistics(table)[0].name == "klondike"
    table.do("play", move="7-f2x1")
    assert table.game.history == [Move.parse("7-f2x1")]


def test_autoplay_is_off_for_a_player_who_had_games_before_it_and_stays_on_for_a_new_one(sit, home):
    table = sit(new_game("klondike", 1))
    table.do("deal"), table.close()
    table = sit()
    assert table.view().settings.autoplay
    table.close()
    with sqlite3.connect(home / "spider.db") as older:
        older.execute("DELETE FROM settings WHERE key = 'autoplay'")
    older.close()
    assert not sit().view().settings.autoplay


def test_a_right_click_sends_up_every_card_that_can_go(sit):
    table = sit(new_game("klondike", 1))
    desk = Desk(table)
    desk.send(pygame.MOUSEBUTTONDOWN, pos=(5, 300), button=pygame.BUTTON_RIGHT)
    assert sorted(table.game.log) == ["6-f3x1", "7-f2x1"]
    with pytest.raises(SpiderError, match="No card can go"):
        table.do("send-up")
    assert "send-up" not in offers(sit(new_game("spider", 1)))


@pytest.mark.slow
@pytest.mark.parametrize("variant", ["klondike", "freecell", "yukon", "forty-thieves"])
def test_autoplay_never_spoils_a_game_that_could_be_won(sit, variant):
    """The recorded win still wins, once its moves of cards that have gone up are left out."""
    _, recording, moves = recorded(variant)
    table, sent = sit(recording.copy()), 0
    for move in map(Move.parse, moves):
        gone = (
            len(recording.position.at(move.source)) - len(table.game.position.at(move.source))
            if move.count
            else 0
        )
        head_is_home = move.count and not is_a_foundation(move.source) and gone >= move.count
        recording.play(move)
        if table.game.status == "won" or head_is_home:
            sent += 1
        elif move.count:
            ends = {"source": str(move).split("-")[0], "target": str(move).split("-")[1].split("x")[0]}
            table.do("drop", **ends, count=move.count - gone)
        else:
            table.do("deal")
    assert table.game.status == "won" and sent


def test_only_games_that_build_foundations_in_suit_send_cards_up():
    registry = Registry([ROOT / "examples" / "more_patience.py"])
    names = ["klondike", "freecell", "fan", "black-hole", "pyramid", "golf", "spider"]
    assert [name for name in names if traits.builds_foundations_in_suit(registry.rules(name))] == names[:3]


@pytest.mark.slow
@pytest.mark.parametrize("variant", ["freecell", "klondike"])
def test_finish_is_offered_while_cards_must_still_be_parked_or_dealt(sit, variant):
    _, game, moves = recorded(variant)
    table = sit(game)
    while not offers(table)["finish"].enabled:
        table.do("play", move=moves.pop(0))
    assert len(moves) >= 40 if variant == "freecell" else "deal" in moves
    table.do("finish")
    assert (table.game.status, table.view().counts_as) == ("won", "earned")


# Pyramid and Golf


def test_in_pyramid_a_click_picks_a_card_up_and_the_next_names_its_partner(sit):
    table = sit(new_game("pyramid", 1))
    while not (
        pairs := [
            move for move in table.game.legal_moves() if move.count and not is_a_foundation(move.target)
        ]
    ):
        table.do("deal")
    source, target = str(pairs[0]).removesuffix("x1").split("-")
    before = table.game.log
    table.do("send", source=source)
    assert (table.view().held.place, table.game.log) == (
        source,
        before,
    ) and "to pair it with" in table.view().message
    table.do("send", source=source)
    assert table.view().held is None
    table.do("send", source=source), table.do("send", source=target)
    assert table.game.history[-1] == pairs[0]


def test_a_refusal_names_the_card_that_is_really_covered(sit):
    table = sit(new_game("pyramid", 355430586))
    table.do("play", move="26-24x1")
    with pytest.raises(SpiderError, match=r"You cannot use the 6 of \w+ while another card covers it"):
        table.do("send", source=28)
    for command in ("send", "hold"):
        with pytest.raises(SpiderError, match="until the cards on it have gone"):
            sit(new_game("golf", 1)).do(command, source=1, count=2)


def test_the_picture_of_pyramid_is_a_pyramid(sit):
    table = sit(new_game("pyramid", 1))
    table.do("variants")
    [picture] = [section for section in table.view().dialog.sections if section.kind == "picture"]
    rows = [item.label.split()[1] for item in picture.items]
    assert [rows.count(row) for row in dict.fromkeys(rows)] == [1, 2, 3, 4, 5, 6, 7]


# Choosing a game


def test_house_rules_are_remembered_for_each_game_and_the_game_left_there_is_offered(sit):
    table = sit(new_game("freecell", 1, rules=["autoplay"]))
    table.do("play", move=table.view().legal_moves[0])
    left = table.game.log
    table.do("search", text="spider-1suit"), press(table, "Play"), table.close()
    table = sit()
    assert table.game.rules.name == "spider-1suit"
    table.do("search", text="freecell"), press(table, "Play")
    assert "unfinished" in words_of(table.view().dialog)
    table.do("choose")
    assert (table.game.rules.name, table.game.log) == ("freecell + autoplay", left)


def test_spider_comes_first_then_the_popular_games_and_then_the_recent_ones(sit):
    table = sit()
    popular = ["Klondike", "FreeCell", "Pyramid", "TriPeaks"]
    assert lines_of(table)[1] == "Spider, one suit" and lines_of(table)[5:9] == popular
    (
        table.do("new", variant="yukon", deal=1),
        table.do("play", move=table.view().legal_moves[0]),
        table.do("variants"),
    )
    assert lines_of(table)[6:13] == ["Popular games", *popular, "Played lately", "Yukon"]


def test_a_whole_word_of_a_title_is_the_best_match(sit):
    table = sit(new_game("spider", 1))
    table.do("search", text="threes"), press(table, "Play")
    assert table.game.rules.name == "klondike-3"


@pytest.mark.parametrize("variant", ["klondike", "freecell"])
def test_klondike_and_freecell_have_graded_deals_and_a_daily_challenge(sit, variant):
    table = sit(new_game(variant, 1))
    table.do("new")
    assert table.view().subtitle.endswith("(Easy)")
    table.do("daily")
    for move in pars_line(table.game):
        table.do("play", move=move)
    assert table.game.rules.name == variant and "Gold" in words_of(table.view().dialog)


# What is shown


@pytest.mark.parametrize(
    ("variant", "names"),
    [
        ("golf", "moves score time"),
        ("freecell", "moves par time"),
        ("klondike", "moves par redeals score time"),
    ],
)
def test_only_the_counters_that_mean_something_in_the_game(sit, variant, names):
    assert list(counters(sit(new_game(variant, 1)))) == names.split()


def test_klondike_counts_its_passes_and_has_no_second_button_for_the_stock(sit):
    table = sit(new_game("klondike-3", 1))
    table.do("deal")
    waste = table.view().piles[-1].cards
    text = Board(table.view(), 80, 24).text.plain
    assert all(card[0].replace("T", "10") + "♠♥♦♣"["SHDC".index(card[1])] in text for card in waste)
    for _ in range(7):
        table.do("deal")
    assert not offers(table)["actions"].enabled and counters(table)["redeals"] == "1"
    table.do("deal")
    assert counters(table)["redeals"] == "2" and table.view().has_stock
    assert not sit(new_game("freecell", 1)).view().has_stock


@pytest.mark.slow
def test_the_warning_that_a_deal_is_not_checked_goes_once_it_is(sit):
    table = sit(new_game("spider", 1), background=True)
    table.do("new", variant="wasp-2")
    for _ in range(8):
        view = table.view()
    assert counters(table)["par"] != "-" and "may not be winnable" not in view.message


def test_a_variants_rules_begin_with_how_it_differs_from_its_parent():
    registry = spidercore.Registry()
    lines = rules_of(registry.rules("klondike-3"), registry)
    assert lines[0] == "This is like Klondike, except for these rules:" and "turns 3 cards" in lines[1]
    assert all(line.startswith("• ") for line in rules_of(registry.rules("klondike"), registry))


def test_the_french_keypad_has_french_suit_letters(sit):
    table = sit(new_game("spider", 1))
    table.do("set", option="language", value="fr"), table.do("enter", variant="spider"), table.do("choose")
    assert [item.value for item in table.view().dialog.sections[2].items[:4]] == list("PCKT")
    for key in "r", "k", "t", "t":
        table.do("key", key=key)
    assert [column.cards[-1] for column in table.view().columns[:2]] == ["KD", "TC"]


def test_past_games_marks_dailies_and_levels_in_lines_that_fit_a_terminal(sit):
    table = sit(catalogued())
    table.do("daily"), table.do("deal"), table.do("levels", number=3)
    table.do("play", move=table.view().legal_moves[0]), table.do("games")
    items = table.view().dialog.sections[0].items
    assert [item.label.split(", ")[-1] for item in items] == ["level 3", "daily challenge"]
    assert max(len(item.label + item.value) for item in items) < 70

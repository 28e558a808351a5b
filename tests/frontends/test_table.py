"""Gestures, the keyboard's cursor, the coach and translation."""

import os
import time
from contextlib import closing

import pygame
import pytest
from babel.messages import extract, mofile, pofile

import spidercore
from helpers import NEARLY_WON, ROOT, ending, series, table, texts
from spidercore import IllegalMove, Message, Move, Registry, hookimpl
from spidercore.host.registry import installed
from spidercore_table import gestures
from spidercore_table.coach import Coach
from spidercore_table.cursor import Cursor
from spidercore_table.language import Translator
from spidercore_table.table import Table
from spidercore_table.worker import Worker


@pytest.mark.parametrize(
    ("columns", "target"),
    [(["7S", "", "8H", "8S"], 3), (["7S", "", "8H"], 2), (["7S", "KD", ""], 2), (["7S", "8S", "9S 8S"], 2)],
)
def test_a_click_prefers_the_same_suit_then_any_card_then_an_empty_column(columns, target):
    assert gestures.best_move(table(*columns), 0, 1).target == target


def test_a_click_that_can_go_nowhere_says_so():
    with pytest.raises(IllegalMove, match="nowhere to put the 7 of spades"):
        gestures.best_move(table("7S", "KD"), 0, 1)


@pytest.mark.parametrize(
    ("columns", "count", "length"),
    [
        (["<2C> 8S 7H", "9D", ""], 2, 3),
        (["8S 7H", "9D", "8C"], 2, 3),
        (["8S 7H 6S", "9D", "", ""], 3, 5),
        (["8S 7H 6S 5H", "9D", "", ""], 4, 9),
        (["8S 7S 6H 5H", "", "7D"], 4, 3),
    ],
)
def test_a_mixed_series_is_carried_in_the_fewest_legal_moves(columns, count, length):
    game = table(*columns)
    before = game.position.columns
    game.replay(texts(gestures.carry(game, Move(0, 1, count))))
    assert (game.tally.moves, game.position.columns[1:]) == (
        length,
        (before[1] + before[0][-count:], *before[2:]),
    )


@pytest.mark.parametrize(
    ("columns", "reason"),
    [
        (["8S 7H", "9D", "KC"], "no room to carry"),
        (["8S 7H", "KD", ""], "8 of spades on the King"),
        (["8S 2H", "9D", ""], "cannot lift"),
    ],
)
def test_a_series_that_cannot_be_carried_says_why(columns, reason):
    with pytest.raises(IllegalMove, match=reason):
        gestures.carry(table(*columns), Move(0, 1, 2))


def test_the_cursor_can_take_part_of_a_series():
    game, cursor = table("8S 7S 6S", ""), Cursor()
    cursor.reset(game), cursor.press(game), cursor.step(game, 0, -1), cursor.step(game, 1, 0)
    assert texts(cursor.press(game)) == ["1-2x2"]


def test_naming_two_columns_moves_the_part_that_fits():
    game, cursor = table("8S 7S 6S", "8H"), Cursor()
    assert texts(cursor.name(game, 0) + cursor.name(game, 1)) == ["1-2x2"]


@pytest.fixture
def coached():
    with (
        closing(Table(installed(), spidercore.new_game("spider", position=NEARLY_WON))) as sitting,
        closing(Coach(sitting, lambda: None)) as coach,
    ):
        yield sitting, coach


def wait(coach, done=None):
    deadline = time.monotonic() + 240
    while not (done() if done else not coach.thinking):
        assert time.monotonic() < deadline
        time.sleep(0.02)
        coach.poll()


def test_the_coach_finds_par_and_the_next_winnable_deal(coached):
    sitting, coach = coached
    wait(coach, lambda: sitting.winnable_deal(sitting.game.rules))
    ready = sitting.winnable_deal(sitting.game.rules)
    assert sitting.record.par == 1
    sitting.deal()
    assert (sitting.game.deal, sitting.winnable_deal(sitting.game.rules)) == (ready, None)


def test_a_hint_is_fair_and_a_stale_one_is_dropped(coached):
    sitting, coach = coached
    coach.hint(), wait(coach)
    assert (texts(coach.plan), sitting.record.assisted) == (["2-1x1"], False)
    sitting.play("2-3x1")
    coach.hint(), sitting.undo(), wait(coach)
    assert coach.plan == ()


def test_the_coach_takes_a_lost_game_back_and_marks_it_assisted(coached):
    sitting, coach = coached
    sitting.start(
        spidercore.new_game(
            "spider", position=ending(series("S", 13, 2), "AS", "KH", "QH", "JH", stock=series("H", 10))
        )
    )
    sitting.play("2-1x1")
    coach.can_be_won(), wait(coach)
    assert "can no longer be won" in sitting.notices[-1]
    coach.take_back(), wait(coach)
    assert (sitting.game.log, sitting.record.assisted) == (["2-1x1", "undo"], True)


def test_a_worker_killed_in_mid_search_harms_nothing(coached):
    sitting, coach = coached
    coach.can_be_won()
    coach._asked._process.kill()
    wait(coach)
    assert "Your game is safe" in sitting.take_notices()
    coach.hint(), wait(coach)
    assert texts(coach.plan) == ["2-1x1"]


def test_a_worker_leaves_standard_input_free():
    worker, answers = Worker(lambda: None), []
    worker.submit(answers.append, os.read, 0, 1)
    wait(worker, lambda: answers)
    worker.cancel()
    assert answers == [b""]


def test_a_refusal_is_translated_with_the_cards_in_it():
    with pytest.raises(IllegalMove) as refusal:
        table("QH", "AS").play("1-2x1")
    french = Translator(installed(), "fr_CA.UTF-8")
    assert french(refusal.value) == "Vous ne pouvez pas poser la dame de cœur sur l'as de pique."
    assert [french.rank(rank) for rank in (1, 10, 11, 12, 13)] == ["A", "10", "V", "D", "R"]


def test_a_plugin_brings_its_own_translations(tmp_path):
    from babel.messages import Catalog

    catalogue = Catalog("fr")
    catalogue.add("No {colour} cards.", "Pas de cartes {colour}.")
    (tmp_path / "fr" / "LC_MESSAGES").mkdir(parents=True)
    with open(tmp_path / "fr" / "LC_MESSAGES" / "spidercore.mo", "wb") as file:
        mofile.write_mo(file, catalogue)
    plugin = type("Mine", (), {"spider_translations": hookimpl(lambda self: [tmp_path])})()
    assert Translator(Registry([plugin]), "fr")(Message("No {colour} cards.", colour=3)) == "Pas de cartes 3."


@pytest.mark.parametrize(
    "catalogue", sorted(ROOT.glob("*/*/locale/*/LC_MESSAGES/spidercore.po")), ids=lambda path: path.parts[-5]
)
def test_every_message_is_translated_compiled_and_drawable(catalogue):
    import gettext

    from spidercore_desktop import lettering

    package = catalogue.parents[3]
    folders = [ROOT / "spidercore", ROOT / "frontends"] if package.name == "spidercore_table" else [package]
    used = {
        found[2]
        for folder in folders
        for found in extract.extract_from_dir(folder, keywords={"Message": None})
    }
    with catalogue.open("rb") as source, catalogue.with_suffix(".mo").open("rb") as compiled:
        written, loaded = (
            {each.id: each.string for each in pofile.read_po(source) if each.id},
            gettext.GNUTranslations(compiled),
        )
    assert set(written) == used
    assert {key: loaded.gettext(key) for key in used} == written
    letters = sorted(set(lettering.drawable("".join([*written, *written.values(), "‹›«»ç"]))) - {"\n"})
    shapes = {
        letter: pygame.image.tobytes(lettering.font(20).render(letter, True, "red"), "RGBA")
        for letter in [*letters, "♠", "→"]
    }
    assert [letter for letter, shape in shapes.items() if shape == shapes["♠"]] == ["♠", "→"]

"""Browsing the variants."""

import json

import pytest

import spidercore
from helpers import VARIANTS, press, words_of


def listed(table):
    [games] = [section for section in table.view().dialog.sections if section.kind == "list"]
    return [item.label if item.number else item.label.upper() for item in games.items]


def test_the_classic_games_come_first_and_then_every_other_under_its_family(sit):
    table = sit(spidercore.new_game("spider", deal=1))
    table.do("variants")
    names = listed(table)
    assert names[:4] == ["SPIDER", "Spider, one suit", "Spider, two suits", "Spider, four suits"]
    assert len([name for name in names if not name.isupper()]) == len(VARIANTS)
    assert "OTHERS" not in names


def test_it_says_how_hard_a_game_is_and_keeps_undecided_apart_from_lost(sit, tmp_path, monkeypatch):
    figures = {
        "spider-1suit": {"by_hints": 0.96, "won": 1, "lost": 0},
        "spider": {"by_hints": 0.4, "won": 1, "lost": 0},
        "scorpion": {"by_hints": 0, "won": 0.1, "lost": 0.9},
        "forty-thieves": {"by_hints": 0, "won": 0.2, "lost": 0},
    }
    figures = {name: each | {"hint_deals": 100, "search_deals": 100} for name, each in figures.items()}
    figures["wasp"] = {"by_hints": 0.4, "won": 1, "lost": 0, "hint_deals": 10, "search_deals": 100}
    (tmp_path / "figures.json").write_text(json.dumps(figures))
    monkeypatch.setattr("spidercore_solver.catalogue.DIFFICULTIES", tmp_path / "figures.json")
    table = sit(spidercore.new_game("spider", deal=1))
    for typed, words in (
        ("spider-1suit", "Easy: following hints nearly always wins."),
        ("spider, four suits", "Hard: following hints wins 4 deals in 10."),
        ("scorpion", "9 impossible"),
        ("wasp", "Difficulty, judging by a few deals: Hard."),
        ("forty-thieves", "the solver leaves most deals undecided"),
    ):
        table.do("search", text=typed)
        assert words in words_of(table.view().dialog)


def test_a_search_ignores_accents_and_falls_back_on_the_rules(sit):
    table = sit(spidercore.new_game("spider", deal=1))
    table.do("search", text="CICÉLY")
    assert listed(table) == ["FOUNDATIONS", "Cicely"]
    table.do("search", text="by twos")
    assert listed(table)[1:] == ["The Jolly Roger"]
    table.do("search", text="zzz")
    assert listed(table) == ["NO GAME MATCHES"]


def test_a_favourite_is_kept_near_the_top(sit):
    table = sit(spidercore.new_game("wasp", deal=1))
    table.do("variants"), press(table, "Add favourite"), table.close()
    table = sit()
    table.do("variants")
    assert listed(table)[10:12] == ["FAVOURITES", "Wasp"]
    press(table, "Remove favourite")
    assert "FAVOURITES" not in listed(table)


def test_the_picture_of_an_opening_follows_the_house_rules_and_shows_no_hidden_card(sit):
    def picture():
        return next(section.items for section in table.view().dialog.sections if section.kind == "picture")

    table = sit(spidercore.new_game("spider", deal=1))
    table.do("variants")
    assert picture()[0].value.split()[:5] == ["<??>"] * 5
    press(table, "House rules"), [press(table, "Free cells") for _ in ("none", "one", "two")]
    assert [item.mark for item in picture()] == ["cell"] * 2 + ["column"] * 10


@pytest.mark.parametrize(
    ("language", "typed", "variant"),
    [
        ("en", "scorpion", "scorpion"),
        ("en", "Scorp", "scorpion"),
        ("en", "4 suits", "spider"),
        ("en", "1 suits", "spider-1suit"),
        ("en", "8 decks", "spider-8deck"),
        ("fr", "2 couleurs", "spider-2suit"),
    ],
)
def test_a_search_selects_the_game_that_was_meant(sit, language, typed, variant):
    table = sit(spidercore.new_game("wasp", deal=1))
    table.do("set", option="language", value=language)
    for length in range(len(typed)):
        table.do("search", text=typed[: length + 1])
    table.do("choose")
    assert table.game.rules.name == variant


def test_enter_starts_nothing_when_no_game_matches(sit):
    table = sit(game := spidercore.new_game("wasp", deal=1))
    table.do("search", text="zzz")
    with pytest.raises(spidercore.SpiderError, match="No game matches"):
        table.do("choose")
    assert table.game is game and not any(each.items for each in table.view().dialog.sections[2:])

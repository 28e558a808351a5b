"""The files of Klondike, FreeCell, Golf and Pyramid. None is ever read as another game, and no part is lost in silence."""

import json
import re
from contextlib import suppress
from itertools import zip_longest

import attrs
import pytest

import spidercore
from helpers import ROOT, along_a_win, calls_made, press, reference, spider, texts
from spidercore import Game, Pile, Position, SpiderError
from spidercore.host.registry import installed
from spidercore_table import files
from spidercore_table.files.refusals import Undecided


def opened(text, variant=None, rules=(), registry=None):
    return files.open_game(text.encode(), registry or installed(), variant, rules)


def played(text, game):
    return files.with_moves(text.encode(), installed(), game)


def games_offered(text):
    """The one game that a text is read as, or those that the question offers."""
    try:
        return [opened(text)[0].rules.variant.name]
    except Undecided as question:
        return list(question.variants)


# The samples, as they are and as an editor or a person might change them

SAVED_AS = {
    "as it is": lambda text: text,
    "Windows": lambda text: "\ufeff" + text.replace("\n", "\r\n"),
    "old Mac": lambda text: text.replace("\n", "\r"),
    "capitals": str.upper,
    "small letters": str.lower,
    "wide": lambda text: text.replace(" ", "  ").replace("\n", "  \n"),
    "tabs": lambda text: text.replace(" ", "\t"),
    "empty lines": lambda text: "\n\n" + text.replace("\n", "\n\n") + "\n",
    "title": lambda text: "My game from Tuesday\n" + text,
}
KLONDIKES = ["klondike", "klondike-3"]


@pytest.mark.parametrize("change", SAVED_AS)
@pytest.mark.parametrize(
    ("name", "expected", "offered"),
    [
        ("pyramid-triangle.txt", "pyramid-triangle", ["pyramid"]),
        ("klondike-json-plain.json", "klondike-json-plain", KLONDIKES),
        ("klondike-json-marked.json", "klondike-json-marked", KLONDIKES),
        ("klondike-no-side-piles.txt", "klondike-no-side-piles", KLONDIKES),
        ("klondike-talon-arrows.txt", "klondike-talon-arrows", KLONDIKES),
        ("golf-talon.txt", "golf-talon", ["golf"]),
        ("klondike.kpat", "klondike-kpat", ["klondike"]),
    ],
)
def test_each_sample_position_gives_its_game(name, expected, offered, change):
    text = SAVED_AS[change](reference(f"classic-forms/{name}").read_text())
    game, _ = opened(text, offered[0])
    assert (game.rules.name, game.position) == (
        offered[0],
        Game(game.rules, position=reference(f"classic-forms/{expected}.expected").read_text()).position,
    )
    assert games_offered(text)[:2] == offered


@pytest.mark.parametrize("change", SAVED_AS)
@pytest.mark.parametrize("name", ["freecell-standard", "freecell-run-together", "klondike-moves-dr"])
def test_each_sample_list_wins(name, change):
    text = SAVED_AS[change](reference(f"classic-forms/{name}.txt").read_text())
    if "klondike" in name:
        game = played(text, spidercore.new_game("klondike-3", 706))
        assert (game.status, game.tally.moves) == ("won", 85)
        return
    assert played(text, spidercore.new_game("freecell", 707)).status == "won"
    game = played(text, spidercore.new_game("freecell", 707, rules=["autoplay"]))
    assert game.log == reference("classic-forms/freecell-standard.expected").read_text().split()


# Every game, in every form that can hold its opening


def up(cards):
    return " ".join(str(card.turned()) for card in cards)


def marked(cards):
    return " ".join(map(str, cards))


def typed(position, faces=marked, every_pile=True):
    piles = [f"{pile.name}: {faces(cards)}" for pile, cards in position.piles.items() if cards or every_pile]
    columns = [f"{number}: {faces(cards)}" for number, cards in enumerate(position.columns, 1)]
    return "\n".join([f"stock: {up(position.stock)}", *piles, *columns]).lower()


def in_rows(position):
    rows = ("\t".join(str(card or "-") for card in row) for row in zip_longest(*position.columns))
    piles = [f"{pile.name}: {marked(cards)}" for pile, cards in position.piles.items() if cards]
    header = "\t".join(str(number + 1) for number in range(len(position.columns)))
    return "\n".join([*piles, header, *rows, "", f"Stock: {up(position.stock)}"])


def of_kind(position, kind):
    return [cards for pile, cards in position.piles.items() if pile.kind == kind]


def pysolfc(position):
    home = [up(cards[-1:]) or "-" for cards in of_kind(position, "foundation") or of_kind(position, "waste")]
    cells = [up(cards) or "-" for cards in of_kind(position, "cell")]
    lines = [f"Foundations: {' '.join(home)}"] * bool(home) + [f"FC: {' '.join(cells)}"] * bool(cells)
    lines += [f"Talon: ==> {up(position.stock)} <=="] * bool(position.stock)
    lines += [
        f"{pile.name}: {marked(cards)}" for pile, cards in position.piles.items() if pile.kind == "reserve"
    ]
    return "\n".join([*lines, *(f": {marked(cards)}" for cards in position.columns)])


def solvitaire(position):
    def listed(cards):
        faces = [(str(card.turned()).replace("T", "10"), card.face_up) for card in cards]
        return [text if face_up else text[:-1] + text[-1].lower() for text, face_up in faces]

    deal = {"tableau piles": list(map(listed, position.columns)), "stock": listed(position.stock[::-1])}
    keys = {
        "waste": [card for cards in of_kind(position, "waste") for card in listed(cards)],
        "cells": ["".join(listed(cards)) for cards in of_kind(position, "cell")],
        "foundations": list(map(listed, of_kind(position, "foundation"))),
        "reserve": [card for cards in of_kind(position, "reserve") for card in listed(cards)],
    }
    return json.dumps(deal | {key: value for key, value in keys.items() if value})


FORMS = {
    "position text": str,
    "typed": typed,
    "no marks or empty piles": lambda position: typed(position, up, every_pile=False),
    "rows": in_rows,
    "PySolFC": pysolfc,
    "Solvitaire": solvitaire,
}
# People mean these games by their cards. So a text that is also an opening of one is read as that.
USUAL = {name for name, variant in installed().variants.items() if variant.featured or variant.usual}


@pytest.mark.parametrize("variant", installed().variants)
def test_an_opening_in_any_form_gives_its_cards_and_is_never_taken_for_another_game(variant):
    for deal, (form, write) in enumerate(FORMS.items(), 1):
        start = spidercore.new_game(variant, None if installed().variants[variant].levels else deal).position
        if form == "rows" and not all(column[-1].face_up for column in start.columns if column):
            continue  # Rows cannot hold a column that ends face down.
        text = write(start)
        game, _ = opened(text, variant)
        assert (game.rules.name, game.position) == (variant, start), form
        if variant not in (offered := games_offered(text)):
            game, note = opened(text)
            assert offered[0] in USUAL and list(map(up, game.position.columns)) == list(
                map(up, start.columns)
            ), form
            assert variant in note or note.endswith("…"), form


def test_a_strangers_game_is_read_by_its_own_shape():
    registry = spidercore.Registry([ROOT / "examples" / "more_patience.py"])
    for variant in registry.variants.keys() - installed().variants.keys():
        start = Game(registry.rules(variant), 5).position
        for write in (pysolfc, solvitaire, FORMS["no marks or empty piles"]):
            assert opened(write(start), variant, registry=registry)[0].position == start


def picture(position, rows, indent=2):
    cards = iter(str(column[0].turned()) if column else "-" for column in position.columns)
    lines = [
        " " * indent * (max(rows) - count) + "  ".join(next(cards) for _ in range(count)) for count in rows
    ]
    piles = [f"{pile.name}: {up(cards)}" for pile, cards in position.piles.items() if cards]
    return "\n".join([*lines, "", f"Stock: {up(position.stock)}", *piles])


def test_cards_typed_as_the_table_looks_are_read_by_its_rows():
    pyramid, peaks = along_a_win("pyramid", 0.3).position, spidercore.new_game("tripeaks", 2).position
    assert opened(picture(pyramid, range(1, 8)))[0].position.columns == pyramid.columns
    assert opened(picture(peaks, [3, 6, 9, 10]))[0].position == peaks
    with pytest.raises(SpiderError, match="do not lie in rows like these"):
        opened(picture(peaks, range(1, 8)), "tripeaks")


def test_a_triangle_that_is_not_centred_could_also_be_klondike():
    text = picture(spidercore.new_game("pyramid", 2).position, range(1, 8), indent=0)
    assert set(games_offered(text)[:2]) == {"klondike", "pyramid"}


@pytest.mark.parametrize("variant", ["klondike-3", "freecell", "canfield", "forty-thieves"])
def test_the_top_card_of_a_foundation_stands_for_those_beneath_it(variant):
    position = along_a_win(variant, 0.7).position
    text = pysolfc(position) + "".join(f"\nWaste: {up(cards)}" for cards in of_kind(position, "waste"))
    found = opened(text, variant)[0].position
    assert sorted(map(up, of_kind(found, "foundation"))) == sorted(map(up, of_kind(position, "foundation")))
    assert max(map(len, of_kind(found, "foundation"))) > 2


def test_solvitaires_hole_is_the_waste():
    start = spidercore.new_game("golf", 3).position
    deal = json.loads(solvitaire(start))
    game, _ = opened(json.dumps({"hole": deal.pop("waste")[0], **deal}))
    assert (game.rules.name, game.position) == ("golf", start)


@pytest.mark.parametrize("variant", ["klondike", "freecell", "golf", "simple-simon", "yukon"])
def test_a_save_that_kpatience_wrote_gives_its_game(variant):
    """KPatience 22.12 wrote these. In two of them it has already moved some cards to the foundations."""
    text = (ROOT / "tests" / "data" / "kpatience" / f"{variant}.kpat").read_text()
    game, note = opened(text)
    home = sum(map(len, of_kind(game.position, "foundation")))
    assert (game.rules.name, home > 0) == (variant, variant in ("klondike", "freecell"))
    assert ("not the moves that led there" in (note or "")) == (home > 0)
    if variant == "freecell":
        dealt = spidercore.new_game("freecell", "ms" + re.search(r'deal-number="(\d+)"', text)[1]).position
        assert all(
            old[: len(new)] == new for old, new in zip(dealt.columns, game.position.columns, strict=True)
        )


# The three rules


def test_a_named_game_gets_no_rule_from_the_file_and_the_player_is_told():
    text = solvitaire(spidercore.new_game("spider", 1).position)
    game, note = opened(text, "spider")
    assert (game.rules.name, opened(text)[0].rules.name) == ("spider", "spider + relaxed")
    assert "itself is a game of spider + relaxed" in note
    assert opened(solvitaire(spidercore.new_game("klondike", 1).position), "klondike")[1] is None


def test_another_games_opening_is_not_taken_for_the_game_on_the_table(sit):
    table = sit(spidercore.new_game("klondike", 1))
    with pytest.raises(Undecided):
        table.do("paste", text=typed(spidercore.new_game("yukon", 2).position, every_pile=False))
    press(table, "Yukon")
    assert table.game.position == spidercore.new_game("yukon", 2).position


def test_a_part_that_is_left_out_is_named():
    start = spidercore.new_game("freecell", 1).position
    assert "its key 'seed' left out" in opened(solvitaire(start)[:-1] + ', "seed": 5}')[1]
    assert "line 11 left out" in opened(pysolfc(start) + "\nSolution: 72 34 18 26 51 63")[1]
    with pytest.raises(SpiderError, match="side piles that freecell does not: Waste"):
        opened(pysolfc(start) + "\nWaste:", "freecell")


@pytest.mark.parametrize("variant", [None, "freecell"])
@pytest.mark.parametrize("number", [1, 4, 8])
def test_a_line_of_a_bare_board_that_cannot_be_read_is_named(variant, number):
    lines = list(map(up, spidercore.new_game("freecell", 1).position.columns))
    lines[number - 1] = lines[number - 1].replace(" ", "")
    with pytest.raises(SpiderError, match=f"(?i)line {number}: '{lines[number - 1]}'"):
        opened("\n".join(lines), variant)


# Lists of moves


def standard(game):
    def end(place):
        return (
            str(place + 1)
            if isinstance(place, int)
            else "h"
            if place.kind == "foundation"
            else " abcd"[place.number]
        )

    return " ".join(end(move.source) + end(move.target) for move in game.history)


def test_freecells_notation_may_leave_the_safe_moves_out():
    rules = installed().rules("freecell", ["autoplay"])
    won = Game(rules, 11)
    won.replay(installed().solver().solve(rules, won.position, first=True, seconds=100).moves)
    # The notation cannot say how many cards go to an empty column, so it is read only as far as that is clear.
    game = won.restarted()
    for move in won.history:
        if isinstance(move.target, int) and not game.position.at(move.target) and move.count > 1:
            break
        game.play(move)
    found = played(standard(game), spidercore.new_game("freecell", 11))
    assert found.position == game.position and len(found.history) > len(game.history) > 10


def test_a_list_for_another_deal_or_with_a_bad_move_says_so():
    game = spidercore.new_game("freecell", 1)
    with pytest.raises(SpiderError, match="for deal 2, but this is deal 1"):
        played("2:1r2r3r", game)
    with pytest.raises(SpiderError, match="Line 2: '3z' is not a move"):
        played("1a 2b\n4c 3z 5d", game)
    with pytest.raises(SpiderError, match=r"'5r' cannot be played. No cell is free"):
        played("1r2r3r4r5r", game)


def test_the_klondike_solvers_notation():
    won, words, game = along_a_win("klondike-3", 1), [], along_a_win("klondike-3", 0)
    for move in won.history:
        ends = [
            str(end + 1)
            if isinstance(end, int)
            else "W"
            if end == Pile("waste")
            else game.position.at(move.source)[-1].suit
            for end in ((move.source, move.target) if move.count else ())
        ]
        words.append(
            "".join(ends) + f"-{move.count}" * (move.count > 1) or ("DR1" if move.is_deal else "NEW")
        )
        game.play(move)
    assert played(" F3 ".join(words), won.restarted()).log == texts(won.history)


def test_a_series_that_takes_several_moves_here_is_carried_through_the_empty_columns():
    columns = ["9S", "KH 8H 7S 6H 5S", "", "", *["2C"] * 6]
    position = Position.parse("Stock:\n" + "".join(f": {cards}\n" for cards in columns))
    position = attrs.evolve(
        position, stock=[spidercore.Card.parse("??")] * (104 - len(list(position.cards())))
    )
    columns = [*position.columns[:4], *[[spidercore.Card(rank, "C")] for rank in range(1, 7)]]
    game = spidercore.new_game("spider", position=attrs.evolve(position, columns=columns))
    for text in ("2 1 4", "2 -> 1"):
        after = played(text, game)
        assert (up(after.position.columns[0]), len(after.history)) == ("9S 8H 7S 6H 5S", 9)
    with pytest.raises(SpiderError, match="Line 1: '2 3 4' cannot be played"):
        played("2 3 4", game)


def test_the_work_grows_in_step_with_the_length_of_a_list():
    def work(times):
        def read(text, variant):
            with suppress(SpiderError):
                opened(text)
            assert len(played(text, spidercore.new_game(variant, 1)).log) >= 30 * times

        return sum(
            calls_made(lambda text=text, variant=variant: read(text, variant))
            for variant, text in [
                ("klondike-3", "DR8 NEW\n" * 15 * times),
                ("spider", "2-3x1 undo\n" * 15 * times),
            ]
        )

    work(1)
    assert work(10) < 12 * work(1)


@pytest.mark.parametrize(
    ("is_moves", "variant", "text"),
    re.findall(
        r"```\w+ (moves of )?(\S+)\n(.*?)```", (ROOT / "docs" / "files.md").read_text("utf-8"), re.DOTALL
    ),
    ids=lambda value: value[:9],
)
def test_each_example_in_the_manual_is_of_deal_1(is_moves, variant, text):
    game = spidercore.new_game(variant, 1)
    if is_moves:
        assert played(text, game).tally.moves >= 3
    else:
        assert games_offered(text)[0] == variant and opened(text, variant)[0].position == game.position


def test_replay_says_when_a_file_holds_only_moves(tmp_path):
    (tmp_path / "moves.txt").write_text("1a 2b 34")
    assert re.search("list of moves.*--deal", spider("replay", tmp_path / "moves.txt").stderr, re.DOTALL)

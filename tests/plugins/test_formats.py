import json
import random
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import spidercore
from helpers import reference
from spidercore import SpiderError
from spidercore.host.registry import installed
from spidercore_table.files import open_game

POSITION = spidercore.new_game("spider", deal=77).position


def read(data, variant=None):
    return open_game(data.encode() if isinstance(data, str) else data, installed(), variant)[0]


def test_each_peer_file_gives_the_position_beside_it():
    answers = sorted(reference("peer-files").glob("*.position.txt"))
    assert len(answers) == 6
    for answer in answers:
        [source] = set(answer.parent.glob(answer.name.replace("position.txt", "*"))) - {answer}
        game = read(source.read_bytes())
        assert str(game.position) == answer.read_text()
        suits = re.search(r"[12]suit", source.name)
        assert game.rules.name == f"spider{f'-{suits[0]}' if suits else ''} + relaxed"


def test_each_typed_sample_gives_the_clean_position():
    folder = reference("typed-positions")
    read_as = {path.name: str(read(path.read_bytes()).position) for path in (folder / "same").iterdir()}
    assert len(read_as) == 18
    assert read_as == dict.fromkeys(read_as, (folder / "clean.txt").read_text())
    partly = folder / "partly-known" / "as-the-player-sees-it.txt"
    assert str(read(partly.read_bytes()).position) == partly.read_text()


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("card-missing", "lacks 1 card.*2S"),
        ("card-three-times", "AS 3 times.*Missing: KD"),
        ("empty", "empty"),
        ("nine-columns", "9 columns, but spider has 10"),
        ("not-a-card-on-line-4", "Line 4: '1X'"),
    ],
)
def test_each_refused_sample_gets_its_cause(name, cause):
    with pytest.raises(SpiderError, match=cause):
        read(reference(f"typed-positions/refused/{name}.txt").read_bytes())


def typed(position, chance):
    """The position in a random mixture of the ways that people write one."""
    pick = chance.choice

    def card(each):
        rank, suit = str(each.turned())
        rank = pick(["T", "10", "0"]) if rank == "T" else rank
        sign, french = "♠♥♦♣"["SHDC".index(suit)], rank.translate(str.maketrans("JQK", "VDR"))
        text = pick(
            [
                rank + suit,
                (rank + suit).lower(),
                rank + sign,
                sign + rank,
                french + sign,
                rank + sign + "\ufe0f",
            ]
        )
        return text if each.face_up else pick(["<{}>", "({})", "-{}"]).format(text)

    def cards(pile):
        return pick([" ", ", ", "\t", ",", "  "]).join(map(card, pile))

    label, heading = pick([": ", "", "{}: ", "{}. ", "Column {}: "]), pick(["Stock: ", "stock ", "Talon : "])
    columns = [label.format(number) + cards(column) for number, column in enumerate(position.columns, 1)]
    stock = pick(
        [
            [heading + cards(position.stock)],
            [heading, *(cards(position.stock[i : i + 10]) for i in range(0, 50, 10))],
        ]
    )
    lines = pick([[], ["My game from Tuesday"], ["Game 12: as it stands"]]) + pick(
        [stock + columns, columns + stock]
    )
    return (
        pick(["\n", "\r\n", "  \n\n", "\r"])
        .join(lines)
        .encode(pick(["utf-8", "utf-8-sig", "utf-16", "utf-16-le"]))
    )


@pytest.mark.slow
def test_any_mixture_of_typed_forms_gives_the_same_position():
    for seed in range(300):
        assert read(typed(POSITION, random.Random(seed)), "spider").position == POSITION, seed


def test_french_suit_letters_are_never_guessed():
    french = str(POSITION).replace("Stock", "").translate(str.maketrans("JQKSHDC", "VDRPCKT"))
    with pytest.raises(SpiderError, match="French suit letters"):
        read("Talon" + french)


@pytest.mark.slow
@pytest.mark.parametrize("rules", [[], ["open"]])
@pytest.mark.parametrize("header", ["", "1 2 3 4 5 6 7 8 9 10\n"])
def test_a_board_in_rows_is_read(header, rules):
    position = spidercore.new_game("spider", deal=77, rules=rules).position
    rows = [
        " ".join(str(column[row]) for column in position.columns if row < len(column)) for row in range(6)
    ]
    text = str(position).splitlines()[0] + "\n" + header + "\n".join(rows)
    assert open_game(text.encode(), installed(), None, rules)[0].position == position


def test_a_column_written_backwards_is_refused():
    backwards = spidercore.Position([column[::-1] for column in POSITION.columns], POSITION.stock)
    with pytest.raises(SpiderError, match="Line 2 ends in a face-down card"):
        read(str(backwards))


@pytest.mark.parametrize(
    "variant", ["spider", "spider-2suit", "spider-1suit", "spider-8deck", "autumn-leaves"]
)
def test_the_cards_settle_the_variant(variant):
    position = spidercore.new_game(variant, deal=4).position
    assert read(str(position)).rules.name == variant


def test_cards_that_fit_several_relatives_ask_for_a_name():
    text = str(spidercore.new_game("wasp", deal=4).position)
    with pytest.raises(SpiderError, match=r"several variants.*wasp"):
        read(text)
    assert read(text, "wasp").rules.name == "wasp"


def kpatience(position, suits=4):
    piles = {f"stack{index}": column for index, column in enumerate(position.columns)}
    piles |= {f"redeals{row}": position.stock[10 * row : 10 * row + 10][::-1] for row in range(5)}
    serials, moves = iter(range(104)), ""
    for name, pile in piles.items():
        moves += f'<move pile="{name}" position="0">'
        for card in pile:
            identity = next(serials) * 65536 + "CDHS".index(card.suit) * 256 + card.rank
            moves += f'<card id="{identity:07}" turn="face-{"up" if card.face_up else "down"}"/>'
        moves += "</move>"
    undone = f'<state><move pile="stack9" position="0"><card id="{identity}"/></move></state>'
    states = f'<state current="true">{moves}</state>{undone}'
    return f'<kpat-game game-type="spider" game-type-options="{suits}">{states}</kpat-game>'


def legacy(position):
    piles = [*(position.stock[row : row + 10][::-1] for row in range(0, 50, 10)), *position.columns]
    cards = [
        "".join(
            f'<card suit="{"CDHS".index(c.suit)}" value="{c.rank}" faceup="{c.face_up:d}"/>' for c in pile
        )
        for pile in piles
    ]
    return (
        '<!DOCTYPE kpat><dealer id="17">'
        + "".join(f'<pile index="{i}">{c}</pile>' for i, c in enumerate(cards, 1))
        + "</dealer>"
    )


def solvitaire(position):
    def card(each):
        text = str(each.turned()).replace("T", "10")
        return text if each.face_up else text[:-1] + text[-1].lower()

    return json.dumps(
        {
            "tableau piles": [[*map(card, pile)] for pile in position.columns],
            "stock": [*map(card, position.stock[::-1])],
        }
    )


@pytest.mark.parametrize("write", [kpatience, legacy, solvitaire])
@pytest.mark.parametrize("variant", [None, "spider"])
def test_a_file_in_a_peers_format_gives_its_position_and_its_rule_for_dealing(write, variant):
    game = read(write(POSITION), variant)
    assert (game.position, game.rules.name) == (POSITION, "spider" if variant else "spider + relaxed")


def test_kpatiences_three_suits_are_its_own():
    position = spidercore.new_game("spider", deal=1, rules=["suits=CSHS"]).position
    assert read(kpatience(position, 3)).rules.name == "spider + suits=CSHS + relaxed"


@pytest.mark.slow
@pytest.mark.parametrize(
    ("data", "cause"),
    [
        ('<!DOCTYPE x [<!ENTITY a "b">]><kpat-game game-type="spider">&a;</kpat-game>', "entities"),
        ('<kpat-game game-type="gypsy"/>', "'gypsy'. Only Spider"),
        ("<kpat-game>" + "<a>" * 99, "nesting"),
        ("<kpat-game>" + "<a/>" * 200_000, "XML elements"),
        ("<kpat-game", "cut off"),
        ("<kpat-game></dealer>", "damaged"),
        ('{"tableau piles": 3}', "list of columns"),
        ("AS " * 99_999, "Too many characters"),
        (b"\x7fELF\0\0\0\0\x81", "known format"),
        ("x" * 4_000_001, "bytes"),
        ("Dear diary", "do not understand is line 1"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_bad_file_is_refused_with_the_cause(data, cause):
    with pytest.raises(SpiderError, match=cause):
        read(data)


@pytest.mark.slow
@pytest.mark.parametrize("write", [kpatience, legacy, solvitaire, str])
@settings(max_examples=150)
@given(st.floats(0, 1), st.integers(0, 30), st.binary(max_size=3))
def test_an_altered_file_is_a_game_or_a_spider_error(write, where, length, patch):
    data = write(POSITION).encode()
    at = int(where * len(data))
    try:
        game = read(data[:at] + patch + data[at + length :], "spider")
    except SpiderError as error:
        assert str(error)
    else:
        assert len(list(game.position.cards())) == 104 - 13 * game.tally.runs


@pytest.mark.parametrize("variant", ["autumn-leaves", "simple-simon", "rachel"])
def test_a_position_that_fits_several_variants_is_read_as_the_usual_one(variant):
    text = str(spidercore.new_game(variant, deal=1).position)
    assert read(text).rules.name == variant

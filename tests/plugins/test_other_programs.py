"""Windows 7's saves, fc-solve, Solvitaire's tables, packs and bracketed moves; and files that cannot be read."""

import base64
import random
from concurrent.futures import Future

import pytest

import spidercore
from helpers import along_a_win, calls_made, press, reference
from spidercore import Pile, SpiderError, UnknownForm
from spidercore.host.registry import installed
from spidercore.shuffle import shuffled
from spidercore_table import files

RANKS = "Ace Two Three Four Five Six Seven Eight Nine Ten Jack Queen King".split()  # noqa: SIM905
SUITS = {"S": "Spades", "H": "Hearts", "D": "Diamonds", "C": "Clubs"}


def opened(data, variant=None, likely="spider"):
    data = data.encode() if isinstance(data, str) else data
    return files.open_game(data, installed(), variant, likely=installed().rules(likely))


def cards_of(position):
    """The order of the foundations is free."""
    home = {cards for pile, cards in position.piles.items() if pile.kind == "foundation" and cards}
    others = {pile: cards for pile, cards in position.piles.items() if pile.kind != "foundation" and cards}
    return position.stock, position.columns, home, others


# Writers of each form


def windows_7(game):
    def stack(name, cards):
        listed = "".join(
            f"\n    <Card><Name>{RANKS[card.rank - 1]}Of{SUITS[card.suit]}{index % 2 or ''}</Name>"
            f"<FaceUp>{str(card.face_up).upper() if index % 3 else str(card.face_up).lower()}</FaceUp></Card>"
            for index, card in enumerate(cards)
        )
        return f"\n  <CardStack>\n  <Name>{name}</Name><Cards>{listed}</Cards></CardStack>"

    position = game.position
    stacks = [stack(f"Stack{number}", cards) for number, cards in enumerate(position.columns, 1)][::-1]
    stacks += [
        stack("Deck", position.stock[::-1]),
        stack("Complete", [card for run in game.runs for card in run]),
    ]
    xml, picture = f"<Root>{''.join(stacks)}</Root>".encode("utf-16"), b"\x89PNG" + bytes(999)
    header = (b"RGMH" + bytes(16) + len(picture).to_bytes(4, "little")).ljust(0x2028, b"\0")
    return header + picture + len(xml).to_bytes(4, "little") + xml + b"\0\xd8\x01"


def fc_solve(game):
    position = game.position
    home = [
        *position.runs,
        *(cards[::-1] for pile, cards in position.piles.items() if pile.kind == "foundation"),
    ]
    tops = {cards[0].suit: str(cards[0])[0] for cards in home if cards}
    cells = [cards for pile, cards in position.piles.items() if pile.kind == "cell"]
    return "\n".join(
        [
            "Foundations: " + " ".join(f"{suit}-{tops.get(suit, 0)}" for suit in "HCDS"),
            "Freecells:" + "".join(f"{cards[0] if cards else ''!s:>4}" for cards in cells),
            *(": " + " ".join(map(str, cards)) for cards in position.columns),
            "",
        ]
    )


def printed_table(game):
    def rows(heading, piles):
        shown = [
            [str(card).replace("T", "10") if card.face_up else "##" for card in cards] or ["[]"]
            for cards in piles
        ]
        lines = (
            "\t".join("".join(cards[row : row + 1]) for cards in shown) for row in range(max(map(len, shown)))
        )
        return f"--- {heading} ".ljust(25, "-") + "\n" + "\n".join(lines) + "\n"

    position = game.position
    home = [cards[-1:] for pile, cards in position.piles.items() if pile.kind == "foundation"]
    home = home or [
        *(run[:1] for run in game.runs),
        *[()] * (len(game.rules.layout.pack) // 13 - len(game.runs)),
    ]
    cells = [cards for pile, cards in position.piles.items() if pile.kind == "cell"]
    text = (
        rows("Foundations", home)
        + (rows("Cells", cells) if cells else "")
        + rows("Tableau Piles", position.columns)
    )
    if waste := position.piles.get(Pile("waste")):
        text += rows("Stock | Waste", [position.stock[::-1], waste])
    elif position.stock:
        text += rows("Stock", [position.stock[::-1]])
    return text + "=" * 35 + "\n"


def pack(variant, deal=7):
    return " ".join(map(str, shuffled(installed().rules(variant).layout.pack, deal)))


def columns_only(game):
    return "\n".join(" ".join(map(str, cards)) for cards in game.position.columns)


@pytest.mark.parametrize("share", [0, 0.5, 0.8])
@pytest.mark.parametrize(
    ("write", "variant"),
    [
        (windows_7, "spider"),
        (windows_7, "spider-1suit"),
        (fc_solve, "freecell"),
        (fc_solve, "simple-simon"),
        (printed_table, "freecell"),
        (printed_table, "simple-simon"),
    ],
)
def test_a_game_is_read_from_what_another_program_writes(write, variant, share):
    game = along_a_win(variant, share)
    found, _ = opened(write(game))
    assert (found.rules.name, cards_of(found.position)) == (variant, cards_of(game.position))


@pytest.mark.parametrize("variant", ["spider", "klondike-3"])
def test_solvitaires_stock_is_dealt_from_the_bottom_even_if_its_tabs_become_spaces(variant):
    game = spidercore.new_game(variant, 4)
    game.play("deal")
    found, _ = opened(printed_table(game).expandtabs(), variant)
    assert found.position.stock == game.position.stock and found.position.masked() == game.position.masked()


def test_a_pack_in_dealing_order_needs_its_game(sit):
    assert opened(pack("scorpion"), "scorpion")[0].position == spidercore.new_game("scorpion", 7).position
    cards = pack("spider").split()
    assert str(opened(pack("spider"))[0].position.columns[1][4].turned()) == cards[41]
    with pytest.raises(SpiderError, match="not the game's pack"):
        opened(pack("scorpion"), "spider")
    table = sit(spidercore.new_game("spider", 1))
    with pytest.raises(SpiderError, match="52 cards in dealing order"):
        table.do("paste", text=pack("wasp"))
    press(table, "Wasp")
    assert table.game.position == spidercore.new_game("wasp", 7).position


def test_moves_in_angle_brackets_are_played_and_their_cards_checked():
    game = spidercore.new_game("spider", 1)
    for text in ("<bc>\n", "<bc> {}", "Opening moves:\n<BC,>{}"):
        turned = str(game.start.columns[1][-2].turned()).title()
        assert files.with_moves(text.format(turned).encode(), installed(), game).log == ["2-3x1"]
    with pytest.raises(SpiderError, match="for other cards"):
        files.with_moves(b"<bc> " + (b"Kd" if turned != "Kd" else b"Kh"), installed(), game)


# Choosing the variant


def test_freecells_opening_is_freecell_whatever_is_on_the_table():
    for likely in ("spider", "short-tail"):
        assert (
            opened(columns_only(spidercore.new_game("freecell", 9)), likely=likely)[0].rules.name
            == "freecell"
        )
    assert (
        opened(columns_only(spidercore.new_game("freecell", 9)), likely="spidercells")[0].rules.name
        == "spidercells"
    )


def test_the_size_of_the_pack_is_a_fact_of_the_file():
    with pytest.raises(SpiderError, match="a game with 52 cards, but spider has 104"):
        opened(fc_solve(along_a_win("simple-simon", 0.8)), "spider")


def test_a_rare_game_with_half_its_pack_gone_is_asked_about():
    exact = str(along_a_win("jolly-roger", 0.9).position)
    text = exact.lower()
    with pytest.raises(SpiderError, match=r"name (one of|that variant)"):
        opened(text)
    assert opened(text, likely="jolly-roger")[0].rules.name == opened(exact)[0].rules.name == "jolly-roger"


# Refusals


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"\xff\xd8\xff\xe0\0\x10JFIF\0" + bytes(range(256)), "This is a picture"),
        (b"0121311021110611210930211340940710440", "do not understand is line 1: '0121"),
        (b"Game\n" + b"1: 5H -3C-4C\n" * 5, "do not understand is line 2: '1: 5H -3C-4C'"),
        (
            b"a7 b3 c9 d1 e4 f2 g6\nh1 i2 j3 k4 l5 m6 KS\nKS QS",
            "cannot read this file|No installed game fits",
        ),
        (b"KS QS JS", "cannot read this file|No installed game fits"),
    ],
)
def test_a_form_that_is_not_known_is_said_to_be_and_the_editor_is_offered(sit, data, cause):
    table = sit(spidercore.new_game("spider", 1))
    with pytest.raises(UnknownForm, match=cause):
        table.do("open", content=base64.b64encode(data).decode())
    assert "enter the cards by hand" in table.view().message and table.game.deal == 1
    press(table, "Enter the cards")
    assert table.view().dialog.name == "enter"


@pytest.mark.parametrize("write", [windows_7, lambda game: spidercore.dumps(game).encode()])
@pytest.mark.parametrize("share", [0.1, 0.5, 0.99])
def test_a_save_that_is_cut_off_is_said_to_be(write, share):
    data = write(spidercore.new_game("spider", 1))
    with pytest.raises(SpiderError, match="cut off"):
        opened(data[: int(share * len(data))])


@pytest.mark.parametrize("line", ["banana", "1_9", "put 7S 6S 5S on 8S", "move the red one"])
def test_a_list_of_moves_with_one_bad_line_names_it(sit, line):
    table = sit(spidercore.new_game("spider", 1))
    with pytest.raises(SpiderError, match=f"Line 4: '{line}' is not a move"):
        table.do("paste", text=f"2-3\ndeal\ndeal\n{line}\ndeal")


@pytest.mark.parametrize("between", ["\n", "\n\n", "\nNext game\n"])
@pytest.mark.parametrize(
    ("write", "variant"),
    [(columns_only, "freecell"), (fc_solve, "freecell"), (lambda game: str(game.position), "spider")],
)
def test_a_file_of_several_deals_says_that_only_the_first_is_read(write, variant, between):
    games = [spidercore.new_game(variant, deal) for deal in (1, 2)]
    game, note = opened(between.join(write(each).strip() + "\n" * (write is fc_solve) for each in games))
    assert game.position == games[0].position and "first of the file's 2 deals" in note


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"])
def test_text_is_read_however_an_editor_saved_it(encoding):
    seen = spidercore.new_game("spider", 1).position.masked()
    columns = "\r\n".join(f"{len(cards) - 1} cachées\xa0{cards[-1]}" for cards in seen.columns)
    assert opened(f"Donne très dure\r\nStock: 50\r\n{columns}".encode(encoding))[0].position == seen


# Long files


class Held:
    """A runner whose jobs wait to be let go."""

    def submit(self, function, *arguments):
        self.future, self.job = Future(), lambda: self.future.set_result(function(*arguments))
        return self.future


def test_a_long_list_is_read_in_the_background_and_can_be_stopped(sit):
    table = sit(spidercore.new_game("spider", 1), jobs=(jobs := Held()))
    text = "# A remark\n" * 500 + "2-3x1 undo " * 10_001
    table.do("paste", text=text)
    assert table.view().busy and "Esc stops" in table.view().message
    table.do("key", key="escape")
    assert jobs.future.cancelled() and not table.view().busy
    table.do("paste", text=text), jobs.job(), table.wait()
    assert table.game.tally.undos == 10_001


# Whatever the file holds


def altered(data, chance):
    for _ in range(chance.randint(1, 4)):
        first = chance.randrange(len(data) + 1)
        end = first + chance.choice([0, 1, 3, 40, len(data)])
        patch = chance.choice([b"", b"\n", b"\t", b"9", b"<", b" KS", b"\0", b"-", data[first:end] * 3])
        data = data[:first] + patch + data[end:]
    return data


@pytest.mark.slow
def test_no_altered_file_crashes_a_reader_or_takes_it_long():
    spider_game, freecell = along_a_win("spider", 0.4), along_a_win("freecell", 0.4)
    texts = [
        fc_solve(freecell),
        "-=-=-=-=-=-=-\n" + fc_solve(freecell) + "\nMove a card from stack 1 to freecell 0\n",
        "1a 2b 34 ah\n" * 3,
        "DR2 W5 35-2 F3 NEW\n" * 3,
        printed_table(spider_game),
        printed_table(freecell),
    ]
    texts += [
        pack("scorpion"),
        columns_only(spider_game),
        "<bc,ab> Qs\n<cd> 0h\n" * 3,
        "1,2\n3,4\n5,6\n",
        "K Q 3\n2 1\n",
    ]
    originals = [windows_7(spider_game), *map(str.encode, texts)]
    opened(columns_only(spidercore.new_game("freecell", 1)))  # The rules of each variant are made only once.

    def read(data):
        """A reader that crashes gives a `PluginError`."""
        for attempt in (lambda: opened(data), lambda: files.with_moves(data, installed(), freecell)):
            try:
                attempt()
            except SpiderError as error:
                assert not isinstance(error, spidercore.PluginError), data[:2000]

    for seed in range(300):
        data = altered(originals[seed % len(originals)], random.Random(seed))
        assert calls_made(lambda data=data: read(data)) < 5_000_000, data[:2000]  # About a second.


# The samples of real forms


@pytest.mark.parametrize(
    ("name", "variant"),
    [
        ("win7-save.SpiderSolitaireSave-ms", "spider"),
        ("simon-midgame.txt", "simple-simon"),
        ("fcsolve-solution.txt", "simple-simon"),
        ("freecell-opening.txt", "freecell"),
        ("freecell-midgame.txt", "freecell"),
        ("printed-table.txt", "simple-simon"),
        ("pack-in-order.txt", "scorpion"),
    ],
)
def test_each_sample_gives_the_position_beside_it(name, variant):
    path = reference(f"other-programs/{name}")
    game, _ = opened(path.read_bytes(), variant if "pack" in name else None)
    expected = spidercore.Position.parse(path.with_suffix(".expected").read_text())
    assert (game.rules.name, cards_of(game.position)) == (variant, cards_of(expected))


@pytest.mark.parametrize(
    ("name", "start"), [("fcsolve-solution", ".expected"), ("angle-letters", ".position")]
)
def test_each_sample_list_gives_the_moves_beside_it(name, start):
    path = reference(f"other-programs/{name}.txt")
    game = files.with_moves(path.read_bytes(), installed(), opened(path.with_suffix(start).read_bytes())[0])
    assert game.log == path.with_suffix(".moves").read_text().split()


def test_each_sample_of_a_private_form_is_refused_as_that():
    paths = list(reference("other-programs").glob("unknown-*"))
    assert len(paths) == 5
    for path in paths:
        with pytest.raises(UnknownForm, match=r"do not understand is line \d"):
            opened(path.read_bytes())

"""Positions and moves in the forms that people really write."""

import json
import random
import re
from collections import Counter
from itertools import zip_longest

import attrs
import pytest

import spidercore
from helpers import along_a_win, reference, spider, texts, wander
from spidercore import SpiderError
from spidercore.host.registry import installed
from spidercore_table.files import open_game, with_moves

OPENING = spidercore.new_game("spider", deal=77).position
NUMBERS = ["no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"]


def read(text, variant=None, **options):
    return open_game(text.encode(), installed(), variant, **options)


def moves(text, game):
    return with_moves(text.encode(), installed(), game).log[len(game.log) :]


def test_each_sample_position_is_read_and_the_reading_is_told():
    samples = sorted(reference("field-forms").glob("*.txt"))
    assert len(samples) == 8
    for sample in samples:
        game, note = read(sample.read_text())
        assert (str(game.position), " with " in note) == (sample.with_suffix(".expected").read_text(), True)


def test_each_sample_list_of_moves_is_replayed():
    samples = sorted(reference("field-forms").glob("*.moves"))
    assert len(samples) == 3
    for sample in samples:
        game = read(sample.with_suffix(".position").read_text())[0]
        assert moves(sample.read_text(), game) == sample.with_suffix(".expected").read_text().split()


def test_kpatience_deals_onto_empty_columns():
    ran = spider("solve", "--from", reference("faults/deal-on-empty.kpatience"), "--first", "--json")
    assert json.loads(ran.stdout)["verdict"] == "won" and "relaxed" in ran.stderr


class Writer:
    """Writes a position in one form, with a random choice of all that the form leaves free."""

    def __init__(self, position, chance):
        self.position, self.pick = position, chance.choice
        self.ten, self.case = self.pick(["T", "10", "0"]), self.pick([str.upper, str.lower, str.capitalize])
        self.down, self.hidden = (
            self.pick(["<{}>", "({})", "-{}", "[{}]"]),
            self.pick(["*", "XX", "(--)", "##"]),
        )

    def card(self, card):
        if not card.known:
            return "??" if card.face_up else self.hidden
        text = self.case(str(card.turned()).replace("T", self.ten))
        return text if card.face_up else self.down.format(text)

    def cards(self, cards, between=" "):
        return between.join(map(self.card, cards))

    def columns(self):
        label = self.pick(["", "", ": ", "{one}: ", "{zero}: ", "Column {one}: ", "{letter}) "])
        return [
            label.format(one=index + 1, zero=index, letter="abcdefghijklmnopqrst"[index])
            + (self.cards(column) or "-")
            for index, column in enumerate(self.position.columns)
        ]

    def counted(self):
        lines = []
        for column in self.position.columns:
            hidden = sum(not card.face_up for card in column)
            count = self.pick([f"({NUMBERS[hidden]})", f"({hidden})", f"{hidden} hidden", f"[{hidden} down]"])
            lines.append(f"{count} {self.cards(column[hidden:], '-')}" if column else "empty")
        return lines

    def _rows(self):
        return [
            [self.card(card) if card else "" for card in row] for row in zip_longest(*self.position.columns)
        ]

    def aligned(self):
        pad, width = self.pick([str.rjust, str.ljust, str.center]), self.pick([6, 7, 8])
        header = self.pick([[], [[str(number + 1) for number in range(len(self.position.columns))]]])
        return ["".join(pad(cell, width) for cell in row).rstrip() for row in header + self._rows()]

    def delimited(self):
        between, blank = self.pick(",;\t|"), self.pick(["", "", "-"])
        return [between.join(cell or blank for cell in row) for row in self._rows()]

    def closed_up(self):
        """As a web page shows aligned rows."""
        return [" ".join(filter(None, row)) for row in self._rows()]

    def stock(self, form):
        stock, width = self.position.stock, len(self.position.columns)
        deals = [stock[at : at + width] for at in range(0, len(stock), width)]
        label = self.pick([[], [""], ["Stock:"], ["", "Talon"]])
        return {
            "one line": [self.pick(["Stock: ", "stock ", ""]) + self.cards(stock)],
            "deals": label + [self.cards(deal) for deal in deals],
            "named deals": [f"Deal {number}: {self.cards(deal)}" for number, deal in enumerate(deals, 1)],
            "by column": label + [self.cards(stock[column::width]) for column in range(width)],
            "count": [
                self.pick(["Stock: {}", "draw:  {}", "Cards in deck: {}", "Stock ({} cards)"]).format(
                    len(stock)
                )
            ],
        }[form]


def random_position(chance):
    variant = chance.choice(["spider", "spider-2suit", "spider-1suit"] * 3 + ["spider-8deck"])
    game = spidercore.new_game(variant, deal=chance.randrange(1, 10**6))
    kind = chance.randrange(3)
    if kind == 2:
        game = along_a_win(variant, chance.uniform(0, 0.9))
    return wander(game, chance.randrange(40) * (kind == 1), chance.random())


@pytest.mark.slow
@pytest.mark.parametrize("table", ["columns", "counted", "aligned", "delimited", "closed_up"])
def test_a_random_position_in_any_form_is_read_right_or_refused(table):
    outcomes = Counter()
    for seed in range(120):  # All of them, since the share that is read varies too much in a sample.
        chance = random.Random(f"{table} {seed}")
        game = random_position(chance)
        form = (
            "count"
            if table == "counted"
            else chance.choice(["one line", "deals", "named deals", "by column", "count"])
        )
        meant = written = game.position
        if form == "count":
            meant = written = meant.masked()
        elif not game.log and chance.random() < 0.5:
            written = attrs.evolve(
                meant, columns=[[card.turned() for card in column] for column in meant.columns]
            )
        heights = list(map(len, meant.columns))
        if (
            table == "closed_up"
            and heights != sorted(heights, reverse=True)
            and max(heights) - min(heights) < 2
        ):
            continue  # This text is also, letter for letter, that of another position.
        writer = Writer(written, chance)
        lines = [
            *chance.choice([[], ["Game number 58429", ""]]),
            *getattr(writer, table)(),
            *writer.stock(form),
        ]
        text = chance.choice(["\n", "\r\n"]).join(lines)
        try:
            found = read(text, chance.choice([None, game.rules.name]))[0]
        except SpiderError:
            outcomes["refused"] += 1
        else:
            assert str(found.position) == str(meant), text
            outcomes["read"] += 1
    assert outcomes["read"] > (0.3 if table == "closed_up" else 0.8) * outcomes.total()


def rows_and_a_line(header=""):
    rows = zip_longest(*OPENING.columns)
    deals = [OPENING.stock[at : at + 10] for at in range(40, -1, -10)]
    lines = [*([card for card in row if card] for row in rows), [card for deal in deals for card in deal]]
    return header + "\n".join("".join(f"{card.turned()}," for card in line) for line in lines)


def test_two_readings_that_are_as_likely_are_both_named_and_format_chooses(tmp_path):
    assert read(rows_and_a_line("spider\n"))[0].position == OPENING
    (tmp_path / "deal.txt").write_text(rows_and_a_line())
    refused = spider("show", "--from", tmp_path / "deal.txt")
    assert re.findall(r"--format ([\w,-]+)", refused.stderr) == [
        "rows,stock-in-order",
        "rows,stock-from-end",
    ]
    assert spider("show", "--from", tmp_path / "deal.txt", "--format", "stock-from-end").stdout == str(
        OPENING
    )
    with pytest.raises(SpiderError, match=r"cannot be read as 'sideways'.*rows"):
        read(rows_and_a_line(), form="sideways")


def test_twenty_lines_are_ten_columns_and_a_stock_or_refused_but_never_eight_decks():
    def twenty(position):
        writer = Writer(position, random.Random(1))
        return "\n".join(
            map(writer.cards, [*position.columns, *(position.stock[at::10] for at in range(10))])
        )

    assert read(twenty(OPENING))[0].position == OPENING
    game = spidercore.new_game("spider", deal=77)
    game.replay([game.legal_moves()[0], "deal"])
    with pytest.raises(SpiderError, match=r"two ways: as spider with.*or as spider-8deck"):
        read(twenty(game.position))


def test_ranks_with_no_suit_are_spades():
    position = spidercore.new_game("spider-1suit", deal=3).position
    text = re.sub(r"(?<=\w)S\b", "", str(position)).replace("T", "10")
    game, note = read(text)
    assert (game.position, game.rules.name, "spades" in note) == (position, "spider-1suit", True)


def test_position_text_means_what_it_says_and_an_open_game_stays_open():
    position = spidercore.new_game("spider", deal=77, rules=["open"]).position
    assert read(str(position))[0].position == position
    assert read(str(position).lower(), rules=["open"])[0].position == position
    assert read(str(position).lower())[0].position == OPENING


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (
            lambda rows: rows.replace(str(OPENING.columns[1][1].turned()), "(１x)", 1),
            r"'\(１x\)' is not a card",
        ),
        (
            lambda rows: rows.replace(str(OPENING.stock[0]), str(OPENING.stock[1]), 1),
            "table in rows.*too many",
        ),
        (
            lambda rows: re.sub(r"^((?:.*\n){3}(?:..,){4})..", r"\1", rows),
            "Line 4 has no card in column 5",
        ),
    ],
)
def test_a_refusal_names_the_real_cause_and_quotes_the_file(change, cause):
    with pytest.raises(SpiderError, match=cause):
        read(change(rows_and_a_line("spider\n")))


@pytest.mark.parametrize(
    ("text", "cause"),
    [("stock (" + "1" * 100_000, "cannot read this file"), ("Stock: 7S 8S 9S", "no columns")],
    ids=["digits", "stock"],
)
def test_text_with_no_table_in_it_is_refused(text, cause):
    with pytest.raises(SpiderError, match=cause):
        read(text)


def test_a_stock_may_be_counted_and_then_listed():
    stock, columns = str(OPENING).split("\n", 1)
    assert read(f"{columns}Stock (50 cards)\n{stock.removeprefix('Stock:')}")[0].position == OPENING


def written_move(move, form):
    if move.is_deal:
        return "deal"
    letters = "abcdefghij"[move.source] + "abcdefghij"[move.target]
    return form.format(move.source + 1, move.target + 1, move.count, move.source, move.target, letters)


@pytest.mark.parametrize(
    ("form", "between"),
    [
        ("{0}-{1}x{2}", " "),
        ("{0} {1} {2}", "\r\n"),
        ("{0},{1},{2}", "\n"),
        ("{3}\t{4}\t{2}", "\n"),
        ("move {0} {1} {2}  # why not", "\n\n"),
        ("Move {2} cards from column {0} to column {1}.", "\n"),
        ("7. {0} -> {1} ({2})", "\n"),
        ("{5}{2}", ", "),
    ],
)
def test_a_whole_game_is_read_in_each_form_of_moves(form, between):
    won = along_a_win("spider", 1)
    text = (
        "My best game\n" + between.join(written_move(move, form) for move in won.history) + "\nSolved at last"
    )
    assert moves(text, won.restarted()) == texts(won.history)


def test_a_move_with_no_count_takes_all_that_fit():
    game = spidercore.new_game("spider", deal=1)
    won = along_a_win("spider", 1)
    for move in won.history:
        between = [
            each for each in game.legal_moves() if (each.source, each.target) == (move.source, move.target)
        ]
        assert moves(written_move(move, "{5}"), game) == [str(max(between, key=lambda each: each.count))]
        game.play(move)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("2 3 1\n\n# a remark\nMove 1 4 1", "Line 4: 'Move 1 4 1' cannot be played. You cannot"),
        ("2 3 1\n1 2 3 4\ndeal", "Line 2: '1 2 3 4' is not a move"),
        ("mvoe 2 3 1\ndeal\ndeal", "Line 1: 'mvoe 2 3 1' is not a move"),
        ("deal\ndeal\ndael", "Line 3: 'dael' is not a move"),
        ("bc, cb, X9, bc, cb", "Line 1: 'X9' is not a move"),
        ("2 33 1", "Line 1.*33"),
        (str(OPENING), "nor a list of moves"),
    ],
)
def test_a_bad_move_is_named_by_its_line(text, cause):
    with pytest.raises(SpiderError, match=cause):
        moves(text, spidercore.new_game("spider", deal=1))


def test_replay_and_review_take_moves_with_a_deal_or_a_position(tmp_path):
    game, listed = spidercore.new_game("spider-2suit", deal=1), tmp_path / "moves.txt"
    (tmp_path / "start.txt").write_text(str(game.position))
    game.replay([game.legal_moves()[0], "deal"])
    listed.write_text("\n".join(written_move(move, "{0} {1} {2}") for move in game.history))
    for cards in (["--variant", "spider-2suit", "--deal", 1], ["--from", tmp_path / "start.txt"]):
        found = json.loads(spider("replay", listed, *cards, "--json").stdout)
        assert (found["position"], found["moves"], found["variant"]) == (
            str(game.position),
            1,
            "spider-2suit",
        )
    assert "--deal N or --from POSITION" in spider("replay", listed).stderr
    (tmp_path / "end.txt").write_text(str(along_a_win("spider", 0.97).position))
    ending = texts(along_a_win("spider", 1).history[len(along_a_win("spider", 0.97).history) :])
    reviewed = spider("review", "-", "--from", tmp_path / "end.txt", "--json", stdin=" ".join(ending))
    assert json.loads(reviewed.stdout)["lost_at"] is None


def test_pasted_moves_go_on_from_here_or_from_the_start_and_set_no_record(sit):
    table = sit(spidercore.new_game("spider", deal=1))
    table.do("paste", text="2 3 1\ndeal")
    table.do("paste", text="deal, deal")
    assert (table.game.log, table.view().counts_as == "earned") == (["2-3x1", "deal", "deal", "deal"], False)
    table.do("paste", text="bc")
    assert (table.game.log, "from the start" in table.view().message) == (["2-3x1"], True)
    with pytest.raises(SpiderError, match="Line 2"):
        table.do("paste", text="deal\n1 1 1")
    assert table.game.log == ["2-3x1"]

"""Commands in any order, with reopenings and a data folder that comes and goes, against a plain account of them.

No win after help is a record, no earned win is lost, and the statistics equal what the stored games say.
"""

import datetime
import shutil
import sys
import tempfile
from contextlib import closing, suppress
from functools import cache
from pathlib import Path

import attrs
import pytest
from hypothesis import seed as seeded
from hypothesis import settings
from hypothesis import strategies as some
from hypothesis.stateful import RuleBasedStateMachine, precondition, rule, run_state_machine_as_test

import spidercore
from helpers import AtOnce, part, press, series
from spidercore import (
    Card,
    GradedDeal,
    Hint,
    Layout,
    Registry,
    Solution,
    Solver,
    SpiderError,
    Variant,
    hookimpl,
)
from spidercore_table import Table
from spidercore_table.play.current import CurrentGame
from spidercore_table.player.records import PlayerData
from spidercore_table.storage.database import Database

DAYS = [datetime.date(2020, 1, day).isoformat() for day in (1, 2, 3)]


@cache
def shortest_win(rules, position):
    lines, queue = {position: ()}, [position]
    for each in queue:
        if rules.is_won(each):
            return lines[each]
        for move in rules.legal_moves(each):
            if (after := rules.play(each, move)) not in lines:
                lines[after] = (*lines[each], move)
                queue.append(after)
    return None


class Tiny:
    """A game of five cards, so that a run of commands holds many wins; and a solver and a catalogue for it."""

    @hookimpl
    def spider_variants(self):
        layout = Layout(map(Card.parse, series("S", 5).split()), ["dd..", "UUU."])
        return [Variant("tiny", [layout, NothingHidden()], base="spider-1suit")]

    @hookimpl
    def spider_solvers(self):
        def solve(rules, position, **_limits):
            line = shortest_win(rules, position)
            return Solution("unwinnable") if line is None else Solution("won", line)

        def hint(rules, position):
            return Hint(tuple(rules.legal_moves(position)[:1]), "Any move.")

        return [
            Solver(
                "tiny", solve, hint, deals=lambda rules: three_deals(rules) if rules.name == "tiny" else ()
            )
        ]


class NothingHidden:
    @hookimpl
    def spider_is_won(self, position):
        return all(card.face_up for card in position.cards())


@cache
def three_deals(rules):
    lines = {deal: shortest_win(rules, spidercore.Game(rules, deal).position) for deal in range(1, 30)}
    won = [
        GradedDeal(deal, "easy", len(line), " ".join(map(str, line))) for deal, line in lines.items() if line
    ]
    return won[:3]


REGISTRY = Registry([Tiny()], solver="tiny")
DEALS = [each.number for each in three_deals(REGISTRY.rules("tiny"))]


@attrs.define
class Attempt:
    """The test's own account of a game. `win` is its first: whether it was earned, and its moves."""

    autoplayed: bool = False
    win: tuple[bool, int] | None = None


class Player(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.scratch = Path(tempfile.mkdtemp())
        self.folder, self.elsewhere = self.scratch / "data", self.scratch / "elsewhere"
        self.helped, self.attempts, self.medals = set(), {}, set()
        self.sit(spidercore.Game(REGISTRY.rules("tiny"), DEALS[0]))

    def sit(self, game=None):
        self.table = Table(REGISTRY, game, store=self.folder / "spider.db", jobs=AtOnce(), background=False)

    def do(self, command, by_computer=False, **arguments):
        game, length = self.table.game, len(self.table.game.log)
        with suppress(SpiderError):
            self.table.do(command, **arguments)
        self.table.wait()
        if self.table.game is not game or len(game.log) == length:
            return
        stored = part(self.table, CurrentGame).opened.stored
        attempt = self.attempts.setdefault(stored.attempt, Attempt())
        attempt.autoplayed |= by_computer
        if game.status == "won":
            earned = not (attempt.autoplayed or game.deal in self.helped)
            attempt.win = attempt.win or (earned, game.tally.moves)
            if earned and stored.day and game.tally.moves <= 2 * len(shortest_win(game.rules, game.start)):
                self.medals.add(stored.day)

    @rule(deal=some.sampled_from(DEALS), rules=some.sampled_from([[], [], ["moves"]]))
    def start(self, deal, rules):
        self.do("new", variant="tiny", rules=rules, deal=deal)

    @rule(day=some.sampled_from(DAYS))
    def start_a_challenge(self, day):
        self.do("daily", day=day, variant="tiny")

    @rule(command=some.sampled_from(["restart", "undo", "redo", "pause", "cancel", "bookmark", "statistics"]))
    def do_something_harmless(self, command):
        self.do(command)

    @rule(number=some.integers(1, 6))
    def resume(self, number):
        self.do("resume", game=number)

    @rule(most=some.sampled_from([1, 99, 99]))
    def play_towards_a_win(self, most):
        game = self.table.game
        for move in (shortest_win(game.rules, game.position) or ())[:most]:
            self.do("play", move=move)

    @rule(command=some.sampled_from(["winnable", "take-back", "play-out", "review"]))
    def ask_about_the_hidden_cards(self, command):
        if self.table.game.status != "won":
            self.helped.add(self.table.game.deal)
        self.do(command)

    @rule(answer=some.sampled_from(["Cancel", "Use this help"]))
    def press_for_pars_line(self, answer):
        self.do("cancel"), self.do("par")
        if self.table.view().dialog:
            press(self.table, "The solver's moves")
            if self.table.view().dialog.name == "confirm-help":
                press(self.table, answer)
            if self.table.view().dialog.name == "replay":
                self.helped.add(self.table.game.deal)

    @rule()
    def have_a_hint_played(self):
        self.do("hint"), self.do("follow", by_computer=True)

    @precondition(lambda self: sys.platform != "win32" and not self.elsewhere.exists())
    @rule(leaving_a_file=some.booleans())
    def take_the_folder_away(self, leaving_a_file):
        """Windows does not let a folder go while a file in it is open."""
        self.folder.rename(self.elsewhere)
        if leaving_a_file:
            self.folder.write_text("in the way")

    @rule()
    def put_the_folder_back(self):
        if self.elsewhere.exists():
            self.folder.unlink() if self.folder.is_file() else shutil.rmtree(self.folder, ignore_errors=True)
            self.elsewhere.rename(self.folder)

    @rule(without_the_folder=some.booleans())
    def reopen(self, without_the_folder):
        self.close_and_check()
        if without_the_folder and sys.platform != "win32":
            self.take_the_folder_away(leaving_a_file=True)
            self.sit(spidercore.Game(REGISTRY.rules("tiny"), DEALS[0]))
        else:
            self.sit()

    def teardown(self):
        try:
            self.close_and_check()
        finally:
            shutil.rmtree(self.scratch)

    def close_and_check(self):
        self.put_the_folder_back(), self.table.close()
        warnings = []
        with closing(Database(warnings.append, self.folder / "spider.db")) as database:
            data = PlayerData(database, REGISTRY)
            found = data.statistics()
            games = [data.open(each.id) for each in data.games(1000) if each.moves]
        wins = [each.win for each in self.attempts.values() if each.win]
        earned = [moves for is_earned, moves in wins if is_earned]
        assert warnings == []
        assert total(found, "played") == len(self.attempts) == len(games)
        assert total(found, "won") == len(wins) == sum(was_ever_won(each.game) for each in games)
        assert total(found, "won") - total(found, "assisted") == len(earned)
        assert min(filter(None, (each.fewest_moves for each in found)), default=None) == min(
            earned, default=None
        )
        assert total(found, "gold") + total(found, "silver") + total(found, "bronze") == len(self.medals)
        for each in games:
            if each.game.status == "won" and "undo" not in each.game.log:
                assert self.attempts[each.stored.attempt].win == (
                    each.counts_as.name == "EARNED",
                    each.game.tally.moves,
                )


def total(statistics, field):
    return sum(getattr(each, field) for each in statistics)


def was_ever_won(game):
    again = game.restarted()
    return any(again.replay([entry]) or again.status == "won" for entry in game.log)


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(2))
def test_every_win_counts_as_what_it_was(seed):
    runs = settings(max_examples=50, stateful_step_count=40, derandomize=False)
    run_state_machine_as_test(seeded(seed)(Player), settings=runs)

"""Solving and hints in games where no run leaves the table."""

import json
from itertools import chain

import pytest

import spidercore
from helpers import PATIENCES, ROOT, along_a_win, plugin, reference, texts
from spidercore.host.registry import installed
from spidercore_table.coach import reports

MORE_GAMES = ["bakers-game", "eight-off", "seahaven-towers", "beleaguered-castle", "fan", "black-hole"]


def solve(game, seconds=300):
    return installed().solver().solve(game.rules, game.position, seconds=seconds, first=True, jobs=1)


@pytest.mark.parametrize("variant", PATIENCES)
def test_both_paths_win_each_game(variant, path):
    game = along_a_win(variant, 0.6)
    game.replay(solve(game).moves)
    assert game.status == "won"


def test_a_line_allows_for_the_cards_that_go_up_by_themselves():
    for variant in ("klondike-3", "freecell"):
        game = spidercore.new_game(variant, 1, rules=["autoplay"])
        game.replay(solve(game).moves)
        assert game.status == "won"


def test_a_veto_that_looks_at_the_position_is_followed_before_a_proof():
    """Only a card that comes back from a foundation wins here, and one rule lets it, in this position alone."""
    spades, clubs, hearts = (" ".join(rank + suit for rank in "A23456789TJQK") for suit in "SCH")
    start = (
        f"Stock:\nFoundation 1: {clubs}\nFoundation 2: {spades}\nFoundation 3: {hearts}\n"
        "Foundation 4: AD 2D 3D 4D 5D 6D 7D 8D 9D TD\n: <KD> <JD> QD" + "\n:" * 6
    )
    veto = "@hookimpl\ndef spider_veto(position, move):\n    return 'No.' if str(move.source)[0] == 'f' and {} else None"
    never, once = (
        solve(spidercore.new_game("klondike", position=start, rules=[plugin(veto.format(when))])).verdict
        for when in ("True", "len(position.columns[0]) != 3")
    )
    assert (never, once) == ("unwinnable", "won")


@pytest.mark.slow
@pytest.mark.parametrize("variant", ["klondike", "klondike-3", "freecell", "golf"])
def test_the_deals_that_solvitaire_decides_at_once_get_its_verdict(variant):
    lines = map(json.loads, reference("classic-verdicts.jsonl").read_text().splitlines())
    of_this_game = [each for each in lines if each["variant"] == variant]
    quick = sorted(of_this_game, key=lambda each: each["seconds"])[:5]
    assert len(quick) == 5
    for each in quick:
        assert solve(spidercore.new_game(variant, position=each["start"])).verdict == each["verdict"]


@pytest.mark.slow
@pytest.mark.parametrize("variant", PATIENCES)
@pytest.mark.parametrize("remembering", [True, False])
def test_following_hints_ends_and_never_comes_back_to_a_position(variant, remembering):
    game, seen = spidercore.new_game(variant, 3), set()
    while True:
        assert game.position not in seen
        seen.add(game.position)
        found = (
            reports.find_hint(installed(), game)
            if remembering
            else installed().solver().hint(game.rules, game.position)
        )
        if not found.moves:
            break
        assert tuple(chain(*(step.moves for step in found.steps))) == found.moves
        assert variant not in ("golf", "pyramid") or "foundation" not in found.reason
        game.replay(found.moves)
    assert len(seen) > 5 and (
        game.status == "won" or "lost" in found.reason or "no way forward" in found.reason
    )


def test_a_hint_remembers_the_cards_that_have_gone_by_and_no_others():
    game = spidercore.new_game("klondike-3", 1)
    game.replay(["7-f2x1", "6-f3x1"])
    assert not any(card.known for card in reports.advice.as_known(game).stock)
    game.replay(["deal"] * 8 + ["turn-over", "deal"])
    known = reports.advice.as_known(game)
    assert known.stock == game.position.stock and known.columns == game.position.masked().columns
    while (found := reports.find_hint(installed(), game)).moves and "deal" not in texts(found.moves):
        game.replay(found.moves)
    assert any(step.reason.startswith("Deal until the") for step in found.steps)


@pytest.mark.slow
@pytest.mark.parametrize("variant", MORE_GAMES)
def test_the_first_deals_of_the_example_games_get_solvitaires_verdict(variant):
    registry = spidercore.Registry([ROOT / "examples" / "more_patience.py"])
    lines = map(json.loads, reference("more-verdicts.jsonl").read_text().splitlines())
    decided = [each for each in lines if each["variant"] == variant and each["verdict"] != "unknown"]
    for each in decided[:3]:
        assert (
            solve(spidercore.Game(registry.rules(variant), position=each["start"])).verdict == each["verdict"]
        )


@pytest.mark.slow
def test_the_first_packs_of_pyramid_with_an_open_stock_get_the_recorded_verdict():
    rules = installed().rules("pyramid", ["open-stock"])
    for each in list(map(json.loads, reference("pyramid-verdicts.jsonl").read_text().splitlines()))[:4]:
        opening = rules.opening([spidercore.Card.parse(card) for card in each["pack"].split()])
        assert solve(spidercore.Game(rules, position=opening)).verdict == each["verdict"]

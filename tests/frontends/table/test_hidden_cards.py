"""Two tables that differ only in hidden cards give equal views, whatever is done short of turning one."""

import random
from contextlib import suppress

import attrs
import pytest

import spidercore
from helpers import UNLIKE, along_a_win, table
from spidercore import Game, SpiderError


def with_hidden_cards_shuffled(position, chance):
    hidden = [card.turned() for card in position.cards() if not card.face_up] + list(position.stock)
    chance.shuffle(hidden)

    def refilled(cards):
        return [card if card.face_up else hidden.pop().turned(False) for card in cards]

    columns = list(map(refilled, position.columns))
    piles = {pile: refilled(cards) for pile, cards in position.piles.items()}
    return attrs.evolve(position, columns=columns, piles=piles, stock=hidden)


def any_command(view, chance):
    places = [pile.place for pile in view.columns + view.piles]
    cards = {"source": chance.choice(places), "count": chance.choice([None, 1, 2, 3, 4])}
    keys = ["left", "right", "up", "down", "space", "enter", "escape", "ctrl+z", *"1234567890cfhvb"]
    return chance.choice(
        [
            *3 * [("hold", cards)],
            ("send", cards),
            ("drop", cards | {"target": chance.choice(places)}),
            *3 * [("key", {"key": chance.choice(keys)})],
            ("step", {}),
        ]
    )


def test_a_series_is_not_carried_by_way_of_the_card_beneath_it(sit):
    def targets(hidden):
        sitting = sit(table(f"<{hidden}> 9S 8H 7S", "TD", "8D", "", "KD"))
        sitting.do("hold", source=1, count=3)
        return sitting.view().targets

    assert {targets(f"{rank}C") for rank in "A23456789TJQK"} == {targets("KC")} != {()}


@pytest.mark.slow
@pytest.mark.parametrize("variant", [*UNLIKE, "tripeaks", "canfield"])
def test_no_command_tells_of_a_hidden_card(sit, variant):
    chance, compared = random.Random(variant), 0
    for share in (0.1, 0.3, 0.5):
        game = along_a_win(variant, share)
        positions = game.position, with_hidden_cards_shuffled(game.position, chance)
        one, other = (
            sit(Game(game.rules, position=each), store=":memory:", clock=lambda: 0) for each in positions
        )
        view = one.view()
        for _ in range(25):
            command, arguments = any_command(view, chance)
            for each in (one, other):
                with suppress(SpiderError):
                    each.do(command, **arguments)
            view, others = one.view(), other.view()
            assert one.game.log == other.game.log
            if any(event.kind in ("turned", "dealt") for event in view.events):
                break
            assert view == others
            compared += 1
    assert compared


def test_the_shuffle_changes_hidden_cards_and_no_others():
    position = spidercore.new_game("spider", deal=1).position
    other = with_hidden_cards_shuffled(position, random.Random(1))
    assert other != position and other.masked() == position.masked()

"""A wrong argument to anything public is a `SpiderError`, if it is an error at all."""

import inspect

import pytest

import spidercore
from spidercore import (
    Action,
    Card,
    Game,
    Layout,
    Message,
    Move,
    Pile,
    Position,
    Registry,
    Tally,
    limits,
    testing,
)

GAME = spidercore.new_game("spider", deal=1, rules=["cells=1"])
WRONG = [None, 7, -1, 1.5, "x", b"x", [], [7], [None], ["x"], [[7]], {}, {7: 7}, object(), Card(1, "S")]
CARD, POSITION = Card(1, "S"), GAME.position
RIGHT = {
    "card": CARD,
    "onto": CARD,
    "cards": (CARD,),
    "column": (CARD,),
    "position": POSITION,
    "move": "deal",
    "tally": Tally(),
    "hook": "spider_score",
    "log": "deal",
    "listener": id,
    "clock": None,
    "place": 0,
    "target": 0,
}
CALLS = {
    spidercore.new_game: {},
    Game: {"rules": GAME.rules},
    spidercore.dumps: {"game": GAME},
    spidercore.loads: {"text": spidercore.dumps(GAME)},
    spidercore.packs: {"count": 1},
    Card: {"rank": 1, "suit": "S"},
    Pile: {"kind": "cell"},
    Move: {"source": 0, "target": 1, "count": 1},
    Position: {"columns": [[CARD]]},
    Layout: {"pack": [CARD], "rows": "U"},
    Action: {"name": "do-it"},
    Registry: {},
    spidercore.Variant: {"name": "a", "plugins": []},
    spidercore.HouseRule: {"name": "a", "plugin": id},
    spidercore.Frontend: {"name": "a", "play": id},
    spidercore.Reader: {"name": "a", "read": id},
    spidercore.Reading: {"position": POSITION},
    limits.require: {"what": "cards", "amount": 1, "limit": 2},
    limits.parse_json: {"text": "1"},
    testing.check: {"variant": "wasp", "deals": [1], "steps": 1, "seconds": 0},
    Registry().rules: {},
    CARD.turned: {},
    **{kind.parse: {"text": ""} for kind in (Card, Pile, Move, Position)},
}
METHODS = [
    (owner, name)
    for owner in (GAME, GAME.rules, spidercore.new_game("spider", deal=1).rules, POSITION)
    for name, method in vars(type(owner)).items()
    if name[0] != "_" and inspect.isfunction(method) and len(inspect.signature(method).parameters) > 1
]


def slips(call, right):
    """Each wrong argument that raises anything but a `SpiderError`, or for which a plugin gets the blame."""
    for name in inspect.signature(call()).parameters:
        for wrong in WRONG:
            try:
                result = call()(**right | {name: wrong})
                if isinstance(result, Layout):
                    spidercore.new_game(rules=[result])
            except spidercore.SpiderError as error:
                if "it raised" in str(error):
                    yield name, wrong, error
            except Exception as error:
                yield name, wrong, error


@pytest.mark.parametrize("function", CALLS, ids=lambda function: function.__qualname__)
def test_a_function_or_a_class(function):
    assert list(slips(lambda: function, CALLS[function])) == []


@pytest.mark.parametrize(("owner", "name"), METHODS, ids=[name for _, name in METHODS])
def test_a_method(owner, name):
    def method():
        return getattr(owner.copy() if owner is GAME else owner, name)

    right = {key: RIGHT[key] for key in inspect.signature(method()).parameters if key in RIGHT}
    assert list(slips(method, right)) == []


def test_the_solver():
    solver = Registry().solver()
    right = {"rules": GAME.rules, "position": Position([()] * 10)}
    for call in (solver.hint, solver.solve):
        for name in [*right, *["seconds", "jobs", "megabytes", "progress"] * (call is solver.solve)]:
            with pytest.raises(spidercore.SpiderError):
                call(**right | {name: object()})


@pytest.mark.parametrize("template", ["{missing}", "{", 7])
def test_a_message(template):
    with pytest.raises(spidercore.SpiderError, match="cannot be filled in"):
        Message(template)

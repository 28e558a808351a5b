import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import spidercore
from helpers import NEARLY_WON, ROOT, wander
from spidercore import SpiderError, dumps, hookimpl, limits, loads

SAVE = dumps(wander(spidercore.new_game("spider", deal=10**19 + 7, rules=["suits=2"]), 40))


def altered(**fields):
    return json.dumps(json.loads(SAVE) | fields)


def rule(**hooks):
    return type("Mine", (), {name: staticmethod(hookimpl(function)) for name, function in hooks.items()})()


@pytest.mark.parametrize(
    ("name", "status", "undos"), [("save-v1-won.json", "won", 0), ("save-v1-rules.json", "playing", 1)]
)
def test_a_save_of_each_format_version_opens(name, status, undos):
    game = loads((ROOT / "tests" / "data" / name).read_bytes())
    assert (game.status, game.tally.undos, game.tally.seconds) == (status, undos, 61.5)


def test_a_game_from_a_position_keeps_its_time_and_its_timed_score():
    game = spidercore.new_game("spider", position=NEARLY_WON, rules=["timed"])
    game.set_clock(None, 95.25)
    loaded = loads(dumps(game))
    assert (loaded.deal, loaded.start, loaded.tally.seconds, loaded.score) == (None, game.start, 95.25, 1191)


def test_an_edited_score_does_not_survive():
    assert loads(altered(score=9999)).score == loads(SAVE).score


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"version": 2}, "newer spidercore"),
        ({"format": "x"}, "not a saved"),
        ({"log": "1-1x1"}, "entry 1 of the log"),
        ({"log": ""}, "another position"),
        ({"deal": "2"}, "opens with other cards"),
        ({"seconds": float("nan")}, "not a time"),
        ({"rules": ["os.system"]}, "plugin 'os.system', which is missing"),
        ({"variant": "gone"}, "no variant 'gone'"),
        ({"start": [1]}, "'start' cannot be"),
        ({"log": "undo " * (limits.LOG_ENTRIES + 1)}, "Too many entries"),
        ({"rules": ["open"] * 99}, "Too many house rules"),
    ],
)
def test_a_faulty_save_is_refused_with_the_cause(fields, cause):
    with pytest.raises(SpiderError, match=cause):
        loads(altered(**fields))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("[" * 50_000, "nesting"),
        (" " * 4_000_001, "bytes"),
        ("9" * 5000, "not valid JSON"),
        (b"\xff\xfe\x00", "not valid JSON"),
    ],
    ids=["deep", "large", "huge number", "not text"],
)
def test_what_is_over_a_limit_is_refused(text, cause):
    with pytest.raises(SpiderError, match=cause):
        loads(text)


def test_a_save_names_the_plugin_that_it_misses_or_that_has_changed():
    game = spidercore.new_game(
        "spider", deal=1, rules=[rule(spider_can_stack=lambda: True, spider_score=lambda: 1)]
    )
    game.play("1-2x1")
    text = dumps(game)
    assert (
        loads(text, rules=[rule(spider_can_stack=lambda: True, spider_score=lambda: 1)]).position
        == game.position
    )
    with pytest.raises(SpiderError, match="'Mine', which is missing"):
        loads(text)
    for changed in (
        rule(spider_can_stack=lambda: False),
        rule(spider_can_stack=lambda: True, spider_score=lambda: 2),
    ):
        with pytest.raises(SpiderError, match="a plugin has changed: Mine"):
            loads(text, rules=[changed])


def opens_or_is_refused(text):
    try:
        game = loads(text)
    except SpiderError as error:
        return str(error).endswith((".", "?"))
    return loads(dumps(game)).position == game.position


@pytest.mark.slow
@settings(max_examples=400)
@given(st.integers(0, len(SAVE)), st.integers(0, 40), st.text(max_size=4))
def test_a_cut_or_altered_save_is_a_game_or_a_spider_error(at, length, patch):
    assert opens_or_is_refused(SAVE[:at] + patch + SAVE[at + length :])
    assert opens_or_is_refused(SAVE[:at])


@pytest.mark.slow
@settings(max_examples=300)
@given(
    st.sampled_from(list(json.loads(SAVE))),
    st.recursive(
        st.none() | st.booleans() | st.integers() | st.floats() | st.text(),
        lambda s: st.lists(s) | st.dictionaries(st.text(), s),
        max_leaves=4,
    ),
)
def test_any_value_in_any_field_is_a_game_or_a_spider_error(key, value):
    assert opens_or_is_refused(altered(**{key: value}))

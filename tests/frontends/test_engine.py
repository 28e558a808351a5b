import json

import pytest

from helpers import NEARLY_WON, spider
from spidercore.host.registry import installed
from spidercore_engine.protocol import Engine


def request(method, **params):
    return json.dumps({"jsonrpc": "2.0", "id": 1, "method": method, "params": params})


@pytest.fixture
def call():
    engine = Engine(installed())

    def call(method, **params):
        reply = json.loads(engine.answer(request(method, **params).encode()))
        return reply.get("result", reply.get("error"))

    return call


def test_hidden_cards_and_the_deal_number_show_only_when_asked_for(call):
    state = call("new_game", variant="spider", deal="98765432109876543210", rules=["relaxed"])
    assert (state["position"].count("??"), "deal" in state, state["score"], state["status"]) == (
        94,
        False,
        500,
        "playing",
    )
    state = call("state", reveal=True)
    assert (state["position"].count("??"), state["deal"]) == (0, "98765432109876543210")


def test_one_engine_holds_many_games(call):
    first = call("new_game", deal=1, game="a")
    call("new_game", deal=1, game=2)
    dealt = call("play", move="deal", game=2)
    assert call("state", game="a") == first != dealt
    assert call("load", game="b", **call("save", game=2)) == dealt
    assert call("undo", game="b")["position"] == first["position"]
    assert call("redo", game="b")["position"] == dealt["position"]
    assert call("close", game="a") is True
    assert "no game 'a'" in call("state", game="a")["message"]


def test_the_engine_hints_and_solves(call):
    call("new_game", position=NEARLY_WON)
    assert call("hint") == {
        "moves": ["2-1x1"],
        "reason": "One move, to win the game. Put the Ace of spades on the 2 of spades.",
        "steps": [{"moves": ["2-1x1"], "reason": "Win the game"}],
        "alternatives": [],
        "chance": 1.0,
    }
    assert call("solve", seconds=60) == {
        "verdict": "won",
        "moves": ["2-1x1"],
        "score": 1299,
        "method": "tuned",
    }
    assert call("variants")[0]["name"] == "spider"


def test_each_bad_line_gets_its_standard_error_and_the_engine_goes_on():
    lines = {
        "{": -32700,
        "[" * 9999: -32700,
        "x" * 9_000_000: -32700,
        "[]": -32600,
        "7": -32600,
        '{"id": 1, "method": "state"}': -32600,
        '{"jsonrpc": "2.0", "id": NaN, "method": "state"}': -32600,
        request("_game"): -32601,
        request("play"): -32602,
        request("play", move=1): -32602,
        request("new_game", rules=[{}]): -32602,
        request("new_game", colour=1): -32602,
        request("state"): -32000,
        request("new_game", deal=1): None,
        request("play", move="1-1x1"): -32001,
    }
    replies = map(json.loads, spider("engine", stdin="\n".join(lines)).stdout.splitlines())
    assert [reply.get("error", {}).get("code") for reply in replies] == list(lines.values())


def test_a_notification_gets_no_reply_even_in_a_batch():
    engine, quiet = Engine(installed()), '{"jsonrpc": "2.0", "method": "new_game", "params": ["wasp", 1]}'
    assert engine.answer(quiet.encode()) is None
    [reply] = json.loads(engine.answer(f"[{quiet}, {request('state')}]".encode()))
    assert reply["result"]["position"].startswith("Stock: ?? ?? ??\n")


def test_what_a_plugin_prints_is_kept_apart_from_the_replies(tmp_path):
    plugin = tmp_path / "chatty.py"
    plugin.write_text(
        "from spidercore import hookimpl\nprint('loading')\n@hookimpl\ndef spider_score(): print('scoring')\n"
    )
    done = spider("engine", "--plugin", plugin, stdin=request("new_game", rules=["chatty"]) + "\n")
    assert json.loads(done.stdout)["result"]["score"] == 500
    assert done.stderr.split() == ["loading", "scoring"]


def test_events_are_told_once_and_hold_no_hidden_card(call):
    call("new_game", position=NEARLY_WON), call("play", move="2-1x1"), call("undo")
    told = call("events")
    assert [each["kind"] for each in told] == ["moved", "finished", "won", "undone"]
    assert told[0] == {"kind": "moved", "cards": ["AS"], "source": "2", "target": "1", "text": ""}
    assert call("events") == []


def test_a_table_takes_commands_and_gives_views(call):
    assert call("open_table", position=NEARLY_WON, stored=False, background=False)["columns"][1]["cards"] == [
        "AS"
    ]
    assert call("do", command="deal") == {"code": -32001, "message": "The stock is empty."}
    assert call("view")["tone"] == "refusal"
    assert call("do", command="play", arguments={"moove": 1})["code"] == -32000
    assert call("do", command="hint", wait=True)["hint"]["moves"] == ["2-1x1"]
    assert call("do", command="follow")["dialog"]["name"] == "win"
    assert (call("close_table"), "no table" in call("view")["message"]) == (True, True)


def test_a_state_has_what_the_rules_show_and_no_such_key_where_they_show_nothing(call):
    assert not {"counters", "marks", "reason"} & call("new_game", deal=1).keys()
    state = call("new_game", variant="cicely", deal=1, rules=["undos=2"])
    assert state["counters"] == [{"name": "undos-left", "label": "Undos left", "value": "2"}]
    assert {"place": "f8", "index": None, "text": "King"} in state["marks"]
    call("new_game", position=NEARLY_WON, rules=["target=2000"])
    state = call("play", move="2-1x1")
    assert state["status"] == "stuck" and "has not reached 2000" in state["reason"]

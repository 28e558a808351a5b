"""JSON-RPC 2.0 over lines."""

import inspect
import json
import math
import sys
from typing import Any, TextIO

from spidercore import IllegalMove, Registry, SpiderError, limits
from spidercore.errors import suggest
from spidercore.limits import quote
from spidercore_engine.methods import Methods

PARSE_ERROR, INVALID_REQUEST, NO_SUCH_METHOD, INVALID_PARAMS, INTERNAL_ERROR = (
    -32700,
    -32600,
    -32601,
    -32602,
    -32603,
)
REFUSED, ILLEGAL_MOVE = -32000, -32001
MOST_IN_A_BATCH = 50_000
_ID = str | int | float | None


def _error(number: object, code: int, message: object) -> dict[str, Any]:
    return {"jsonrpc": "2.0", "id": number, "error": {"code": code, "message": str(message)}}


def _fits(value: object, kind: Any) -> bool:
    kinds = getattr(kind, "__args__", (kind,))
    if type(value) is list:
        return list[str] in kinds and all(type(item) is str for item in value)
    return type(value) in kinds or (type(value) is dict and dict[str, Any] in kinds)


class Engine:
    def __init__(self, registry: Registry) -> None:
        self.methods = Methods(registry)
        self._parameters = {
            name: inspect.signature(getattr(self.methods, name)).parameters
            for name in vars(Methods)
            if name[0] != "_"
        }

    def answer(self, line: bytes) -> str | None:
        """The reply to one line, or `None` where the protocol wants none."""
        try:
            message = limits.parse_json(line)
        except SpiderError as error:
            return json.dumps(_error(None, PARSE_ERROR, error))
        reply: object
        if isinstance(message, list) and len(message) > MOST_IN_A_BATCH:
            reply = _error(
                None, INVALID_REQUEST, f"Too many requests in a batch: the limit is {MOST_IN_A_BATCH:,}."
            )
        elif isinstance(message, list) and message:
            reply = [each for each in map(self._reply, message) if each]
        else:
            reply = self._reply(message)
        return json.dumps(reply) if reply else None

    def _reply(self, request: Any) -> dict[str, Any] | None:
        number = request.get("id") if isinstance(request, dict) else None
        if not _fits(number, _ID) or (isinstance(number, float) and not math.isfinite(number)):
            return _error(None, INVALID_REQUEST, "An id is a string, a number or null.")
        if (
            not isinstance(request, dict)
            or request.get("jsonrpc") != "2.0"
            or type(request.get("method")) is not str
        ):
            return _error(
                number, INVALID_REQUEST, 'A request is an object with "jsonrpc": "2.0" and a "method".'
            )
        reply = self._call(number, request["method"], request.get("params", {}))
        return reply if "id" in request else None

    def _call(self, number: object, method: str, params: Any) -> dict[str, Any]:
        if (parameters := self._parameters.get(method)) is None:
            return _error(
                number,
                NO_SUCH_METHOD,
                f"There is no method {quote(method)}.{suggest(method, self._parameters)}",
            )
        if isinstance(params, list) and len(params) <= len(parameters):
            params = dict(zip(parameters, params, strict=False))
        if not isinstance(params, dict) or not params.keys() <= parameters.keys():
            return _error(
                number, INVALID_PARAMS, f"{method} takes {', '.join(parameters) or 'no parameters'}."
            )
        for name, parameter in parameters.items():
            if name not in params and parameter.default is parameter.empty:
                return _error(number, INVALID_PARAMS, f"{method} needs {name}.")
            if name in params and not _fits(params[name], parameter.annotation):
                return _error(number, INVALID_PARAMS, f"{name} cannot be {quote(params[name])}.")
        try:
            return {"jsonrpc": "2.0", "id": number, "result": getattr(self.methods, method)(**params)}
        except SpiderError as error:
            return _error(number, ILLEGAL_MOVE if isinstance(error, IllegalMove) else REFUSED, error)
        except Exception as error:
            return _error(number, INTERNAL_ERROR, repr(error))


def serve(registry: Registry, replies: TextIO) -> None:
    """Answer standard input until it ends."""
    engine, requests = Engine(registry), sys.stdin.buffer
    with engine.methods:
        while line := requests.readline(limits.FILE_BYTES + 1):
            rest = line
            while len(rest) > limits.FILE_BYTES and not rest.endswith(b"\n"):
                rest = requests.readline(limits.FILE_BYTES + 1)
            if line.strip() and (reply := engine.answer(line)):
                replies.write(reply + "\n")
                replies.flush()

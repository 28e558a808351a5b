"""What each hook may answer."""

from collections.abc import Callable
from os import PathLike
from typing import Any

from spidercore.catalogue import Frontend, HouseRule, Reader, Solver, Variant
from spidercore.layout import Layout, fault

# A check takes an answer and the hook's arguments, and returns what is wrong with the answer.
_Check = Callable[[Any, tuple[Any, ...]], str | None]


def _one_of(kinds: tuple[type, ...], wanted: str) -> _Check:
    def check(answer: Any, _arguments: tuple[Any, ...]) -> str | None:
        right = bool in kinds if type(answer) is bool else isinstance(answer, kinds) and answer != ""
        return None if right else f"return {wanted}, or None for no opinion"

    return check


def _layout(answer: Any, _arguments: tuple[Any, ...]) -> str | None:
    return fault(answer) if isinstance(answer, Layout) else "return a spidercore.Layout"


def _targets(answer: Any, arguments: tuple[Any, ...]) -> str | None:
    columns = len(arguments[0].columns)
    if isinstance(answer, list | tuple | range) and all(type(i) is int and 0 <= i < columns for i in answer):
        return None
    return f"return a list of column indexes from 0 to {columns - 1}"


def _run_length(answer: Any, arguments: tuple[Any, ...]) -> str | None:
    if type(answer) is int and 0 <= answer <= len(arguments[0]):
        return None
    return f"return how many of the {len(arguments[0])} cards leave, or 0"


def _list_of(kind: type | tuple[type, ...], wanted: str) -> _Check:
    def check(answer: Any, _arguments: tuple[Any, ...]) -> str | None:
        right = isinstance(answer, list | tuple) and all(isinstance(item, kind) for item in answer)
        return None if right else f"return a list of {wanted}"

    return check


_YES_OR_NO = _one_of((bool,), "True or False")
_REASON = _one_of((str,), "a reason, as text")
_PERMISSION = _one_of((bool, str), "True, or a reason as text")

RULES_HOOKS: dict[str, _Check] = {
    "spider_layout": _layout,
    "spider_deal_targets": _targets,
    "spider_can_stack": _YES_OR_NO,
    "spider_moves_together": _YES_OR_NO,
    "spider_can_deal": _PERMISSION,
    "spider_veto": _REASON,
    "spider_completed": _run_length,
    "spider_is_won": _YES_OR_NO,
    "spider_dead_end": _REASON,
    "spider_score": _one_of((int,), "a whole number"),
    "spider_low_score_wins": _YES_OR_NO,
    "spider_can_undo": _PERMISSION,
    "spider_conflict": _REASON,
}
DISCOVERY_HOOKS: dict[str, _Check] = {
    "spider_variants": _list_of(Variant, "spidercore.Variant"),
    "spider_house_rules": _list_of(HouseRule, "spidercore.HouseRule"),
    "spider_frontends": _list_of(Frontend, "spidercore.Frontend"),
    "spider_readers": _list_of(Reader, "spidercore.Reader"),
    "spider_solvers": _list_of(Solver, "spidercore.Solver"),
    "spider_translations": _list_of((str, PathLike), "folders"),
}
HOOKS = RULES_HOOKS | DISCOVERY_HOOKS

# The commonest answers of the hooks asked at every move, which need no check.
USUAL = {"spider_can_deal": True, "spider_completed": 0}

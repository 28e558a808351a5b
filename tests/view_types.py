"""The page's JavaScript types for a view are made from `views.py`. To update them, run `python tests/view_types.py`."""

import types
import typing
from pathlib import Path

import attrs

import spidercore_web
from spidercore_table import views

FILE = Path(spidercore_web.__file__).with_name("page") / "types.js"
_END = "// The types below are written by hand.\n"
# A browser already has a type called Event.
_NAMES = {
    str: "string",
    int: "number",
    float: "number",
    bool: "boolean",
    type(None): "null",
    views.Event: "TableEvent",
}


def _type(annotation):
    members = typing.get_args(annotation)
    if isinstance(annotation, types.UnionType):
        return " | ".join(map(_type, members))
    if typing.get_origin(annotation) is tuple:
        return f"{_type(members[0])}[]" if members[-1] is ... else f"[{', '.join(map(_type, members))}]"
    return _NAMES.get(annotation, annotation.__name__)


def _typedef(kind):
    properties = [f" * @property {{{_type(field.type)}}} {field.name}\n" for field in attrs.fields(kind)]
    return f"/**\n * @typedef {{object}} {_type(kind)}\n{''.join(properties)} */\n"


def updated():
    made = [_typedef(getattr(views, name)) for name in views.__all__]
    heading = "// These types are made from `spidercore_table/views.py`, by `python tests/view_types.py`.\n"
    return "\n".join([heading, *made, _END]) + FILE.read_text("utf-8").partition(_END)[2]


if __name__ == "__main__":
    FILE.write_text(updated(), "utf-8")

"""The data that marked functions work on: lists and objects in plain Python, and NumPy's arrays when compiled."""

from functools import cache
from typing import Annotated, Any, NamedTuple, get_type_hints

# Each of these gives the NumPy type of its entries, and its number of dimensions.
Row = Annotated[bytearray, "uint8", 1]
Rows = Annotated[list[bytearray], "uint8", 2]
Numbers = Annotated[list[int], "int32", 1]
LargeNumbers = Annotated[list[int], "int64", 1]
Floats = Annotated[list[float], "float32", 1]

# The entries of a network's vectors. They are floats, but plain Python holds them in a form that is quicker to add.
VECTORS = "vectors"


class Field(NamedTuple):
    kind: Any
    shape: tuple[int, ...]


def field(kind: Any, *shape: int) -> Any:
    """A field of a record, with the NumPy type of its entries. `field("uint8", 64, 64)` is a table of bytes."""
    return Field(kind, shape)


class Record:
    """A fixed set of fields, which all start at zero. Make one with `speed.record`.

    A field is declared with `field`, or is a plain `int`, `float` or `bool`.
    """

    @classmethod
    @cache
    def fields(cls) -> dict[str, Field]:
        plain = {int: Field("int64", ()), float: Field("float64", ()), bool: Field("bool", ())}
        return {name: vars(cls).get(name) or plain[hint] for name, hint in get_type_hints(cls).items()}

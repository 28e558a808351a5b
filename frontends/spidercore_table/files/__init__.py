"""Files: opening our own saves and whatever the reader plugins know, choosing a reading, and saving."""

from spidercore_table.files.file_reader import (
    NotAPosition,
    has_a_solution,
    is_a_save,
    open_game,
    read_bytes,
    read_file,
    solution_in,
    with_moves,
)
from spidercore_table.files.file_writer import save, suggested_name

__all__ = [
    "NotAPosition",
    "has_a_solution",
    "is_a_save",
    "open_game",
    "read_bytes",
    "read_file",
    "save",
    "solution_in",
    "suggested_name",
    "with_moves",
]

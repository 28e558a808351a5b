"""The search of `patience/`, compiled."""

import inspect

import numpy as np

from spidercore_solver.patience import board, moves, search
from spidercore_solver.tuned.jit import Kernel, let_kernels_call

_PYTHON_ONLY = search.bytes_per_node, search.room_for

let_kernels_call(
    *(
        function
        for module in (board, moves, search)
        for _, function in inspect.getmembers(module, inspect.isfunction)
        if function.__module__ == module.__name__ and function not in _PYTHON_ONLY
    )
)

explore, list_moves = Kernel(search.explore), Kernel(moves.list_moves)


def zeros(size: int) -> object:
    """Unlike a `bytearray`, it takes no time or memory until it is written."""
    return np.zeros(size, np.uint8)

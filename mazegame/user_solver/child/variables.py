"""Formats the user's variables, in a time that is independent of their sizes."""

import re
from collections import deque
from collections.abc import Iterator
from itertools import islice
from types import CodeType, FrameType, ModuleType
from typing import Any

from mazegame.model.search.position_maze import PositionMaze
from mazegame.user_solver.child.script.names import GRID_NAME
from mazegame.user_solver.child.script.values import MAX_STATE_LENGTH
from mazegame.user_solver.child.user_code import UserCode
from mazegame.user_solver.protocol import ELLIPSIS, VariableSnapshot

MAX_VARIABLES = 16
ITEMS_PER_END = 4
FRONTIER_ITEMS_PER_END = 8
MAX_VALUE_LENGTH = 40  # of a value that is not a collection
MAX_NESTING_DEPTH = 3
COLLECTION_TYPES = (list, deque, dict, set, frozenset)
HIDDEN_TYPES = (ModuleType, PositionMaze)
BRACKETS = ((tuple, ("(", ")")), ((list, deque), ("[", "]")), (object, ("{", "}")))


def capture_variables(frame: FrameType, code: UserCode) -> tuple[VariableSnapshot, ...]:
    variables: dict[str, VariableSnapshot] = {}
    for name, value in _iter_stack_and_global_variables(frame, code):
        if name in variables or name.startswith((".", "__")):
            continue
        if not (callable(value) or isinstance(value, HIDDEN_TYPES)):
            variables[name] = _capture_variable(name, value)
            if len(variables) == MAX_VARIABLES:
                break
    return tuple(variables.values())


def _iter_stack_and_global_variables(
    innermost: FrameType, code: UserCode
) -> Iterator[tuple[str, object]]:
    """Yield the variables of `innermost`, its callers, `self`, and global collections.

    The frontier may be in any of them.
    """
    functions: set[CodeType] = set()
    frame: FrameType | None = innermost
    while frame and frame.f_code not in functions and code.contains_file(frame.f_code.co_filename):
        functions.add(frame.f_code)
        for name, value in list(frame.f_locals.items()):
            if name == "self" and hasattr(value, "__dict__"):
                yield from (
                    (f"self.{field}", attribute) for field, attribute in list(vars(value).items())
                )
            else:
                yield name, value
        frame = frame.f_back
    for name, value in list(innermost.f_globals.items()):
        if isinstance(value, COLLECTION_TYPES) and not name.isupper():
            yield name, value


def _capture_variable(name: str, value: Any) -> VariableSnapshot:
    try:
        if type(value) in (int, tuple):  # the commonest, in a measured hot path
            return VariableSnapshot(name, [_format_value(value, 0)], None)
        if _is_grid(name, value):  # the maze beside the panel shows it better
            return VariableSnapshot(name, [f"array {len(value)}x{len(value[0])}"], None)
        value = _unwrap_queue_like_wrapper(value)
        if isinstance(value, COLLECTION_TYPES):
            return VariableSnapshot(name, _format_first_and_last_items(value, 1), len(value))
        return VariableSnapshot(name, [_format_value(value, 0)], None)
    except Exception:  # the user's __repr__ may raise anything
        return VariableSnapshot(name, ["?"], None)


def _is_grid(name: str, value: object) -> bool:
    """Return whether `value` is a 2-D array, rather than a list of paths or of short states."""
    if type(value) is not list or len(value) < 2 or type(value[0]) not in (list, str):
        return False
    first, last = value[0], value[-1]
    is_rectangular = type(last) is type(first) and len(last) == len(first) > 0
    if not is_rectangular or isinstance(first[0], tuple | list):
        return False
    return (type(first) is list and len(first) > MAX_STATE_LENGTH) or bool(
        re.search(GRID_NAME, name)
    )


def _unwrap_queue_like_wrapper(value: object) -> object:
    """Return the one collection inside a `queue.Queue` or a similar wrapper, or else `value`."""
    if _has_no_repr(value):
        collections = [
            attribute
            for attribute in _list_attribute_values(value)
            if isinstance(attribute, COLLECTION_TYPES)
        ]
        if len(collections) == 1 and (
            len(_list_attribute_values(value)) <= 2 or type(value).__module__ == "queue"
        ):
            return collections[0]
    return value


def _format_value(value: Any, depth: int) -> str:
    if type(value) is int:
        return str(value)
    if isinstance(value, tuple) and len(value) == 2 and type(value[0]) is type(value[1]) is int:
        return f"{value[0]},{value[1]}"  # as cells are labelled on screen
    if isinstance(value, float):
        return f"{value:.4g}"
    if isinstance(value, (tuple, *COLLECTION_TYPES)):
        return (
            " ".join(_format_first_and_last_items(value, depth + 1))
            if depth < MAX_NESTING_DEPTH
            else ELLIPSIS
        )
    if type(value).__module__ == "numpy" and hasattr(value, "shape"):  # its repr is slow
        return f"array {'x'.join(map(str, value.shape))}" if value.shape else str(value)
    if _has_no_repr(value):
        fields = (
            _format_value(
                tuple(_list_attribute_values(value)[:ITEMS_PER_END]), MAX_NESTING_DEPTH - 1
            )
            if depth < MAX_NESTING_DEPTH
            else ""
        )
        return type(value).__name__ + fields
    if isinstance(value, str | bytes):
        value = value[:MAX_VALUE_LENGTH]
    return repr(value)[:MAX_VALUE_LENGTH]


def _format_first_and_last_items(collection: Any, depth: int) -> list[str]:
    """Format the items at both ends, since a queue is read at one and a stack at the other."""
    is_dict = isinstance(collection, dict)
    items = collection.items() if is_dict else collection

    def format_item(item: Any) -> str:
        return (
            f"{_format_value(item[0], depth)}:{_format_value(item[1], depth)}"
            if is_dict
            else _format_value(item, depth)
        )

    items_per_end = ITEMS_PER_END
    if isinstance(collection, list | deque) and depth == 1:
        items_per_end = FRONTIER_ITEMS_PER_END
    elif depth > 1 and not isinstance(collection, tuple):
        items_per_end = 1
    if len(collection) <= 2 * items_per_end:
        parts = list(map(format_item, items)) or [""]
    else:
        has_order = not isinstance(collection, set | frozenset)
        last_items = (
            islice(reversed(items), items_per_end)
            if has_order
            else islice(items, items_per_end, 2 * items_per_end)
        )
        parts = [
            *map(format_item, islice(items, items_per_end)),
            ELLIPSIS,
            *map(format_item, list(last_items)[::-1]),
        ]
    opening, closing = next(pair for kind, pair in BRACKETS if isinstance(collection, kind))
    parts[0] = opening + parts[0]
    parts[-1] += closing
    return parts


def _has_no_repr(value: object) -> bool:
    return type(value).__repr__ is object.__repr__


def _list_attribute_values(value: object) -> list[object]:
    return list(getattr(value, "__dict__", {}).values())

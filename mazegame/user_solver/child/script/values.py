"""Reads positions and sequences from a script's values, without calling any of its code."""

import re
from collections import deque
from collections.abc import Iterator
from enum import Enum
from functools import cache, lru_cache
from itertools import chain
from numbers import Integral
from types import MemberDescriptorType
from typing import Any

type Position = tuple[int, int]

COORDINATE_WORDS = (
    ("row", "col"),
    ("row", "column"),
    ("r", "c"),
    ("x", "y"),
    ("i", "j"),
    ("fila", "columna"),
    ("fila", "col"),
    ("linha", "coluna"),
    ("ligne", "colonne"),
)
# Splits `indexX`, `grid_x` and `xpos` into words.
FIELD_WORD = re.compile(r"[xy](?=pos|coor|loc)|(?:pos|coord|loc)(?=[xy]$)|[A-Z]?[a-z]+|[A-Z]")
# A field such as `max_x` or `goal_row` is not the position of its object.
OTHER_COORDINATE_WORD = re.compile(
    r"start|init\w*|goal|target|end|exit|dest\w*|parent|prev\w*|m(ax|in)|size|n(um)?|d(elta)?|len"
)
POSITION_FIELD = re.compile(
    r"pos(i\w+)?|state|estado|loc(ation)?|coord\w*|cell|point|pt|node|current|ac?tual|item|data|val(ue)?|elem\w*"
)
POSITION_TEXT = re.compile(r"[(\[]?([0-9]{1,4})(?:, ?|[ ;:_-])([0-9]{1,4})[)\]]?")
POSITION_IN_TEXT = re.compile(r"\b([0-9]{1,4}), ?([0-9]{1,4})\b")
SCALAR_TYPES = (int, float, str, bytes, Enum, type(None))
MAX_STATE_LENGTH = 4  # of a tuple such as (row, column, distance, direction)
MAX_OBJECT_DEPTH = 2  # as in node.position.x
MAX_NODE_FIELDS = 8  # of a dict that stands for a node
OFFSET_BY_DIRECTION = {
    word: offset
    for offset, words in {
        (-1, 0): "u up n north",
        (0, 1): "r right e east",
        (1, 0): "d down s south",
        (0, -1): "l left w west",
    }.items()
    for word in words.split()
}


def is_numpy_array(value: object) -> bool:
    return type(value).__name__ == "ndarray"


def get_instance_attributes(value: object) -> dict[str, Any]:
    """Return the instance attributes of `value`, including slots but not properties."""
    value_type: type = type(value)
    has_dict, slots = _inspect_dict_and_slots(value_type)
    fields: dict[str, Any] = object.__getattribute__(value, "__dict__") if has_dict else {}
    for slot in slots:
        try:
            fields = fields | {slot.__name__: slot.__get__(value)}
        except AttributeError:
            continue
    return fields


def get_position(value: Any, depth: int = 0) -> Position | None:
    """Return the coordinates in a sequence or a node, in the script's own axis order."""
    if isinstance(value, tuple) or type(value) is list:
        if not 2 <= len(value) <= MAX_STATE_LENGTH:
            return None
        if _is_integer(value[0]) and _is_integer(value[1]):
            return int(value[0]), int(value[1])
        return None
    if is_numpy_array(value):
        return get_position(value.ravel().tolist()) if value.size == 2 else None
    if type(value) is str:
        match = POSITION_TEXT.fullmatch(value)
        return (int(match[1]), int(match[2])) if match else None
    if type(value) is complex:
        return (int(value.real), int(value.imag)) if value.real % 1 == value.imag % 1 == 0 else None
    fields = value if type(value) is dict else get_instance_attributes(value)
    if not fields or depth >= MAX_OBJECT_DEPTH or (fields is value and not is_record_dict(value)):
        return None
    coordinate_names, position_names = _find_position_field_names(tuple(fields))
    if coordinate_names:
        return get_position([fields[name] for name in coordinate_names])
    tuples = (held for held in fields.values() if isinstance(held, tuple))
    for held in chain(map(fields.get, position_names), () if fields is value else tuples):
        if position := get_position(held, depth + 1):
            return position
    return None


def copy_position_or_node(value: object) -> object:
    """Return what may identify a cell later: a position, a scalar or a script's own object."""
    is_kept = isinstance(value, SCALAR_TYPES) or get_instance_attributes(value)
    return get_position(value) or (value if is_kept else None)


def find_position_in_entry(entry: Any) -> Position | None:
    """Return the position that `entry` is, or the only one in a tuple such as (cell, action)."""
    if position := get_position(entry):
        return position
    if type(entry) not in (tuple, list) or not 1 < len(entry) <= MAX_STATE_LENGTH:
        return None
    positions = list(filter(None, map(get_position, entry)))
    return positions[0] if len(positions) == 1 else None


def sum_move_offsets(value: object) -> Position | None:
    """Return (2, 1) for "DDR", and None for a value that is not a string of moves."""
    if type(value) is not str or not OFFSET_BY_DIRECTION.keys() >= {*value.lower()}:
        return None
    rows, columns = zip((0, 0), *map(OFFSET_BY_DIRECTION.__getitem__, value.lower()), strict=True)
    return sum(rows), sum(columns)


def is_coordinate_field(name: str) -> bool:
    return not set(_split_field_name(name)).isdisjoint(chain(*COORDINATE_WORDS))


def is_record_dict(value: Any) -> bool:
    """True for a dict with a few named fields, such as a node or a result."""
    is_small_dict = type(value) is dict and len(value) <= MAX_NODE_FIELDS
    return is_small_dict and all(type(key) is str for key in value)


def copy_sequence_or_split_text(value: Any) -> list[Any]:
    """Return the items of a sequence, or else []. Text gives its positions, words or letters."""
    if type(value) is str:
        if len(positions := POSITION_IN_TEXT.findall(value)) > 1:
            return [(int(first), int(second)) for first, second in positions]
        words = re.findall(r"\w+", value)
        is_arrows = re.fullmatch(r"[<>^v←↑→↓]+", value)
        return list(value) if is_arrows else words if len(words) > 1 else list("".join(words))
    if is_numpy_array(value):
        return list(value.tolist()) if value.shape[1:] == (2,) else []
    return list(value) if type(value) in (list, tuple, deque) else []


def iter_linked_nodes(node: object) -> Iterator[object]:
    """Yield `node` and its successors, while each refers to exactly one other of its class."""
    seen_ids = set()
    while id(node) not in seen_ids:
        seen_ids.add(id(node))
        yield node
        fields = node if type(node) is dict else get_instance_attributes(node)
        links = [held for held in fields.values() if type(held) is type(node)]
        if len(links) == 1:
            node = links[0]


def _split_field_name(name: str) -> tuple[str, ...]:
    """Return ("row",) for `Row`, `_row` and the mangled `_Node__row`, and () for `max_row`."""
    words = tuple(word.lower() for word in FIELD_WORD.findall(name.rpartition("__")[2]))
    return () if any(map(OTHER_COORDINATE_WORD.fullmatch, words)) else words


@lru_cache
def _find_position_field_names(names: tuple[str, ...]) -> tuple[list[str], list[str]]:
    """Return the pair of coordinates among `names`, if any, and those that may hold a position."""
    name_by_words = {_split_field_name(name): name for name in reversed(names)}
    pairs = (
        [name_by_words[words], name_by_words[other]]
        for words in sorted(map(_split_field_name, names), key=len)
        for first, second in COORDINATE_WORDS
        if first in words
        and (other := tuple(second if word == first else word for word in words)) in name_by_words
    )
    position_names = [
        name for name in names if any(map(POSITION_FIELD.fullmatch, _split_field_name(name)[-1:]))
    ]
    pair = next(pairs, [])
    # A path is listed from a tuple such as `pos`, whose axis order may differ from that of x and y.
    has_tuple_too = {"pos", "position"} & {*names} and "x" in _split_field_name("".join(pair[:1]))
    return [] if has_tuple_too else pair, position_names


def _is_integer(value: object) -> bool:
    """True for int and for NumPy's integers, but not for bool."""
    if type(value) in (int, bool, float, str, tuple):
        return type(value) is int
    return issubclass(type(value), Integral)


@cache
def _inspect_dict_and_slots(value_type: type) -> tuple[bool, list[MemberDescriptorType]]:
    if value_type.__module__ == "builtins" or issubclass(value_type, type):
        return False, []
    members = [member for base in value_type.__mro__ for member in vars(base).values()]
    slots = [
        member
        for member in members
        if isinstance(member, MemberDescriptorType) and member.__name__ != "__dict__"
    ]
    # `__dictoffset__` is nonzero for a TypeVar too, which has no `__dict__`.
    return any("__dict__" in vars(base) for base in value_type.__mro__), slots

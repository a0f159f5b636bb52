"""Copies the mazes and possible paths out of a running script, before it can change them."""

import re
from collections import deque
from collections.abc import Iterator, Mapping
from itertools import islice
from types import FrameType
from typing import Any

from mazegame.user_solver.child.script.arrays import copy_2d_array_rows
from mazegame.user_solver.child.script.names import TARGET_NAME
from mazegame.user_solver.child.script.regions import ArrayCopy, Capture, ContainerCopy, Region
from mazegame.user_solver.child.script.values import (
    Position,
    copy_sequence_or_split_text,
    get_instance_attributes,
    get_position,
    is_numpy_array,
    is_record_dict,
    iter_linked_nodes,
)

MAX_EXTRA_COPY_CELLS = 5_000_000  # for nested regions and containers, which can be very numerous
MAX_PRINTED_VALUES = 500  # the most recent
MAX_RESULT_LENGTH = 6  # of a tuple such as (path, cost, visit_count)
MAX_CALLER_FRAMES = 5
MAX_CONTAINER_DELAY = 400  # items of the event log


class MazeCopier:
    """Gives each open region its first view of the arrays and containers that it uses."""

    def __init__(self) -> None:
        self._extra_cell_count = 0

    def copy_array(self, array: object, regions: list[Region]) -> None:
        array_copy = regions[0].arrays.get(id(array))
        if not array_copy or self._extra_cell_count < MAX_EXTRA_COPY_CELLS:
            rows = copy_2d_array_rows(array)
            self._extra_cell_count += sum(map(len, rows or ())) if array_copy else 0
            array_copy = ArrayCopy(array, rows)
        for region in regions:
            region.arrays.setdefault(id(array), array_copy)

    def copy_container(
        self, site: int, name: str, container: Any, regions: list[Region], event_index: int
    ) -> None:
        """A region that tests `container` late may have filled it, and gets None."""
        container_copy = None
        is_collection = type(container) in (set, frozenset, list, tuple, dict)
        if is_collection and regions and self._extra_cell_count < MAX_EXTRA_COPY_CELLS:
            self._extra_cell_count += len(container)
            container_copy = _copy_cells_or_pairs(name, container)
        for region in regions:
            is_early = event_index - region.start < MAX_CONTAINER_DELAY
            region.containers.setdefault(site, container_copy if is_early else None)


class PathCapturer:
    """Keeps the values that may hold a path, each with the length of `events` at the time."""

    def __init__(self, events: list[int]) -> None:
        self.captures: list[Capture] = []
        self.printed: deque[Capture] = deque(maxlen=MAX_PRINTED_VALUES)
        self.printed_cells: deque[tuple[int, Position]] = deque(maxlen=MAX_PRINTED_VALUES)
        self._events = events

    def capture_variables(
        self, variables: Mapping[str, Any], event_index: int | None = None
    ) -> list[Capture]:
        """Keep and return the captures of `variables`."""
        index = len(self._events) if event_index is None else event_index
        captures = [
            capture
            for name, value in iter_variables_and_attributes(variables)
            for capture in _iter_captures(Capture(index, "variable", name, []), value)
        ]
        self.captures += captures
        return captures

    def capture_return_value(self, returned: object) -> None:
        for value in (returned, *get_instance_attributes(returned).values()):
            self.captures += _iter_captures(Capture(len(self._events), "return", "", []), value)

    def capture_printed_value(self, value: object) -> object:
        is_row = type(value) is list and len(value) > 2
        if not is_row and (position := get_position(value)):
            self.printed_cells.append((len(self._events), position))
        if type(value) in (list, str, tuple):
            self.printed += _iter_captures(Capture(len(self._events), "print", "", []), value)
        return value


def list_script_frames(frame: FrameType) -> list[FrameType]:
    """Return `frame` and its nearest callers in the script."""
    frames = [frame]
    while (caller := frames[-1].f_back) and len(frames) <= MAX_CALLER_FRAMES:
        if caller.f_builtins is not frame.f_builtins:
            break
        frames.append(caller)
    return frames


def record_variables(region: Region, frames: list[FrameType]) -> None:
    """Give `region` the positions that its frame can name, and the collections of `frames`."""
    namespaces = [
        frames[0].f_locals,
        frames[0].f_globals,
        *(frame.f_locals for frame in frames[1:]),
    ]
    collection_ids = set()
    for index, namespace in enumerate(namespaces):
        for name, value in iter_variables_and_attributes(namespace):
            if index < 2 and (position := get_position(value)):
                region.positions.setdefault(name, position)
            if index < 2 and type(value) in (int, str) and re.search(TARGET_NAME, name):
                region.targets.append((name, value))
            # Other objects are not kept, since that would delay the closing of a file.
            is_collection = isinstance(value, list | tuple | dict | str) or is_numpy_array(value)
            if is_collection and id(value) not in collection_ids:
                collection_ids.add(id(value))
                region.variables.append((name, value))


def iter_variables_and_attributes(variables: Mapping[str, Any]) -> Iterator[tuple[str, Any]]:
    """Yield each variable, and the attributes of objects to a depth of two."""
    for name, value in list(variables.items()):
        if not name.startswith("__"):
            yield name, value
            for attribute, held in list(get_instance_attributes(value).items()):
                yield f"{name}.{attribute}", held
                for inner_name, inner in list(get_instance_attributes(held).items()):
                    yield f"{name}.{attribute}.{inner_name}", inner


def _iter_captures(blank: Capture, value: Any) -> Iterator[Capture]:
    """Yield `blank` with the items of each sequence, set or linked list that `value` is or has."""
    is_short_tuple = type(value) is tuple and len(value) <= MAX_RESULT_LENGTH
    if is_short_tuple and not all(map(get_position, value)):
        for item in value:  # as in `return path, cost`
            yield from _iter_captures(blank, item)
    elif type(value) is set:
        if any(map(get_position, islice(value, 1))):
            yield blank._replace(items=list(value), is_ordered=False)
    elif items := copy_sequence_or_split_text(value):
        yield blank._replace(items=items)
    elif is_record_dict(value):  # as in `return {"path": path, "cost": cost}`
        for key, item in value.items():
            if type(item) is list and item:
                yield blank._replace(name=f"{blank.name}.{key}", items=item.copy())
    elif type(value) is dict and (items := _list_chain_of_cells(value)):
        yield blank._replace(items=items)
    if get_position(value) and len(nodes := list(iter_linked_nodes(value))) > 1:
        yield blank._replace(source="links", items=nodes)


def _list_chain_of_cells(successors: dict[Any, Any]) -> list[Position]:
    """Return the cells of a dict from each cell of one path to the next, and otherwise []."""
    links = {}
    for cell, successor in successors.items():
        if not (type(cell) is type(successor) is tuple and get_position(successor)):
            return []
        links[get_position(cell)] = get_position(successor)
    cells = list(links.keys() - links.values())
    while cells and cells[-1] in links:
        cells.append(links.pop(cells[-1]))
    return [] if links else list(filter(None, cells))


def _copy_cells_or_pairs(name: str, container: Any) -> ContainerCopy | None:
    cells, pairs = set(), set()
    for item in container:
        if position := get_position(item):
            cells.add(position)
            continue
        is_pair = type(item) in (tuple, list, frozenset) and len(item) == 2
        first, second = map(get_position, item) if is_pair else (None, None)
        if not (first and second):
            return None
        pairs.add((first, second))
    return ContainerCopy(name, container, len(container), frozenset(cells), frozenset(pairs))

"""Parse a JSON graph: an adjacency object, alone or with endpoints, a heuristic and positions."""

import json
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from mazegame.formats.graphs.edge_list import parse_graph_cost
from mazegame.model.errors import MazeError, validate_name
from mazegame.model.layout.trees import convert_graph_to_tree
from mazegame.model.search.graph import Node
from mazegame.model.search.named_graph import NamedGraph, Point

MAX_COORDINATE = 1e100
FIELD_NAMES = "graph", "start", "target", "heuristic", "positions"
# A key and the start of its neighbors. A maze's rows would be nested arrays of tiles or strings.
GRAPH_START_PATTERN = r'\{\s*"[^"]*"\s*:\s*(?:\{|\[\s*\[?\s*"\w[^"]*"\s*[,\]])|"graph"\s*:\s*\{'
MAZE_FIELD_NAMES = {"maze", "grid", "map", "rows", "cells", "tiles", "walls", "width", "layout"}


class _JsonObject(dict[str, Any]):
    """A JSON object that remembers a repeated key, which a plain dict would silently drop."""

    def __init__(self, pairs: list[tuple[str, Any]]) -> None:
        super().__init__()
        self.repeated_key: str | None = None
        for key, value in pairs:
            if key in self:
                self.repeated_key = key
            self[key] = value


def parse_json_graph(text: str) -> NamedGraph | None:
    """Return the graph, or None if `text` holds some other JSON."""
    try:
        document = json.loads(text, object_pairs_hook=_JsonObject)
    except json.JSONDecodeError as error:
        is_maze = any(f'"{name}"' in text for name in MAZE_FIELD_NAMES)
        if is_maze or not re.search(GRAPH_START_PATTERN, text):
            return None
        raise MazeError(f"line {error.lineno}: invalid JSON: {error.msg}") from None
    except ValueError, RecursionError:
        return None
    if not isinstance(document, _JsonObject) or not document:
        return None
    adjacency = document.get("graph")
    if isinstance(adjacency, dict) and (
        "start" in document  # an invalid row is then reported
        or all(isinstance(row, list | dict) for row in adjacency.values())
    ):
        return _JsonGraphParser(text).parse_document(document)
    row_count = sum(isinstance(row, list | dict) for row in document.values())
    if 2 * row_count <= len(document) or not MAZE_FIELD_NAMES.isdisjoint(document):
        return None
    return _JsonGraphParser(text).parse_adjacency(document)


class _JsonGraphParser:
    def __init__(self, text: str) -> None:
        self._text = text
        self._graph = NamedGraph()

    def parse_document(self, document: _JsonObject) -> NamedGraph:
        for field in document:
            with self._prefix_errors_with_line(field):
                validate_name(field, FIELD_NAMES, "field")
        self._reject_repeated_key(document)
        graph = self.parse_adjacency(document["graph"])
        if document.get("start") is not None:
            with self._prefix_errors_with_line("start"):
                graph.start = self._require_node(document["start"])
        if document.get("target") is not None:
            with self._prefix_errors_with_line("target"):
                graph.targets = (self._require_node(document["target"]),)
        if document.get("heuristic") is not None:
            graph.heuristic = self._parse_node_attribute(
                document, "heuristic", _parse_node_heuristic
            )
        if document.get("positions") is not None:
            graph.positions = self._parse_node_attribute(
                document, "positions", _parse_node_position
            )
        return graph

    def parse_adjacency(self, adjacency: _JsonObject) -> NamedGraph:
        graph = self._graph
        if not adjacency:
            raise MazeError("the graph has no nodes")
        self._reject_repeated_key(adjacency)
        for name in adjacency:
            graph.get_or_add_node(name)
        for name, row in adjacency.items():
            with self._prefix_errors_with_line(name, is_adjacency_key=True):
                edges = _list_neighbor_cost_pairs(name, row)
            for neighbor, cost in edges:
                with self._prefix_errors_with_line(name, neighbor, is_adjacency_key=True):
                    cost = cost.get("weight", 1) if isinstance(cost, dict) else cost
                    cost = parse_graph_cost(cost, f"the cost from {name} to {neighbor}")
                    graph.add_edge(
                        graph.indexes[name], graph.get_or_add_node(_parse_node_name(neighbor)), cost
                    )
        if tree := convert_graph_to_tree(graph):  # so that the order of the keys does not matter
            graph.start = tree.root
        return graph

    def _parse_node_attribute[T](
        self, document: _JsonObject, field: str, parse_value: Callable[[str, object], T]
    ) -> list[T]:
        """Return the value that the object `field` gives each node, in the order of the nodes."""
        values = document[field]
        parsed: dict[Node, T] = {}
        with self._prefix_errors_with_line(field):
            if not isinstance(values, _JsonObject):
                raise MazeError(f'"{field}" must be an object, with a value for each node')
        self._reject_repeated_key(values, field)
        for name, value in values.items():
            with self._prefix_errors_with_line(field, name):
                parsed[self._require_node(name)] = parse_value(name, value)
        with self._prefix_errors_with_line(field):
            for node, name in enumerate(self._graph.names):
                if node not in parsed:
                    raise MazeError(f'"{field}" has no value for the node {name!r}')
        return [parsed[node] for node in range(len(parsed))]

    def _require_node(self, value: object) -> Node:
        name = _parse_node_name(value)
        if name not in self._graph.indexes:
            raise MazeError(f"unknown node {name!r}: it is not in the graph")
        return self._graph.indexes[name]

    def _reject_repeated_key(self, values: _JsonObject, *parent_keys: str) -> None:
        if (key := values.repeated_key) is not None:
            with self._prefix_errors_with_line(*parent_keys, key, is_adjacency_key=not parent_keys):
                raise MazeError(f"{key!r} is a key twice in one object")

    @contextmanager
    def _prefix_errors_with_line(
        self, *keys: object, is_adjacency_key: bool = False
    ) -> Iterator[None]:
        """Prefix a MazeError with the line of the last of `keys`, which are nested in order.

        With `is_adjacency_key`, the first key is a node with neighbors, not one of those neighbors.
        """
        try:
            yield
        except MazeError as error:
            offset = 0
            for index, key in enumerate(keys):
                spellings = (json.dumps(key, ensure_ascii=is_ascii) for is_ascii in (False, True))
                pattern = "(?:" + "|".join(map(re.escape, spellings)) + ")"
                if index == 0:
                    pattern += r'\s*:\s*(?:\[|"|\{(?!\s*"weight"))' if is_adjacency_key else r"\s*:"
                if match := re.compile(pattern).search(self._text, offset):
                    offset = match.start() + 1
            raise error.add_prefix(f"line {self._text.count('\n', 0, offset) + 1}: ") from None


def _list_neighbor_cost_pairs(name: str, row: object) -> list[tuple[Any, Any]]:
    if isinstance(row, _JsonObject):
        if row.repeated_key is not None:
            raise MazeError(f"{row.repeated_key!r} is a neighbour of {name} twice")
        return list(row.items())
    if not isinstance(row, list):
        raise MazeError(f"the neighbours of {name} must be a list or an object, not {row!r}")
    return [
        (item[0], item[1]) if isinstance(item, list) and len(item) == 2 else (item, 1)
        for item in row
    ]


def _parse_node_name(value: object) -> str:
    """Return the name of a node. JSON keys are strings, so the number 2 is the node "2"."""
    if isinstance(value, bool) or not isinstance(value, str | int):
        raise MazeError(f"a node must be a string or an integer, not {value!r}")
    return str(value)


def _parse_node_heuristic(name: str, value: object) -> float:
    return parse_graph_cost(value, f"h({name})")


def _parse_node_position(name: str, value: object) -> Point:
    match value:
        case [int() | float() as x, int() | float() as y] if abs(x) + abs(y) < MAX_COORDINATE:
            return x, y
    raise MazeError(f"the position of {name} must be [x, y], not {value!r}")

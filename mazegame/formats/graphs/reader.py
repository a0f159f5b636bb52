"""Recognize and parse a graph file: an edge list or JSON."""

import re
from unicodedata import normalize

from mazegame.formats.graphs.edge_list import is_unambiguous_edge_list, parse_edge_list
from mazegame.formats.graphs.json_graph import parse_json_graph
from mazegame.model.errors import MazeError, Option
from mazegame.model.search.graph import Node
from mazegame.model.search.named_graph import GraphInputError, NamedGraph

type Endpoint = tuple[int, int] | str | None

_CHARACTER_TRANSLATION = str.maketrans("\xa0−", " -", "\ufeff\u200b")


def parse_graph_text(
    text: str, start: Endpoint = None, target: Endpoint = None
) -> NamedGraph | None:
    """Return the graph in `text`, or None if `text` does not resemble one.

    `start` and `target` override the file's. Raise MazeError for a graph that has an error.
    """
    text = _normalize_and_strip_comments(text)
    graph = parse_json_graph(text) if re.search(r"(?m)^\s*\{", text) else parse_edge_list(text)
    if graph is None:
        return None
    if start is not None:
        graph.start = _resolve_endpoint(graph, start, "start")
    if target is not None:
        targets = (_resolve_endpoint(graph, target, "target"),)
        if graph.targets and targets != graph.targets:
            graph.heuristic = None  # it estimates the cost to the file's target
        graph.targets = targets
    if not graph.targets:
        graph.heuristic = None
    return graph


def raise_if_graph(text: str, start: Endpoint, target: Endpoint, *, may_be_maze: bool) -> None:
    """Raise GraphInputError if `text` is a graph: with `may_be_maze`, only beyond doubt."""
    if may_be_maze and not is_unambiguous_edge_list(_normalize_and_strip_comments(text)):
        return
    if graph := parse_graph_text(text, start, target):
        raise GraphInputError(graph) from None


def _normalize_and_strip_comments(text: str) -> str:
    text = normalize("NFC", text).translate(_CHARACTER_TRANSLATION)
    text = re.sub(r"\r+\n?", "\n", text)
    return re.sub(r"(?m)^[ \t]*(?:```|//).*", "", text)  # code fences and comments


def _resolve_endpoint(graph: NamedGraph, endpoint: tuple[int, int] | str, option_name: str) -> Node:
    name = endpoint if isinstance(endpoint, str) else "{},{}".format(*endpoint)
    name = normalize("NFC", name)
    if name in graph.indexes:
        return graph.indexes[name]
    from difflib import get_close_matches  # slow to import, and needed only for an error

    spellings = {known.casefold(): known for known in graph.names}
    matches = get_close_matches(name.casefold(), spellings, n=1)
    advice = f": did you mean {spellings[matches[0]]}?" if matches else ""
    raise MazeError(t"{Option(option_name)} names {name!r}, which is not in the graph{advice}")

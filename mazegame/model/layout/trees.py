"""Recognize a graph that is a tree, and lay out trees."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from mazegame.model.search.graph import Node
from mazegame.model.search.named_graph import NamedGraph


class Tree(NamedTuple):
    root: Node
    children: dict[Node, list[Node]]  # a leaf may have no entry

    def iter_preorder(self) -> Iterator[tuple[Node, int]]:
        """Yield each node with its depth, parents first."""
        stack = [(self.root, 0)]
        while stack:
            node, depth = stack.pop()
            yield node, depth
            stack += [(child, depth + 1) for child in reversed(self.children.get(node, ()))]

    def compute_positions(self) -> dict[Node, tuple[float, int]]:
        """Return each node's x and depth. Leaves are 1 apart, and parents centered above them."""
        depths = dict(self.iter_preorder())
        leaves = (node for node in depths if not self.children.get(node))
        xs: dict[Node, float] = {leaf: index for index, leaf in enumerate(leaves)}
        for node in reversed(depths):
            if children := self.children.get(node):
                xs[node] = (xs[children[0]] + xs[children[-1]]) / 2
        return {node: (xs[node], depth) for node, depth in depths.items()}


def create_tree_from_parents(root: Node, parents: Mapping[Node, Node]) -> Tree:
    children: dict[Node, list[Node]] = {}
    for node, parent in parents.items():
        children.setdefault(parent, []).append(node)
    return Tree(root, children)


def convert_graph_to_tree(graph: NamedGraph) -> Tree | None:
    """Return `graph` as a tree, or None if no root has exactly one path to every node."""
    if len(graph.links) != len(graph) - 1:
        return None
    sources = set(range(len(graph))).difference(*graph.edges)
    root = min(sources, default=graph.start)
    parents: dict[Node, Node] = {}
    nodes = [root]
    for node in nodes:
        for neighbor in graph.edges[node]:
            if neighbor != root and neighbor not in parents:
                parents[neighbor] = node
                nodes.append(neighbor)
    return create_tree_from_parents(root, parents) if len(nodes) == len(graph) else None

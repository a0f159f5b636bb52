"""Build the scene of a search, for the screen and for exported images."""

from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple, cast

from mazegame.model.grid.maze import NO_CELL, Cell
from mazegame.model.playback.graph_playback import GraphPlayback
from mazegame.model.playback.search_playback import CellNumbering, SearchPlayback
from mazegame.model.search.graph import Node
from mazegame.model.search.named_graph import Link, NamedGraph
from mazegame.rendering import color_ids
from mazegame.rendering.backgrounds import OVERLAY_COLORS, create_recency_lookup
from mazegame.rendering.scene import Scene, VisitOrder

# The oldest colors of a ramp are too dark to tell from an unvisited node's.
MIN_RECENCY = 2
TREE_EDGE_COLOR = color_ids.VISITED_RAMP[-2]


class GraphScene(NamedTuple):
    graph: NamedGraph
    colors: Mapping[Node, int] = {}  # the color id of each node that the search has reached
    parents: Mapping[Node, Node] = {}  # the search tree, in order of discovery
    path: Sequence[Node] = ()
    current: Node | None = None
    numbers: Mapping[Node, str] = {}  # text to show beside nodes
    better_path: Sequence[Node] = ()  # a cheaper path than `path`

    def compute_link_colors(self) -> dict[Link, int]:
        """Return the color id of each link that is in the search tree or in a path."""
        colors = {(parent, node): TREE_EDGE_COLOR for node, parent in self.parents.items()}
        colors |= dict.fromkeys(pairwise(self.better_path), color_ids.BEST_PATH)
        colors |= dict.fromkeys(pairwise(self.path), color_ids.PATH)
        link_colors = {}
        for link in self.graph.links:
            color = colors.get((link.source, link.destination), 0)
            if not link.is_directed:
                color = max(color, colors.get((link.destination, link.source), 0))
            if color:
                link_colors[link] = color
        return link_colors


def create_search_scene(
    playback: SearchPlayback, numbering: CellNumbering = CellNumbering.NONE
) -> Scene:
    """Return the scene of the current step. Call `playback.update_current_path` first."""
    state = playback.state
    get_number = playback.create_cell_number_lookup(numbering)

    def get_cell_label(cell: Cell) -> str:
        number = get_number(cell)
        return "" if number is None else _format_node_number(number)

    return Scene(
        state.maze,
        state.marks,
        dim_unvisited=state.solver.is_online,
        visit_order=VisitOrder(cast(Sequence[int], state.visit_numbers), state.visited_count),
        lines=tuple(
            overlay
            for overlay in (state.jump_overlay, state.parent_tree.current_path, state.path_overlay)
            if overlay
        ),
        show_arrows=not state.solver.is_online,
        get_cell_label=None if numbering == CellNumbering.NONE else get_cell_label,
    )


def create_graph_scene(
    playback: GraphPlayback, numbering: CellNumbering = CellNumbering.NONE
) -> GraphScene:
    """Return the scene of the current step of `playback`."""
    state = playback.state
    get_recency = create_recency_lookup(state.visited_count)
    colors = {
        node: OVERLAY_COLORS[kind][max(MIN_RECENCY, get_recency(state.visit_numbers[node]))]
        for node, kind in state.marks.items()
        if kind in OVERLAY_COLORS
    }
    parents = {node: state.parent_tree.get_parent(node) for node in state.marks}
    optimal = playback.optimal_outcome
    return GraphScene(
        playback.graph,
        colors,
        {node: parent for node, parent in parents.items() if parent != NO_CELL},
        playback.compute_current_or_result_path(),
        playback.current_node if playback.step_index and not playback.is_finished else None,
        {
            node: _format_node_number(number)
            for node, number in playback.compute_displayed_node_numbers(numbering).items()
        },
        optimal.path or () if optimal and playback.cost_above_optimal else (),
    )


def _format_node_number(number: float) -> str:
    return f"{number:.1f}".removesuffix(".0")

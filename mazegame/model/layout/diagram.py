"""Lay out a graph in characters: a label for each node, and a route for each link."""

from collections.abc import Sequence
from math import ceil, sqrt
from statistics import fmean
from typing import NamedTuple

from mazegame.model.grid.maze import DOWN, LEFT, RIGHT, UP
from mazegame.model.jobs import Job
from mazegame.model.layout.placement import (
    Placement,
    Slot,
    assign_nodes_to_grid_slots_job,
    list_placement_attempt_seeds,
)
from mazegame.model.layout.routing import (
    EdgeRouter,
    GridPoint,
    Span,
    iter_inner_points_with_side_masks,
)
from mazegame.model.layout.trees import Tree, convert_graph_to_tree
from mazegame.model.search.named_graph import Link, NamedGraph, format_graph_cost

MAX_DRAWN_NODES = 60
MAX_DRAWN_LINKS = 100
MAX_LINKS_PER_NODE = 3  # a denser graph is not planar, and its routes are too hard to follow
MIN_SLOTS_PER_NODE = 1.25
MAX_SLOTS_PER_NODE = 2.4
CROSSING_PENALTY = 5
GOOD_PENALTY_PER_LINK = 0.15  # no further placement is tried
# In characters.
MIN_ROW_PITCH = 3
MAX_ROW_PITCH = 6
MAX_TREE_ROW_PITCH = 5
MAX_COLUMN_GAP = 14
MAX_LEAF_GAP = 6

type PlacementCache = dict[tuple[int, int, int], Placement]  # by columns, rows and seed


class Route(NamedTuple):
    link: Link
    points: list[GridPoint]  # from inside the source's label to inside the destination's
    cost_span: Span | None  # None in an unweighted graph


class GraphDiagram(NamedTuple):
    width: int
    height: int
    labels: list[Span]  # by node
    routes: list[Route]
    number_spans: list[Span | None]  # by node: room for its g, h or f, if there is any


def create_diagram_job(
    graph: NamedGraph, label_widths: Sequence[int], width: int, height: int, cache: PlacementCache
) -> Job[GraphDiagram | None]:
    """Lay out `graph` in `width` by `height` characters, or return None if it does not fit.

    Calls for the same `graph` may share `cache`, since similar sizes have the same placements.
    """
    max_link_count = min(MAX_DRAWN_LINKS, MAX_LINKS_PER_NODE * len(graph))
    if len(graph) > MAX_DRAWN_NODES or len(graph.links) > max_link_count:
        return None
    tree = None if graph.positions else convert_graph_to_tree(graph)
    diagram = tree and _create_tree_diagram(graph, tree, label_widths, width, height)
    return diagram or (
        yield from _create_grid_diagram_job(graph, label_widths, width, height, cache)
    )


def _measure_widest_cost_label(graph: NamedGraph) -> int:
    return (
        max(len(format_graph_cost(link.cost)) for link in graph.links) if graph.is_weighted else 0
    )


def _create_tree_diagram(
    graph: NamedGraph, tree: Tree, label_widths: Sequence[int], width: int, height: int
) -> GraphDiagram | None:
    positions = tree.compute_positions()
    leaf_count = int(max(x for x, _ in positions.values())) + 1
    depth = max(depth for _, depth in positions.values())
    min_pitch = max(*label_widths, 2 * _measure_widest_cost_label(graph)) + 1
    pitch = min(min_pitch + MAX_LEAF_GAP, width // leaf_count) // 2 * 2  # so that halves are whole
    row_pitch = min(MAX_TREE_ROW_PITCH, (height - 2) // max(1, depth))
    if pitch < min_pitch or row_pitch < MIN_ROW_PITCH:
        return None
    left = (width - pitch * (leaf_count - 1)) // 2
    top = (height - row_pitch * depth) // 2
    labels = [
        Span(
            left + round(positions[node][0] * pitch) - size // 2,
            top + positions[node][1] * row_pitch,
            size,
        )
        for node, size in enumerate(label_widths)
    ]
    router = EdgeRouter(width, height, labels)
    paths = []
    for link in graph.links:
        parent, child = sorted(
            (labels[link.source], labels[link.destination]), key=lambda span: span.y
        )
        bus_y = parent.y + (row_pitch - 1) // 2
        step = 1 if child.center_x > parent.center_x else -1
        path = [(parent.center_x, y) for y in range(parent.y, bus_y)]
        path += [(x, bus_y) for x in range(parent.center_x, child.center_x, step)]
        path += [(child.center_x, y) for y in range(bus_y, child.y + 1)]
        paths.append(path if parent is labels[link.source] else path[::-1])
        router.add_route(path)
    # Siblings share the top of their routes, so a cost goes on the part above the child.
    stems = [sorted(path, key=lambda point: point[1])[-1] for path in paths]
    cost_paths = [[(x, y - dy) for dy in range(row_pitch // 2 + 2)] for x, y in stems]
    return _add_routes_and_reserve_numbers(
        graph, router, GraphDiagram(width, height, labels, [], []), paths, cost_paths
    )


def _create_grid_diagram_job(
    graph: NamedGraph, label_widths: Sequence[int], width: int, height: int, cache: PlacementCache
) -> Job[GraphDiagram | None]:
    min_gap = _measure_widest_cost_label(graph) + 2
    typical_width = (fmean(label_widths) + max(label_widths)) / 2
    max_column_count = int((width + min_gap) / (typical_width + min_gap))
    max_row_count = (height - 2) // MIN_ROW_PITCH + 1
    for column_count in range(max_column_count, max(0, max_column_count - 2), -1):
        if column_count * max_row_count < MIN_SLOTS_PER_NODE * len(graph):
            break
        grid_size = _select_node_slot_grid_size(graph, column_count, max_row_count)
        diagrams = []
        for seed in list_placement_attempt_seeds(graph):
            key = *grid_size, seed
            if key not in cache:
                cache[key] = yield from assign_nodes_to_grid_slots_job(graph, *key)
            slots = cache[key].slots
            labels = _convert_slots_to_label_spans(
                graph, slots, label_widths, width, height, min_gap
            )
            if labels is None:
                continue
            unrouted_diagram = GraphDiagram(width, height, labels, [], [])
            if diagram := (yield from _route_links_job(graph, unrouted_diagram)):
                diagrams.append(diagram)
                if _compute_route_penalty(diagram) <= GOOD_PENALTY_PER_LINK * len(graph.links):
                    break
        if diagrams:
            return min(diagrams, key=_compute_route_penalty)
    return None


def _compute_route_penalty(diagram: GraphDiagram) -> int:
    """Return the number of bends, plus CROSSING_PENALTY for each crossing."""
    steps = [
        step for route in diagram.routes for step in iter_inner_points_with_side_masks(route.points)
    ]
    bend_count = sum(sides not in (LEFT | RIGHT, UP | DOWN) for _, sides in steps)
    return bend_count + CROSSING_PENALTY * (len(steps) - len(dict(steps)))


def _select_node_slot_grid_size(
    graph: NamedGraph, max_columns: int, max_rows: int
) -> tuple[int, int]:
    """Return the columns and rows to use. Spare slots would only bring the nodes closer."""
    if graph.positions:
        xs, ys = (set(values) for values in zip(*graph.positions, strict=True))
        columns, rows = min(max_columns, 2 * len(xs) - 1), min(max_rows, 2 * len(ys) - 1)
        return (columns, rows) if columns * rows >= len(graph) else (max_columns, max_rows)
    slot_count = MAX_SLOTS_PER_NODE * len(graph)
    rows = min(max_rows, ceil(sqrt(slot_count)))
    columns = min(max_columns, ceil(slot_count / rows))
    return columns, rows if columns * rows >= 1.5 * len(graph) else max_rows


def _convert_slots_to_label_spans(
    graph: NamedGraph,
    slots: Sequence[Slot],
    label_widths: Sequence[int],
    width: int,
    height: int,
    min_gap: int,
) -> list[Span] | None:
    """Spread the columns and rows of `slots` over the area, or return None if they are too wide."""
    columns, rows = (sorted(set(values)) for values in zip(*slots, strict=True))
    if graph.positions:  # an empty column or row is part of the geometry
        columns, rows = (list(range(used[0], used[-1] + 1)) for used in (columns, rows))
    column_widths = dict.fromkeys(columns, 0)
    for (column, _), size in zip(slots, label_widths, strict=True):
        column_widths[column] = max(column_widths[column], size)
    spare_width = width - sum(column_widths.values())
    gap_count = max(1, len(columns) - 1)
    # Outer margins are for routes, so they are kept only if the gaps can spare them.
    gap = min(MAX_COLUMN_GAP, max(spare_width // (gap_count + 1), min_gap - 1))
    if gap * gap_count > spare_width:
        return None
    centers = {}
    x = (spare_width - gap * (len(columns) - 1)) // 2
    for column, column_width in column_widths.items():
        centers[column] = x + column_width // 2
        x += column_width + gap
    row_pitch = min(MAX_ROW_PITCH, (height - 2) // max(1, len(rows) - 1))
    top = (height - row_pitch * (len(rows) - 1)) // 2
    return [
        Span(centers[column] - size // 2, top + rows.index(row) * row_pitch, size)
        for (column, row), size in zip(slots, label_widths, strict=True)
    ]


def _route_links_job(graph: NamedGraph, diagram: GraphDiagram) -> Job[GraphDiagram | None]:
    labels = diagram.labels

    def rank_straight_and_short_first(link: Link) -> tuple[bool, int]:
        source, destination = labels[link.source], labels[link.destination]
        dx, dy = source.center_x - destination.center_x, source.y - destination.y
        return bool(dx and dy), abs(dx) + 3 * abs(dy)

    router = EdgeRouter(diagram.width, diagram.height, labels)
    paths_by_link = {}
    for link in sorted(graph.links, key=rank_straight_and_short_first):
        path = yield from router.find_route_job(labels[link.source], labels[link.destination])
        if path is None:
            return None
        router.add_route(path)
        paths_by_link[link] = path
    paths = [paths_by_link[link] for link in graph.links]
    # The arrowhead of a directed link takes the last point.
    cost_paths = [
        path[:-1] if link.is_directed and len(path) > 4 else path
        for link, path in zip(graph.links, paths, strict=True)
    ]
    return _add_routes_and_reserve_numbers(graph, router, diagram, paths, cost_paths)


def _add_routes_and_reserve_numbers(
    graph: NamedGraph,
    router: EdgeRouter,
    diagram: GraphDiagram,
    paths: Sequence[list[GridPoint]],
    cost_paths: Sequence[list[GridPoint]],
) -> GraphDiagram | None:
    """Return `diagram` with its routes and numbers, or None if a cost has no room."""
    routes = []
    for link, path, cost_path in zip(graph.links, paths, cost_paths, strict=True):
        span = None
        if graph.is_weighted:
            span = router.reserve_edge_text_span(cost_path, len(format_graph_cost(link.cost)))
            if span is None:
                return None
        routes.append(Route(link, path, span))
    total_cost = sum(link.cost for link in graph.links)
    has_fractions = any(value % 1 for value in (total_cost, *(graph.heuristic or ())))
    number_width = len(str(int(total_cost / 2))) + 2 * has_fractions
    number_width = max(number_width, len(str(len(graph))) + graph.is_weighted)  # as in "#12"
    number_spans = [
        router.reserve_span_beside_label(label, number_width) for label in diagram.labels
    ]
    return diagram._replace(routes=routes, number_spans=number_spans)

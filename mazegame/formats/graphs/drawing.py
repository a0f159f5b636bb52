"""Turn each step of a graph's search into primitives, in pixels, for every image format."""

from collections.abc import Iterator, Sequence
from math import ceil, cos, dist, hypot, sin, sqrt, tau
from textwrap import wrap
from typing import NamedTuple
from unicodedata import east_asian_width

from mazegame.formats.graphs.figure import GraphFigure
from mazegame.model.jobs import run_job
from mazegame.model.layout.diagram import MAX_DRAWN_LINKS, MAX_DRAWN_NODES, MAX_SLOTS_PER_NODE
from mazegame.model.layout.placement import (
    assign_nodes_to_grid_slots_job,
    list_placement_attempt_seeds,
    scale_positions_to_canvas,
)
from mazegame.model.layout.trees import Tree, convert_graph_to_tree, create_tree_from_parents
from mazegame.model.playback.graph_playback import GraphPlayback
from mazegame.model.playback.search_playback import CellNumbering
from mazegame.model.search.graph import Node
from mazegame.model.search.named_graph import Link, NamedGraph, Point, format_graph_cost
from mazegame.rendering import color_ids
from mazegame.rendering.palette import PAPER_COLORS, xterm_to_hex
from mazegame.rendering.search_scene import GraphScene, create_graph_scene
from mazegame.rendering.text import replace_unprintable_characters

MAX_TREE_NODES = 150  # of a search tree, which replaces a graph that is too large
MAX_NAME_LENGTH = 40
MAX_PARAGRAPH_LINES = 40  # of the result's caption: enough to list the nodes of a drawn graph
STEP_CAPTION_LINES = 3  # the height that is reserved for the caption of a GIF frame
# In pixels.
FONT_SIZE = 16
SMALL_FONT_SIZE = 13
NODE_HEIGHT = 32
ROW_PITCH = 92
COLUMN_GAP = 52
MARGIN = 36
LINE_HEIGHT = 22
MIN_WIDTH = 560
ARROW_LENGTH = 12
BEND_DEPTHS = 0, 26, -26, 52, -52, 80, -80  # of a curve's middle from the straight line

WHITE, BLACK, GRAY, BLUE = "#ffffff", "#1c1c1c", "#8a8a8a", "#005faf"
CHARACTER_WIDTH = 0.62  # in font sizes: typical of a wide sans-serif font
CURVE_SEGMENT_COUNT = 24


class Line(NamedTuple):
    points: Sequence[Point]
    width: float
    color: str


class Triangle(NamedTuple):
    points: Sequence[Point]
    color: str


class Capsule(NamedTuple):
    center: Point
    width: float
    height: float
    fill: str
    outline: str
    outline_width: float = 0


class Text(NamedTuple):
    center: Point
    text: str
    size: int
    color: str


type GraphPrimitive = Line | Triangle | Capsule | Text


def _estimate_text_pixel_width(text: str, font_size: int) -> float:
    return font_size * sum(
        (1 if east_asian_width(char) in "WF" else CHARACTER_WIDTH) for char in text
    )


class GraphDrawing:
    """The fixed layout of a search's image. `playback` starts at its last step."""

    def __init__(self, figure: GraphFigure) -> None:
        graph = self._graph = figure.graph
        self.playback = GraphPlayback(graph, figure.solver, figure.options)
        while not self.playback.is_finished:
            self.playback.step_forward(len(graph))
        caption = figure.format_lines(lists_visits=True)
        self._links = graph.links
        tree = None if graph.positions else convert_graph_to_tree(graph)
        if len(graph) > MAX_DRAWN_NODES or len(graph.links) > MAX_DRAWN_LINKS:
            tree, self._links = _build_truncated_search_tree(create_graph_scene(self.playback))
            caption.append(
                f"The search tree is drawn: {len(self._links) + 1} of {graph.size_label}."
            )
        nodes = [node for node, _ in tree.iter_preorder()] if tree else range(len(graph))
        self._names = {
            node: replace_unprintable_characters(graph.format_node(node))[:MAX_NAME_LENGTH]
            for node in nodes
        }
        self._widths = {
            node: max(NODE_HEIGHT, _estimate_text_pixel_width(name, FONT_SIZE) + FONT_SIZE)
            for node, name in self._names.items()
        }
        max_width = max(self._widths.values())
        centers = (
            _compute_tree_node_centers(tree, max_width)
            if tree
            else _compute_graph_node_centers(graph, max_width)
        )
        span = max(x for x, _ in centers.values())
        self.width = ceil(max(MIN_WIDTH, span + max_width + 2 * MARGIN))
        top = MARGIN + NODE_HEIGHT
        self._centers = {
            node: (x + (self.width - span) / 2, y + top) for node, (x, y) in centers.items()
        }
        self._curves = {link: self._route_link_around_nodes(link) for link in self._links}
        self._number_centers = {
            node: self._choose_heuristic_label_position(node) for node in self._centers
        }
        self._caption_top = max(y for _, y in self._centers.values()) + top
        has_h = figure.solver.is_informed and graph.heuristic
        self._numbering = CellNumbering.H if has_h else CellNumbering.NONE
        self.caption = [line for text in caption for line in self.truncate_and_wrap_caption(text)]
        self.height = ceil(
            self._caption_top + LINE_HEIGHT * max(STEP_CAPTION_LINES, len(self.caption))
        )

    def truncate_and_wrap_caption(
        self, text: str, max_lines: int = MAX_PARAGRAPH_LINES
    ) -> list[str]:
        """Wrap `text` to the image's width. Beyond `max_lines`, it ends with an ellipsis."""
        text = replace_unprintable_characters(text)
        character_width = max(
            _estimate_text_pixel_width(char, SMALL_FONT_SIZE) for char in {" ", *text}
        )
        length = int((self.width - MARGIN) / character_width)
        return wrap(text, length, max_lines=max_lines, placeholder=" ...")

    def iter_primitives(self, caption: Sequence[str]) -> Iterator[GraphPrimitive]:
        """Yield the primitives of the current step of `playback`, from the bottom layer up."""
        scene = create_graph_scene(self.playback, self._numbering)
        colors = scene.compute_link_colors()
        for link in sorted(self._links, key=lambda link: colors.get(link, 0)):
            color_id = colors.get(link)
            color = GRAY if color_id is None else _color_id_to_hex(color_id)
            width = 1.5 if color_id is None else 5 if color_id == color_ids.PATH else 2.5
            points = self._curves[link]
            yield Line(points[: len(points) - link.is_directed], width, color)
            if link.is_directed:
                yield Triangle(_create_arrowhead(points[-2], points[-1], width), color)
        for link in self._links if self._graph.is_weighted else ():
            text = format_graph_cost(link.cost)
            center = self._curves[link][len(self._curves[link]) // 2]
            width = _estimate_text_pixel_width(text, SMALL_FONT_SIZE) + 6
            yield Capsule(center, width, SMALL_FONT_SIZE + 4, WHITE, WHITE)
            yield Text(center, text, SMALL_FONT_SIZE, BLACK)
        for node in self._centers:
            yield from self._iter_node_primitives(scene, node)
        for index, line in enumerate(caption):
            center = self.width / 2, self._caption_top + index * LINE_HEIGHT
            yield Text(center, line, SMALL_FONT_SIZE, BLACK)

    def _iter_node_primitives(self, scene: GraphScene, node: Node) -> Iterator[GraphPrimitive]:
        color_id = color_ids.HEAD if node == scene.current else scene.colors.get(node)
        for ramp in (color_ids.VISITED_RAMP, color_ids.BACKWARD_VISITED_RAMP):
            if color_id in ramp:  # on paper, the newest colors are too dark behind text
                color_id = ramp[1]
        if scene.current is None and node in scene.path:
            color_id = color_ids.PATH
        is_endpoint = node == self._graph.start or node in self._graph.targets
        fill = WHITE if color_id is None else _color_id_to_hex(color_id)
        center = self._centers[node]
        yield Capsule(center, self._widths[node], NODE_HEIGHT, fill, BLACK, 3 if is_endpoint else 1)
        yield Text(center, self._names[node], FONT_SIZE, BLACK)
        if node in scene.numbers:
            yield Text(
                self._number_centers[node], f"h={scene.numbers[node]}", SMALL_FONT_SIZE, BLUE
            )

    def _is_point_inside_node(self, point: Point, node: Node, margin: float = 0) -> bool:
        x, y = self._centers[node]
        dx = max(0, abs(point[0] - x) - (self._widths[node] - NODE_HEIGHT) / 2)
        return hypot(dx, point[1] - y) < NODE_HEIGHT / 2 + margin

    def _route_link_around_nodes(self, link: Link) -> list[Point]:
        """Return the flattest curve between two outlines that avoids other nodes, if any does."""
        source, destination = link.source, link.destination
        start, end = self._centers[source], self._centers[destination]
        has_opposite = link.is_directed and source in self._graph.edges[destination]
        reach = dist(start, end) + max(self._widths.values()) + max(BEND_DEPTHS)
        others = [
            node
            for node, center in self._centers.items()
            if node not in (source, destination) and dist(start, center) + dist(center, end) < reach
        ]

        def count_collisions(depth: float) -> int:
            points = _sample_parabolic_arc(start, end, depth, CURVE_SEGMENT_COUNT)
            return sum(
                self._is_point_inside_node(point, node, 8) for point in points for node in others
            )

        # Opposite links bend to their own left, and so stay apart.
        depth = min(BEND_DEPTHS[1::2] if has_opposite else BEND_DEPTHS, key=count_collisions)
        points = [
            point
            for point in _sample_parabolic_arc(start, end, depth, ceil(dist(start, end)))
            if not (
                self._is_point_inside_node(point, source)
                or self._is_point_inside_node(point, destination)
            )
        ] or [start, end]
        spacing = ARROW_LENGTH // 2  # the last segment is left to any arrowhead
        return [points[0], *points[spacing:-spacing:spacing], points[-1]]

    def _choose_heuristic_label_position(self, node: Node) -> Point:
        """Return the point above or below `node` that is farthest from any line."""
        x, y = self._centers[node]
        offset = max(NODE_HEIGHT * 0.9, self._widths[node] * 0.4)
        candidates = [
            (x + dx, y + dy * NODE_HEIGHT * 0.8) for dy in (-1, 1) for dx in (0, offset, -offset)
        ]
        points = [point for curve in self._curves.values() for point in curve]

        def measure_clearance(center: Point) -> float:
            distances = (hypot((center[0] - x) / 2.5, center[1] - y) for x, y in points)
            return min([SMALL_FONT_SIZE, *distances])

        return max(candidates, key=measure_clearance)


def _color_id_to_hex(color_id: int) -> str:
    return xterm_to_hex(PAPER_COLORS[color_id])


def _build_truncated_search_tree(scene: GraphScene) -> tuple[Tree, list[Link]]:
    """Return up to MAX_TREE_NODES of the search tree, the path first, and the links in it."""
    graph = scene.graph
    parents = dict(zip(scene.path[1:MAX_TREE_NODES], scene.path, strict=False))
    for node, parent in scene.parents.items():
        is_attached = parent == graph.start or parent in parents
        if len(parents) < MAX_TREE_NODES - 1 and is_attached and node != graph.start:
            parents.setdefault(node, parent)
    links = [
        link
        for link in graph.links
        if parents.get(link.destination) == link.source
        or (not link.is_directed and parents.get(link.source) == link.destination)
    ]
    return create_tree_from_parents(graph.start, parents), links


def _compute_tree_node_centers(tree: Tree, node_width: float) -> dict[Node, Point]:
    """Return the centers, with depth downwards or, if that would be very wide, rightwards."""
    positions = tree.compute_positions()
    pitch = node_width + NODE_HEIGHT
    if pitch * max(x for x, _ in positions.values()) <= 3 * MIN_WIDTH:
        return {node: (x * pitch, depth * ROW_PITCH) for node, (x, depth) in positions.items()}
    pitch = node_width + 1.5 * COLUMN_GAP
    return {node: (depth * pitch, x * 1.7 * NODE_HEIGHT) for node, (x, depth) in positions.items()}


def _compute_graph_node_centers(graph: NamedGraph, node_width: float) -> dict[Node, Point]:
    column_pitch = max(ROW_PITCH * 1.2, node_width + COLUMN_GAP)
    side = ceil(sqrt(MAX_SLOTS_PER_NODE * len(graph)))
    if graph.positions:
        return dict(enumerate(_scale_to_separate_nodes(graph.positions, node_width)))
    if len(graph.links) > 2 * len(graph):  # in a circle, no straight line meets a third node
        radius = max(1.5 * ROW_PITCH, column_pitch * len(graph) / tau)
        angles = (tau * node / len(graph) for node in range(len(graph)))
        points = [(-radius * cos(angle), -radius * sin(angle)) for angle in angles]
    else:
        jobs = (
            assign_nodes_to_grid_slots_job(graph, side, side, seed)
            for seed in list_placement_attempt_seeds(graph)[:3]
        )
        _, slots = min(map(run_job, jobs))
        points = [(x * column_pitch, y * ROW_PITCH) for x, y in slots]
    left, top = map(min, zip(*points, strict=True))
    return {node: (x - left, y - top) for node, (x, y) in enumerate(points)}


def _scale_to_separate_nodes(positions: Sequence[Point], node_width: float) -> list[Point]:
    """Scale `positions` uniformly until the nodes are apart, up to a limit."""
    width, height = (max(values) - min(values) for values in zip(*positions, strict=True))
    longest_side = max(width, height) or 1
    for size in range(MIN_WIDTH * 3 // 4, 4 * MIN_WIDTH, MIN_WIDTH // 8):
        points = scale_positions_to_canvas(
            positions, size * width / longest_side, size * height / longest_side
        )
        if all(
            abs(x - other_x) > node_width + NODE_HEIGHT or abs(y - other_y) > 2 * NODE_HEIGHT
            for index, (x, y) in enumerate(points)
            for other_x, other_y in points[:index]
        ):
            break
    return points


def _sample_parabolic_arc(
    start: Point, end: Point, depth: float, segment_count: int
) -> list[Point]:
    """Return points on a parabola whose middle is `depth` to the left of the straight line."""
    dx, dy = end[0] - start[0], end[1] - start[1]
    bend = 4 * depth / (hypot(dx, dy) or 1)
    fractions = (index / max(1, segment_count) for index in range(segment_count + 1))
    return [
        (start[0] + t * dx + bend * t * (1 - t) * dy, start[1] + t * dy - bend * t * (1 - t) * dx)
        for t in fractions
    ]


def _create_arrowhead(start: Point, tip: Point, line_width: float) -> list[Point]:
    scale = (ARROW_LENGTH + line_width) / (dist(start, tip) or 1)
    dx, dy = (tip[0] - start[0]) * scale, (tip[1] - start[1]) * scale
    return [tip, *((tip[0] - dx + side * dy, tip[1] - dy - side * dx) for side in (0.4, -0.4))]

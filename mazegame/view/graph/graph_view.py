"""Draw a graph scene: the whole graph if it fits, and otherwise its search tree."""

from collections import defaultdict

from mazegame.model.layout.diagram import GraphDiagram
from mazegame.model.layout.routing import (
    SIDES_BY_DELTA,
    GridPoint,
    iter_inner_points_with_side_masks,
)
from mazegame.model.search.graph import Node
from mazegame.model.search.named_graph import NamedGraph, format_graph_cost
from mazegame.rendering import color_ids
from mazegame.rendering.search_scene import GraphScene
from mazegame.view.canvas import Canvas, Rect
from mazegame.view.graph.layout_cache import LayoutCache, LayoutStatus
from mazegame.view.graph.outline import SearchTreeOutline
from mazegame.view.graph.styles import get_box_line_glyph, style_node_name
from mazegame.view.styles import ACCENT_STYLE, DIM_STYLE, PLAIN_STYLE, make_style
from mazegame.view.widgets import draw_centered_text

PENDING_LAYOUT_TEXT = "Laying out the graph..."


class GraphView:
    def __init__(self, graph: NamedGraph, *, may_abbreviate: bool = False) -> None:
        self.layouts = LayoutCache(graph, may_abbreviate=may_abbreviate)
        self.outline = SearchTreeOutline()
        self.node_bounds: dict[Node, Rect] = {}  # of the labels that were drawn last
        self._shows_search_tree = False  # even if the graph fits

    def toggle_search_tree(self) -> None:
        self._shows_search_tree = not self._shows_search_tree
        self.outline.reset_scroll()

    def is_diagram_drawn_or_pending(self, bounds: Rect) -> bool:
        """Return False if the search tree is drawn in `bounds`, and True while that is unknown."""
        return self._request_diagram(bounds) is not None

    def draw(
        self, canvas: Canvas, bounds: Rect, scene: GraphScene, covered_line_count: int = 0
    ) -> None:
        """Draw `scene`, above the last `covered_line_count` lines of `bounds` if possible."""
        diagram = self._request_diagram(bounds)
        if diagram is LayoutStatus.PENDING:
            self.node_bounds = {}
            y = bounds.y + bounds.height // 2
            draw_centered_text(canvas, bounds, y, PENDING_LAYOUT_TEXT, DIM_STYLE)
            return
        if diagram is None:
            uncovered = bounds.trim_bottom(covered_line_count)
            self.node_bounds = self.outline.draw(canvas, uncovered, scene)
            return
        if covered_line_count:  # a new layout would move every node
            ys = [label.y for label in diagram.labels]
            ys += (y for route in diagram.routes for _, y in route.points)
            ys += (span.y for node in scene.numbers if (span := diagram.number_spans[node]))
            overlap = max(ys) + 1 - (bounds.height - covered_line_count)
            bounds = bounds._replace(y=bounds.y - max(0, min(overlap, min(ys))))
        _draw_links(canvas, bounds, scene, diagram)
        self.node_bounds = {
            node: Rect(bounds.x + x, bounds.y + y, width, 1)
            for node, (x, y, width) in enumerate(diagram.labels)
        }
        prefix_length = self.layouts.get_name_prefix_length((bounds.width, bounds.height))
        for node, label_bounds in self.node_bounds.items():
            text, style = style_node_name(scene, node, canvas.theme, prefix_length)
            canvas.write_text(label_bounds.x, label_bounds.y, text, style)
        for node, text in scene.numbers.items():
            if span := diagram.number_spans[node]:
                is_left = span.x + span.width <= diagram.labels[node].center_x
                is_right = span.x > diagram.labels[node].center_x
                padding = span.width - len(text)
                x = span.x + (padding if is_left else 0 if is_right else (padding + 1) // 2)
                canvas.write_text(bounds.x + x, bounds.y + span.y, text, ACCENT_STYLE)

    def _request_diagram(self, bounds: Rect) -> GraphDiagram | LayoutStatus | None:
        if self._shows_search_tree:
            return None
        return self.layouts.request_diagram((bounds.width, bounds.height))


def _draw_links(canvas: Canvas, bounds: Rect, scene: GraphScene, diagram: GraphDiagram) -> None:
    link_colors = scene.compute_link_colors()
    sides: defaultdict[GridPoint, int] = defaultdict(int)
    heavy_sides: defaultdict[GridPoint, int] = defaultdict(int)
    colors: defaultdict[GridPoint, int] = defaultdict(int)
    arrows = {}
    for link, points, _ in diagram.routes:
        color = link_colors.get(link, 0)
        for point, mask in iter_inner_points_with_side_masks(points):
            sides[point] |= mask
            heavy_sides[point] |= mask if color == color_ids.PATH else 0
            colors[point] = max(colors[point], color)
        if link.is_directed:
            (x, y), (end_x, end_y) = points[-2:]
            arrows[x, y] = canvas.theme.glyphs.get_arrow_glyph(SIDES_BY_DELTA[end_x - x, end_y - y])
    for point, mask in sides.items():
        glyph = arrows.get(point) or get_box_line_glyph(mask, heavy_sides[point], canvas.theme)
        style = make_style(colors[point]) if colors[point] else DIM_STYLE
        canvas.put_columns(bounds.x + point[0], bounds.y + point[1], glyph, style)
    for link, _, span in diagram.routes:
        if span:
            is_on_path = link_colors.get(link) == color_ids.PATH
            style = make_style(color_ids.PATH) if is_on_path else PLAIN_STYLE
            canvas.write_text(
                bounds.x + span.x, bounds.y + span.y, format_graph_cost(link.cost), style
            )

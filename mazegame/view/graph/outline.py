"""Draw the search tree as an indented outline, for a graph that is too large to draw."""

from mazegame.model.grid.maze import DOWN, LEFT, RIGHT, UP
from mazegame.model.layout.trees import Tree, create_tree_from_parents
from mazegame.model.search.graph import Node
from mazegame.model.search.named_graph import format_graph_cost
from mazegame.rendering import color_ids
from mazegame.rendering.search_scene import GraphScene
from mazegame.view.canvas import Canvas, Rect
from mazegame.view.graph.styles import get_box_line_glyph, style_node_name
from mazegame.view.styles import ACCENT_STYLE, DIM_STYLE, make_style

INDENT_WIDTH = 2
LABEL_WIDTH = 22  # of the width, this much is kept for the deepest visible label


class SearchTreeOutline:
    def __init__(self) -> None:
        self.reset_scroll()

    def reset_scroll(self) -> None:
        self._scroll_offset = 0  # in rows from the current node
        # The offsets that were drawn since the last scroll. They stop at the ends of each tree.
        self._drawn_offsets: set[int] = set()

    def scroll(self, row_count: int) -> None:
        offset = max(self._drawn_offsets, key=abs, default=self._scroll_offset)
        self._scroll_offset = offset + row_count
        self._drawn_offsets.clear()

    def draw(self, canvas: Canvas, bounds: Rect, scene: GraphScene) -> dict[Node, Rect]:
        """Draw the rows around the current node, and return the bounds of their labels."""
        graph = scene.graph
        # A backward search grows a second tree, from the target.
        roots = [graph.start, *(node for node in scene.colors if node not in scene.parents)]
        children = create_tree_from_parents(graph.start, scene.parents).children
        rows = [
            row for root in dict.fromkeys(roots) for row in Tree(root, children).iter_preorder()
        ]
        heading = f"Search tree: {len(rows)} of {graph.size_label}"
        canvas.write_text(bounds.x + 1, bounds.y, heading, DIM_STYLE, bounds.width - 1)

        focus = scene.path[-1] if scene.current is None and scene.path else scene.current
        focus_index = next((index for index, (node, _) in enumerate(rows) if node == focus), 0)
        row_count = bounds.height - 1
        max_top = max(0, len(rows) - row_count)
        centered_top = max(0, min(max_top, focus_index - row_count // 2))
        top = max(0, min(max_top, centered_top + self._scroll_offset))
        self._drawn_offsets.add(top - centered_top)
        visible_rows = rows[top : top + row_count]

        level_count = max(1, (bounds.width - LABEL_WIDTH) // INDENT_WIDTH)
        min_depth = max(0, max((depth for _, depth in visible_rows), default=0) - level_count)
        path_nodes = set(scene.path)
        node_bounds = {}
        for y, (node, depth) in enumerate(visible_rows, bounds.y + 1):
            x = bounds.x + 1 + INDENT_WIDTH * max(0, depth - min_depth)
            indent = Rect(bounds.x + 1, y, x - bounds.x - 1, 1)
            _draw_branch_lines(canvas, indent, scene, children, node, is_on_path=node in path_nodes)
            node_bounds[node] = _draw_node_row(canvas, Rect(x, y, bounds.right - x, 1), scene, node)
        return node_bounds


def _draw_branch_lines(
    canvas: Canvas,
    indent: Rect,
    scene: GraphScene,
    children: dict[Node, list[Node]],
    node: Node,
    *,
    is_on_path: bool,
) -> None:
    """Fill `indent` with the branch to `node`, and the lines to its ancestors' later siblings."""
    ancestor = node
    for x in reversed(range(indent.x, indent.right, INDENT_WIDTH)):
        parent = scene.parents[ancestor]
        has_later_sibling = children[parent][-1] != ancestor
        if ancestor == node:
            masks = UP | RIGHT | DOWN * has_later_sibling, LEFT | RIGHT
            text = "".join(
                get_box_line_glyph(mask, mask * is_on_path, canvas.theme) for mask in masks
            )
            style = make_style(color_ids.PATH) if is_on_path else DIM_STYLE
            canvas.write_text(x, indent.y, text, style)
        elif has_later_sibling:
            canvas.write_text(
                x, indent.y, get_box_line_glyph(UP | DOWN, 0, canvas.theme), DIM_STYLE
            )
        ancestor = parent


def _draw_node_row(canvas: Canvas, line: Rect, scene: GraphScene, node: Node) -> Rect:
    """Draw the label, edge cost and number of `node` in `line`. Return the label's bounds."""
    graph = scene.graph
    x = canvas.write_text(line.x, line.y, *style_node_name(scene, node, canvas.theme), line.width)
    label_bounds = line._replace(width=x - line.x)
    cost = graph.edges[scene.parents[node]].get(node) if node in scene.parents else None
    if graph.is_weighted and cost is not None:
        x = canvas.write_text(x, line.y, f" +{format_graph_cost(cost)}", DIM_STYLE, line.right - x)
    canvas.write_text(x + 1, line.y, scene.numbers.get(node, ""), ACCENT_STYLE, line.right - x - 1)
    return label_bounds

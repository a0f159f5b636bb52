"""Style a graph's labels and lines, with brackets in place of tints where there are none."""

from functools import cache
from unicodedata import name as get_character_name

from mazegame.model.grid import marks
from mazegame.model.grid.maze import DOWN, LEFT, RIGHT, UP
from mazegame.model.search.graph import Node
from mazegame.model.search.named_graph import NamedGraph
from mazegame.rendering import color_ids
from mazegame.rendering.backgrounds import OVERLAY_COLORS
from mazegame.rendering.glyphs import LIGHT_LINES
from mazegame.rendering.search_scene import GraphScene
from mazegame.view.maze.color_styles import MARK_KIND_BY_COLOR, get_legible_style
from mazegame.view.panel import LegendEntry, LegendLabels
from mazegame.view.styles import BOLD_STYLE, MUTED, PLAIN_STYLE, make_badge_style, make_style
from mazegame.view.text_width import truncate_text
from mazegame.view.themes import ResolvedTheme
from mazegame.view.widgets import StyledText

MAX_NAME_WIDTH = 18
MIN_PREFIX_LENGTH = 3
START_SYMBOL = "▸"
TARGET_SYMBOL = "★"
UNVISITED_COLOR = color_ids.FAR_WALL
BRACKETS_BY_MARK_KIND = {
    marks.FRONTIER: "()",
    marks.VISITED: "[]",
    marks.VISITED_BACKWARD: "{}",
    marks.ABANDONED: "//",
}
SIDES_BY_WORD = {
    "LEFT": LEFT,
    "RIGHT": RIGHT,
    "UP": UP,
    "DOWN": DOWN,
    "HORIZONTAL": LEFT | RIGHT,
    "VERTICAL": UP | DOWN,
}
ASCII_LINES = {LEFT | RIGHT: "-", UP | DOWN: "|"}
ASCII_HEAVY_GLYPH = "#"


def format_node_name_with_symbol(
    graph: NamedGraph, node: Node, prefix_length: int | None = None
) -> str:
    symbol = TARGET_SYMBOL if node in graph.targets else START_SYMBOL if node == graph.start else ""
    return symbol + truncate_text(graph.format_node(node)[:prefix_length], MAX_NAME_WIDTH)


def find_unique_prefix_length(graph: NamedGraph) -> int | None:
    """Return the length of the shortest prefixes that tell the names apart, if they are shorter."""
    names = [graph.format_node(node) for node in range(len(graph))]
    lengths = range(MIN_PREFIX_LENGTH, min(MAX_NAME_WIDTH, max(map(len, names))))
    return next(
        (length for length in lengths if len({name[:length] for name in names}) == len(names)), None
    )


def style_node_name(
    scene: GraphScene, node: Node, theme: ResolvedTheme, prefix_length: int | None = None
) -> StyledText:
    """Return the label of `node`, which is always two columns wider than its name."""
    name = format_node_name_with_symbol(scene.graph, node, prefix_length)
    color = scene.colors.get(node)
    if node == scene.current:
        return StyledText(
            f" {name} " if theme.has_background_colors else f"<{name}>",
            make_badge_style(color_ids.HEAD),
        )
    if scene.current is None and node in scene.path:
        if theme.has_background_colors:
            return StyledText(f" {name} ", get_legible_style(color_ids.PATH))
        return StyledText(f"[{name}]", make_style(color_ids.PATH))
    return _create_colored_label(name, color, theme)


def create_graph_legend(labels: LegendLabels, theme: ResolvedTheme) -> list[LegendEntry]:
    entries = []
    for kind, label in labels:
        if kind in OVERLAY_COLORS:
            swatch, style = _create_colored_label(" ", OVERLAY_COLORS[kind][-3], theme)
        else:
            is_heavy = kind != marks.OPTIMAL_PATH
            swatch = 3 * get_box_line_glyph(LEFT | RIGHT, is_heavy * (LEFT | RIGHT), theme)
            style = make_style(color_ids.BY_LINE_KIND[kind])
        entries.append(LegendEntry(swatch, style * len(swatch), label))
    return entries


def get_box_line_glyph(sides: int, heavy_sides: int, theme: ResolvedTheme) -> str:
    """Return the glyph that joins `sides`, with those in `heavy_sides` drawn heavy."""
    if theme.glyphs.is_ascii:
        return ASCII_HEAVY_GLYPH if heavy_sides else ASCII_LINES.get(sides, "+")
    return _build_box_glyph_table()[sides, heavy_sides] if heavy_sides else LIGHT_LINES[sides]


def _create_colored_label(name: str, color: int | None, theme: ResolvedTheme) -> StyledText:
    if theme.has_background_colors and color == color_ids.ABANDONED:  # gray, like an unvisited node
        return StyledText(f"×{name} ", get_legible_style(color, MUTED))
    if theme.has_background_colors:
        return StyledText(f" {name} ", get_legible_style(color or UNVISITED_COLOR))
    if color is None:
        return StyledText(f" {name} ", BOLD_STYLE if theme.has_color else PLAIN_STYLE)
    brackets = BRACKETS_BY_MARK_KIND.get(MARK_KIND_BY_COLOR.get(color, 0), "<>")
    return StyledText(f"{brackets[0]}{name}{brackets[1]}", make_style(color))


@cache
def _build_box_glyph_table() -> dict[tuple[int, int], str]:
    """Index the box-drawing characters by their sides and heavy sides, from their Unicode names.

    A name is like "UP HEAVY AND DOWN HORIZONTAL LIGHT", or "HEAVY UP AND LEFT" for one weight.
    """
    glyphs = {}
    for glyph in map(chr, (*range(0x2500, 0x2504), *range(0x250C, 0x254C))):
        sides = heavy_sides = 0
        name = get_character_name(glyph)
        for clause in name.split(" AND "):
            clause_sides = sum(SIDES_BY_WORD.get(word, 0) for word in clause.split())
            sides |= clause_sides
            if "HEAVY" in clause or "LIGHT" not in name:
                heavy_sides |= clause_sides
        glyphs[sides, heavy_sides] = glyph
    return glyphs

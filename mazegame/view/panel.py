"""The side panel: its position beside a maze, and its legend."""

from typing import NamedTuple

from mazegame.model.grid.maze import LEFT, RIGHT, Maze
from mazegame.rendering import color_ids
from mazegame.rendering.backgrounds import DEFAULT_RECENCY, OVERLAY_COLORS
from mazegame.rendering.scene import Scene
from mazegame.view.canvas import Canvas, Rect
from mazegame.view.maze.color_styles import (
    get_legible_style,
    get_no_background_glyph_and_style,
    to_zoomed_out_color,
)
from mazegame.view.maze.detail_projection import DetailProjection
from mazegame.view.maze.maze_view import MazeView
from mazegame.view.maze.pixel_projections import DownsampledProjection
from mazegame.view.maze.projection import Projection
from mazegame.view.maze.zoom import can_fit_projection
from mazegame.view.styles import DIM_STYLE, HINT_ON_DARK, PLAIN_STYLE, make_style

MIN_PANEL_WIDTH = 28
MAX_PANEL_WIDTH = 36
MIN_PANEL_HEIGHT = 13
DEFAULT_PANEL_HEIGHT = 21
MAX_PANEL_GAP = 4
NARROW_WINDOW_WIDTH = 60  # below this, the summary gets two lines
MIN_WINDOW_WIDTH_FOR_PANEL = 76  # applies to a maze that scrolls even without the panel
WIDE_WINDOW_WIDTH = 120  # from this width, the panel shows even if it makes the maze scroll

type LegendLabels = list[tuple[int, str]]  # (overlay kind or line kind, label)
type LastFreeY = int  # the line above the legend


class LegendEntry(NamedTuple):
    swatch: str
    styles: str
    label: str

    @property
    def width(self) -> int:
        return len(self.swatch) + 1 + len(self.label)


def create_legend_entries(
    labels: LegendLabels, projection: Projection, scene: Scene
) -> list[LegendEntry]:
    """Create an entry for each of `labels` as `projection` draws it, plus heat or arrows."""
    heat = scene.heat
    glyphs = projection.theme.glyphs
    entries = [
        _create_legend_entry(kind, label, projection, scene)
        for kind, label in labels
        if heat is None or kind not in OVERLAY_COLORS  # heat hides the overlay colors
    ]
    detail = projection if isinstance(projection, DetailProjection) else None
    if heat is not None and detail and detail.uses_glyphs_only and detail.can_show_distances(scene):
        entries.append(LegendEntry(" 7 ", PLAIN_STYLE * 3, "steps from the start"))
    elif heat is not None:
        label = f"0 to {heat.max_distance} steps"
        entries.append(_create_swatch_entry(color_ids.HEAT, label, projection))
    elif scene.show_arrows and detail and detail.can_show_arrows:
        style = (
            get_legible_style(color_ids.VISITED_RAMP[DEFAULT_RECENCY], HINT_ON_DARK)
            if projection.theme.has_background_colors
            else PLAIN_STYLE
        )
        entries.append(LegendEntry(f" {glyphs.get_arrow_glyph(LEFT)} ", style * 3, "came from"))
    return entries


def _create_legend_entry(
    kind: int, label: str, projection: Projection, scene: Scene
) -> LegendEntry:
    if kind in OVERLAY_COLORS:
        shows_recency = scene.visit_order is not None and not projection.uses_glyphs_only
        ramp = OVERLAY_COLORS[kind]
        colors = ramp[1::2] if shows_recency else (ramp[DEFAULT_RECENCY],)
        return _create_swatch_entry(colors, label, projection)
    color_id = color_ids.BY_LINE_KIND[kind]
    if isinstance(projection, DetailProjection):
        glyph = projection.theme.glyphs.get_line_glyphs(kind)[LEFT | RIGHT]
        return LegendEntry(glyph * 3, make_style(color_id) * 3, label)
    return _create_swatch_entry((color_id,), label, projection)


def _create_swatch_entry(
    colors: tuple[int, ...], label: str, projection: Projection
) -> LegendEntry:
    if not projection.uses_glyphs_only:
        if not isinstance(projection, DetailProjection):
            colors = tuple(map(to_zoomed_out_color, colors))
        styles = "".join(map(get_legible_style, colors * 3 if len(colors) == 1 else colors))
        return LegendEntry(" " * len(styles), styles, label)
    glyphs, glyph_styles = zip(
        *(
            get_no_background_glyph_and_style(color_id, projection.theme.glyphs)
            for color_id in colors
        ),
        strict=True,
    )
    if len(colors) == 1:
        return LegendEntry(f" {glyphs[0]} ", glyph_styles[0] * 3, label)
    return LegendEntry("".join(glyphs), "".join(glyph_styles), label)


def split_maze_and_panel(canvas: Canvas, view: MazeView, maze: Maze) -> tuple[Rect, Rect | None]:
    """Return the bounds of the maze and of the panel, which is None if it should be hidden."""
    body = canvas.body
    maze_bounds = body._replace(width=body.width - MIN_PANEL_WIDTH - 1)
    if not _should_show_panel(canvas, view, maze, maze_bounds):
        return body.trim_bottom(count_lines_replacing_panel(canvas) - 1), None
    maze_width, maze_height = view.measure_size(maze, canvas.theme, maze_bounds)
    maze_width = min(maze_width, maze_bounds.width)
    spare_width = maze_bounds.width - maze_width
    gap = 1 + min(MAX_PANEL_GAP - 1, spare_width // 3)
    width = min(MAX_PANEL_WIDTH, MIN_PANEL_WIDTH + max(0, spare_width - 2 * gap))
    content = body.center_rect(maze_width + gap + width, max(maze_height, DEFAULT_PANEL_HEIGHT))
    x = content.right - width
    # Smaller bounds could change the maze's zoom, so they extend equally on both sides.
    margin = min(content.x, gap - 1)
    padded_bounds = Rect(content.x - margin, body.y, maze_width + 2 * margin, body.height)
    top = content.y + 1 if content.height > MIN_PANEL_HEIGHT + 3 else content.y
    return padded_bounds, Rect(x, top, width, content.bottom - top)


def _should_show_panel(canvas: Canvas, view: MazeView, maze: Maze, maze_bounds: Rect) -> bool:
    """Return whether `maze` stays readable enough when it is confined to `maze_bounds`."""
    body = canvas.body
    if not canvas.theme.shows_panels or body.height < MIN_PANEL_HEIGHT or maze_bounds.width < 1:
        return False
    full_projection = view.select_projection(maze, canvas.theme, body)
    narrow_projection = view.select_projection(maze, canvas.theme, maze_bounds)
    has_same_zoom = type(full_projection) is type(narrow_projection)
    if view.required_region is not None and not has_same_zoom:
        return False
    is_downsampled = isinstance(full_projection, DownsampledProjection)
    if is_downsampled or not can_fit_projection(full_projection, body):
        return body.width >= MIN_WINDOW_WIDTH_FOR_PANEL
    return body.width >= WIDE_WINDOW_WIDTH or (
        has_same_zoom and can_fit_projection(narrow_projection, maze_bounds)
    )


def count_lines_replacing_panel(canvas: Canvas) -> int:
    """Return the number of lines reserved for the summary that replaces a hidden panel."""
    return 2 if canvas.width < NARROW_WINDOW_WIDTH else 1


def draw_legend(canvas: Canvas, panel: Rect, labels: LegendLabels, view: MazeView) -> LastFreeY:
    """Draw `labels` at the bottom of `panel`, two per line if they fit."""
    return draw_legend_entries(canvas, panel, create_last_drawn_legend_entries(labels, view))


def create_last_drawn_legend_entries(labels: LegendLabels, view: MazeView) -> list[LegendEntry]:
    """Return an entry for each of `labels`, as `view` drew it last."""
    if view.last_projection is None or view.last_scene is None:
        return []
    return create_legend_entries(labels, view.last_projection, view.last_scene)


def draw_legend_entries(canvas: Canvas, panel: Rect, entries: list[LegendEntry]) -> LastFreeY:
    column_width = panel.width // 2 + 1
    lines: list[list[LegendEntry]] = []
    for entry in entries:
        open_lines = [line for line in lines if len(line) == 1 and line[0].width < column_width]
        if open_lines and column_width + entry.width <= panel.width:
            open_lines[0].append(entry)
        else:
            lines.append([entry])
    top = panel.bottom - len(lines)
    for y, line in enumerate(lines, top):
        for x, (swatch, styles, label) in zip(
            (panel.x, panel.x + column_width), line, strict=False
        ):
            canvas.put_columns(x, y, swatch, styles)
            x += len(swatch) + 1
            canvas.write_text(x, y, label, DIM_STYLE, panel.right - x)
    return top - 1

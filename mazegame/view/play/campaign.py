"""A campaign's unlock tree, with the stars won."""

from functools import lru_cache
from typing import NamedTuple

from mazegame.model.game.campaign import Campaign
from mazegame.model.grid.maze import Maze
from mazegame.view.canvas import Canvas, ClickRegion, Rect
from mazegame.view.play.campaign_tree import (
    MAX_LABEL_WIDTH,
    MAX_UNIFORM_TIER_SIZE,
    TreeLayout,
    compute_unlock_tree_layout,
)
from mazegame.view.play.previews import draw_level_preview
from mazegame.view.styles import (
    BOLD_STYLE,
    DIM_STYLE,
    GOLD_STYLE,
    PLAIN_STYLE,
    SELECTION,
    WARNING_STYLE,
    make_badge_style,
)
from mazegame.view.text_width import measure_text_width, truncate_text
from mazegame.view.widgets import (
    compute_visible_range,
    draw_message_above_footer,
    draw_scroll_indicators,
    draw_status_line,
    format_stars,
)

MIN_LABEL_WIDTH = 18
PREFERRED_LABEL_WIDTH = 19
MIN_PREVIEW_WIDTH = 40
MAX_PREVIEW_WIDTH = 84
MAX_PREVIEW_HEIGHT = 27
TOTAL_MARGIN_WIDTH = 4
MAX_LISTED_NAMES = 4
MIN_WIDTH_FOR_DESCRIPTION = 76  # on one line

get_cached_tree_layout = lru_cache(3)(compute_unlock_tree_layout)


class LevelPreview(NamedTuple):
    level_id: str
    maze: Maze | None = None  # None if it is locked or slow to read
    error_message: str = ""


def list_levels_in_display_order(campaign: Campaign) -> list[str]:
    return list(get_cached_tree_layout(campaign, MAX_LABEL_WIDTH).level_points)


def find_level_in_adjacent_row(campaign: Campaign, level_id: str, row_offset: int) -> str:
    """Return the level nearest to `level_id`, `row_offset` rows away, wrapping around."""
    level_points = get_cached_tree_layout(campaign, MAX_LABEL_WIDTH).level_points
    x, y = level_points[level_id]
    rows = sorted({row for _, row in level_points.values()})
    target_y = rows[(rows.index(y) + row_offset) % len(rows)]
    row_level_ids = [
        level_id for level_id in reversed(level_points) if level_points[level_id][1] == target_y
    ]
    return min(row_level_ids, key=lambda level_id: abs(level_points[level_id][0] - x))


def draw_campaign_tree_screen(
    canvas: Canvas,
    title: str,
    campaign: Campaign,
    stars_by_level: dict[str, int],
    selected_id: str,
    preview: LevelPreview,
) -> None:
    level_count = len(campaign.levels)
    draw_status_line(
        canvas,
        title,
        [f"Won {len(stars_by_level)} of {level_count}", f"★ {sum(stars_by_level.values())}"],
    )
    body = canvas.body
    if canvas.width < MIN_WIDTH_FOR_DESCRIPTION:
        body = body.trim_bottom(1)
    tree = get_cached_tree_layout(campaign, _compute_label_width(campaign, canvas.width))
    if tree.height + 2 * (len(campaign.tiers) - 1) <= body.height:
        tree = get_cached_tree_layout(campaign, tree.label_width, has_stems=True)
    preview_width = min(body.width - tree.width - TOTAL_MARGIN_WIDTH, MAX_PREVIEW_WIDTH)
    if preview_width < MIN_PREVIEW_WIDTH:
        preview_width = 0
    page = body.center_rect(tree.width + 2 + preview_width, body.height)
    area = page._replace(width=min(page.width, tree.width + 2)).center_rect(body.width, tree.height)
    _draw_level_unlock_tree(canvas, area, campaign, tree, stars_by_level, selected_id)
    if preview_width and preview.maze:
        bounds = Rect(area.right, page.y, preview_width, page.height).center_rect(
            preview_width - 2, MAX_PREVIEW_HEIGHT
        )
        draw_level_preview(canvas, bounds, preview.maze, is_won=selected_id in stars_by_level)
    _draw_level_description(canvas, campaign, stars_by_level, selected_id, preview)


def _compute_label_width(campaign: Campaign, width: int) -> int:
    """Return the label width, slightly reduced if that lets the preview fit."""
    max_tier_size = min(MAX_UNIFORM_TIER_SIZE, max(map(len, campaign.tiers)))
    width_with_preview = (width - TOTAL_MARGIN_WIDTH - MIN_PREVIEW_WIDTH) // max_tier_size
    label_width = (
        width_with_preview
        if width_with_preview >= PREFERRED_LABEL_WIDTH
        else (width - 2) // max_tier_size
    )
    return max(MIN_LABEL_WIDTH, min(MAX_LABEL_WIDTH, label_width))


def _draw_level_description(
    canvas: Canvas,
    campaign: Campaign,
    stars_by_level: dict[str, int],
    selected_id: str,
    preview: LevelPreview,
) -> None:
    level = campaign.levels[selected_id]
    missing_ids = [
        level_id
        for level_id in campaign.direct_prerequisites[selected_id]
        if level_id not in stars_by_level
    ] or [level_id for level_id in level.requires if level_id not in stars_by_level]
    missing_names = [campaign.levels[level_id].name for level_id in missing_ids]
    if missing_names:
        if len(missing_names) > MAX_LISTED_NAMES:
            missing_names[MAX_LISTED_NAMES:] = [f"{len(missing_names) - MAX_LISTED_NAMES} more"]
        draw_message_above_footer(
            canvas, f"Locked: first win {' and '.join(missing_names)}.", DIM_STYLE, max_lines=2
        )
    elif preview.error_message:
        draw_message_above_footer(canvas, preview.error_message, WARNING_STYLE, max_lines=2)
    else:
        description = preview.maze.description if preview.maze else ""
        needs_name = canvas.width < MIN_WIDTH_FOR_DESCRIPTION  # its label may be truncated
        text = (
            f"{level.name}: {description}"
            if description and needs_name
            else description or level.name
        )
        draw_message_above_footer(canvas, text, max_lines=2)


def _draw_level_unlock_tree(
    canvas: Canvas,
    area: Rect,
    campaign: Campaign,
    tree: TreeLayout,
    stars_by_level: dict[str, int],
    selected_id: str,
) -> None:
    x, y = tree.level_points[selected_id]
    rows = compute_visible_range(tree.height, y, area.height)
    columns = compute_visible_range(tree.width + 2, x + tree.width // 2 + 1, area.width)
    left = area.x + tree.width // 2 + 1 - columns.start
    top = area.y - rows.start
    for (x, y), (direction_mask, source) in tree.lines.items():
        if y in rows:
            glyph = canvas.theme.glyphs.junctions[direction_mask]
            canvas.put_columns(
                left + x, top + y, glyph, GOLD_STYLE if source in stars_by_level else DIM_STYLE
            )
    for index, level_id in enumerate(list_levels_in_display_order(campaign)):
        x, y = tree.level_points[level_id]
        if y not in rows:
            continue
        if level_id in stars_by_level:
            badge = format_stars(stars_by_level[level_id])
            style = PLAIN_STYLE
        elif campaign.are_prerequisites_won(level_id, stars_by_level):
            badge = "▸"
            style = BOLD_STYLE
        else:
            badge = "×"
            style = DIM_STYLE
        name = truncate_text(campaign.levels[level_id].name, tree.label_width - len(badge) - 2)
        label = f" {name} {badge} " if level_id in stars_by_level else f" {badge} {name} "
        label_bounds = Rect(
            left + x - measure_text_width(label) // 2, top + y, measure_text_width(label), 1
        )
        canvas.write_text(label_bounds.x, label_bounds.y, label, style)
        if level_id == selected_id:
            canvas.set_style(
                label_bounds.x, label_bounds.y, label_bounds.width, make_badge_style(SELECTION)
            )
        elif level_id in stars_by_level:
            canvas.set_style(label_bounds.right - 4, label_bounds.y, 3, GOLD_STYLE)
        canvas.click_regions.append(ClickRegion(label_bounds, "enter", index))
    draw_scroll_indicators(canvas, area._replace(width=area.width - 1), rows, tree.height)

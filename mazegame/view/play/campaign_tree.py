"""Laying out an unlock tree: tiers of levels, with lines down to the levels that each one opens."""

from itertools import accumulate, count, product
from typing import NamedTuple

from mazegame.model.game.campaign import Campaign
from mazegame.model.grid.maze import DOWN, LEFT, RIGHT, UP
from mazegame.view.text_width import measure_text_width

MAX_LABEL_WIDTH = 24
PASS_THROUGH_WIDTH = 4  # for a line on its way to a deeper tier
MAX_STRAIGHT_OFFSET = 3  # a line this near a level's middle needs no bend
MAX_UNIFORM_TIER_SIZE = 4  # as many full labels as fit in 80 columns
MAX_TIER_WIDTH = 8  # levels and passing lines; more are unreadable and exceed any window

type Point = tuple[int, int]
type ConnectorCells = dict[Point, tuple[int, str]]  # direction mask, and source level id


class TreeLayout(NamedTuple):
    """The positions of labels and lines, with x measured from the tree's center."""

    level_points: dict[str, Point]  # the middle of each level's label, in reading order
    lines: ConnectorCells
    width: int
    height: int
    label_width: int


def compute_unlock_tree_layout(
    campaign: Campaign, label_width: int, *, has_stems: bool = False
) -> TreeLayout:
    """Lay out `campaign` as a tree, or as one column if a tier is too wide.

    `has_stems` adds a row of vertical lines above and below each band of connecting lines.
    """
    tiers = campaign.tiers
    prerequisites = campaign.direct_prerequisites
    last_dependent_depth = {
        level_id: tier_index
        for tier_index, tier in enumerate(tiers)
        for level in tier
        for level_id in prerequisites[level.id]
    }
    level_points: dict[str, Point] = {}
    lines: ConnectorCells = {}
    previous_row: dict[str, int] = {}  # x of each level's line
    width = y = 0
    for depth, tier in enumerate(tiers):
        passing_ids = [
            level_id for level_id in previous_row if last_dependent_depth.get(level_id, 0) > depth
        ]
        if len(tier) + len(passing_ids) > MAX_TIER_WIDTH:
            return _compute_single_column_layout(campaign)
        sources = {level.id: prerequisites[level.id] for level in tier} | {
            level_id: (level_id,) for level_id in passing_ids
        }
        ordered_ids = sorted(
            sources,
            key=lambda level_id: _compute_mean(
                [previous_row[source] for source in sources[level_id]]
            ),
        )
        widths = [
            PASS_THROUGH_WIDTH
            if level_id in passing_ids
            else _compute_level_label_width(campaign.levels[level_id].name, label_width, len(tier))
            for level_id in ordered_ids
        ]
        width = max(width, sum(widths))
        left_xs = accumulate(widths, initial=-(sum(widths) // 2))
        row = {
            level_id: x + item_width // 2
            for level_id, x, item_width in zip(ordered_ids, left_xs, widths, strict=False)
        }
        end_xs_by_source = _place_ends_and_move_passing_ids(previous_row, row, sources, passing_ids)
        if depth > 0:
            band = _compute_connector_band(
                previous_row, end_xs_by_source, y + 1, has_stems=has_stems
            )
            lines |= band
            y = 1 + max(band_y for _, band_y in band)
        level_points |= {
            level_id: (x, y) for level_id, x in row.items() if level_id not in passing_ids
        }
        lines |= {(row[level_id], y): (UP | DOWN, level_id) for level_id in passing_ids}
        previous_row = row
    return TreeLayout(level_points, lines, width, y + 1, label_width)


def _compute_level_label_width(name: str, label_width: int, tier_size: int) -> int:
    """Return `label_width`, or less in a tier so wide that each label gets only what it needs."""
    if tier_size <= MAX_UNIFORM_TIER_SIZE:
        return label_width
    return min(label_width, measure_text_width(name) + len(" ★★★ "))


def _compute_single_column_layout(campaign: Campaign) -> TreeLayout:
    level_points = {
        level.id: (0, y) for y, level in enumerate(campaign.list_levels_in_topological_order())
    }
    return TreeLayout(level_points, {}, MAX_LABEL_WIDTH, len(level_points), MAX_LABEL_WIDTH)


def _compute_mean(xs: list[int]) -> float:
    return sum(xs) / len(xs) if xs else 0


def _place_ends_and_move_passing_ids(
    previous_row: dict[str, int],
    row: dict[str, int],
    sources: dict[str, tuple[str, ...]],
    passing_ids: list[str],
) -> dict[str, list[int]]:
    """Return each source's line ends, in distinct columns so that none seem joined.

    Each of `passing_ids` is moved, in `row`, to the end of its line.
    """
    used_xs = set(previous_row.values())
    end_xs_by_source: dict[str, list[int]] = {}
    for level_id, center_x in row.items():
        for source in sorted(
            sources[level_id], key=lambda source: abs(previous_row[source] - center_x)
        ):
            x = previous_row[source]
            if abs(x - center_x) > MAX_STRAIGHT_OFFSET:
                x = next(x for x in count(center_x, 2 if x > center_x else -2) if x not in used_xs)
            used_xs.add(x)
            end_xs_by_source.setdefault(source, []).append(x)
            if level_id in passing_ids:
                row[level_id] = x
    return end_xs_by_source


def _compute_connector_band(
    previous_row: dict[str, int],
    end_xs_by_source: dict[str, list[int]],
    top: int,
    *,
    has_stems: bool,
) -> ConnectorCells:
    """Return the lines between two tiers, with overlapping spans on separate rows."""
    spans = {
        level_id: (min(previous_row[level_id], *xs), max(previous_row[level_id], *xs))
        for level_id, xs in end_xs_by_source.items()
    }
    row_right_edges: list[int] = []  # the last x in use in each row
    y_by_source = {}
    for level_id in sorted(spans, key=spans.__getitem__):
        left, right = spans[level_id]
        # A vertical line needs no row of its own.
        free_rows = (
            index for index, end in enumerate(row_right_edges) if end < left or left == right
        )
        row_index = next(free_rows, len(row_right_edges))
        if row_index == len(row_right_edges):
            row_right_edges.append(right)
        row_right_edges[row_index] = max(row_right_edges[row_index], right)
        y_by_source[level_id] = top + has_stems + row_index
    bottom = top + len(row_right_edges) + 2 * has_stems
    lines: ConnectorCells = {}
    for level_id, (left, right) in spans.items():
        for x in range(left, right + 1):
            is_connected = {
                LEFT: x > left,
                RIGHT: x < right,
                UP: x == previous_row[level_id],
                DOWN: x in end_xs_by_source[level_id],
            }
            direction_mask = sum(side for side in is_connected if is_connected[side])
            lines[x, y_by_source[level_id]] = direction_mask, level_id
    for level_id, (left, right) in spans.items():  # vertical lines are drawn over crossings
        bend_y = y_by_source[level_id]
        points = [(previous_row[level_id], y) for y in range(top, bend_y + (left == right))]
        points += product(end_xs_by_source[level_id], range(bend_y + 1, bottom))
        lines |= dict.fromkeys(points, (UP | DOWN, level_id))
    return lines

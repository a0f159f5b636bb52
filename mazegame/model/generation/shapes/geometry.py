"""The built-in shapes. Share codes depend on their cells, so none may change.

Each is symmetric about a vertical axis, and is defined by the span that it covers at each `y`.
Lengths are fractions of its height. Only arithmetic and `sqrt` are used, since they give identical
results on every platform.
"""

from collections.abc import Callable
from math import ceil, floor, sqrt
from typing import NamedTuple

type Span = tuple[float, float]  # the least and the greatest distance from the axis

RING_HOLE_RADIUS = 0.21
HEART_LOBE_RADIUS = 0.28
HEART_LOBE_OFFSET = 0.29  # from the axis to the center of a lobe
HEART_CLEFT_Y = 0.24
HEART_TANGENT_Y = 0.46  # where a lobe meets the straight edge
# The vertices of a five-pointed star as (y, x), with thick arms so that they hold passages.
STAR_OUTER_EDGE = ((0, 0.02), (0.3, 0.18), (0.35, 0.58), (0.43, 0.55), (0.65, 0.29), (1, 0.37))
STAR_INNER_EDGE = ((0, 0), (0.82, 0), (1, 0.28))


class Geometry(NamedTuple):
    compute_span: Callable[[float], Span]
    aspect_ratio: float
    min_height: int  # in cells, at which it is recognizable
    is_pointed: bool = False  # it needs an odd width, so that a cell lies on the axis


def _compute_half_chord(radius: float, dy: float) -> float:
    return sqrt(max(0, radius * radius - dy * dy))


def _interpolate_outline_x(vertices: tuple[tuple[float, float], ...], y: float) -> float:
    index = next(index for index, vertex in enumerate(vertices) if vertex[0] > y)
    (top_y, top_x), (bottom_y, bottom_x) = vertices[index - 1 : index + 1]
    return top_x + (bottom_x - top_x) * (y - top_y) / (bottom_y - top_y)


def _compute_circle_span(y: float) -> Span:
    return 0, _compute_half_chord(0.5, y - 0.5)


def _compute_ring_span(y: float) -> Span:
    return _compute_half_chord(RING_HOLE_RADIUS, y - 0.5), _compute_half_chord(0.5, y - 0.5)


def _compute_diamond_span(y: float) -> Span:
    return 0, min(y, 1 - y)


def _compute_heart_span(y: float) -> Span:
    half_chord = _compute_half_chord(HEART_LOBE_RADIUS, min(y, HEART_TANGENT_Y) - HEART_LOBE_RADIUS)
    outer = HEART_LOBE_OFFSET + half_chord
    if y > HEART_TANGENT_Y:
        return 0, outer * (1 - y) / (1 - HEART_TANGENT_Y)
    return (HEART_LOBE_OFFSET - half_chord if y < HEART_CLEFT_Y else 0), outer


def _compute_star_span(y: float) -> Span:
    return _interpolate_outline_x(STAR_INNER_EDGE, y), _interpolate_outline_x(STAR_OUTER_EDGE, y)


GEOMETRIES = {
    "circle": Geometry(_compute_circle_span, 1, 6),
    "ring": Geometry(_compute_ring_span, 1, 8),
    "diamond": Geometry(_compute_diamond_span, 1, 6),
    "heart": Geometry(_compute_heart_span, 1.14, 7, is_pointed=True),
    "star": Geometry(_compute_star_span, 1.1, 10, is_pointed=True),
}


def compute_geometry_width(geometry: Geometry, height: int) -> int:
    width = floor(height * geometry.aspect_ratio)
    return width | 1 if geometry.is_pointed else width


def rasterize_geometry(geometry: Geometry, height: int) -> list[bytes]:
    """Return `height` rows, with 1 for each cell whose center is inside `geometry`."""
    width = compute_geometry_width(geometry, height)
    half_width = (width + 1) // 2
    first_center = 0 if width % 2 else 0.5
    rows = []
    for row in range(height):
        inner, outer = geometry.compute_span((row + 0.5) / height)
        # The tolerance includes a center that is exactly on an edge, as on the diamond's.
        end = min(half_width, floor(outer * height - first_center + 1e-9) + 1)
        start = min(end - 1, max(0, ceil(inner * height - first_center)))
        right_half = (bytes(start) + b"\1" * (end - start)).ljust(half_width, b"\0")
        rows.append(right_half[width % 2 :][::-1] + right_half)
    return rows

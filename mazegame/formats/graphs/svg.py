"""Write a graph's search as an SVG, whose labels are text elements."""

from collections.abc import Iterable
from html import escape

from mazegame.formats.graphs.drawing import (
    WHITE,
    Capsule,
    GraphDrawing,
    GraphPrimitive,
    Line,
    Triangle,
)
from mazegame.formats.graphs.figure import GraphFigure
from mazegame.model.search.named_graph import Point

BASELINE_OFFSET = 0.35  # from the center of a line of text, in font sizes


def encode_graph_svg(figure: GraphFigure) -> list[bytes]:
    drawing = GraphDrawing(figure)
    size = f'width="{drawing.width}" height="{drawing.height}"'
    lines = [
        f'<svg xmlns="http://www.w3.org/2000/svg" {size}'
        f' viewBox="0 0 {drawing.width} {drawing.height}"'
        ' font-family="sans-serif" text-anchor="middle">',
        f"<title>{escape(drawing.caption[0])}</title>",
        f'<rect {size} fill="{WHITE}"/>',
        *map(_format_graph_primitive_as_svg, drawing.iter_primitives(drawing.caption)),
        "</svg>",
    ]
    return [f"{line}\n".encode() for line in lines]


def _format_graph_primitive_as_svg(primitive: GraphPrimitive) -> str:
    match primitive:
        case Triangle(points, color):
            return f'<polygon points="{_format_svg_points(points)}" fill="{color}"/>'
        case Line(points, width, color):
            stroke = f'stroke="{color}" stroke-width="{width}"'
            return f'<polyline points="{_format_svg_points(points)}" fill="none" {stroke}/>'
        case Capsule((x, y), width, height, fill, outline, outline_width):
            return (
                f'<rect x="{x - width / 2:.1f}" y="{y - height / 2:.1f}"'
                f' width="{width:.1f}" height="{height}" rx="{height / 2}"'
                f' fill="{fill}" stroke="{outline}" stroke-width="{outline_width}"/>'
            )
    (x, y), text, size, color = primitive
    position = f'x="{x:.1f}" y="{y + BASELINE_OFFSET * size:.1f}"'
    return f'<text {position} font-size="{size}" fill="{color}">{escape(text)}</text>'


def _format_svg_points(points: Iterable[Point]) -> str:
    return " ".join(f"{x:.1f},{y:.1f}" for x, y in points)

"""The shapes that a maze can fill. A shape has no size; `mask` fits it to a grid."""

from typing import NamedTuple

from mazegame.model.errors import MazeError

# Share codes hold a shape's index in this tuple: append new shapes.
SHAPE_NAMES = ("circle", "ring", "diamond", "heart", "star")


class Bitmap(NamedTuple):
    """Square pixels, as rows of equal length that hold 1 inside the shape and 0 outside."""

    rows: tuple[bytes, ...]


class ShapeText(NamedTuple):
    text: str


type Shape = str | ShapeText | Bitmap  # a str is one of SHAPE_NAMES


class ShapeTooFineError(MazeError):
    """A shape that needs a larger grid. `width` and `height` are sufficient."""

    def __init__(self, size_label: str, width: int, height: int) -> None:
        super().__init__(f"the shape is too fine for {size_label}: {width}x{height} would do")
        self.width = width
        self.height = height

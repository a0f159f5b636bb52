"""A regular lattice of cells over an image, and the sampling of the image on it."""

from math import ceil, floor, prod
from typing import NamedTuple

from PIL import Image, ImageFilter

BLUR_PIXELS = 2  # beyond an edge, where its blur has ended
CENTER = 0.5  # of a cell or a pixel
MAX_SQUARE_ASPECT_RATIO = 1.4  # of a cell or tile that may be a stretched square


class Box(NamedTuple):
    """A rectangle of pixels or of cells, in the form that Pillow takes."""

    left: int
    top: int
    right: int
    bottom: int

    @property
    def size(self) -> tuple[int, int]:
        return self.right - self.left, self.bottom - self.top

    @property
    def area(self) -> int:
        return prod(self.size)

    def contains(self, other: Box) -> bool:
        left, top, right, bottom = self
        return (
            left <= other.left < other.right <= right and top <= other.top < other.bottom <= bottom
        )

    def expand(self, margin: int) -> Box:
        return Box(self.left - margin, self.top - margin, self.right + margin, self.bottom + margin)

    def trim_side(self, side: int, count: int) -> Box:
        """Return a box whose field number `side` has moved inwards by `count`."""
        return self._replace(**{self._fields[side]: self[side] + (count if side < 2 else -count)})


class Axis(NamedTuple):
    """Evenly spaced cells. The rest of each `period` after `cell_size` is a line between cells."""

    start: float  # of the first cell, in pixels
    period: float
    cell_size: float
    cell_count: int = 0

    @property
    def line_width(self) -> float:
        return self.period - self.cell_size

    @property
    def outer_line_centers(self) -> tuple[float, float]:
        """The pixel coordinates of the centers of the first line and the last."""
        low = self.start - self.line_width / 2
        return low, low + self.cell_count * self.period

    def select_cells(self, first: int, stop: int) -> Axis:
        """Return the axis of the cells in `range(first, stop)`, which may lie outside this one."""
        return self._replace(start=self.start + first * self.period, cell_count=stop - first)

    def merge_cell_pairs(self) -> Axis:
        return Axis(self.start, 2 * self.period, self.cell_size + self.period, self.cell_count // 2)

    def count_cells_before(self, coordinate: float) -> int:
        """Return the index of the first cell whose center is not before pixel `coordinate`."""
        return ceil((coordinate - self.start - self.cell_size / 2) / self.period)

    def create_outer_bands(self, near: float, far: float) -> tuple[Axis, Axis]:
        """Return an axis of one cell at each end, from `near` to `far` pixels outside the cells."""
        stop = self.start + self.cell_count * self.period - self.line_width
        width = far - near
        return Axis(self.start - far, width, width, 1), Axis(stop + near, width, width, 1)


class Lattice(NamedTuple):
    x: Axis
    y: Axis

    @property
    def size(self) -> tuple[int, int]:
        return self.x.cell_count, self.y.cell_count

    @property
    def aspect_ratio(self) -> float:
        """The longer period divided by the shorter."""
        return max(self.x.period, self.y.period) / min(self.x.period, self.y.period)

    @property
    def is_nearly_square(self) -> bool:
        return self.aspect_ratio <= MAX_SQUARE_ASPECT_RATIO

    def select_cells(self, box: Box) -> Lattice:
        left, top, right, bottom = box
        return Lattice(self.x.select_cells(left, right), self.y.select_cells(top, bottom))

    def find_cells_in_pixels(self, box: Box) -> Box:
        """Return the box of the cells whose centers lie in `box`, which is in pixels."""
        return Box(*map(Axis.count_cells_before, 2 * self, box, strict=True))

    def cover_image(self, image: Image.Image) -> Lattice:
        """Return the lattice of all the cells whose centers lie in `image`."""
        return self.select_cells(self.find_cells_in_pixels(Box(0, 0, *image.size)))

    def sample_at_offset(self, image: Image.Image, dx: float, dy: float) -> Image.Image:
        """Return the pixel `dx`, `dy` from the top left of each cell; 0 outside `image`."""
        left = self.x.start + dx - CENTER * self.x.period
        top = self.y.start + dy - CENTER * self.y.period
        matrix = self.x.period, 0, left, 0, self.y.period, top
        return image.transform(self.size, Image.Transform.AFFINE, matrix)

    def sample(self, image: Image.Image, x: float = CENTER, y: float = CENTER) -> Image.Image:
        """Return the pixel at the fractions `x` and `y` of the way across each cell."""
        return self.sample_at_offset(image, x * self.x.cell_size, y * self.y.cell_size)

    def measure_centers(self, image: Image.Image, radius: float) -> bytes:
        """Return the mean of `image` within `radius`, a fraction of a cell, of each center."""
        radii = [max(0, radius * axis.cell_size - CENTER) for axis in self]
        return self.sample(image.filter(ImageFilter.BoxBlur(radii))).tobytes()

    def measure_means(self, image: Image.Image) -> Image.Image:
        """Return the mean of `image` over each cell and its half of the surrounding lines."""
        (left, right), (top, bottom) = self.x.outer_line_centers, self.y.outer_line_centers
        x, y = floor(left), floor(top)
        cropped = image.crop((x, y, ceil(right), ceil(bottom)))  # which pads with 0, unlike resize
        box = left - x, top - y, right - x, bottom - y
        return cropped.resize(self.size, Image.Resampling.BOX, box)

    def measure_outer_bands(self, image: Image.Image, near: float, far: float) -> list[bytes]:
        """Return the means of `image` from `near` to `far` pixels outside the outermost cells.

        The result has a layer each for the top, the bottom, the left and the right.
        """
        bands = [self._replace(y=band) for band in self.y.create_outer_bands(near, far)]
        bands += [self._replace(x=band) for band in self.x.create_outer_bands(near, far)]
        return [band.measure_means(image).tobytes() for band in bands]

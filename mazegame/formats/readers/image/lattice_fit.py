"""Find the lattice that an image is drawn on, from the positions of its edges."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import groupby, product
from math import remainder, sumprod
from statistics import fmean
from typing import NamedTuple

from PIL import Image, ImageChops

from mazegame.formats.readers.image.colors import DARK, LEVELS_PER_SHADE, ClassifiedImage, is_hue
from mazegame.formats.readers.image.lattice import Axis, Lattice

SCANLINE_COUNT = 509  # a prime, so that the stride is seldom a multiple of the period
MAX_NOISE_LEVEL = 2 * LEVELS_PER_SHADE
MIN_EDGE_STRENGTH = 0.04  # of the strongest edge
FULL_EDGE_STRENGTH = 0.25  # a stronger edge weighs no more, so a frame cannot outvote the maze
PERIOD_COUNT = 8
CHAIN_LOOKBACK = 6  # edges
EMPTY_LINE_PENALTY = 0.4  # in edge weights; it makes a period beat its own fractions
OBLONG_SCORE_RATIO = 0.85  # in a small maze, every second line of one axis may have no wall
MIN_TOLERANCE_PIXELS = 1.2
MIN_TOLERANCE_FRACTION = 0.06  # of the period
MAX_TOLERANCE_FRACTION = 0.25
MAX_STRAY_EDGES = 8  # outside the maze: a frame, a color bar and a title bar
MAX_STRAY_EDGE_RATIO = 0.6  # of the edges inside it; more is a second maze
DIVISION_COUNTS = range(2, 65)  # of tiles along the longer side
MAX_DIVISION_ERROR_PIXELS = 1.5  # along the whole of the shorter side
MIN_MISS_PIXELS = 2
MAX_MISS_FRACTION = 0.17  # of a cell; an edge farther from a line belongs to a letter or a path
MIN_MISS_WEIGHT = 0.5
MIN_REGULAR_SCORE = 7
MIN_REGULAR_FRACTION = 0.5  # of the weight of all edges


class Edge(NamedTuple):
    position: float  # in pixels
    weight: float  # at most 1


type EdgesBySign = list[list[Edge]]  # where the image darkens, and where it lightens


class AxisFit(NamedTuple):
    """Alternating dark and light bands, one of which has no width in a grid of plain tiles."""

    score: float
    period: float
    dark_start: float
    light_start: float
    edges: list[Edge]

    def create_axis(self, line_shade: str) -> Axis:
        """Return the axis whose lines are the bands of `line_shade`."""
        start, stop = self.light_start, self.dark_start
        if line_shade != DARK:
            start, stop = stop, start
        return Axis(start, self.period, (stop - start) % self.period or self.period)

    @property
    def is_regular(self) -> bool:
        total = sum(edge.weight for edge in self.edges)
        return self.score >= max(MIN_REGULAR_SCORE, MIN_REGULAR_FRACTION * total)

    def has_many_edges_outside(self, axis: Axis) -> bool:
        low, high = axis.outer_line_centers
        margin = axis.period / 2
        positions = [edge.position for edge in self.edges if edge.weight == 1]  # not of letters
        inside = sum(low - margin <= position <= high + margin for position in positions)
        return len(positions) - inside > max(MAX_STRAY_EDGES, MAX_STRAY_EDGE_RATIO * inside)

    def has_misaligned_edges(self, axis: Axis) -> bool:
        """Return whether an edge narrowly misses an inner line, so that a sample may miss it."""
        low, high = axis.outer_line_centers
        margin, starts = self.period / 2, (self.dark_start, self.light_start)
        misses = (
            min(abs(remainder(position - start, self.period)) for start in starts)
            for position, weight in self.edges
            if weight > MIN_MISS_WEIGHT and low + margin < position < high - margin
        )
        tolerance = max(MIN_MISS_PIXELS, _get_tolerance(self.period))
        return any(tolerance < miss < MAX_MISS_FRACTION * axis.cell_size for miss in misses)


class LatticeFit(NamedTuple):
    picture: ClassifiedImage
    x: AxisFit
    y: AxisFit
    includes_hues: bool = False  # whether the edges of markers and of a drawn path count

    @property
    def score(self) -> float:
        is_square = abs(self.x.period - self.y.period) < _get_tolerance(self.x.period)
        return (self.x.score + self.y.score) * (1 if is_square else OBLONG_SCORE_RATIO)

    @property
    def is_regular(self) -> bool:
        """Whether most of many edges lie on the lattice, as in any drawing of a grid."""
        return self.x.is_regular and self.y.is_regular

    def create_lattice(self, line_shade: str) -> Lattice:
        return Lattice(self.x.create_axis(line_shade), self.y.create_axis(line_shade))

    def has_many_edges_outside(self, lattice: Lattice) -> bool:
        return self.x.has_many_edges_outside(lattice.x) or self.y.has_many_edges_outside(lattice.y)

    def has_misaligned_edges(self, lattice: Lattice) -> bool:
        return self.x.has_misaligned_edges(lattice.x) or self.y.has_misaligned_edges(lattice.y)


def fit_lattices(
    pictures: Iterable[ClassifiedImage], *, includes_hues: bool = False
) -> Iterator[LatticeFit]:
    """Yield the best fit for each of `pictures` that has enough edges."""
    for picture in pictures:
        shades = picture.image.indexes.point([LEVELS_PER_SHADE * shade for shade in picture.shades])
        mask = picture.create_mask(lambda color_class: includes_hues or not is_hue(color_class))
        transposed = (image.transpose(Image.Transpose.TRANSPOSE) for image in (shades, mask))
        x_edges, y_edges = _find_vertical_edges(shades, mask), _find_vertical_edges(*transposed)
        if all(x_edges + y_edges) and (periods := list_likely_periods(x_edges + y_edges)):
            xs, ys = (
                [_fit_axis(edges, period) for period in periods] for edges in (x_edges, y_edges)
            )
            fits = (LatticeFit(picture, x, y, includes_hues) for x, y in product(xs, ys))
            yield max(fits, key=lambda fit: fit.score)


def iter_image_divisions(picture: ClassifiedImage) -> Iterator[LatticeFit]:
    """Yield a fit for each size of square tile that evenly divides `picture`, largest first."""
    short_side, long_side = sorted(picture.image.indexes.size)
    for size in (long_side / count for count in DIVISION_COUNTS if count <= long_side):
        if abs(remainder(short_side, size)) < min(MAX_DIVISION_ERROR_PIXELS, size / 8):
            axis = AxisFit(0, size, 0, 0, [])
            yield LatticeFit(picture, axis, axis, includes_hues=True)


def _find_vertical_edges(shades: Image.Image, mask: Image.Image) -> EdgesBySign:
    """Return the vertical edges inside `mask` at which `shades` darkens, and lightens."""
    width, height = size = shades.width, min(shades.height, SCANLINE_COUNT)
    shades, mask = (image.resize(size, Image.Resampling.NEAREST) for image in (shades, mask))
    previous = ImageChops.offset(shades, 1, 0)
    mask = ImageChops.darker(mask, ImageChops.offset(mask, 1, 0))
    profiles = []
    for change in (ImageChops.subtract(previous, shades), ImageChops.subtract(shades, previous)):
        change = ImageChops.darker(change, mask).point(lambda v: v * (v > MAX_NOISE_LEVEL))
        profiles.append(change.reduce((1, height)).tobytes())
    strongest = max([1, *profiles[0][1:], *profiles[1][1:]])
    floor = sorted(profiles[0])[width // 4]  # the level of any texture
    return [find_peaks(b"\0" + profile[1:], strongest, floor) for profile in profiles]


def find_peaks(profile: bytes, strongest: int, floor: int = 0) -> list[Edge]:
    """Return an edge for each run of levels above `floor`, weighted by its ratio to `strongest`."""
    threshold = MIN_EDGE_STRENGTH * strongest + floor
    edges = []
    for is_edge, run in groupby(range(len(profile)), lambda x: profile[x] > threshold):
        if is_edge:
            positions = list(run)
            levels = profile[positions[0] : positions[-1] + 1]
            weight = min(1, sum(levels) / (FULL_EDGE_STRENGTH * strongest))
            edges.append(Edge(fmean(positions, levels), weight))
    return edges


def list_likely_periods(edge_groups: list[list[Edge]]) -> list[float]:
    """Return the commonest distances between nearby edges of one group."""
    distances = [
        after.position - before.position
        for group in edge_groups
        for step in (1, 2)  # a gray grid line has two edges of the same sign
        for before, after in zip(group, group[step:], strict=False)
    ]
    return [
        fmean(distance for distance in distances if abs(distance - rounded) <= 1)
        for rounded, _ in Counter(map(round, distances)).most_common(PERIOD_COUNT)
    ]


def _get_tolerance(period: float) -> float:
    """Return the distance, in pixels, by which an edge may miss a lattice line."""
    tolerance = max(MIN_TOLERANCE_PIXELS, MIN_TOLERANCE_FRACTION * period)
    return min(tolerance, MAX_TOLERANCE_FRACTION * period)


def _fit_axis(edges: EdgesBySign, period: float) -> AxisFit:
    """Refine `period` by least squares over the best chain of edges of each sign."""
    scores, chains = zip(
        *(find_periodic_chain(group, period, _get_tolerance(period)) for group in edges),
        strict=True,
    )
    means = [(fmean(chain), fmean(chain.values())) for chain in chains]
    lines, positions = [], []
    for chain, (mean_line, mean_position) in zip(chains, means, strict=True):
        lines += [line - mean_line for line in chain]
        positions += [position - mean_position for position in chain.values()]
    if any(lines):
        period = sumprod(lines, positions) / sumprod(lines, lines)
    dark_start, light_start = (position - line * period for line, position in means)
    return AxisFit(sum(scores), period, dark_start, light_start, edges[0] + edges[1])


def find_periodic_chain(
    edges: list[Edge], period: float, tolerance: float
) -> tuple[float, dict[int, float]]:
    """Return the best score of `edges` that are whole periods apart, and each line's position."""
    links: list[tuple[float, int, int]] = []  # score, previous edge and line, for each last edge
    for index, edge in enumerate(edges):
        best = edge.weight, -1, 0
        for previous in range(max(0, index - CHAIN_LOOKBACK), index):
            distance = edge.position - edges[previous].position
            steps = round(distance / period)
            if steps and abs(distance - steps * period) <= tolerance:
                score, _, line = links[previous]
                score += edge.weight - EMPTY_LINE_PENALTY * (steps - 1)
                best = max(best, (score, previous, line + steps))
        links.append(best)
    index = links.index(max(links))
    position_by_line = {}
    while index >= 0:
        position_by_line[links[index][2]] = edges[index].position
        index = links[index][1]
    return max(links)[0], position_by_line

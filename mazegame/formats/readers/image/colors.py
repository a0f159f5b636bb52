"""Classify an image's colors as shades between its two main colors, or as marker hues."""

from collections import Counter
from collections.abc import Callable, Iterator
from colorsys import rgb_to_hsv
from functools import cache, cached_property
from itertools import chain, compress
from math import dist, sumprod
from typing import NamedTuple, cast

from PIL import Image, ImageChops

from mazegame.formats.native_png import MARKER_LETTER_BY_COLOR, WALL_CHANNEL_THRESHOLD
from mazegame.model.grid.layers import split_rows

type Color = tuple[int, ...]

# A color class is a shade from DARKEST to LIGHTEST, a hue, or the letter of a native marker.
# Classes are plain ints because layers store them as bytes.
DARKEST = 0
MIDDLE_SHADE = 10
LIGHTEST = 20
LEVELS_PER_SHADE = 255 // LIGHTEST
BLURRED_SHADES = range(6, 15)
MIN_LINE_SHADES = 7  # from the background, since a thin line may be smeared over two pixels
GREEN, RED, YELLOW, BLUE = HUES = b"gryb"
NATIVE_MARKERS = b"PTE"
DARK = "dark"
LIGHT = "light"

PALETTE_SIZE = 256
WALL_COLOR_CHOICES = 3
MAX_LOSSLESS_COLOR_COUNT = 16  # more come from blurring or compression
MIN_MAIN_COLOR_FRACTION = 0.05  # of the second commonest color's pixels
MAX_PALE_MARKER_FRACTION = 0.1  # of the image; a larger tint is floor
MAX_DULL_LEVEL = 128  # of the brightest channel, in a color that is more likely wall than marker
LUMA_WEIGHTS = (0.299, 0.587, 0.114)
MIN_NOISE_FRACTION = 0.003  # of the pixels, which have other colors; a caption has fewer
FLAT_PATCH_PIXELS = 4  # the side of a square that no blurred edge fills with one color
MIN_FLAT_PATCH_COUNT = 30

# Euclidean distances in RGB, below which two colors differ only by noise.
MAX_SYMBOL_DISTANCE = 60
MAX_NOISE_DISTANCE = 75
MAX_CHROMA_BLEED_DISTANCE = 105
MIN_PALE_MARKER_DISTANCE = 35
MAX_PALE_MARKER_DISTANCE = 130
MAX_CONTRAST_DISTANCE = 180  # from the background; a farther color is no more of a wall
MAX_BLEND_DETOUR = 2  # from one main color to the other, by way of a blurred edge

# Differences between channels.
MAX_GRAY_SPREAD = 52
MIN_GREEN_EXCESS = 30
MAX_LUMA_NOISE = 10
MIN_RED_EXCESS = 50
MIN_ORANGE_GREEN_RATIO = 0.55

NAME_BY_MAX_HUE_DEGREES = {
    15: "red",
    45: "orange",
    75: "yellow",
    165: "green",
    195: "cyan",
    255: "blue",
    315: "purple",
    340: "pink",
    360: "red",
}


class IndexedImage:
    """An image whose pixels are indexes into a palette of at most 256 colors."""

    def __init__(self, image: Image.Image, format_name: str) -> None:
        if image.mode == "RGB":
            image = _quantize_image(image)
        image = image.convert("P")
        channels = bytes(image.getpalette() or ()).ljust(3 * PALETTE_SIZE, b"\0")
        self.palette: list[Color] = [tuple(color) for color in split_rows(channels, 3)]
        self.indexes = Image.frombytes("L", image.size, image.tobytes())
        self.color_counts = self.count_colors(self.indexes)
        self.format_name = format_name
        self.pixel_count = image.width * image.height
        rare_colors = self.color_counts.most_common()[MAX_LOSSLESS_COLOR_COUNT:]
        rare_fraction = sum(count for _, count in rare_colors) / self.pixel_count
        self.is_noisy = format_name == "JPEG" or rare_fraction > MIN_NOISE_FRACTION

    def with_indexes(self, indexes: Image.Image) -> IndexedImage:
        """Return an image with the same palette."""
        image = indexes.copy()
        image.putpalette(list(chain(*self.palette)))
        return IndexedImage(image, self.format_name)

    def count_colors(self, indexes: Image.Image, mask: Image.Image | None = None) -> Counter[Color]:
        counts: Counter[Color] = Counter()
        for color, count in zip(self.palette, indexes.histogram(mask), strict=True):
            counts[color] += count
        return +counts

    @cached_property
    def uniform_patch_color_counts(self) -> Counter[Color]:
        """The counts of the pixels inside flat patches, which excludes blurred edges."""
        if len(self.color_counts) <= MAX_LOSSLESS_COLOR_COUNT:
            return self.color_counts
        step = FLAT_PATCH_PIXELS
        changes = Image.new("L", self.indexes.size)
        for offset in ((step, 0), (0, step), (step, step), (step // 2, step // 2)):
            shifted = ImageChops.offset(self.indexes, *offset)
            changes = ImageChops.lighter(changes, ImageChops.difference(self.indexes, shifted))
        counts = self.count_colors(self.indexes, changes.point(lambda change: 255 * (not change)))
        return Counter({key: n for key, n in counts.items() if n >= MIN_FLAT_PATCH_COUNT})


class ClassifiedImage(NamedTuple):
    """An indexed image, with the class and the shade of each palette entry."""

    image: IndexedImage
    classes: bytes
    shades: bytes  # the nearest shade, for hues too
    is_third_color: bytes = bytes(PALETTE_SIZE)  # whether it is no blend of the main colors

    def create_mask(self, predicate: Callable[[int], bool], value: int = 255) -> Image.Image:
        """Return an image that is `value` where a pixel's class satisfies `predicate`, else 0."""
        return self.image.indexes.point([value * predicate(entry) for entry in self.classes])

    def measure_foreground(self, shade: str) -> Image.Image:
        """Return an image whose levels rise as pixels approach `shade`. A hue has level 0."""
        background = LIGHTEST if shade == DARK else DARKEST
        distances = (0 if is_hue(entry) else abs(entry - background) for entry in self.classes)
        return self.image.indexes.point([LEVELS_PER_SHADE * distance for distance in distances])

    def create_line_mask(self, shade: str) -> Image.Image:
        """Return a mask of the pixels that may belong to a line of `shade`."""
        shades = (
            range(LIGHTEST - MIN_LINE_SHADES + 1)
            if shade == DARK
            else range(MIN_LINE_SHADES, LIGHTEST + 1)
        )
        return self.create_mask(shades.__contains__)

    def name_commonest_color(self, color_class: int) -> str:
        colors = compress(self.image.palette, map(color_class.__eq__, self.classes))
        return name_color(max(colors, key=self.image.color_counts.__getitem__))

    @property
    def has_any_blurred_pixel(self) -> bool:
        return not self.count_pixels_by_color_class().keys().isdisjoint(BLURRED_SHADES)

    def count_pixels_by_color_class(self) -> Counter[int]:
        counts: Counter[int] = Counter()
        for color_class, count in zip(self.classes, self.image.indexes.histogram(), strict=True):
            counts[color_class] += count
        return +counts


def is_dark(color_class: int) -> bool:
    return color_class < MIDDLE_SHADE


def is_hue(color_class: int) -> bool:
    return color_class > LIGHTEST


def iter_palette_classifications(image: IndexedImage) -> Iterator[ClassifiedImage]:
    """Yield a classification for each likely pair of main colors, the likeliest first."""
    if set(b"PT") <= set(map(_classify_exported_png_color, image.color_counts)):
        native = bytes(map(_classify_exported_png_color, image.palette))
        yield ClassifiedImage(image, native, bytes(min(entry, LIGHTEST) for entry in native))
        return
    for pair in _list_main_color_pairs(image.color_counts):
        dark, light = sorted(pair, key=sum)
        projections = [_project_onto_shade_line(color, dark, light) for color in image.palette]
        # JPEG bleeds the hue of a colored wall or background, and tinges thin lines.
        bleeding_hues = {_classify_hue(color) for color in pair if not _is_gray(color)}
        bleeding_hues |= {YELLOW, BLUE} if image.format_name == "JPEG" else set()
        pale_markers = [
            color
            for color, (_, distance) in zip(image.palette, projections, strict=True)
            if MIN_PALE_MARKER_DISTANCE < distance < MAX_PALE_MARKER_DISTANCE
            and 0 < image.color_counts[color] < MAX_PALE_MARKER_FRACTION * image.pixel_count
            and color in image.uniform_patch_color_counts
        ]
        classes, is_third_color = bytearray(), bytearray()
        for color, (shade, distance) in zip(image.palette, projections, strict=True):
            hue = _classify_hue(color)
            limit = MAX_CHROMA_BLEED_DISTANCE if hue in bleeding_hues else MAX_NOISE_DISTANCE
            if any(_has_same_hue_and_luma(color, marker) for marker in pale_markers):
                limit = MIN_PALE_MARKER_DISTANCE
            is_black = _is_gray(color) and is_dark(shade)  # such as a frame around colored walls
            classes.append(shade if is_black or distance <= limit else hue)
            is_third_color.append(distance > limit)
        yield ClassifiedImage(
            image, bytes(classes), bytes(shade for shade, _ in projections), bytes(is_third_color)
        )


def iter_alternative_classifications(image: IndexedImage) -> Iterator[ClassifiedImage]:
    """Yield a classification in which each common color alone is the wall, then one with all."""
    background, *others = (color for color, _ in image.color_counts.most_common())
    walls: list[Color] = []
    for color in others:
        if all(dist(color, other) > MIN_PALE_MARKER_DISTANCE for other in (background, *walls)):
            walls.append(color)
    for wall in walls[:WALL_COLOR_CHOICES]:
        dark, light = sorted((background, wall), key=sum)
        shades = bytes(_project_onto_shade_line(color, dark, light)[0] for color in image.palette)
        blends = [
            [low + (high - low) * shade / LIGHTEST for low, high in zip(dark, light, strict=True)]
            for shade in shades
        ]
        classes = bytes(
            shade if dist(color, blend) <= MAX_SYMBOL_DISTANCE else _classify_hue(color)
            for color, shade, blend in zip(image.palette, shades, blends, strict=True)
        )
        yield ClassifiedImage(image, classes, shades)
    distances = (min(1, dist(color, background) / MAX_CONTRAST_DISTANCE) for color in image.palette)
    is_on_dark = sumprod(background, LUMA_WEIGHTS) < MAX_DULL_LEVEL
    shades = bytes(round(LIGHTEST * (x if is_on_dark else 1 - x)) for x in distances)
    yield ClassifiedImage(image, shades, shades)


@cache
def name_color(color: Color) -> str:
    if _is_gray(color):
        return "grey"
    degrees = 360 * rgb_to_hsv(*color)[0]
    return next(name for limit, name in NAME_BY_MAX_HUE_DEGREES.items() if degrees <= limit)


def _quantize_image(image: Image.Image) -> Image.Image:
    """Convert an RGB image to mode P, keeping its exact colors if a palette can hold them."""
    colors = image.getcolors(PALETTE_SIZE)
    if colors is None:
        return image.quantize(method=Image.Quantize.FASTOCTREE)
    palette = Image.new("P", (1, 1))
    palette.putpalette([channel for _, color in colors for channel in cast(Color, color)])
    return image.quantize(palette=palette, dither=Image.Dither.NONE)


def _classify_exported_png_color(color: Color) -> int:
    if letter := MARKER_LETTER_BY_COLOR.get(f"#{bytes(color).hex()}"):
        return ord(letter)
    return DARKEST if max(color) < WALL_CHANNEL_THRESHOLD else LIGHTEST


def _list_main_color_pairs(counts: Counter[Color]) -> list[tuple[Color, Color]]:
    """Pair the commonest color with the most distant common dull one, and with the next."""
    background, *others = (color for color, _ in counts.most_common())
    others = [color for color in others if dist(color, background) > MIN_PALE_MARKER_DISTANCE]
    others = [color for color in others if dist(color, background) > MAX_NOISE_DISTANCE] or others
    has_only_markers = len(others) == 2 and counts[others[0]] == counts[others[1]]
    if not others or (has_only_markers and not any(map(_is_gray, others))):
        return [((0, 0, 0), (255, 255, 255))]
    second = others[0]
    min_count = MIN_MAIN_COLOR_FRACTION * counts[second]
    blend_limit = dist(background, second) + MAX_BLEND_DETOUR

    def may_be_wall(color: Color) -> bool:
        if _is_gray(color):  # unless it is a blend of the two commonest colors
            return color == second or dist(background, color) + dist(color, second) > blend_limit
        return max(color) <= MAX_DULL_LEVEL and dist(color, second) > MAX_NOISE_DISTANCE

    dull_colors = (color for color in others if counts[color] > min_count and may_be_wall(color))
    dull = max(dull_colors, key=lambda color: dist(color, background), default=second)
    return [(background, color) for color in dict.fromkeys([dull, second])]


def _project_onto_shade_line(color: Color, dark: Color, light: Color) -> tuple[int, float]:
    """Return the shade of `color` on the line from `dark` to `light`, and its distance from it."""
    direction = [high - low for low, high in zip(dark, light, strict=True)]
    offset = [channel - low for low, channel in zip(dark, color, strict=True)]
    fraction = sumprod(offset, direction) / sumprod(direction, direction)
    distance = dist(offset, [fraction * component for component in direction])
    return round(LIGHTEST * min(max(fraction, 0), 1)), distance


def _has_same_hue_and_luma(color: Color, marker: Color) -> bool:
    """Return whether `color` may be an edge of `marker`, where JPEG keeps luma but fades chroma."""
    luma_difference = sumprod(color, LUMA_WEIGHTS) - sumprod(marker, LUMA_WEIGHTS)
    return _classify_hue(color) == _classify_hue(marker) and abs(luma_difference) < MAX_LUMA_NOISE


def _is_gray(color: Color) -> bool:
    return max(color) - min(color) < MAX_GRAY_SPREAD


def _classify_hue(color: Color) -> int:
    red, green, blue = color
    if green - max(red, blue) > MIN_GREEN_EXCESS:
        return GREEN
    is_orange = green - blue > MIN_ORANGE_GREEN_RATIO * (red - blue)
    if red - max(green, blue) > MIN_RED_EXCESS and not is_orange:
        return RED
    return YELLOW if blue < min(red, green) else BLUE

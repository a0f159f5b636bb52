"""Crop the border and the title bar from a screenshot of a window."""

from itertools import pairwise
from math import dist
from typing import cast

from PIL import Image, ImageChops, ImageFilter, ImageOps

from mazegame.formats.readers.image.colors import Color

MIN_WINDOW_PIXELS = 48
MAX_COLOR_DISTANCE = 30  # in RGB
MAX_LEVEL_DIFFERENCE = 12  # of luma, between pixels of one flat color
MAX_BORDER_PIXELS = 3
BORDER_LEVELS = range(60, 200)  # a black or white border is more likely an outer wall
MIN_TITLE_BAR_PIXELS = 18
MIN_TITLE_BAR_FILL = 0.8  # the rest is its title, its buttons and its border
MAX_TITLE_BAR_COLOR_FRACTION = 0.02  # of the pixels below it
BUTTON_COLORS = ((255, 95, 87), (254, 188, 46), (40, 200, 64))  # of macOS, from left to right
BUTTON_SEARCH_SIZE = (180, 60)  # in pixels, enough for a display of double density
MIN_BUTTON_PIXELS = 6


def crop_window_decorations(image: Image.Image) -> Image.Image:
    """Return the contents of the window that `image` shows, or `image` if it shows none."""
    if min(image.size) < MIN_WINDOW_PIXELS:
        return image
    rgb = image.convert("RGB")
    border = _measure_window_border_width(rgb)
    inside = ImageOps.crop(rgb, border)
    bar_height = _measure_title_bar_by_buttons(inside) or _measure_title_bar_by_color(inside)
    if not bar_height and not border:
        return image
    return ImageOps.crop(inside, (0, min(bar_height, inside.height // 2), 0, 0))


def _measure_window_border_width(image: Image.Image) -> int:
    """Return the width of a thin border in a gray that is rare inside it, or 0."""
    x, y = image.width // 2, image.height // 2
    color, width = _find_color_change_below(image, x, 0)
    sides = (0, y), (image.width - 1, y), (x, image.height - 1)
    is_border = (
        width <= MAX_BORDER_PIXELS
        and all(level in BORDER_LEVELS for level in color)
        and all(_has_color_at(image, color, *point) for point in sides)
        and _count_similar_pixels(ImageOps.crop(image, width), color) < sum(image.size)
    )
    return width if is_border else 0


def _measure_title_bar_by_color(image: Image.Image) -> int:
    """Return the height of a band at the top whose color is rare below it, or 0."""
    color, height = _find_color_change_below(image, MAX_BORDER_PIXELS, MAX_BORDER_PIXELS)
    if not MIN_TITLE_BAR_PIXELS <= height < image.height / 2:
        return 0
    bar = image.crop((0, 0, image.width, height))
    if _count_similar_pixels(bar, color) < MIN_TITLE_BAR_FILL * bar.width * bar.height:
        return 0
    contents = ImageOps.crop(image, (0, height, 0, 0))
    limit = MAX_TITLE_BAR_COLOR_FRACTION * contents.width * contents.height
    return height if _count_similar_pixels(contents, color) < limit else 0


def _measure_title_bar_by_buttons(image: Image.Image) -> int:
    """Return the height of a bar in which three colored buttons are centered, or 0."""
    corner = image.crop((0, 0, *BUTTON_SEARCH_SIZE))
    boxes = []
    for color in BUTTON_COLORS:
        mask = _create_similar_color_mask(corner, color)
        # A morphological opening removes a marker's antialiased edge, which may match `color`.
        box = mask.filter(ImageFilter.MinFilter()).filter(ImageFilter.MaxFilter()).getbbox()
        if box is None or box[3] - box[1] < MIN_BUTTON_PIXELS:
            return 0
        boxes.append(box)
        corner = corner.crop((0, 0, corner.width, box[3] + MAX_BORDER_PIXELS))  # above any marker
    if any(a[2] >= b[0] or abs(a[1] - b[1]) > MAX_BORDER_PIXELS for a, b in pairwise(boxes)):
        return 0
    # The minimum, since one row too many would remove a thin outer wall.
    return min(top + bottom for _, top, _, bottom in boxes) - 1


def _find_color_change_below(image: Image.Image, x: int, top: int) -> tuple[Color, int]:
    """Return the color at `x`, `top`, and the first row below at which it changes."""
    color = cast(Color, image.getpixel((x, top)))
    rows = range(top, image.height)
    return color, next((y for y in rows if not _has_color_at(image, color, x, y)), image.height)


def _has_color_at(image: Image.Image, color: Color, x: int, y: int) -> bool:
    return dist(color, cast(Color, image.getpixel((x, y)))) < MAX_COLOR_DISTANCE


def _create_similar_color_mask(image: Image.Image, color: Color) -> Image.Image:
    """Return a mask that is 1 where `image` has `color`."""
    difference = ImageChops.difference(image, Image.new("RGB", image.size, color)).convert("L")
    return difference.point(lambda level: level <= MAX_LEVEL_DIFFERENCE)


def _count_similar_pixels(image: Image.Image, color: Color) -> int:
    return _create_similar_color_mask(image, color).histogram()[1]

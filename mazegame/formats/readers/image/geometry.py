"""Measure an image as a whole: its tilt and its outline."""

from math import radians, tan

from PIL import Image, ImageChops, ImageStat

MAX_TILT_DEGREES = 3.25
TILT_STEPS_DEGREES = (0.25, 0.05, 0.01)  # each search refines the result of the one before
MIN_DRIFT_PIXELS = 1  # across the image; for less, resampling does more harm than the tilt
MAX_TILT_SEARCH_PIXELS = 700
ROUND_CORNER_FRACTION = 0.1  # of a side, which a circle leaves empty at each corner
MAX_ROUND_ASPECT_RATIO = 1.1


def has_round_outline(mask: Image.Image) -> bool:
    """Return whether `mask` has a square bounding box whose corners are empty."""
    if (box := mask.getbbox()) is None:
        return False
    mask = mask.crop(box)
    size = int(ROUND_CORNER_FRACTION * min(mask.size)) + 1
    corners = ImageChops.offset(mask, size).crop((0, 0, 2 * size, 2 * size))
    is_square = max(mask.size) < MAX_ROUND_ASPECT_RATIO * min(mask.size)
    return is_square and not corners.getbbox()


def straighten_image(image: Image.Image) -> Image.Image | None:
    """Return `image` rotated so that its lines are upright, or None if they are already."""
    gray = image.convert("L")
    gray.thumbnail((MAX_TILT_SEARCH_PIXELS,) * 2, Image.Resampling.BOX)
    edges = ImageChops.difference(gray, ImageChops.offset(gray, 1, 0))

    def measure_alignment(degrees: float) -> float:
        """Return the variance of the columns' edge strengths after a shear by `degrees`."""
        slope = tan(radians(degrees))
        matrix = 1, slope, -slope * edges.height / 2, 0, 1, 0
        sheared = edges.transform(edges.size, Image.Transform.AFFINE, matrix)
        return ImageStat.Stat(sheared.reduce((1, edges.height))).sum2[0]

    angle: float = 0
    span = MAX_TILT_DEGREES
    for step in TILT_STEPS_DEGREES:
        count = round(span / step)
        indexes = sorted(range(-count, count + 1), key=abs)
        angle = max([angle + index * step for index in indexes], key=measure_alignment)
        span = step
    if abs(tan(radians(angle))) * max(image.size) < MIN_DRIFT_PIXELS:
        return None
    image = image.convert("RGB" if image.mode == "P" else image.mode)
    background = image.getpixel((0, 0))
    return image.rotate(-angle, Image.Resampling.BILINEAR, expand=True, fillcolor=background)

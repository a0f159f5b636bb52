"""`MazeSpec`, the parameters that determine a generated maze, and their validation."""

import re
from operator import index
from typing import Any, NamedTuple
from unicodedata import normalize

from mazegame.model.errors import MazeError, SizeLimitError, resolve_name
from mazegame.model.formatting import format_count
from mazegame.model.generation.algorithms import GENERATORS
from mazegame.model.generation.shapes import (
    SHAPE_NAMES,
    Bitmap,
    Shape,
    ShapeText,
    ShapeTooFineError,
)
from mazegame.model.grid.maze import (
    FLOOR,
    MAX_CELLS_PER_SIDE,
    MAX_CELLS_WITH_MINOTAUR,
    MAX_KEYS,
    Position,
    Size,
)

SEED_BITS = 40
SIZE_PRESETS = {"small": (8, 5), "medium": (12, 8), "large": (40, 25), "huge": (200, 200)}
MIN_CELLS_PER_KEY = 12
# The command line and the menu need these two without importing `difficulty` and `puzzle_grades`.
DIFFICULTY_NAMES = "easy", "normal", "hard"
MAX_PUZZLE_GRADE = 7


class MazeSpec(NamedTuple):
    width: int
    height: int
    seed: int
    generator: str = "backtracker"
    loops: int = 0
    mud: int = 0
    escape: bool = False
    fog: bool = False
    start: Position | None = None
    target: Position | None = None
    keys: int = 0
    minotaur: bool = False
    puzzle_grade: int = 0  # if not 0, only `seed` and `fog` may vary: see `create_puzzle_spec`
    shape: Shape | None = None
    gaps: bool = False

    @property
    def has_keys_or_minotaur(self) -> bool:
        return self.minotaur or self.keys > 0

    def describe_non_default_features(
        self, *, include_percentages: bool = False
    ) -> tuple[str, ...]:
        """Return how it differs from the default, except in size; the most important first."""
        features = {
            f"grade {self.puzzle_grade} puzzle": self.puzzle_grade,
            self.shape if isinstance(self.shape, str) else "shaped": self.shape,
            "Minotaur": self.minotaur,
            format_count(self.keys, "key"): self.keys,
            "fog": self.fog,
            "gaps": self.gaps,
            "escape": self.escape,
            f"{self.mud}% mud" if include_percentages else "mud": self.mud,
            f"{self.loops}% loops" if include_percentages else "loops": self.loops,
            self.generator: self.generator != DEFAULT_SPEC.generator,
            "moved ends": self.start or self.target,
        }
        return tuple(feature for feature, applies in features.items() if applies)


DEFAULT_SPEC = MazeSpec(*SIZE_PRESETS["medium"], seed=0)


def create_spec(
    default: MazeSpec = DEFAULT_SPEC,
    *,
    size: Size | None = None,
    seed: str | int | None = None,
    generator: str | None = None,
    loops: int | None = None,
    mud: int | None = None,
    keys: int | None = None,
    minotaur: bool | None = None,
    escape: bool | None = None,
    fog: bool | None = None,
    shape: Shape | None = None,
    puzzle_grade: int | None = None,
    gaps: bool | None = None,
) -> MazeSpec:
    """Return a validated spec. None selects the value in `default`, or a random `seed`.

    Without `size`, a shape that is too fine for the default size gets a sufficient one. A puzzle
    takes only `fog` from `default`.
    """
    if puzzle_grade is not None:
        default = create_puzzle_spec(puzzle_grade, 0)._replace(fog=default.fog)
    spec = default._replace(seed=derive_seed(None if seed is None else str(seed)))
    if size is not None:
        width, height = validate_dimensions(*size)
        spec = spec._replace(width=width, height=height)
    if generator is not None:
        spec = spec._replace(generator=resolve_name(generator, GENERATORS, "generator"))
    if loops is not None:
        spec = spec._replace(loops=validate_percent(loops, "loops"))
        if loops and not can_have_loops(spec.generator):
            raise MazeError(f"{spec.generator} is an open field, with no walls to open loops in")
    if mud is not None:
        spec = spec._replace(mud=validate_percent(mud, "mud"))
    if keys is not None:
        if keys not in range(MAX_KEYS + 1):
            raise MazeError(f"keys must be a whole number from 0 to {MAX_KEYS}, not {keys!r}")
        spec = spec._replace(keys=int(keys))
    flags = {"minotaur": minotaur, "escape": escape, "fog": fog, "gaps": gaps}
    given_flags: dict[str, Any] = {
        name: _validate_bool(value, name) for name, value in flags.items() if value is not None
    }
    spec = spec._replace(**given_flags)
    if shape is not None:
        is_name = not isinstance(shape, ShapeText | Bitmap)
        spec = spec._replace(shape=resolve_name(shape, SHAPE_NAMES, "shape") if is_name else shape)
    try:
        validate_spec(spec)
    except ShapeTooFineError as error:
        if size is not None:
            raise
        spec = spec._replace(width=error.width, height=error.height)
        validate_spec(spec)
    return spec


def create_puzzle_spec(grade: int, seed: int) -> MazeSpec:
    """Return the spec of the Minotaur puzzle for `grade` and `seed`. The grade sets the size."""
    from mazegame.model.generation.puzzle_grades import get_grade_spec  # slows start-up

    grade_spec = get_grade_spec(grade)
    return MazeSpec(grade_spec.width, grade_spec.height, seed, puzzle_grade=grade)


def build_shape_floor_mask(spec: MazeSpec) -> bytes:
    """Return FLOOR for each cell inside `spec.shape`, which must be set, and SOLID for the rest."""
    from mazegame.model.generation.shapes.mask import build_shape_mask  # slows start-up

    assert spec.shape is not None
    margin = 1 if GENERATORS[spec.generator].is_tiled else 0  # for an outline of tiles
    return build_shape_mask(spec.shape, spec.width, spec.height, margin)


def find_default_size_for_shape(shape: Shape | None) -> Size | None:
    """Return the size at which `shape` is clear and has no margins, or None without a shape."""
    if shape is None:
        return None
    from mazegame.model.generation.shapes.mask import compute_default_shape_size  # slows start-up

    return compute_default_shape_size(shape)


def validate_spec(spec: MazeSpec) -> None:
    """Raise MazeError if the fields of `spec` conflict."""
    if spec.puzzle_grade:
        expected = create_puzzle_spec(spec.puzzle_grade, spec.seed)._replace(fog=spec.fog)
        if spec != expected:
            conflicts = spec._replace(puzzle_grade=0, fog=False).describe_non_default_features()
            raise MazeError(
                f"a grade {spec.puzzle_grade} puzzle is {expected.width}x{expected.height} and sets"
                f" its own walls and pieces, so it cannot have: {', '.join(conflicts or ['size'])}"
            )
    if spec.shape is not None and (limitation := GENERATORS[spec.generator].shape_limitation):
        names = ", ".join(filter(can_fill_shape, GENERATORS))
        raise MazeError(f"{spec.generator} {limitation}, so it cannot fill a shape: use {names}")
    if spec.gaps and GENERATORS[spec.generator].is_tiled:
        raise MazeError(f"{spec.generator} is an open field, with no outer wall to open gaps in")
    validate_size_for_features(spec)


def can_fill_shape(generator: str) -> bool:
    return not GENERATORS[generator].shape_limitation


def can_have_loops(generator: str) -> bool:
    return not GENERATORS[generator].is_tiled


def validate_size_for_features(spec: MazeSpec) -> None:
    """Raise MazeError if the size of `spec` does not suit its shape, keys or Minotaur."""
    cell_count = spec.width * spec.height
    size = f"{spec.width}x{spec.height} has {cell_count:,}"
    if spec.minotaur and cell_count > MAX_CELLS_WITH_MINOTAUR:
        limit = f"{MAX_CELLS_WITH_MINOTAUR:,} cells"
        raise SizeLimitError(f"the Minotaur's maze can have {limit} at most, and {size}")
    if spec.shape is not None:
        cell_count = build_shape_floor_mask(spec).count(FLOOR)
        size = f"the shape at {spec.width}x{spec.height} has {cell_count:,}"
    if cell_count < (min_cell_count := spec.keys * MIN_CELLS_PER_KEY):
        raise MazeError(
            f"it takes {min_cell_count} cells to hide {format_count(spec.keys, 'key')}, and {size}"
        )


def derive_seed(text: str | None) -> int:
    """Return the numeric seed for `text`, or a random one if `text` is None."""
    if text is None:
        import random  # slows start-up

        return random.SystemRandom().getrandbits(SEED_BITS)
    import hashlib  # slows start-up

    # Platforms differ in the Unicode normalization of accented letters.
    digest = hashlib.sha256(normalize("NFC", text).encode("utf-8", "surrogatepass")).digest()
    return int.from_bytes(digest[: SEED_BITS // 8], "big")


def validate_dimensions(width: int, height: int) -> Size:
    try:
        width, height = index(width), index(height)
    except TypeError:
        raise MazeError(f"width and height must be integers, not {width!r}x{height!r}") from None
    if not all(2 <= side <= MAX_CELLS_PER_SIDE for side in (width, height)):
        raise MazeError(
            f"each side must be from 2 to {MAX_CELLS_PER_SIDE}, not {width!r}x{height!r}"
        )
    return width, height


def parse_size(text: str) -> Size:
    if preset := SIZE_PRESETS.get(text.strip().lower()):
        return preset
    match = re.fullmatch(r"\s*(\d{1,18})\s*[xX×]\s*(\d{1,18})\s*", text)
    if not match:
        raise MazeError(f"a size is WIDTHxHEIGHT, like 20x10, not {text!r}")
    return validate_dimensions(int(match[1]), int(match[2]))


def validate_percent(percent: int, name: str) -> int:
    if percent not in range(101):
        raise MazeError(f"{name} must be a whole percentage from 0 to 100, not {percent!r}")
    return int(percent)


def _validate_bool(value: object, name: str) -> bool:
    if value not in (False, True):
        raise MazeError(f"{name} must be True or False, not {value!r}")
    return bool(value)

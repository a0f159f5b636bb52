"""Maze specs created from the menu's settings."""

from mazegame.controller.app import App
from mazegame.controller.prefetch import MazeRequest
from mazegame.model.generation.difficulty import Difficulty
from mazegame.model.generation.spec import (
    SIZE_PRESETS,
    MazeSpec,
    can_fill_shape,
    can_have_loops,
    derive_seed,
    find_default_size_for_shape,
    parse_size,
)
from mazegame.rendering.scene import CELL_SIZE
from mazegame.storage.settings import Settings

FIT_WINDOW_SIZE = "fit this window"
CUSTOM_SIZE = "custom"
SIZE_NAMES = "small", "medium", FIT_WINDOW_SIZE, "large", "huge", CUSTOM_SIZE
DEFAULT_RACE_SPEC = MazeSpec(9, 8, seed=0, loops=70, mud=25)


def fit_maze_size_to_window(columns: int, lines: int) -> tuple[int, int]:
    """Return the width and height, in cells, of the largest maze that needs no scrolling."""
    cell_width, cell_height = CELL_SIZE
    return max(2, (columns - 1) // cell_width), max(2, (lines - 4) // cell_height)


def create_spec_from_settings(app: App, settings: Settings, seed: int) -> MazeSpec:
    shape = settings.shape if settings.shape and can_fill_shape(settings.generator) else None
    if settings.size == "medium" and (size := find_default_size_for_shape(shape)):
        width, height = size
    elif settings.size == FIT_WINDOW_SIZE:
        width, height = fit_maze_size_to_window(*app.console.get_size())
    else:
        width, height = SIZE_PRESETS.get(settings.size) or parse_size(settings.custom_size)
    return MazeSpec(
        width,
        height,
        seed,
        generator=settings.generator,
        loops=settings.loops if can_have_loops(settings.generator) else 0,
        mud=settings.mud,
        escape=settings.escape,
        fog=settings.fog,
        keys=settings.keys,
        minotaur=settings.minotaur,
        shape=shape,
    )


def create_random_spec(app: App) -> MazeSpec:
    """Create a spec from the current settings, with a random seed."""
    return create_spec_from_settings(app, app.settings, derive_seed(None))


def reseed_spec(spec: MazeSpec) -> MazeSpec:
    """Return `spec` with a random seed, and without custom endpoints if they could hit a wall."""
    if spec.generator == "obstacles":
        spec = spec._replace(start=None, target=None)
    return spec._replace(seed=derive_seed(None))


def create_maze_request(
    app: App, spec: MazeSpec, difficulty: Difficulty | None = None
) -> MazeRequest:
    """Request another maze like `spec`. `difficulty` defaults to that of the settings."""
    if spec.puzzle_grade:
        return MazeRequest(spec._replace(seed=0))
    return MazeRequest(
        reseed_spec(spec)._replace(seed=0), difficulty or Difficulty(app.settings.difficulty)
    )

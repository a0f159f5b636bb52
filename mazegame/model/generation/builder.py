"""The builder, which applies the steps that turn a `MazeSpec` into a maze."""

from collections.abc import Iterable
from itertools import chain, islice
from random import Random
from typing import Any, NamedTuple

from mazegame.model.generation.algorithms import GENERATORS
from mazegame.model.generation.endpoint_placement import (
    place_endpoints,
    validate_gaps_are_in_outer_wall,
)
from mazegame.model.generation.generator import (
    ADD_MUD,
    ADD_WALL,
    CARVE,
    CLEAR_SOLID,
    INVERSE_EVENTS,
    SET_MARK,
    SET_SOLID,
    BuildStep,
    BuildSteps,
    compute_connectable_sides,
)
from mazegame.model.generation.spec import MazeSpec, build_shape_floor_mask, validate_spec
from mazegame.model.generation.terrain import generate_loop_steps, generate_mud_steps
from mazegame.model.grid.marks import NO_MARK
from mazegame.model.grid.maze import (
    DOWN,
    FLOOR,
    LEFT,
    MAX_CELLS_WITH_MINOTAUR,
    MUD,
    RIGHT,
    UP,
    LevelOptions,
    Maze,
)
from mazegame.model.jobs import STEPS_PER_YIELD, Job, run_job

MINOTAUR_STEPS_PER_YIELD = 4  # evaluating one of his candidate cells takes milliseconds

type MarkOnlyStepCount = int


class PlacementAttempt(NamedTuple):
    """The state at the start of an attempt to place keys, doors and the Minotaur."""

    attempt_index: int
    random_state: tuple[Any, ...]


class MazeBuilder:
    """A maze under construction. Each of `steps` must be applied before the next is pulled."""

    def __init__(
        self, spec: MazeSpec, attempt: PlacementAttempt | None = None, puzzle: Maze | None = None
    ) -> None:
        """Start at `attempt`. `puzzle` is the graded puzzle of `spec`, if already generated."""
        validate_spec(spec)
        self.spec = spec
        self.maze = _create_maze_for_generator(spec)
        self.is_complete = False
        self.attempt = attempt  # the latest; None during the first
        self._random = Random(spec.seed)
        if attempt:
            self._random.setstate(attempt.random_state)
        self.steps: BuildSteps
        if spec.puzzle_grade:
            self.steps = self._iter_steps_copying_puzzle(puzzle or run_job(build_maze_job(spec)))
        else:
            wall_steps = GENERATORS[spec.generator].generate_steps(self.maze, self._random.random)
            self.steps = chain(wall_steps, self._add_features_or_regenerate())

    def apply_steps(self, steps: Iterable[BuildStep]) -> MarkOnlyStepCount:
        """Apply `steps` to the maze, and return how many of them changed only a mark."""
        maze = self.maze
        open_sides = maze.open_sides
        width = maze.width
        noop_count = 0
        for event, cell, source, _ in steps:
            if event <= ADD_WALL:  # CARVE and ADD_WALL both toggle one wall
                if cell < source:
                    cell, source = source, cell
                if cell - source == width:
                    open_sides[source] ^= DOWN
                    open_sides[cell] ^= UP
                else:
                    open_sides[source] ^= RIGHT
                    open_sides[cell] ^= LEFT
            elif event == SET_MARK:
                noop_count += 1
            elif event in (SET_SOLID, CLEAR_SOLID):
                maze.set_solid(cell, is_solid=event == SET_SOLID)
            else:
                maze.costs[cell] = MUD if event == ADD_MUD else FLOOR
        return noop_count

    def undo_step(self, step: BuildStep) -> None:
        event, cell, source, mark = step
        self.apply_steps([(INVERSE_EVENTS[event], cell, source, mark)])

    def build_job(self) -> Job[Maze]:
        """Apply all remaining steps, and return the maze."""
        maze = self.maze
        spec = self.spec
        batch_size = MINOTAUR_STEPS_PER_YIELD if spec.minotaur else STEPS_PER_YIELD
        change_count = 0
        floor_count = maze.costs.count(FLOOR) if maze.is_shaped else len(maze)
        expected_count = floor_count * (1 + spec.mud / 100)
        while not self.is_complete:
            change_count += batch_size - self.apply_steps(islice(self.steps, batch_size))
            # Each door takes about as long as the walls.
            stage_count = min(1, change_count / expected_count) + len(maze.key_door_pairs)
            yield stage_count / (1 + spec.keys)
        return maze

    def _add_features_or_regenerate(self) -> BuildSteps:
        maze = self.maze
        spec = self.spec
        random = self._random.random
        if spec.has_keys_or_minotaur:
            from mazegame.model.generation.piece_placement import (
                iter_maze_reset_steps,
                try_add_terrain_and_pieces,
            )

            attempt_index = self.attempt.attempt_index if self.attempt else 0
            while not (yield from try_add_terrain_and_pieces(maze, spec, attempt_index, random)):
                maze.key_door_pairs = ()
                yield from iter_maze_reset_steps(maze, _create_maze_for_generator(spec))
                attempt_index += 1
                self.attempt = PlacementAttempt(attempt_index, self._random.getstate())
                yield from GENERATORS[spec.generator].generate_steps(maze, random)
        else:
            yield from generate_loop_steps(maze, spec.loops, random)
            yield from generate_mud_steps(maze, spec.mud, random)
            place_endpoints(maze, spec, random)
        self.is_complete = True

    def _iter_steps_copying_puzzle(self, puzzle: Maze) -> BuildSteps:
        for cell, open_sides in enumerate(puzzle.open_sides):
            for side in (LEFT, UP):
                if open_sides & side:
                    yield CARVE, cell, cell + puzzle.offset_by_side[side], NO_MARK
        self.maze.start = puzzle.start
        self.maze.targets = puzzle.targets
        self.maze.minotaur = puzzle.minotaur
        self.is_complete = True


def _create_maze_for_generator(spec: MazeSpec) -> Maze:
    """Return the maze as the generator of `spec` expects to find it."""
    generator = GENERATORS[spec.generator]
    maze = Maze(spec.width, spec.height, is_tiled=generator.is_tiled)
    maze.level_options = LevelOptions(spec.escape, spec.fog)
    maze.has_gaps = spec.gaps
    if spec.shape is not None:
        maze.is_shaped = True
        maze.costs[:] = build_shape_floor_mask(spec)
        maze.start = maze.costs.find(FLOOR)
    maze.set_start_and_target(spec.start, spec.target)  # raises now, instead of after a long build
    validate_gaps_are_in_outer_wall(maze)
    if generator.starts_open:
        maze.open_sides = compute_connectable_sides(maze)
    return maze


def build_maze_job(spec: MazeSpec) -> Job[Maze]:
    if not spec.puzzle_grade:
        return (yield from MazeBuilder(spec).build_job())
    from mazegame.model.generation.graded_puzzle import generate_puzzle_job  # slows start-up

    validate_spec(spec)
    maze = yield from generate_puzzle_job(spec.puzzle_grade, spec.seed)
    maze.level_options = LevelOptions(fog=spec.fog)
    return maze


def create_playback_builder_job(spec: MazeSpec) -> Job[MazeBuilder]:
    """Return a builder for playback, whose steps omit the failed attempts.

    Only small mazes need many attempts, so a large one is not built in advance.
    """
    if spec.puzzle_grade:
        return MazeBuilder(spec, puzzle=(yield from build_maze_job(spec)))
    builder = MazeBuilder(spec)
    if not spec.has_keys_or_minotaur or len(builder.maze) > MAX_CELLS_WITH_MINOTAUR:
        return builder
    yield from builder.build_job()
    return MazeBuilder(spec, builder.attempt)

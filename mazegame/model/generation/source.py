"""Where a maze comes from: one interface for a maze that is loaded and one yet to be generated."""

import re
from typing import NamedTuple, Protocol

from mazegame.model.generation.algorithms import GENERATORS
from mazegame.model.generation.spec import MazeSpec
from mazegame.model.grid.maze import MUD, KeyDoorPair, LevelOptions, Maze
from mazegame.model.jobs import Job


class MazeSource(Protocol):
    """A maze that may not exist yet. Only `load_job` may take long."""

    @property
    def spec(self) -> MazeSpec | None:
        """The parameters that generate the maze, or None if no generator builds it."""

    @property
    def share_code(self) -> str:
        """The code that selects this maze on the command line, or "" if it has none."""

    @property
    def level_options(self) -> LevelOptions: ...

    def with_level_options(self, level_options: LevelOptions) -> MazeSource: ...

    def create_validation_stub(self) -> Maze:
        """Return a maze with this one's size and features, to validate options against.

        It may have no passages. The caller must not modify it.
        """

    def load_job(self) -> Job[Maze]: ...


class LoadedSource(NamedTuple):
    """A maze that is already in memory."""

    maze: Maze

    @property
    def spec(self) -> None:
        return None

    @property
    def share_code(self) -> str:
        return ""

    @property
    def level_options(self) -> LevelOptions:
        return self.maze.level_options

    def with_level_options(self, level_options: LevelOptions) -> LoadedSource:
        maze = self.maze.shallow_copy()
        maze.level_options = level_options
        return LoadedSource(maze)

    def create_validation_stub(self) -> Maze:
        return self.maze

    def load_job(self) -> Job[Maze]:
        yield from ()
        return self.maze


class GeneratedSource(NamedTuple):
    """A maze that `spec` generates. Imports are local, so that solving a file starts sooner."""

    spec: MazeSpec

    @property
    def share_code(self) -> str:
        from mazegame.model.generation.share_code import encode_share_code

        return encode_share_code(self.spec)

    @property
    def level_options(self) -> LevelOptions:
        return LevelOptions(self.spec.escape, self.spec.fog)

    def with_level_options(self, level_options: LevelOptions) -> GeneratedSource:
        return GeneratedSource(
            self.spec._replace(escape=level_options.escape, fog=level_options.fog)
        )

    def create_validation_stub(self) -> Maze:
        spec = self.spec
        maze = Maze(spec.width, spec.height, is_tiled=GENERATORS[spec.generator].is_tiled)
        maze.level_options = self.level_options
        # The cells are arbitrary: the smallest maze has cells 0 to 3.
        maze.targets = (1,)
        maze.exit = None if spec.puzzle_grade else 2
        if spec.mud:
            maze.costs[1] = MUD
        if spec.keys:
            maze.key_door_pairs = (KeyDoorPair(key=2, door=3),)
        if spec.minotaur or spec.puzzle_grade:
            maze.minotaur = 3
        return maze

    def load_job(self) -> Job[Maze]:
        from mazegame.model.generation.builder import build_maze_job

        return build_maze_job(self.spec)


def decode_share_or_level_code(code: str) -> MazeSource:
    """Return the source that a share code or a level code names, or raise MazeError."""
    if re.match(r"\s*\d+x\d+l", code, re.IGNORECASE):
        from mazegame.model.grid.level_code import decode_level_code

        return LoadedSource(decode_level_code(code))
    from mazegame.model.generation.share_code import decode_share_code

    return GeneratedSource(decode_share_code(code))

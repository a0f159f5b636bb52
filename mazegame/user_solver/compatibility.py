"""Converts a maze to the form that a user's solver is given."""

from collections.abc import Sequence

from mazegame.model.grid.layers import interleave_layers, make_byte_translation_table
from mazegame.model.grid.maze import SOLID, Maze
from mazegame.model.grid.tiles import create_tile_maze_without_pieces
from mazegame.model.search.solver import SolverProtocol
from mazegame.user_solver.discovery import UserSolver

_DIGITS = make_byte_translation_table(lambda cost: ord("1" if cost == SOLID else "0"))


def reads_tiles(solver: SolverProtocol) -> bool:
    """Return whether `solver` is given only floor and wall tiles, and so no costs."""
    return isinstance(solver, UserSolver) and solver.reads_tiles


def adapt_maze_to_solvers(solvers: Sequence[SolverProtocol], maze: Maze) -> Maze:
    """Return `maze`, converted to tiles if any of `solvers` reads tiles.

    Raise MazeError if a user's solver among them cannot search it.
    """
    for solver in solvers:
        if isinstance(solver, UserSolver) and (error := solver.find_incompatibility(maze)):
            raise error
    if maze.is_tiled or not any(map(reads_tiles, solvers)):
        return maze
    return create_tile_maze_without_pieces(maze)


def encode_program_input(maze: Maze) -> bytes:
    endpoints = (*maze.cell_to_position(maze.start), *maze.cell_to_position(maze.targets[0]))
    header = f"{maze.height} {maze.width}\n{' '.join(map(str, endpoints))}\n"
    separators = (b" " * (maze.width - 1) + b"\n") * maze.height
    return header.encode() + interleave_layers(maze.costs.translate(_DIGITS), separators)

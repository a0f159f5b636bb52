"""Treat a maze and a named graph alike, where either can be searched."""

from mazegame.model.grid.maze import Maze
from mazegame.model.search.named_graph import NamedGraph, create_graph_problem
from mazegame.model.search.options import SearchOptions
from mazegame.model.search.problem import SearchProblem, create_maze_problem

type SearchSpace = Maze | NamedGraph


def create_maze_or_graph_problem(space: SearchSpace, options: SearchOptions) -> SearchProblem:
    if isinstance(space, NamedGraph):
        return create_graph_problem(space, options)
    return create_maze_problem(space, options)

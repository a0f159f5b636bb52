"""Solvers as students write them, right and wrong."""

from pathlib import Path

import pytest

from mazegame.cli.commands.check import runner
from mazegame.model.jobs import run_job
from mazegame.user_solver import limits, script_run, session
from mazegame.user_solver.discovery import resolve_solvers
from mazegame.user_solver.session import run_and_grade_user_solver_job

GENEROUS_TIMEOUT_SECONDS = 120

BFS = """\
from collections import deque

def solve(maze):
    queue = deque([maze.start])
    came_from = {maze.start: None}
    while queue:
        cell = queue.popleft()
        if cell == maze.target:
            route = []
            while cell is not None:
                route.append(cell)
                cell = came_from[cell]
            return route[::-1]
        for neighbour in maze.neighbours(cell):
            if neighbour not in came_from:
                came_from[neighbour] = cell
                queue.append(neighbour)
    return None
"""
GRID_BFS = """\
def bfs(grid, start, goal):
    queue, seen = [[start]], {start}
    while queue:
        path = queue.pop(0)
        row, column = path[-1]
        if (row, column) == goal:
            return path
        for r, c in (row + 1, column), (row - 1, column), (row, column + 1), (row, column - 1):
            is_inside = 0 <= r < len(grid) and 0 <= c < len(grid[0])
            if is_inside and not grid[r][c] and (r, c) not in seen:
                seen.add((r, c))
                queue.append(path + [(r, c)])
"""
EARLY_BFS = """\
def solve(maze):
    routes, seen = [[maze.start]], {maze.start}
    for route in routes:
        for cell in maze.neighbors(list(route[-1])):
            if cell == maze.target:
                return route + [cell]
            if cell not in seen:
                seen.add(cell)
                routes.append(route + [cell])
"""
MARKS_ON_POP = """\
def solve(maze):
    queue, seen = [[maze.start]], set()
    while queue:
        route = queue.pop(0)
        seen.add(route[-1])
        if route[-1] == maze.target:
            return route
        queue += [route + [cell] for cell in maze.neighbours(route[-1]) if cell not in seen]
"""
RECURSIVE = """\
def solve(maze):
    return explore(maze, maze.start)

def explore(maze, cell, seen=set()):
    seen.add(cell)
    if cell == maze.target:
        return [cell]
    for neighbour in maze.neighbours(cell):
        if neighbour not in seen:
            rest = explore(maze, neighbour)
            if rest:
                return [cell] + rest
"""
ASTAR = """\
import heapq

def solve(maze):
    def h(cell):
        return abs(cell[0] - maze.target[0]) + abs(cell[1] - maze.target[1])

    heap, closed = [(0, 0, 0, maze.start, [maze.start])], set()
    while heap:
        f, _, g, cell, route = heapq.heappop(heap)
        if cell == maze.target:
            return route
        if cell in closed:
            continue
        closed.add(cell)
        for other in maze.neighbours(cell):
            cost = g + maze.cost(other)
            heapq.heappush(heap, (cost + h(other), h(other), cost, other, route + [other]))
"""
ASTAR_WITHOUT_RELAXATION = ASTAR.replace("if cell in closed", "if False").replace(
    "            cost = g",
    "            if other in closed: continue\n            closed.add(other)\n            cost = g",
)


def create_source_returning(expression):
    """Return the source of a BFS that returns `expression` in place of its path."""
    return BFS.replace("return route[::-1]", f"return {expression}")


def create_source_with_prelude(statement):
    return BFS.replace("    queue = deque", f"    {statement}\n    queue = deque")


def write_solver_file(source, name="mine.py"):
    path = Path(name)
    path.parent.mkdir(exist_ok=True)
    path.write_text(source, encoding="utf-8")
    return name


def record_solver_source(source, maze, *options, **settings):
    [solver] = resolve_solvers([(write_solver_file(source), False)])
    return run_job(run_and_grade_user_solver_job(solver, maze, *options, **settings))


@pytest.fixture(scope="session", autouse=True)
def extend_solver_timeouts():
    """Let no default timeout expire, however slowly a child process starts or runs."""
    with pytest.MonkeyPatch.context() as patch:
        for module, name in (
            (limits, "DEFAULT_TIMEOUT_SECONDS"),
            (runner, "PYTHON_TIMEOUT_SECONDS"),
            (session, "LOAD_TIMEOUT_SECONDS"),
            (session, "GRACE_SECONDS"),
        ):
            patch.setattr(module, name, GENEROUS_TIMEOUT_SECONDS)
        script_limits = limits.SCRIPT_LIMITS._replace(timeout_seconds=GENEROUS_TIMEOUT_SECONDS)
        patch.setattr(script_run, "SCRIPT_LIMITS", script_limits)
        yield

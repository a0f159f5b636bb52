"""Maze templates, in which a and z are the endpoints, and helpers to parse and solve them."""

import pytest

from mazegame.formats.argument_names import convert_option_to_argv
from mazegame.formats.readers import AmbiguousMazeError
from mazegame.model.jobs import run_job
from mazegame.model.search.execution import solve_optimally_job
from tests.support.formats import parse_contents

WALLED = """\
#########
#a  #   #
### # # #
#   # # #
# ### # #
#     #z#
#########"""
GAPS = WALLED.replace("#a", "  ").replace("z#", "  ")
NO_ROUTE = WALLED.replace("#     #z", "#   # #z")
BARE = "a  #     \n## # ### \n   #   # \n ##### ##\n        z"


def render_maze(maze, symbols, separator=""):
    """Return the template `maze` as text, with `symbols` for wall, floor, start and target."""
    symbol_by_placeholder = dict(zip("# az", symbols, strict=False))
    return "".join(
        separator.join(map(symbol_by_placeholder.get, row)) + "\n" for row in maze.split("\n")
    )


def find_path(maze):
    return run_job(solve_optimally_job(maze)).path


def count_steps(maze):
    path = find_path(maze)
    return len(path) - 1 if path else None


def get_ambiguity_error(contents, **options):
    with pytest.raises(AmbiguousMazeError) as raised:
        parse_contents(contents, **options)
    return raised.value


def format_suggestion(error, index=0):
    """Return a suggestion of `error` as unquoted command-line words, or "" if it has none."""
    options = error.suggestions[index] if error.suggestions else []
    return " ".join(word for option in options for word in convert_option_to_argv(option))

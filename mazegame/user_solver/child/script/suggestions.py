"""Suggests a --call expression for a script that starts no search by itself."""

import ast
import re
from typing import Any

from mazegame.user_solver.child.script import syntax
from mazegame.user_solver.child.script.arrays import copy_2d_array_rows
from mazegame.user_solver.child.script.names import (
    GRID_NAME,
    SOLVER_NAME,
    START_NAME,
    TARGET_NAME,
)
from mazegame.user_solver.child.script.values import get_position
from mazegame.user_solver.signatures import get_parameter_names

type Functions = dict[str, ast.FunctionDef]  # by callee expression: "bfs" or "Solution().solve"

EXAMPLE_GRID = [[0, 0, 0], [1, 1, 0], [0, 0, 0]]
COORDINATE_NAMES = frozenset({"x", "y", "i", "j", "r", "c", "row", "col"})


def find_functions_and_public_methods(tree: ast.Module) -> Functions:
    functions = {}
    for node in tree.body:
        if isinstance(node, ast.FunctionDef):
            functions[node.name] = node
        elif isinstance(node, ast.ClassDef):
            for method in node.body:
                if isinstance(method, ast.FunctionDef) and not method.name.startswith("_"):
                    functions[f"{node.name}().{method.name}"] = method
    return functions


def list_signatures(functions: Functions) -> list[str]:
    return [
        f"{name}({', '.join(_get_required_parameter_names(node))})"
        for name, node in functions.items()
    ]


def suggest_solver_call_expression(
    functions: Functions, script_globals: dict[str, Any]
) -> str | None:
    """Call the likeliest entry point. A parameter with no plausible value keeps its name."""
    if not functions:
        return None
    variables = {name: value for name, value in script_globals.items() if not name.startswith("__")}
    arrays = {
        name: rows for name, value in variables.items() if (rows := copy_2d_array_rows(value))
    }
    grids = [(name, rows) for name, rows in arrays.items() if len(rows[0]) > 2]
    grid_text, rows = grids[0] if grids else (str(EXAMPLE_GRID), EXAMPLE_GRID)
    corners = {START_NAME: (0, 0), TARGET_NAME: (len(rows) - 1, len(rows[0]) - 1)}

    def suggest_argument(parameter: str) -> str:
        if parameter in variables:
            return parameter
        if re.search(GRID_NAME, parameter):
            return grid_text
        for pattern, corner in corners.items():
            if re.search(pattern, parameter):
                names = (name for name, value in variables.items() if get_position(value))
                return next((name for name in names if re.search(pattern, name)), str(corner))
        return "0" if parameter in COORDINATE_NAMES else parameter

    def rank_as_entry_point(name: str) -> tuple[bool, bool, int]:
        node = functions[name]
        others = (other for other in functions.values() if other is not node)
        is_helper = any(node.name in syntax.get_called_names(other) for other in others)
        return not is_helper, bool(re.search(SOLVER_NAME, node.name)), len(ast.unparse(node))

    callee = max(functions, key=rank_as_entry_point)
    arguments = map(suggest_argument, _get_required_parameter_names(functions[callee]))
    return f"{callee}({', '.join(arguments)})"


def _get_required_parameter_names(function: ast.FunctionDef) -> list[str]:
    names = get_parameter_names(function)
    return [name for name in names[: len(names) - len(function.args.defaults)] if name != "self"]

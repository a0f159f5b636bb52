"""Finds the statement at which a loop or a recursion begins to examine a cell's neighbors."""

import ast
from typing import NamedTuple

from mazegame.user_solver.child.script.syntax import get_assigned_names, get_called_names

PUSH_FUNCTIONS = frozenset(
    {"add", "append", "appendleft", "enqueue", "heappush", "insert", "insort", "push", "put"}
)


class ExpansionPoint(NamedTuple):
    statement: ast.stmt
    names: list[str]  # of the variables that are assigned on every way to it


def find_expansion_point(
    block: list[ast.stmt], names: list[str], recursive_name: str = ""
) -> ExpansionPoint | None:
    """Return the first statement that pushes cells or calls `recursive_name`.

    `names` are assigned before `block`. An `if` around all such statements is entered, since it
    skips a seen cell or the target.
    """
    statements = [statement for statement in block if _is_expansion(statement, recursive_name)]
    if not statements:
        return None
    first = statements[0]
    earlier = block[: block.index(first)]
    names = [*names, *(name for statement in earlier for name in get_assigned_names(statement))]
    point = ExpansionPoint(first, list(dict.fromkeys(names)))
    if len(statements) > 1 or not isinstance(first, ast.If):
        return point
    branches = _list_expanding_branches(first, recursive_name)
    inner = find_expansion_point(branches[0], names, recursive_name) if len(branches) == 1 else None
    return inner or point


def _is_expansion(statement: ast.stmt, recursive_name: str) -> bool:
    called_names = get_called_names(statement)
    if recursive_name:
        return recursive_name in called_names
    if isinstance(statement, ast.If):
        return bool(_list_expanding_branches(statement, recursive_name))
    # A lone `visited.append(cell)` pushes no neighbor.
    if not isinstance(statement, ast.For | ast.While):
        return "extend" in called_names
    stores_item = any(  # a frontier may be a dict
        isinstance(node, ast.Subscript) and isinstance(node.ctx, ast.Store)
        for node in ast.walk(statement)
    )
    return stores_item or not called_names.isdisjoint(PUSH_FUNCTIONS)


def _list_expanding_branches(statement: ast.If, recursive_name: str) -> list[list[ast.stmt]]:
    """Omit a branch that leaves the loop: what it appends is the path."""
    functions = {recursive_name} if recursive_name else {*PUSH_FUNCTIONS, "extend"}
    return [
        branch
        for branch in (statement.body, statement.orelse)
        if any(get_called_names(inner) & functions for inner in branch)
        and (recursive_name or not isinstance(branch[-1], ast.Return | ast.Break))
    ]

"""Static queries on the loops of a script's AST."""

import ast
import re
from itertools import chain

from mazegame.user_solver.child.script.syntax import (
    POP_FUNCTIONS,
    get_called_names,
    get_leftmost_operand_name,
    get_stored_names,
    get_variable_names,
    is_nested_subscript,
    is_sum,
    walk_scope,
)
from mazegame.user_solver.child.script.values import is_coordinate_field

NONEMPTY_TEST = re.compile(
    r"(not |len\()?(?P<name>[\w.]+?)(\)( (>|!=) 0)?| != \[\]|\.(is_?)?[eE]mpty(\(\))?)?"
)
MAX_MOVE_COUNT = 8


def is_frontier_loop(loop: ast.For) -> bool:
    """True if `loop` extends its own iterable, or pops an item in each iteration."""
    if _extends_iterable(loop):
        return True
    assignments = [statement for statement in loop.body if isinstance(statement, ast.Assign)]
    return any(get_called_names(assignment) & POP_FUNCTIONS for assignment in assignments)


def pops_items(loop: ast.While | ast.For) -> bool:
    has_pop = not get_called_names(loop).isdisjoint({*POP_FUNCTIONS, "get"})
    return has_pop or (isinstance(loop, ast.While) and ends_at_empty_frontier(loop))


def is_counted_loop(loop: ast.For) -> bool:
    """True for `for _ in range(limit)` in place of `while`: its variable indexes nothing."""
    match loop.iter:
        case ast.Call(ast.Name("range"), [*_, ast.Constant(int(stop))]) if stop <= MAX_MOVE_COUNT:
            return False
        case ast.Call(ast.Name("range")):
            nodes = [node for statement in loop.body for node in ast.walk(statement)]
            indexes = (node.slice for node in nodes if isinstance(node, ast.Subscript))
            return (
                {*get_stored_names(loop.target)}.isdisjoint(
                    chain(*map(get_variable_names, indexes))
                )
                and any(isinstance(node, ast.If) for node in nodes)
                and not any(isinstance(node, ast.While) for node in nodes)
                and any(map(is_nested_subscript, nodes))
            )
    return False


def ends_at_empty_frontier(loop: ast.While | ast.For) -> bool:
    """True if `loop` reaches its `else` clause only after its whole frontier or its last try."""
    source = ast.unparse(loop)
    if "clear" in get_called_names(loop):
        return False
    if isinstance(loop, ast.For):
        return _extends_iterable(loop) or is_counted_loop(loop)
    match = NONEMPTY_TEST.fullmatch(ast.unparse(loop.test))
    frontier = re.escape(match["name"]) if match else None
    removal = rf"\b{frontier}(\.(pop|get|dequeue)|\[1:\])|pop\({frontier}\)|del {frontier}\["
    return bool(frontier and re.search(removal, source))


def find_loop_carried_names(loop: ast.While | ast.For, initialized_names: set[str]) -> list[str]:
    """Return the variables that `loop` assigns, but reads first or finds initialized."""
    names = [node for node in walk_scope(loop) if isinstance(node, ast.Name)]
    first_uses: dict[str, ast.Name] = {}
    for node in sorted(names, key=lambda node: (node.lineno, node.col_offset)):
        first_uses.setdefault(node.id, node)
    stored = {node.id for node in names if isinstance(node.ctx, ast.Store)}
    return [
        name
        for name in sorted(stored)
        if isinstance(first_uses[name].ctx, ast.Load) or name in initialized_names
    ]


def list_coordinate_owners(loop: ast.While | ast.For) -> list[str]:
    """Return "robot" if `loop` first tests `robot.x` or `robot[0]`, or only changes it in place."""
    test = getattr(loop, "test", None)
    test = test.values[0] if isinstance(test, ast.BoolOp) else test
    if isinstance(test, ast.Compare) and (name := _get_coordinate_owner_name(test.left)):
        return [name]
    targets = (node.target for node in walk_scope(loop) if isinstance(node, ast.AugAssign))
    return sorted({*map(_get_coordinate_owner_name, targets)} - {"", *get_stored_names(loop)})


def _get_coordinate_owner_name(node: ast.expr) -> str:
    match node:
        case ast.Attribute(ast.Name(name), field) if is_coordinate_field(field):
            return name
        case ast.Subscript(ast.Name(name), ast.Constant(0 | 1)):
            return name
    return ""


def find_scan_variables(loop: ast.While | ast.For) -> frozenset[str]:
    """Return the variables of two nested loops that pass over a whole array, as in drawing it.

    They are no current cell if no neighbor is computed from them, and logging them is costly.
    """
    if not isinstance(loop, ast.For):
        return frozenset()
    outer_names = get_stored_names(loop.target)
    nodes = [node for statement in loop.body for node in ast.walk(statement)]
    inner_loops = [node for node in loop.body if isinstance(node, ast.For)]
    is_scan = inner_loops and all(
        (_is_index_loop(loop) and _is_index_loop(inner)) or ast.unparse(inner.iter) in outer_names
        for inner in inner_loops
    )
    names = {
        *outer_names,
        *(name for inner in inner_loops for name in get_stored_names(inner.target)),
    }
    sums = filter(is_sum, nodes)
    has_neighbors = any(
        get_leftmost_operand_name(operand) in names
        for node in sums
        if isinstance(node, ast.BinOp)
        for operand in (node.left, node.right)
    )
    for node in nodes:  # as in `cell = row, column` and `cell = grid[row][column]`
        if isinstance(node, ast.Assign) and isinstance(node.value, ast.Tuple | ast.Subscript):
            names.update(
                get_stored_names(node) if len(get_variable_names(node.value) & names) > 1 else ()
            )
    return frozenset(names if is_scan and not has_neighbors else ())


def is_read_at(node: ast.Subscript, names: frozenset[str]) -> bool:
    """True if `node` reads an array with two indexes that are both variables among `names`."""
    indexes = getattr(node.slice, "elts", None) or [node.slice, getattr(node.value, "slice", None)]
    is_at_names = all(getattr(index, "id", None) in names for index in indexes)
    return is_at_names and isinstance(node.ctx, ast.Load)


def _extends_iterable(loop: ast.For) -> bool:
    extension = rf"{re.escape(ast.unparse(loop.iter))}(\.append\(|\.extend\(| \+= )"
    return bool(re.search(extension, ast.unparse(loop)))


def _is_index_loop(loop: ast.For) -> bool:
    """True for `enumerate(...)` and for a `range(...)` that starts at a constant."""
    match loop.iter:
        case ast.Call(ast.Name("enumerate")) | ast.Call(
            ast.Name("range"), [_] | [ast.Constant(), *_]
        ):
            return True
    return False

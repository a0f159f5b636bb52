"""Static queries on a script's AST."""

import ast
from collections import defaultdict
from collections.abc import Iterator
from itertools import chain, pairwise
from typing import NamedTuple

from mazegame.user_solver.child.script.names import (
    SEARCH_STATE_NAME,
)
from mazegame.user_solver.child.script.values import is_coordinate_field
from mazegame.user_solver.signatures import get_parameter_names

POP_FUNCTIONS = frozenset({"pop", "popleft", "heappop", "dequeue"})
PRINT_FUNCTIONS = frozenset({"print", "pprint"})
RANDOM_FUNCTIONS = frozenset(
    {"choice", "choices", "permutation", "randint", "random", "randrange", "sample", "shuffle"}
)
ORDER_OPERATORS = (ast.Lt, ast.LtE, ast.Gt, ast.GtE)


class ScopeNames(NamedTuple):
    pairs: list[tuple[str, str]]
    numeric: set[str]
    declaration_lines: dict[str, int]  # of `global` and `nonlocal` statements

    def are_all_global(self, expression: ast.expr) -> bool:
        """True if every variable of `expression` is declared `global` or `nonlocal`."""
        return get_variable_names(expression) <= self.declaration_lines.keys()

    def is_used_before_declaration(self, expression: ast.expr, line: int) -> bool:
        """True if `expression` at `line` would be a SyntaxError."""
        return any(
            self.declaration_lines.get(name, 0) >= line for name in get_variable_names(expression)
        )


def classify_scope_variables(scope: ast.Module | ast.FunctionDef) -> ScopeNames:
    pairs = _find_coordinate_name_pairs(scope)
    declaration_lines = {
        name: node.lineno
        for node in walk_scope(scope)
        if isinstance(node, ast.Global | ast.Nonlocal)
        for name in node.names
    }
    return ScopeNames(
        pairs,
        _find_numeric_coordinate_names(scope, pairs),
        declaration_lines,
    )


def get_stored_names(node: ast.AST) -> list[str]:
    if isinstance(node, ast.Name):
        return [node.id] if isinstance(node.ctx, ast.Store) else []
    if isinstance(node, ast.comprehension):
        return []
    return [name for child in ast.iter_child_nodes(node) for name in get_stored_names(child)]


def get_assigned_names(statement: ast.AST) -> list[str]:
    is_assignment = isinstance(statement, ast.Assign | ast.AugAssign | ast.AnnAssign)
    return get_stored_names(statement) if is_assignment else []


def _find_coordinate_name_pairs(scope: ast.Module | ast.FunctionDef) -> list[tuple[str, str]]:
    """Return the pairs of variables of `scope` that may together hold a position."""
    sequences = [get_parameter_names(scope)] if isinstance(scope, ast.FunctionDef) else []
    indexes: list[list[str]] = []  # last, since the tuple (x, y) sets the axis order of a path
    local_names = {name for names in sequences for name in names}
    for node in walk_scope(scope):
        if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
            local_names.add(node.id)
        elif isinstance(node, ast.Tuple | ast.List) and isinstance(node.ctx, ast.Store):
            sequences.append([getattr(item, "id", "") for item in node.elts])
        elif isinstance(node, ast.Tuple | ast.List):
            sequences.append(list(map(get_leftmost_operand_name, node.elts)))
        elif isinstance(node, ast.Call):
            sequences.append(list(map(get_leftmost_operand_name, node.args)))
        elif isinstance(node, ast.Subscript) and isinstance(node.value, ast.Subscript):
            indexes.append(list(map(get_leftmost_operand_name, (node.value.slice, node.slice))))
    indexes += (
        list(map(get_leftmost_operand_name, pair)) for pair in _iter_consecutive_sums(scope)
    )
    pairs: dict[frozenset[str], tuple[str, str]] = {}
    index_pairs = set(map(frozenset, indexes))
    for names in sequences + indexes:
        is_index = [False, *(frozenset(pair) in index_pairs for pair in pairwise(names)), False]
        for index, pair in enumerate(pairwise(names)):
            # As `c, nr` is in `(r, c, nr, nc)`.
            is_between_positions = is_index[index] and is_index[index + 2]
            if len(local_names & {*pair}) == 2 and not is_between_positions:
                pairs.setdefault(frozenset(pair), pair)
    # A variable that indexes an array with one partner is no coordinate with a mere neighbor.
    index_names = set(chain(*(pairs.keys() & index_pairs)))
    return [pair for key, pair in pairs.items() if len(key & index_names) != 1]


def _find_numeric_coordinate_names(scope: ast.AST, pairs: list[tuple[str, str]]) -> set[str]:
    """Return the variables that are used as numbers, which need no hook of their own."""
    operands: list[ast.expr] = []
    for node in walk_scope(scope):
        if isinstance(node, ast.BinOp):
            operands += node.left, node.right
        elif isinstance(node, ast.Compare) and isinstance(node.ops[0], ORDER_OPERATORS):
            operands += node.left, *node.comparators
    names = {operand.id for operand in operands if isinstance(operand, ast.Name)}
    # One such variable alone could be a point or a vector with overloaded operators.
    return {name for pair in pairs if names.issuperset(pair) for name in pair} - {
        getattr(node.value, "id", "")
        for node in walk_scope(scope)
        if isinstance(node, ast.Subscript | ast.Attribute)
    }


def find_recursive_function_names(tree: ast.Module) -> set[str]:
    """Return the names of the functions that call themselves, directly or through others."""
    callees: defaultdict[str, set[str]] = defaultdict(set)
    for function in ast.walk(tree):
        if isinstance(function, ast.FunctionDef) and function.name != "__init__":
            callees[function.name] |= get_called_names(function) | _get_mapped_names(function)
    recursive_names = set()
    for name in callees:
        reachable, frontier = set[str](), callees[name]
        while frontier := frontier - reachable:
            reachable |= frontier
            frontier = {callee for caller in frontier for callee in callees.get(caller, ())}
        if name in reachable:
            recursive_names.add(name)
    return recursive_names


def _get_mapped_names(function: ast.FunctionDef) -> set[str]:
    """Return "explore" if `function` contains `map(explore, cells)`."""
    calls = (node for node in ast.walk(function) if isinstance(node, ast.Call) and node.args)
    return {
        get_name_or_attribute(call.args[0])
        for call in calls
        if get_name_or_attribute(call.func) in ("map", "starmap", "filter")
    }


def get_variable_names(expression: ast.AST) -> set[str]:
    return {node.id for node in ast.walk(expression) if isinstance(node, ast.Name)}


def find_popped_and_extended_names(tree: ast.Module) -> set[str]:
    """Return each `name` with `name = queue.get()` and `name + item`: it may hold moves."""
    extended = {get_extended_name(node) for node in ast.walk(tree)}
    return extended & {
        node.targets[0].id
        for node in ast.walk(tree)
        if isinstance(node, ast.Assign)
        and isinstance(node.targets[0], ast.Name)
        and get_called_names(node.value) & {*POP_FUNCTIONS, "get"}
    }


def get_extended_name(node: ast.AST) -> str:
    """Return "moves" for `moves + step`, and "" for any other expression."""
    is_addition = isinstance(node, ast.BinOp) and isinstance(node.op, ast.Add)
    return getattr(getattr(node, "left", None), "id", "") if is_addition else ""


def walk_scope(scope: ast.AST) -> Iterator[ast.AST]:
    for child in ast.iter_child_nodes(scope):
        if not isinstance(child, ast.FunctionDef | ast.ClassDef):
            yield child
            yield from walk_scope(child)


def get_leftmost_operand_name(node: ast.expr) -> str:
    """Return "row" for `row` and for `row + offset`."""
    return (
        get_leftmost_operand_name(node.left)
        if isinstance(node, ast.BinOp)
        else getattr(node, "id", "")
    )


def get_called_names(node: ast.AST) -> set[str]:
    calls = (child for child in ast.walk(node) if isinstance(child, ast.Call))
    return {get_name_or_attribute(call.func) for call in calls}


def find_array_getter_names(tree: ast.Module) -> set[str]:
    """Return the names of the functions that return `array[row][column]`."""
    return {
        function.name
        for function in ast.walk(tree)
        if isinstance(function, ast.FunctionDef)
        for node in walk_scope(function)
        if isinstance(node, ast.Return) and node.value
        for value in list_conditional_branches(node.value)
        if is_nested_subscript(value)
        or getattr(value, "id", "") in _find_array_value_names(function)
    }


def _find_array_value_names(function: ast.FunctionDef) -> set[str]:
    assignments = (node for node in walk_scope(function) if isinstance(node, ast.Assign))
    return set(
        chain(*(get_stored_names(node) for node in assignments if is_nested_subscript(node.value)))
    )


def is_nested_subscript(node: ast.AST) -> bool:
    return isinstance(node, ast.Subscript) and isinstance(node.value, ast.Subscript)


def list_conditional_branches(node: ast.expr) -> list[ast.expr]:
    """Return `a` and `b` for `a if condition else b`, and any other expression alone."""
    return [node.body, node.orelse] if isinstance(node, ast.IfExp) else [node]


def may_hold_maze(node: ast.expr) -> bool:
    """True for a variable or an attribute, unless it is named like `visited`."""
    name = get_name_or_attribute(node)
    return bool(name) and not SEARCH_STATE_NAME.search(name)


def get_name_or_attribute(node: ast.AST) -> str:
    """Return "walls" for `walls` and for `self.walls`, and "" for any other expression."""
    return getattr(node, "id", None) or getattr(node, "attr", "")


def iter_neighbor_operand_pairs(scope: ast.AST) -> Iterator[tuple[ast.expr, ast.expr]]:
    """Yield `a` and `b` for `grid[a + 1][b]`, `(a + 1, b)` and `x = a + dx; y = b + dy`."""
    pairs = list(_iter_consecutive_sums(scope))
    for node in walk_scope(scope):
        if isinstance(node, ast.Subscript) and isinstance(node.value, ast.Subscript):
            pairs.append((node.value.slice, node.slice))
        elif isinstance(node, ast.Tuple | ast.List):
            pairs += pairwise(node.elts)
    for first, second in pairs:
        operands = [getattr(operand, "left", operand) for operand in (first, second)]
        if (is_sum(first) or is_sum(second)) and all(map(_is_stored_value, operands)):
            yield operands[0], operands[1]


def _iter_consecutive_sums(scope: ast.AST) -> Iterator[tuple[ast.expr, ast.expr]]:
    """Yield the values of `x = a + dx; y = b + dy`."""
    for node in (scope, *walk_scope(scope)):
        body = getattr(node, "body", None)
        for first, second in pairwise(body if type(body) is list else ()):
            if (
                type(first) is type(second) is ast.Assign
                and is_sum(first.value)
                and is_sum(second.value)
            ):
                yield first.value, second.value


def is_logged_position(first: ast.expr, second: ast.expr, global_names: set[str]) -> bool:
    """True if two coordinates are local variables, or the usual fields of a position."""
    return all(
        operand.id not in global_names
        if isinstance(operand, ast.Name)
        else is_coordinate_field(get_name_or_attribute(operand))
        or getattr(getattr(operand, "slice", None), "value", None) in (0, 1)
        for operand in (first, second)
    )


def is_sum(node: ast.AST) -> bool:
    return isinstance(node, ast.BinOp) and isinstance(node.op, ast.Add | ast.Sub)


def _is_stored_value(node: ast.AST) -> bool:
    is_reference = isinstance(node, ast.Name | ast.Attribute | ast.Subscript)
    return is_reference and isinstance(getattr(node, "ctx", None), ast.Load)


def iter_target_operands(scope: ast.AST) -> Iterator[list[ast.expr]]:
    """Yield the fixed operands of `cell == goal` and of `x == goal_x and y == goal_y`."""
    nodes = list(walk_scope(scope))
    loops = [node for node in nodes if isinstance(node, ast.For | ast.While)]
    varying_names = set(chain.from_iterable(map(get_stored_names, loops)))
    for node in nodes:
        if isinstance(node, ast.Lambda):
            varying_names |= get_variable_names(node)
        elif isinstance(node, ast.comprehension):
            varying_names |= get_variable_names(node.target)
    is_recursive = getattr(scope, "name", None) in get_called_names(scope)
    if isinstance(scope, ast.FunctionDef) and not (is_recursive or ast.While in map(type, loops)):
        varying_names |= {*get_parameter_names(scope), *get_stored_names(scope)} - {
            "self"
        }  # a helper

    def get_fixed_operand(node: ast.AST) -> ast.expr | None:
        match node:
            case ast.Compare(ast.Subscript(ast.Subscript(), ast.Name() | ast.BinOp())):
                return None  # it tests an array's value
            case ast.Compare(_, [ast.Eq() | ast.NotEq()], [right]):
                return right if varying_names.isdisjoint(get_variable_names(right)) else None
        return None

    for node in walk_scope(scope):
        if isinstance(node, ast.BoolOp):
            for first, second in pairwise(map(get_fixed_operand, node.values)):
                if first and second:
                    yield [first, second]
        elif isinstance(
            operand := get_fixed_operand(node), ast.Tuple | ast.List | ast.Name | ast.Attribute
        ):
            yield [operand]


def is_sum_of_variables(node: ast.AST | None) -> bool:
    """True for `cell + step`, which may add vectors."""
    match node:
        case ast.BinOp(ast.Name(), ast.Add(), ast.Name()):
            return True
    return False


def find_coordinate_owner(node: ast.expr) -> ast.expr | None:
    """Return `stack[-1]` for `stack[-1][0]`, and `self` for `self.x`.

    Return None for any other variable, whose assignments show its position.
    """
    is_item = isinstance(node, ast.Subscript) and isinstance(node.slice, ast.Constant)
    if not isinstance(node, ast.Subscript | ast.Attribute) or not (
        is_item or is_coordinate_field(get_name_or_attribute(node))
    ):
        return None
    return node.value if getattr(node.value, "id", "self") == "self" else None

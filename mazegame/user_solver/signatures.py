"""Reads the signatures of a file's functions, without running it."""

import ast
import warnings
from contextlib import suppress
from pathlib import Path
from typing import Literal, NamedTuple

GRID_PARAMETER_COUNT = 3  # grid, start, target
MAZE_MEMBER_NAMES = ("start", "target", "neighbours", "neighbors", "to_grid")
MAX_ALIAS_DEPTH = 5  # an alias or an import may be circular

type GridType = Literal["lists", "numpy"]


class _Definition(NamedTuple):
    function: ast.FunctionDef
    module: ast.Module


def infer_grid_type(path: str, function_name: str) -> GridType | None:
    """Return the type of grid that a function of (grid, start, target) reads.

    Return None for any other function, such as one that takes a maze object.
    """
    definition = _find_definition(Path(path), function_name)
    if definition is None:
        return None
    function, module = definition
    parameters = get_parameter_names(function)
    if len(parameters) < GRID_PARAMETER_COUNT:
        return None
    attributes: set[str] = set()
    has_tuple_index = False
    for node in ast.walk(module):  # helpers usually give the first parameter the same name
        match node:
            case ast.Attribute(ast.Name(name), attribute) if name == parameters[0]:
                attributes.add(attribute)
            case ast.Subscript(ast.Name(name), ast.Tuple()) if name == parameters[0]:
                has_tuple_index = True
            case ast.Subscript(ast.Name(name), ast.Name(index)) if name == parameters[0]:
                has_tuple_index |= index in parameters[1:GRID_PARAMETER_COUNT]
    required_count = len(parameters) - len(function.args.defaults)
    if required_count <= 1 and not attributes.isdisjoint(MAZE_MEMBER_NAMES):
        return None  # such as the recursive solve(maze, cell=None, seen=None)
    uses_numpy = has_tuple_index or "shape" in attributes
    # A function that assigns to its grid parameter converts the grid itself.
    return "numpy" if uses_numpy and not _assigns_name(function, parameters[0]) else "lists"


def _assigns_name(function: ast.FunctionDef, name: str) -> bool:
    return any(
        isinstance(node, ast.Name) and node.id == name and isinstance(node.ctx, ast.Store)
        for node in ast.walk(function)
    )


def _find_definition(path: Path, name: str, depth: int = 0) -> _Definition | None:
    """Return the last definition of `name`, through aliases and imports from sibling modules."""
    if depth >= MAX_ALIAS_DEPTH:
        return None
    module = _parse_file_or_empty(str(path))
    for statement in reversed(module.body):
        match statement:
            case ast.FunctionDef() if statement.name == name:
                return _Definition(statement, module)
            case ast.Assign([ast.Name(alias)], ast.Name(original)) if alias == name:
                return _find_definition(path, original, depth + 1)
            case ast.ImportFrom(str(module_name), imported_names):
                for imported in imported_names:
                    if (imported.asname or imported.name) == name:
                        sibling = path.parent / f"{module_name.replace('.', '/')}.py"
                        return _find_definition(sibling, imported.name, depth + 1)
    return None


def describe_missing_function(path: str, function_name: str, typed_path: str) -> str:
    """Return a message that lists the file's functions, and suggests one that can be a solver."""
    functions = _find_top_level_functions(_parse_file_or_empty(path))
    signature = "solve(maze)" if function_name == "solve" else function_name
    message = f"The file needs a function `{signature}` at its top level."
    if not functions:
        return message
    parameters = {name: get_parameter_names(function) for name, function in functions.items()}
    signatures = ", ".join(f"{name}({', '.join(parameters[name])})" for name in functions)
    candidates = [
        name for name in functions if parameters[name] == ["maze"] or infer_grid_type(path, name)
    ]
    if not candidates:
        return f"{message} It has {signatures}. If it has its own maze: watch --script {typed_path}"
    name = max(candidates, key=lambda name: len(ast.unparse(functions[name])))
    return f"{message} It has {signatures}. Try --solver {typed_path}:{name}"


def _parse_file_or_empty(path: str) -> ast.Module:
    """Return an empty module for a file that cannot be parsed: running it reports the cause."""
    with (
        suppress(OSError, SyntaxError, ValueError, RecursionError, MemoryError),
        warnings.catch_warnings(action="ignore"),
    ):
        return ast.parse(Path(path).read_bytes())
    return ast.Module([], [])


def _find_top_level_functions(tree: ast.Module) -> dict[str, ast.FunctionDef]:
    return {node.name: node for node in tree.body if isinstance(node, ast.FunctionDef)}


def get_parameter_names(function: ast.FunctionDef) -> list[str]:
    return [parameter.arg for parameter in (*function.args.posonlyargs, *function.args.args)]

"""Builds the AST nodes that call the hooks of `Recorder`."""

import ast


def create_hook_call(origin: ast.AST, hook: str, *arguments: ast.expr | int) -> ast.Call:
    nodes = [ast.Constant(value) if isinstance(value, int) else value for value in arguments]
    return ast.copy_location(ast.Call(ast.Name(f"__trace_{hook}__"), nodes, []), origin)


def create_hook_statement(origin: ast.stmt, hook: str, *arguments: ast.expr | int) -> ast.stmt:
    statement = ast.Expr(create_hook_call(origin, hook, *arguments))
    for node in ast.walk(statement):
        _copy_start_location(node, origin)
    return statement


def create_try_finally(origin: ast.stmt, body: list[ast.stmt], final: list[ast.stmt]) -> ast.stmt:
    return ast.copy_location(ast.Try(body, [], [], final), origin)


def _copy_start_location(node: ast.AST, origin: ast.stmt) -> None:
    if isinstance(node, ast.expr | ast.stmt | ast.excepthandler):
        node.lineno = node.end_lineno = origin.lineno
        node.col_offset = node.end_col_offset = origin.col_offset


def create_guarded_statement(origin: ast.stmt, statement: ast.stmt) -> ast.stmt:
    """Return `statement` in a `try` that ignores its exceptions."""
    handler = ast.ExceptHandler(ast.Name("__trace_ignored__"), None, [ast.Pass()])
    guarded = ast.Try([statement], [handler], [], [])
    for node in ast.walk(guarded):
        _copy_start_location(node, origin)
    return guarded

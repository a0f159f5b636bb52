"""Follows an array's value from the subscript that reads it to the tests that a script applies."""

import ast

from mazegame.user_solver.child.script import syntax
from mazegame.user_solver.child.script.sites import Site, SiteTests


class ValueTestIndex:
    """A value may pass through a variable, or be returned by a getter, before it is tested."""

    def __init__(self, tree: ast.Module) -> None:
        self._tests_by_getter: dict[str, SiteTests] = {
            name: [] for name in syntax.find_array_getter_names(tree)
        }
        self._read_sites: dict[ast.AST | tuple[int, str], Site] = {}  # by node, or by variable

    def add_read(self, node: ast.Subscript, site: Site) -> None:
        self._read_sites[node] = site

    def add_assignment(self, name: str, value: ast.expr, scope: int) -> None:
        if site := self._read_sites.get(value):
            self._read_sites[scope, name] = site

    def add_return(self, function_name: str, value: ast.expr, scope: int) -> None:
        """Give a getter's read the tests that its callers apply."""
        tests = self._tests_by_getter.get(function_name)
        for branch in syntax.list_conditional_branches(value):
            site = self._find_read_site(branch, scope)
            if site and tests is not None and site.tests is not tests:
                tests += site.tests
                site.tests = tests

    def add_test(self, node: ast.expr, scope: int, operator: type[ast.AST], slot: int = 0) -> None:
        """Record the test if `node` is an array's value. `slot` holds its right operand."""
        if (tests := self.find_tests(node, scope)) is not None:
            tests.append((operator, slot))

    def add_truth_tests(self, node: ast.AST, scope: int) -> None:
        """Record the operands that `node` uses as conditions."""
        match node:
            case ast.If(test) | ast.While(test) | ast.IfExp(test) | ast.UnaryOp(ast.Not(), test):
                self.add_test(test, scope, ast.Not)
            case ast.BoolOp(_, operands) | ast.comprehension(_, _, operands):
                for operand in operands:
                    self.add_test(operand, scope, ast.Not)

    def find_tests(self, node: ast.expr, scope: int) -> SiteTests | None:
        """Return the tests of `node` if it is an array's value, or else None."""
        if isinstance(node, ast.Call):
            return self._tests_by_getter.get(syntax.get_name_or_attribute(node.func))
        return site.tests if (site := self._find_read_site(node, scope)) else None

    def _find_read_site(self, node: ast.expr, scope: int) -> Site | None:
        return self._read_sites.get((scope, node.id) if isinstance(node, ast.Name) else node)

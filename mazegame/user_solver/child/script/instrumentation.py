"""Rewrites a script's AST so that it calls the hooks of `Recorder`.

Every original operation stays in the script's own frame with its original source position, so
results, evaluation order and tracebacks are unchanged.
"""

import ast
from collections import defaultdict
from types import CodeType
from typing import Any

from mazegame.user_solver.child.script import loop_syntax, syntax
from mazegame.user_solver.child.script.expansion_syntax import find_expansion_point
from mazegame.user_solver.child.script.hook_nodes import (
    create_guarded_statement,
    create_hook_call,
    create_hook_statement,
    create_try_finally,
)
from mazegame.user_solver.child.script.sites import (
    RETURN_VALUE_SLOT,
    Site,
)
from mazegame.user_solver.child.script.value_tests import ValueTestIndex
from mazegame.user_solver.signatures import get_parameter_names

type HookCall = tuple[str, *tuple[int, ...]]  # a name, and the arguments before the value
NON_POSITION_NODES = (ast.Constant, ast.Compare, ast.BinOp, ast.ListComp, ast.Dict, ast.Set)
ARITHMETIC_NODES = (ast.Name, ast.Constant, ast.BinOp, ast.UnaryOp, ast.operator, ast.unaryop)
# Heaps and `in` call these very often, with arguments that are not neighbors.
UNTRACED_METHODS = frozenset({"__eq__", "__lt__", "__gt__", "__hash__", "__repr__", "__str__"})


class Instrumenter(ast.NodeTransformer):
    """Compiles one module, and appends to the `sites` and `slots` of its recorder."""

    def __init__(
        self, tree: ast.Module, cell_expression: str | None, sites: list[Site], slots: list[object]
    ) -> None:
        self.sites, self.slots = sites, slots
        self._tree = tree
        self._cell = ast.parse(cell_expression, "--cell", "eval").body if cell_expression else None
        self._recursive_names = syntax.find_recursive_function_names(tree)
        self._moves_names = syntax.find_popped_and_extended_names(tree)
        self._uses_numpy = any(
            "numpy" in ast.unparse(node)
            for node in ast.walk(tree)
            if isinstance(node, ast.Import | ast.ImportFrom)
        )
        self._unused_values = {node.value for node in ast.walk(tree) if isinstance(node, ast.Expr)}
        self._scope = 0
        self._is_in_region = False
        self._scan_names: frozenset[str] = frozenset()
        self._indexes: set[ast.expr] = set()
        self._names = syntax.classify_scope_variables(tree)
        self._function_name = ""
        self._cell_sites: dict[tuple[object, ...], int] = {}
        self._value_tests = ValueTestIndex(tree)
        self._global_names = {
            name for node in ast.walk(tree) if isinstance(node, ast.Global) for name in node.names
        }
        self._hooks_by_operand: defaultdict[ast.AST, list[HookCall]] = defaultdict(list)
        self._expansion_names: dict[ast.stmt, list[str]] = {}
        self._plan_operand_hooks(tree)

    def compile_script(self, filename: str) -> CodeType:
        tree = ast.fix_missing_locations(self.visit(self._tree))
        return compile(tree, filename, "exec", dont_inherit=True)

    def visit(self, node: ast.AST) -> Any:
        """Instrument `node`, and pass its value through the hooks that were planned for it."""
        result = super().visit(node)
        for hook, *arguments in self._hooks_by_operand.get(node, ()):
            result = create_hook_call(node, hook, *arguments, result)
        return result

    def generic_visit(self, node: ast.AST) -> ast.AST:
        """Instrument the children of `node`, and record the truth tests that it applies."""
        for name, value in ast.iter_fields(node):
            if name in ("annotation", "returns", "pattern"):
                continue
            if isinstance(value, ast.AST):
                setattr(node, name, self.visit(value))
            elif isinstance(value, list) and value and isinstance(value[0], ast.stmt):
                setattr(
                    node,
                    name,
                    self._add_binding_hooks_to_block(value, isinstance(node, ast.ClassDef)),
                )
            elif isinstance(value, list):
                value[:] = [
                    self.visit(item) if isinstance(item, ast.AST) else item for item in value
                ]
        self._value_tests.add_truth_tests(node, self._scope)
        return node

    def visit_FunctionDef(self, node: ast.FunctionDef) -> ast.AST:
        if node.name in UNTRACED_METHODS:
            return node
        outer = self._scope, self._names, self._function_name
        self._function_name = node.name
        scope = self._scope = self._add_site(Site("leave", node.name))
        self._add_site(Site("enter"))
        self._names = syntax.classify_scope_variables(node)
        self._plan_operand_hooks(node)
        if node.name in self._recursive_names:
            self._plan_expansion_hook(node.body, get_parameter_names(node), node.name)
        docstring = node.body[: ast.get_docstring(node) is not None]
        body = self._create_bind_hook_calls(get_parameter_names(node), node)
        body += self._add_binding_hooks_to_block(node.body[len(docstring) :], is_class=False)
        exit_hooks = [create_hook_statement(node, "log_return_and_capture_paths", scope)]
        if node.name in self._recursive_names:
            docstring.append(create_hook_statement(node, "enter_recursive_region", scope))
            exit_hooks = [create_hook_statement(node, "leave_recursive_region", scope)]
        node.body = [*docstring, create_try_finally(node, body or [ast.Pass()], exit_hooks)]
        self._scope, self._names, self._function_name = outer
        return node

    def visit_TypeAlias(self, node: ast.TypeAlias) -> ast.AST:
        return node

    def visit_Return(self, node: ast.Return) -> ast.AST:
        self.generic_visit(node)
        if node.value:
            self._value_tests.add_return(self._function_name, node.value, self._scope)
            node.value = create_hook_call(
                node.value, "store_in_slot", RETURN_VALUE_SLOT, node.value
            )
        return node

    def visit_Yield(self, node: ast.Yield) -> ast.AST:
        self.generic_visit(node)
        node.value = node.value and create_hook_call(
            node.value, "capture_printed_value", node.value
        )
        return node

    def visit_BinOp(self, node: ast.BinOp) -> ast.AST:
        """Report `stack[-1]` in `stack[-1][0] + 1`, and `path.last()` in `path.last() + step`."""
        if syntax.get_extended_name(node) in self._moves_names:
            site = self._add_site(Site("extension"))
            self.generic_visit(node)
            return create_hook_call(node, "log_moves", site, node.lineno, node)
        if isinstance(node.op, ast.BitAnd):
            self.generic_visit(node)
            self._value_tests.add_test(node.left, self._scope, ast.BitAnd)
            return node
        operand = node.left
        is_method_call = isinstance(operand, ast.Call) and isinstance(operand.func, ast.Attribute)
        position = operand if is_method_call else syntax.find_coordinate_owner(operand)
        if not position or not isinstance(node.op, ast.Add | ast.Sub):
            return self.generic_visit(node)
        site = self._get_or_add_cell_site(Site("expression", ast.unparse(position), self._scope))
        self.generic_visit(node)
        if is_method_call:
            node.left = create_hook_call(operand, "log_binding", site, node.lineno, operand)
        elif isinstance(operand, ast.Subscript | ast.Attribute):
            operand.value = create_hook_call(
                operand, "log_binding", site, node.lineno, operand.value
            )
        return node

    def visit_Subscript(self, node: ast.Subscript) -> ast.AST:
        inner, index = node.value, node.slice
        if _contains_slice(index):
            return self.generic_visit(node)
        is_nested = isinstance(inner, ast.Subscript) and not _contains_slice(inner.slice)
        may_be_position = isinstance(index, ast.Tuple) or (
            self._uses_numpy and not isinstance(index, ast.Constant)
        )
        if not (is_nested or may_be_position) or loop_syntax.is_read_at(node, self._scan_names):
            return self.generic_visit(node)
        if is_nested and isinstance(index, ast.Constant) and isinstance(index.value, str):
            return self.generic_visit(node)  # a field of a cell: grid[row][column]["top"]
        owner = inner if is_nested and isinstance(inner, ast.Subscript) else node
        if is_nested and isinstance(owner.value, ast.Subscript):
            self.generic_visit(node)  # the first two of three indexes are the position
            self._value_tests.add_test(inner, self._scope, ast.Subscript)
            return node
        site = Site("read" if isinstance(node.ctx, ast.Load) else "write", ast.unparse(owner.value))
        self._value_tests.add_read(node, site)
        self._indexes.add(index)
        owner.value, array = self._visit_for_reuse(owner.value)
        operands = [array]
        if is_nested:
            owner.slice, row = self._visit_for_reuse(owner.slice)
            operands.append(row)
        hook = "log_and_return_column" if is_nested else "log_and_return_index"
        node.slice = create_hook_call(
            index, hook, self._add_site(site), *operands, self.visit(index)
        )
        return node

    def visit_Compare(self, node: ast.Compare) -> ast.AST:
        """Record a test of an array's value, or of membership in a collection of walls."""
        left, operator, right = node.left, node.ops[0], node.comparators[0]
        self.generic_visit(node)
        if (
            self._value_tests.find_tests(right, self._scope) is not None
            and isinstance(operator, ast.Eq | ast.NotEq)
            and isinstance(left, ast.Constant)
        ):
            left, right = right, left
        if (tests := self._value_tests.find_tests(left, self._scope)) is not None:
            slot = self._allocate_value_slot()
            tests.append((type(operator), slot))
            if isinstance(right, ast.Constant):
                self.slots[slot] = right.value
            else:
                node.comparators[0] = create_hook_call(
                    right, "store_in_slot", slot, node.comparators[0]
                )
        elif isinstance(operator, ast.In | ast.NotIn) and syntax.may_hold_maze(right):
            site = self._add_site(Site("container", syntax.get_name_or_attribute(right)))
            node.comparators[0] = create_hook_call(right, "copy_and_return_container", site, right)
        return node

    def visit_Call(self, node: ast.Call) -> ast.AST:
        """Report printed values, and the use of random numbers or of the keyboard."""
        name = syntax.get_name_or_attribute(node.func)
        self.generic_visit(node)
        if name in syntax.PRINT_FUNCTIONS and not self._scan_names:
            node.args = [
                argument
                if isinstance(argument, ast.Constant | ast.Starred)
                else create_hook_call(argument, "capture_printed_value", argument)
                for argument in node.args
            ]
        if name in syntax.RANDOM_FUNCTIONS:
            return create_hook_call(node, "mark_regions_random", node)
        if name == "input" and node not in self._unused_values:
            return create_hook_call(node, "mark_regions_interactive", node)
        return node

    def visit_Tuple(self, node: ast.Tuple | ast.List) -> ast.AST:
        """Report a computed position, such as `(row + 1, column)`, unless it is an index."""
        is_computed = any(isinstance(item, ast.BinOp) for item in node.elts[:2])
        self.generic_visit(node)
        if is_computed and not (node in self._indexes or self._scan_names or _contains_slice(node)):
            return create_hook_call(
                node, "log_binding", self._add_site(Site("tuple")), node.lineno, node
            )
        return node

    visit_List = visit_Tuple

    def _plan_operand_hooks(self, scope: ast.AST) -> None:
        """Report coordinates that no variable holds, and the values that a cell is compared to."""
        for first, second in syntax.iter_neighbor_operand_pairs(scope):
            if not syntax.is_logged_position(first, second, self._global_names):
                text = f"{ast.unparse(first)}, {ast.unparse(second)}"
                site = self._get_or_add_cell_site(Site("expression", text, self._scope))
                slot = self._allocate_value_slot()
                self._hooks_by_operand[first].append(("store_in_slot", slot))
                self._hooks_by_operand[second].append(("log_pair", site, second.lineno, slot))
        for operands in syntax.iter_target_operands(scope):
            slots = [self._allocate_value_slot() for _ in operands]
            self._add_site(Site("target", slots=slots))
            for operand, slot in zip(operands, slots, strict=True):
                self._hooks_by_operand[operand].append(("store_in_slot", slot))

    def _plan_expansion_hook(
        self, block: list[ast.stmt], names: list[str], recursive_name: str = ""
    ) -> None:
        if (point := find_expansion_point(block, names, recursive_name)) and point.names:
            self._expansion_names[point.statement] = point.names

    def _create_expansion_hook(self, statement: ast.stmt) -> ast.stmt:
        names = self._expansion_names[statement]
        site = self._add_site(Site("expansion", ", ".join(names), self._scope))
        values = ast.Tuple(list(map(ast.Name, names)))
        return create_hook_statement(statement, "log_expansion", site, statement.lineno, values)

    def _add_binding_hooks_to_block(self, block: list[ast.stmt], is_class: bool) -> list[ast.stmt]:
        result: list[ast.stmt] = []
        initialized_names: set[str] = set()  # since the last loop
        assigned = [[] if is_class else syntax.get_assigned_names(statement) for statement in block]
        for statement, names, next_names in zip(block, assigned, [*assigned[1:], []], strict=False):
            if statement in self._expansion_names:
                result.append(
                    create_guarded_statement(statement, self._create_expansion_hook(statement))
                )
            if isinstance(statement, ast.While | ast.For):
                result += self._visit_loop(statement, initialized_names)
                initialized_names.clear()
                continue
            initialized_names.update(names)
            value = getattr(statement, "value", None)
            result.append(self.visit(statement))
            if len(names) == 1 and value:
                self._value_tests.add_assignment(names[0], value, self._scope)
            if len(names) == 1 and names[0] in self._moves_names and value:
                index = self._get_or_add_cell_site(Site("moves", names[0], self._scope))
                arguments = index, statement.lineno, ast.Name(names[0])
                result.append(create_hook_statement(statement, "log_moves", *arguments))
            may_be_vector = syntax.is_sum_of_variables(value)
            is_scalar = isinstance(value, NON_POSITION_NODES) and not may_be_vector
            result += self._create_bind_hook_calls(
                names, statement, next_names, pairs_only=is_scalar
            )
        return result

    def _visit_loop(self, loop: ast.While | ast.For, initialized_names: set[str]) -> list[ast.stmt]:
        was_in_region, outer_scan_names = self._is_in_region, self._scan_names
        scan_names = outer_scan_names | loop_syntax.find_scan_variables(loop)
        is_region = self._is_region(loop, is_in_scan=bool(scan_names))
        ends_at_empty_frontier = loop_syntax.ends_at_empty_frontier(loop)
        has_frontier = loop_syntax.pops_items(loop)
        moving_objects = [
            name
            for name in loop_syntax.list_coordinate_owners(loop)
            if not self._names.is_used_before_declaration(ast.Name(name), loop.lineno)
        ]
        carried_names = loop_syntax.find_loop_carried_names(loop, initialized_names)
        names = syntax.get_stored_names(loop.target if isinstance(loop, ast.For) else loop.test)
        if is_region:
            self._plan_expansion_hook(loop.body, names)
        self._is_in_region |= is_region
        self._scan_names = frozenset() if is_region else scan_names
        self.generic_visit(loop)
        loop.body[:0] = self._create_bind_hook_calls(names, loop)
        self._is_in_region, self._scan_names = was_in_region, outer_scan_names
        if not is_region:
            return [loop]
        for name in moving_objects:  # which the loop may change in place
            site = self._get_or_add_cell_site(Site("expression", name, self._scope))
            arguments = site, loop.lineno, ast.Name(name)
            call = create_hook_statement(loop, "log_binding", *arguments)
            loop.body.insert(0, create_guarded_statement(loop, call))
        loop.body.insert(0, create_hook_statement(loop, "log_step"))
        if ends_at_empty_frontier:
            loop.orelse.insert(0, create_hook_statement(loop, "mark_region_exhausted"))
        body = [*self._create_bind_hook_calls(carried_names, loop), loop]
        exit_hook = create_hook_statement(loop, "close_region")
        return [
            create_hook_statement(loop, "open_region", self._scope, has_frontier),
            create_try_finally(loop, body, [exit_hook]),
        ]

    def _is_region(self, loop: ast.While | ast.For, is_in_scan: bool) -> bool:
        if isinstance(loop, ast.While):
            return True
        if self._is_in_region:  # a `for` that pops is then one level of the same search
            return False
        may_be_counted = not is_in_scan and self._function_name not in self._recursive_names
        return loop_syntax.is_frontier_loop(loop) or (
            may_be_counted and loop_syntax.is_counted_loop(loop)
        )

    def _create_bind_hook_calls(
        self,
        names: list[str],
        origin: ast.stmt,
        next_names: list[str] | None = None,
        pairs_only: bool = False,
    ) -> list[ast.stmt]:
        """Report `names`. A pair waits if the next statement assigns its other half."""
        pending = set(next_names or ()) - set(names)
        groups: list[tuple[str, ...]] = [
            (name,) for name in names if not pairs_only and name not in self._names.numeric
        ]
        groups += [
            pair for pair in self._names.pairs if {*pair} & {*names} and not {*pair} & pending
        ]
        bindings = [
            (", ".join(group), False) for group in groups if self._scan_names.isdisjoint(group)
        ]
        if self._cell:
            cell_names = {node.id for node in ast.walk(self._cell) if isinstance(node, ast.Name)}
            if cell_names & {*names} and not cell_names & pending:
                bindings.insert(0, (ast.unparse(self._cell), True))
        statements: list[ast.stmt] = []
        for text, is_override in bindings:
            value = ast.parse(text, mode="eval").body
            if self._names.is_used_before_declaration(value, origin.lineno):
                continue
            targets = syntax.get_stored_names(origin.target) if isinstance(origin, ast.For) else ()
            loop_line = origin.lineno if text in targets and not is_override else 0
            scope = 0 if self._names.are_all_global(value) else self._scope
            site = self._get_or_add_cell_site(Site("variable", text, scope, is_override, loop_line))
            call = create_hook_statement(origin, "log_binding", site, origin.lineno, value)
            # The other half of a pair may be unbound, and --cell may not apply in this scope.
            statements.append(create_guarded_statement(origin, call))
        return statements

    def _visit_for_reuse(self, node: ast.expr) -> tuple[ast.expr, ast.expr]:
        """Return `node` instrumented, and an expression for its value with no side effects."""
        children = list(ast.walk(node))
        is_arithmetic = all(isinstance(child, (*ARITHMETIC_NODES, ast.Load)) for child in children)
        if is_arithmetic and self._hooks_by_operand.keys().isdisjoint(children):
            return node, node
        slot = self._allocate_value_slot()
        lookup = ast.Subscript(ast.Name("__trace_slots__"), ast.Constant(slot))
        return create_hook_call(node, "store_in_slot", slot, self.visit(node)), lookup

    def _get_or_add_cell_site(self, site: Site) -> int:
        key = site.kind, site.text, site.scope, site.is_override, site.loop_line
        if key not in self._cell_sites:
            self._cell_sites[key] = self._add_site(site)
        return self._cell_sites[key]

    def _add_site(self, site: Site) -> int:
        self.sites.append(site)
        return len(self.sites) - 1

    def _allocate_value_slot(self) -> int:
        self.slots.append(None)
        return len(self.slots) - 1


def _contains_slice(index: ast.expr) -> bool:
    items = index.elts if isinstance(index, ast.Tuple | ast.List) else [index]
    return any(isinstance(item, ast.Slice | ast.Starred) for item in items)

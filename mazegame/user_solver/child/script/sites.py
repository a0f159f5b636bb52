"""The places in a script at which events are logged."""

import ast
from dataclasses import dataclass, field
from typing import Literal

# A "variable" is logged where it is assigned. An "expression", such as `stack[-1]`, is logged
# wherever a neighbor is computed from it. A variable of "moves", such as "DDR", is logged as its
# offset from the start. An "expansion" logs all the variables of its text.
type CellKind = Literal["moves", "variable", "expression"]
type SiteKind = (
    CellKind
    | Literal["read", "write", "tuple", "extension", "container", "target", "expansion"]
    | Literal["enter", "leave", "step"]
)
# Each operator that is applied to a value, with the slot of its right operand.
type SiteTests = list[tuple[type[ast.AST], int]]

CELL_KINDS: tuple[CellKind, ...] = ("moves", "variable", "expression")  # in order of preference
RETURN_VALUE_SLOT = 0


@dataclass(slots=True)
class Site:
    """A source of events. All bindings of one variable, or pair of variables, share a site."""

    kind: SiteKind
    text: str = ""  # the variable or array expression, or the name of a function
    scope: int = 0  # index of the function's "leave" site; its "enter" site is the next
    is_override: bool = False  # the --cell expression
    loop_line: int = 0  # of the `for` that binds the variable, whose name others may reuse
    tests: SiteTests = field(default_factory=list)  # of the value of a read
    slots: list[int] = field(default_factory=list)  # of a target, or of its two coordinates

"""Define and validate the options that apply to every solver."""

from collections.abc import Callable
from math import isfinite, isnan
from numbers import Real
from typing import Any, NamedTuple

from mazegame.model.errors import MazeError, resolve_name
from mazegame.model.search.heuristics import DIAGONAL_COST, HEURISTICS

DEFAULT_NEIGHBOR_ORDER = "rdlu"

# h(position, target_position) in a maze, or h(node, target) in a user's graph.
type HeuristicFunction = Callable[[Any, Any], float]


class SearchOptions(NamedTuple):
    order: str = DEFAULT_NEIGHBOR_ORDER
    moves: int = 4
    heuristic: str | HeuristicFunction | None = None  # None: the tightest admissible one
    weight: float = 1

    @property
    def effective_heuristic(self) -> str | HeuristicFunction:
        return self.heuristic or ("octile" if self.moves == 8 else "manhattan")

    @property
    def can_overestimate(self) -> bool:
        """Whether the weighted heuristic may be inadmissible, as a user's function always may."""
        if self.heuristic is None:
            return self.weight > 1
        heuristic = self.heuristic
        if callable(heuristic):
            return True
        diagonal = HEURISTICS[heuristic](1, 1) * self.weight
        straight = HEURISTICS[heuristic](1, 0) * self.weight
        return straight > 1 or (self.moves == 8 and diagonal > DIAGONAL_COST)


DEFAULT_SEARCH_OPTIONS = SearchOptions()


def convert_numpy_scalar(value: Any) -> Any:
    """Return a NumPy scalar as a built-in number, which cannot overflow; other values unchanged."""
    return value.item() if getattr(value, "ndim", None) == 0 else value


def _wrap_with_estimate_validation(heuristic: HeuristicFunction) -> HeuristicFunction:
    def estimate_cost(node: Any, target: Any) -> Any:
        estimate = convert_numpy_scalar(heuristic(node, target))
        if estimate is None or isnan(estimate):
            raise MazeError(f"the heuristic must return a number for {node!r}, not {estimate!r}")
        return estimate

    return estimate_cost


def validate_neighbor_order(order: object) -> str:
    if not isinstance(order, str) or sorted(order.lower()) != sorted(DEFAULT_NEIGHBOR_ORDER):
        raise MazeError(f"the order {order!r} must have each of r, d, l and u once, as in uldr")
    return order.lower()


def create_search_options(
    order: object = DEFAULT_NEIGHBOR_ORDER,
    moves: object = 4,
    heuristic: Any = None,
    weight: Any = 1,
) -> SearchOptions:
    """Return `SearchOptions` for a user's values; raise MazeError if one is invalid."""
    if moves not in (4, 8):
        raise MazeError(f"moves must be 4 or 8, not {moves!r}")
    if callable(heuristic):
        heuristic = _wrap_with_estimate_validation(heuristic)
    elif isinstance(heuristic, str):
        heuristic = resolve_name(heuristic, HEURISTICS, "heuristic")
    elif heuristic is not None:
        raise MazeError(
            "the heuristic must be a name or a function of (node, target), "
            f"not {type(heuristic).__name__}"
        )
    if not isinstance(weight, Real) or not isfinite(weight) or weight < 0:
        raise MazeError(f"the weight must be a number, 0 or more, not {weight!r}")
    weight = int(float(weight)) if weight % 1 == 0 else float(weight)
    return SearchOptions(validate_neighbor_order(order), 8 if moves == 8 else 4, heuristic, weight)

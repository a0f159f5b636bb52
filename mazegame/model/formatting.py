"""Formatting of counts, costs and positions for messages."""


def format_count(count: int, noun: str) -> str:
    """Return `count` with `noun`, pluralized with "s" unless `count` is 1."""
    return f"{count} {noun}" if count == 1 else f"{count} {noun}s"


def format_cost(cost: float) -> str:
    """Format `cost` as an integer if it is one, and otherwise with two decimals."""
    return f"{cost:.0f}" if cost == round(cost) else f"{cost:.2f}"


def format_position(position: tuple[int, int]) -> str:
    row, column = position
    return f"{row},{column}"

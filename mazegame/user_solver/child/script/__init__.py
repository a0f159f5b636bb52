"""Runs an unmodified script and infers the grid searches that it performs."""

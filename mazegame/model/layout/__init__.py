"""Lay out graphs, on a grid of slots and in characters."""

"""Inference of walls and endpoints from a grid of symbols."""

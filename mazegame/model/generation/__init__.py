"""Maze generation: from a `MazeSpec` to the steps that build its maze."""

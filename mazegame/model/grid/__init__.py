"""The maze, its layers, and the marks that can be drawn on it."""

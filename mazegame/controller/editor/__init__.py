"""Controllers for the level editor."""

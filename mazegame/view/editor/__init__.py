"""Views of the level editor."""

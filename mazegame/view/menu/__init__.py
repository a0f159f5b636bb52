"""Views of the menu."""

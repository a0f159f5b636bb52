"""Controllers for the menu."""

"""Views of searches, races and maze generation."""

"""Controllers for watching and racing searches."""

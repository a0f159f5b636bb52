"""Saved games, results, settings and unsaved levels."""

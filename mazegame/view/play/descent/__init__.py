"""The descent's screens."""

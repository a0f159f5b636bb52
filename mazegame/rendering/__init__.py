"""Convert a scene to color ids and glyphs, for both the screen and the file writers."""

"""Text in any script, for formats that must embed their own glyphs."""

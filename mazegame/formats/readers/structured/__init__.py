"""Readers for JSON, array literals and Moving AI maps."""

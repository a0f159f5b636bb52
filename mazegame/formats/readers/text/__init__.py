"""Readers that find and tokenize the grid in a text file."""

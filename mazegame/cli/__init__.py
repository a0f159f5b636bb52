"""The command line: its arguments, its output, and a module for each command."""

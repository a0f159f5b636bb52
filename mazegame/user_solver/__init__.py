"""Runs a user's solver in a child process, and grades the result."""

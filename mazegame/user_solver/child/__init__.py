"""The child process in which a user's Python file runs."""

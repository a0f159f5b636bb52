"""Rules and algorithms, with no access to curses, the clock or the file system."""

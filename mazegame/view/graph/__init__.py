"""Draw graphs and their search trees in the terminal."""

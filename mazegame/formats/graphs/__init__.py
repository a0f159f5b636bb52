"""Read graph files, and write searches of graphs."""

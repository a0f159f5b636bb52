"""Read and write maze files."""

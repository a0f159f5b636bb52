"""Path finding: graphs, solvers, and the execution and validation of a search."""

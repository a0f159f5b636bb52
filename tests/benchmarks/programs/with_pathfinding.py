"""Solve a matrix file from corner to corner with the pathfinding package."""

import json
import sys

from pathfinding.core.grid import Grid
from pathfinding.finder.a_star import AStarFinder

with open(sys.argv[1]) as lines:
    grid = Grid(matrix=[[tile == "0" for tile in line.split()] for line in lines])
endpoints = grid.node(1, 1), grid.node(grid.width - 2, grid.height - 2)
path, _ = AStarFinder().find_path(*endpoints, grid)
print(json.dumps({"steps": len(path) - 1, "path": [[node.y, node.x] for node in path]}))

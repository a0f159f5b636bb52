"""Solve a matrix file from corner to corner with NumPy and tcod's C pathfinder."""

import json
import sys

import numpy
import tcod.path

floor = 1 - numpy.loadtxt(sys.argv[1], dtype=numpy.int8)
finder = tcod.path.Pathfinder(tcod.path.SimpleGraph(cost=floor, cardinal=1, diagonal=0))
finder.add_root((1, 1))
path = finder.path_to((floor.shape[0] - 2, floor.shape[1] - 2)).tolist()
print(json.dumps({"steps": len(path) - 1, "path": path}))

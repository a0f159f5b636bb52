"""Patterns of the names that scripts give to things. They only add to a run's evidence."""

import re

# Of variables, attributes and parameters.
GRID_NAME = r"(?i)grid|maze|board|^mat$|^map|(^|\.)lab|lab[yie]r|cells$|matri|world|field|terrain"
WALL_NAME = r"(?i)wall|obsta|block|barrier"
START_NAME = r"(?i)start|source|src|begin|origin|inicio|entrada|depart"
TARGET_NAME = (
    r"(?i)goal|target|dest|dst|(^|[_.])end|exit|finish|treasure"
    r"|objetivo|salida|saida|sortie|arrivee|ziel|(^|[_.])(meta|fin|fim)$"
)
SEARCH_STATE_NAME = re.compile(
    r"(?i)(?<!can)(?<!can_)visit|seen|explor|search|closed|parent|prev|dist|^[fgh]$"
)

# Of functions.
SOLVER_NAME = r"(?i)solve|search|[bd]fs|star|dijkstra|find"
GENERATOR_NAME = r"(?i)gener|carv|creat|build|make|prim|kruskal|wilson|dig|gerar|crear"

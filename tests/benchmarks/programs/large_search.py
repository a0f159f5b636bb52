"""A breadth-first search that visits about 100,000 cells, as input for --script."""

from collections import deque

SIDE = 358
grid = [[int(row % 2 and column % 5 in (1, 3)) for column in range(SIDE)] for row in range(SIDE)]


def find_path(grid, start, goal):
    queue = deque([start])
    parents = {start: None}
    while queue:
        row, column = cell = queue.popleft()
        if cell == goal:
            path = [goal]
            while parent := parents[path[-1]]:
                path.append(parent)
            return path[::-1]
        for r, c in (row, column + 1), (row + 1, column), (row, column - 1), (row - 1, column):
            if 0 <= r < SIDE and 0 <= c < SIDE and grid[r][c] == 0 and (r, c) not in parents:
                parents[r, c] = cell
                queue.append((r, c))
    return None


find_path(grid, (0, 0), (SIDE - 1, SIDE - 1))

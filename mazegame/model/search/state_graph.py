"""The graph of game states that the rules imply, for mazes that a grid search cannot solve."""

from collections.abc import Collection, Iterator
from itertools import pairwise
from typing import override

from mazegame.model.grid.maze import SIDE_BY_LETTER, Cell, Maze
from mazegame.model.rules import (
    JUMP,
    WAIT,
    GameState,
    Transition,
    compute_transition,
    get_trigger_cells,
    is_won,
    move_minotaur,
)
from mazegame.model.search.graph import Edge, Graph, Node, Targets
from mazegame.model.search.grid_graph import GridGraph
from mazegame.model.search.heuristics import NodeHeuristic
from mazegame.model.search.options import (
    DEFAULT_SEARCH_OPTIONS,
    SearchOptions,
    validate_neighbor_order,
)


class StateGraph(Graph):
    """A graph whose nodes are `GameState`s packed into integers.

    The mixed-radix digits, lowest first, are the cell, the key mask, the treasure flag and the
    Minotaur's cell. No edge leads to a capture.
    """

    maze: Maze

    def __init__(self, maze: Maze, options: SearchOptions = DEFAULT_SEARCH_OPTIONS) -> None:
        self._cell_count = len(maze)
        self.key_set_count = 1 << len(maze.key_door_pairs)
        self._player_state_count = self._cell_count * self.key_set_count * 2
        node_count = self._player_state_count if maze.minotaur is None else None
        super().__init__(maze, options, node_count)
        self.grid_graph = GridGraph(maze, options)
        sides = [SIDE_BY_LETTER[letter] for letter in validate_neighbor_order(options.order)]
        self._actions = (*sides, JUMP, WAIT)
        self._transitions_by_player: dict[Node, dict[Node, Transition]] = {}
        self._trigger_cells = get_trigger_cells(maze)

    def encode_state(self, state: GameState) -> Node:
        cell, key_mask, has_treasure, minotaur = state
        return cell + self._cell_count * (
            key_mask + self.key_set_count * (has_treasure + 2 * (minotaur or 0))
        )

    def decode_state(self, node: Node) -> GameState:
        quotient, cell = divmod(node, self._cell_count)
        quotient, key_mask = divmod(quotient, self.key_set_count)
        minotaur, has_treasure = divmod(quotient, 2)
        return GameState(
            cell, key_mask, has_treasure == 1, None if self.maze.minotaur is None else minotaur
        )

    @override
    def node_to_cell(self, node: Node) -> Cell:
        return node % self._cell_count

    @override
    def nodes_to_cells(self, nodes: list[Node]) -> list[Cell]:
        return [node % self._cell_count for node in nodes]

    @override
    def get_edges(self, node: Node) -> Collection[Edge]:
        maze = self.maze
        grid = self.grid_graph
        cell = node % self._cell_count
        if maze.minotaur is not None:
            return self._get_edges_with_minotaur(node)
        edges: list[Edge] = []
        for offset in grid.offsets_by_mask[grid.edge_masks[cell]]:
            if cell + offset in self._trigger_cells:
                return [
                    (next_node, transition.cost)
                    for next_node, transition in self._get_transitions(node).items()
                ]
            # Fast path: this step changes only the cell, so the rules are not called.
            edges.append((node + offset, maze.costs[cell + offset]))
        return edges

    def _get_edges_with_minotaur(self, node: Node) -> list[Edge]:
        minotaur, player_node = divmod(node, self._player_state_count)
        if minotaur == player_node % self._cell_count:
            return []
        edges: list[Edge] = []
        for next_node, (_, _, cost, state) in self._get_transitions(player_node).items():
            next_minotaur = move_minotaur(self.maze, minotaur, state)
            if next_minotaur != state.cell:
                edges.append((next_node + next_minotaur * self._player_state_count, cost))
        return edges

    def _get_transitions(self, player_node: Node) -> dict[Node, Transition]:
        """Return the player's turns by destination node, cached for every Minotaur position."""
        transitions = self._transitions_by_player.get(player_node)
        if transitions is None:
            transitions = self._transitions_by_player[player_node] = {}
            state = self.decode_state(player_node)._replace(minotaur=None)
            for action in self._actions:
                if transition := compute_transition(self.maze, state, action):
                    # A portal may duplicate a step.
                    transitions.setdefault(self.encode_state(transition.state), transition)
        return transitions

    @override
    def get_predecessors(self, node: Node) -> list[Node]:
        """Return the nodes with an edge to `node`. Valid only without a Minotaur."""
        state = self.decode_state(node)
        key_masks = [state.key_mask]
        if state.cell in self.maze.key_index_by_cell:
            key_masks.insert(0, state.key_mask & ~(1 << self.maze.key_index_by_cell[state.cell]))
        treasure_flags = (
            (False, True) if state.cell in self.maze.target_set else (state.has_treasure,)
        )
        candidates = (
            self.encode_state(GameState(cell, key_mask, has_treasure))
            for cell in self.grid_graph.get_predecessors(state.cell)
            for key_mask in key_masks
            for has_treasure in treasure_flags
        )
        return [candidate for candidate in candidates if node in self.get_neighbors(candidate)]

    @override
    def create_heuristic(self, targets: Targets) -> NodeHeuristic:
        """Return an estimate that ignores doors and the Minotaur, which only add cost."""
        maze = self.maze
        cell_count = self._cell_count
        if not targets:
            return super().create_heuristic(targets)
        estimate_to_treasure = self.grid_graph.create_heuristic(maze.targets)
        if not maze.level_options.escape or maze.exit is None:
            return lambda node: estimate_to_treasure(node % cell_count)
        estimate_to_exit = self.grid_graph.create_heuristic([maze.exit])
        min_exit_cost = min(map(estimate_to_exit, maze.targets), default=0)

        def estimate_cost(node: Node) -> float:
            state = self.decode_state(node)
            return (
                estimate_to_exit(state.cell)
                if state.has_treasure
                else estimate_to_treasure(state.cell) + min_exit_cost
            )

        return estimate_cost

    @override
    def get_path_cells(self, path: list[Node]) -> list[Cell]:
        """Return every cell that `path` enters, including those passed within one turn."""
        cells = self.nodes_to_cells(path[:1])
        for next_node, transition in self._iter_path_nodes_with_transitions(path):
            cells += transition.cells if transition else (next_node % self._cell_count,)
        return cells

    @override
    def compute_path_cost(self, path: list[Node]) -> float:
        return sum(
            transition.cost if transition else self.maze.costs[next_node % self._cell_count]
            for next_node, transition in self._iter_path_nodes_with_transitions(path)
        )

    def _iter_path_nodes_with_transitions(
        self, path: list[Node]
    ) -> Iterator[tuple[Node, Transition | None]]:
        """Yield each edge's destination and transition, which is None for a fast-path step."""
        for node, next_node in pairwise(path):
            transitions = self._transitions_by_player.get(node % self._player_state_count)
            yield (
                next_node,
                transitions.get(next_node % self._player_state_count) if transitions else None,
            )


class GoalStates(Collection[Node]):
    """The nodes at which the game is won."""

    def __init__(self, graph: StateGraph) -> None:
        maze = graph.maze
        self._graph = graph
        self._cell_count = len(maze)
        self._goal_cells = maze.target_set
        if maze.level_options.escape:
            self._goal_cells = frozenset(() if maze.exit is None else [maze.exit])

    def __contains__(self, node: object) -> bool:
        if not isinstance(node, int) or node % self._cell_count not in self._goal_cells:
            return False
        return is_won(self._graph.maze, self._graph.decode_state(node))

    def __iter__(self) -> Iterator[Node]:
        """Yield every goal node. Valid only without a Minotaur, who could be on any cell."""
        for key_mask in range(self._graph.key_set_count):
            for cell in self._goal_cells:
                yield self._graph.encode_state(GameState(cell, key_mask, has_treasure=True))

    def __len__(self) -> int:
        return len(self._goal_cells) * self._graph.key_set_count

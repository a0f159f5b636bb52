"""Check that a reading explains an image: its walls have one color, and any other is a route."""

from mazegame.formats.readers.image.color_markers import ColorMarkers
from mazegame.formats.readers.image.colors import ClassifiedImage, is_hue
from mazegame.formats.readers.image.lattice import Lattice
from mazegame.formats.readers.parse_options import AmbiguityReason, ParseResult
from mazegame.formats.readers.symbols.ambiguity import count_optimal_steps
from mazegame.model.grid.maze import Cell
from mazegame.model.search.grid_graph import GridGraph

MAX_THIRD_COLOR_FRACTION = 0.2  # of the samples, since a marker may overlap a few
MIN_SEALED_CELLS = 3  # one or two may be how a maze was made unsolvable
ROUTE_RADIUS = 0.3  # of a cell, as the distance from its center within which a route passes
MIN_CENTERED_FRACTION = 0.35  # of a route's cells, which include those that it only tinges


def verify_colors(
    picture: ClassifiedImage, lattice: Lattice, markers: ColorMarkers, wall_samples: bytes
) -> AmbiguityReason:
    """Return why the colors of `picture` contradict a reading on `lattice`, if they do.

    `wall_samples` are the palette indexes at points that must be wall or background.
    """
    third_color_count = sum(wall_samples.translate(picture.is_third_color))
    if third_color_count > MAX_THIRD_COLOR_FRACTION * len(wall_samples):
        return "its walls seem to have two colours"
    if markers.path_cells:
        levels = lattice.measure_centers(picture.create_mask(is_hue), ROUTE_RADIUS)
        centered_count = sum(levels[cell] > 0 for cell in markers.path_cells)
        if centered_count < MIN_CENTERED_FRACTION * len(markers.path_cells):
            return "its coloured lines may be walls"
    return ""


def verify_endpoints(
    result: ParseResult, markers: ColorMarkers, *, is_noisy: bool
) -> AmbiguityReason:
    """Return why `markers` contradict the endpoints of `result`, if they do."""
    maze, path_cells = result.maze, markers.path_cells
    if path_cells:
        graph = GridGraph(maze)
        guessed = {maze.start, maze.targets[0]} - markers.roles.keys()
        if not _joins_endpoints(graph, path_cells) or (
            result.has_guessed_endpoint
            and not all(_is_path_end(graph, cell, path_cells) for cell in guessed)
        ):
            location = maze.format_cell(min(path_cells))
            return f"the colour at {location} is neither one mark nor a route between the ends"
    has_sealed_cells = not maze.is_tiled and maze.open_sides.count(0) >= MIN_SEALED_CELLS
    if has_sealed_cells and count_optimal_steps(maze) is None:
        return "it has no route and some sealed cells, as if a drawn route were taken for walls"
    may_miss_marker = is_noisy if markers.roles else markers.has_specks
    return "its marks are not clear" if result.has_guessed_endpoint and may_miss_marker else ""


def _is_path_end(graph: GridGraph, cell: Cell, path_cells: set[Cell]) -> bool:
    return cell in path_cells and len(path_cells.intersection(graph.get_neighbors(cell))) == 1


def _joins_endpoints(graph: GridGraph, path_cells: set[Cell]) -> bool:
    """Return whether `path_cells` are mostly one region that reaches the start and a target."""
    maze = graph.maze
    endpoints = {maze.start, maze.targets[0]}
    unvisited = path_cells.union(endpoints, *map(graph.get_neighbors, endpoints))
    visited = [maze.start]
    for cell in visited:
        visited += (neighbors := unvisited.intersection(graph.get_neighbors(cell)))
        unvisited -= neighbors
    return maze.targets[0] not in unvisited and 2 * len(unvisited & path_cells) <= len(path_cells)

"""Select the writer of an image of a graph's search."""

from mazegame.formats.graphs.figure import GraphFigure
from mazegame.formats.native_png import require_pillow
from mazegame.model.errors import MazeError
from mazegame.model.jobs import Job, run_job


def encode_graph_figure(figure: GraphFigure, format_name: str) -> list[bytes]:
    return run_job(encode_graph_figure_job(figure, format_name))


def encode_graph_figure_job(figure: GraphFigure, format_name: str) -> Job[list[bytes]]:
    """Return `figure` as an image. The writers are imported here, since text needs none."""
    if format_name == "svg":
        from mazegame.formats.graphs.svg import encode_graph_svg

        return encode_graph_svg(figure)
    if format_name not in ("png", "gif"):
        raise MazeError(f"a graph's search is drawn as svg, png or gif, not as {format_name}")
    require_pillow(format_name.upper())
    from mazegame.formats.graphs.bitmap import encode_graph_gif_job, encode_graph_png

    if format_name == "png":
        return encode_graph_png(figure)
    return (yield from encode_graph_gif_job(figure))

"""Draw a maze in a window: projections, zoom levels, the camera and markers."""

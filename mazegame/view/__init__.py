"""The views, which draw the model on a canvas and never modify it."""

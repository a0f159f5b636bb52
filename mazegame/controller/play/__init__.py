"""Controllers for playing. `view.play` draws their screens."""

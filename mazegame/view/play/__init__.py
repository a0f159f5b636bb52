"""Drawing for the screens of `controller.play`."""

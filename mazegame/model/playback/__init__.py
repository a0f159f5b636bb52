"""Replay steps forwards and backwards, deriving the state that the screens draw."""

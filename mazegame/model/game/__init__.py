"""A game in progress, its score, and the game modes."""

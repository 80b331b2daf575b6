"""The screens of the game, by area."""

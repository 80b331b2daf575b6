"""Scripts for working on the game. They are not part of its wheel."""

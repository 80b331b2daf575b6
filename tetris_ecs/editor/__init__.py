"""The shape and puzzle editor. `model` needs no display."""

"""The home screen, with its shelves of tiles, and the profiles."""

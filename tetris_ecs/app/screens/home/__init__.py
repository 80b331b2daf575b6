"""The first screen, with its shelves of tiles, and the profiles."""

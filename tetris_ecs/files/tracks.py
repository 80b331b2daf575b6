"""Games pickled by release 0.1.0 look for `Track` here."""

from tetris_ecs.files.stored.tracks import Track

__all__ = ["Track"]

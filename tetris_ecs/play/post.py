"""Matches pickled by release 0.1.0 look for these names here."""

from tetris_ecs.play.routing import Address, Aim
from tetris_ecs.play.routing import Router as Post

__all__ = ["Address", "Aim", "Post"]

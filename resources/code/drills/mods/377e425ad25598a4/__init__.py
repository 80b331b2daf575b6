"""Plays the `[[round]]` tables of a mode: outlines to fill, and a fresh try after each miss.

A lesson in a mod that is driven by data, and that deals and spawns its own pieces.
"""

from . import coach, outlines
from .course import mod

__all__ = ["coach", "mod", "outlines"]  # Importing each one declares its part of the mod.

"""Ever harder stages, one of three upgrades between them, and unlocks that last.

A lesson in a mod that is a package, and in choices, pictures, saved state and a shader. No upgrade
calls another: each answers to the board's events, and so they combine.
"""

from . import build, lines, pieces, sky, stack, stages, upgrades
from .run import mod

# Importing each one declares its part of the mod.
__all__ = ["build", "lines", "mod", "pieces", "sky", "stack", "stages", "upgrades"]

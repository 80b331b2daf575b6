"""Ever harder stages, one of three upgrades between them, and unlocks that last.

A lesson in a mod that is a package, and in choices, pictures, saved state and a shader.
"""

from . import sky, stages, upgrades
from .run import mod

__all__ = ["mod", "sky", "stages", "upgrades"]  # Importing each one declares its part of the mod.

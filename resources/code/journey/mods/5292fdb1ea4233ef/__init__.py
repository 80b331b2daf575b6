"""From dusk to daybreak, through eight places that each have their own look, music and twist.

A lesson in presentations, and in a game made of many small systems. Start at `places.py`.
"""

from . import ending, rescue, results, setting_out, travel
from .trip import mod

# Importing each one declares its part of the mod.
__all__ = ["ending", "mod", "rescue", "results", "setting_out", "travel"]

"""The game's engine: an esper world for each board, and the systems that run on it.

Start at `systems/__init__.py`, which lists the systems in the order of a tick.
"""

"""Frozen values and pure functions: what a game is, before it is played."""

"""Duels of the bots' search against itself, compiled by numba, and the tuning that they serve."""

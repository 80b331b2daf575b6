"""Matches, on one screen or over a network."""

"""Joins a bundle to a build for any system, to make a program that is that one game."""

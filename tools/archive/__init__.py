"""Builds the archive that players download. docs/internals/building.md describes it."""

"""Finds, reads and safely writes files, whatever they hold."""

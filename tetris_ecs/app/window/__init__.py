"""The real window: opening it, its input, and closing it."""

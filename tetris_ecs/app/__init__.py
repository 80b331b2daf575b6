"""The desktop application: its window, its screens and the editor."""

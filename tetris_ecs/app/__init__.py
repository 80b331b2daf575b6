"""The window, and one file for each screen."""

"""The window and its screens, by area. A screen asks `navigator.py` for the next one."""

"""Finds whatever in a mod would break its replays."""

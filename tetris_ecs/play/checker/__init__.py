"""The checker of mods, which finds anything in a mod that would break its replays."""

"""A thin layer over esper: worlds, phases, events, random streams and `Mod`."""

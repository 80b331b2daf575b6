"""A thin layer over esper: worlds, queries, phases, random streams and `Mod`."""

"""A thin layer over esper: worlds, queries, phases and declared systems."""

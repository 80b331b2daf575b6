"""One board: its components and events, its world, its tick, and the verbs of `Board`."""

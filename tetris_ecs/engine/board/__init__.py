"""One board: its components and events, its world, its tick, and the methods of `Board`."""

"""One board: its components, its events, and the module that keeps sight."""

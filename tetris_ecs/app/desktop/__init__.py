"""The code that differs between Linux, macOS and Windows. `base.py` has the interface."""

"""What differs between desktops. `base.py` says what the window needs of each system's file."""

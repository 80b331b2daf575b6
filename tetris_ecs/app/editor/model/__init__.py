"""What is being edited, and every change to it. It needs no display."""

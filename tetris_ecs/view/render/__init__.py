"""Drawing. It reads boards and listens to their events, and never writes to them."""

"""Drawing. It reads boards and hears their events, and never writes to them."""

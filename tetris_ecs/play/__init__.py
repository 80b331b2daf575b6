"""Playing without a window: `Game`, `Match`, and their replays."""

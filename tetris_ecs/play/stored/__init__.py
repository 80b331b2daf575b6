"""What the game stores for the player: scores, settings and replays."""

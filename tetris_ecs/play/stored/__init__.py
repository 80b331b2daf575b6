"""What the game keeps for the player: scores, settings and replays."""

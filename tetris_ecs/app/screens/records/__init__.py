"""The screens about past games: high scores, progress, replays and their review."""

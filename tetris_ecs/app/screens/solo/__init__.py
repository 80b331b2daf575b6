"""One person at one board: playing, pausing, the results, puzzles and kept games."""

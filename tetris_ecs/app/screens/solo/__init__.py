"""The screens for one board: play, the pause, the results, puzzles and suspended games."""

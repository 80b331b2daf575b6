"""The search for a puzzle's solutions, on bitboards. `play/solver.py` proves what it finds.

`positions` is the puzzle as a game of placements, and is all that a plain search needs.
`subgoals` works back from the goal to cells that must be filled. `covering` says whether the pieces
could still fill them, and `walk` searches with both.
"""

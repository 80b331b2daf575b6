"""Outside bots: programs that speak the Tetris Bot Protocol (TBP) on standard input and output.

From the bottom: a `command` names a `program`, with which the game holds a `conversation` of
`messages` about each `position`. `rules` says which games the protocol can describe, and
`ai/outside_pilot.py` plays the moves.
"""

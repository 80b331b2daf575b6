"""Many boards at once, in one kernel that numba compiles. The batch environments run on it.

The systems are the rules of the game, and this is a tuned copy of what they do for a player who
only taps keys. `test_lockstep.py` and `test_match_lockstep.py`, in `tests/ai/batch`, hold it to
them step for step, so a change to a system needs the same change here. Start with `records.py`, and
then `ticks.py`.
"""

"""The CPU time that the searching bots take for a move, and what keeping the tree saves."""

import statistics
from collections import Counter
from collections.abc import Iterator
from unittest.mock import patch

from tetris_ecs import Match
from tetris_ecs.ai.beam.tree import Tree
from tetris_ecs.ai.pilot import Pilot
from tools.benchmarks.measuring import Row, seconds_for

PIECES, PACE = 300, 2


def _milliseconds_by_move(bot: str, pieces: int) -> list[float]:
    """All the thinking and steering for each piece, in matches against `hard`."""
    times, seed = list[float](), 0
    while len(times) < pieces:
        match, by_piece = Match(2, seed=(seed := seed + 1), fixed_level=True), Counter[int]()
        own = match.games[0]
        pilot, rival = Pilot(own, bot, PACE), Pilot(match.games[1], "hard", PACE, opening=1)
        while not match.over and len(times) + own.pieces < pieces:
            by_piece[own.pieces] += round(1e6 * seconds_for(pilot.play))
            rival.play()
            match.tick()
        times += [microseconds / 1000 for microseconds in by_piece.values()]
    return times


def rows() -> Iterator[Row]:
    for bot in ("hard", "expert"):
        times = _milliseconds_by_move(bot, PIECES)
        mean, worst = statistics.fmean(times), max(times)
        yield Row(f"A move of `{bot}`", f"{mean:.0f} ms, and {worst:.0f} at worst")
    with patch.object(Tree, "prune", lambda tree: Tree.__init__(tree, tree.judge)):
        afresh = statistics.fmean(_milliseconds_by_move("expert", PIECES // 3))
    kept = statistics.fmean(times[: PIECES // 3])
    yield Row("The same with a new tree for each", f"{afresh / kept:.2f}× as long")

"""What the parts of the benchmark share."""

import importlib
import os
import statistics
import sys
import time
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

ROUNDS = 7


class Row(NamedTuple):
    work: str
    measured: str


def peer(module: str) -> Any:
    """A peer's module, or None if it is not installed."""
    try:
        return importlib.import_module(module)
    except ImportError:
        print(f"{module} is not installed, and is left out.", file=sys.stderr)
        return None


def in_turn(trials: Mapping[str, Callable[[], float]], rounds: int = ROUNDS) -> dict[str, float]:
    """The median of each. They take turns, so that a slow spell of the machine hits all alike."""
    results = [[trial() for trial in trials.values()] for _ in range(rounds + 1)][1:]
    return dict(zip(trials, map(statistics.median, zip(*results, strict=True)), strict=True))


def seconds_for(work: Callable[[], object]) -> float:
    """This thread's CPU time, which leaves out a software rasteriser's threads."""
    start = time.thread_time()
    work()
    return time.thread_time() - start


def faster(work: str, ours: float, name: str, theirs: float) -> Row:
    measured = f"{ours:,.0f} against {theirs:,.0f}: {ours / theirs:.1f}×"
    return Row(f"{work}, against {name}", measured)


def nearly_full(width: int, rows: int) -> list[str]:
    """Rows of joined blocks in several colours, each with one gap."""
    drawn = [
        "".join("IOTSZJL"[(x // 2 + 3 * (y // 2)) % 7] for x in range(width)) for y in range(rows)
    ]
    return [row[: 1 + y % 3] + "." + row[2 + y % 3 :] for y, row in enumerate(drawn)]


def headless_window() -> Any:
    if sys.platform == "linux":
        os.environ["ARCADE_HEADLESS"] = "1"
    import pyglet

    pyglet.options.debug_gl = False  # As in the game. arcade's example gains from it too.
    import arcade

    return arcade.Window(1280, 720, antialiasing=False)

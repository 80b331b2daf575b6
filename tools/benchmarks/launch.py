"""From starting Python to the first frame, in a real window."""

import os
import subprocess
import sys
import time
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from tools.benchmarks.measuring import Row, in_turn

_EMPTY = """
import os, arcade
arcade.Window.flip = lambda window: os._exit(0)
window = arcade.Window(1280, 720, antialiasing=False)
window.on_draw = window.clear
arcade.run()
"""
_OURS = """
import os, arcade
arcade.Window.flip = lambda window: os._exit(0)
from tetris_ecs.cli import main
main([])
"""


def _seconds(code: str) -> float:
    # pip has compiled arcade. The warm-up does the same for a checkout of the game.
    unset = ("ARCADE_HEADLESS", "PYTHONDONTWRITEBYTECODE")
    env = {name: value for name, value in os.environ.items() if name not in unset}
    start = time.perf_counter()
    subprocess.run([sys.executable, "-c", code], env=env, check=True)
    return time.perf_counter() - start


def rows() -> Iterator[Row]:
    if sys.platform == "linux" and not os.environ.get("DISPLAY"):
        print("There is no display, so the launch is left out. Try xvfb-run.", file=sys.stderr)
        return
    # As on every start but the first. Reading it costs the import of the library for encodings.
    Path(os.environ["TETRIS_ECS_HOME"], "settings.toml").write_text('name = "Player"\n')
    ours, empty = in_turn(
        {"ours": partial(_seconds, _OURS), "empty": partial(_seconds, _EMPTY)}
    ).values()
    measured = f"{ours:.2f} s against {empty:.2f}: {ours / empty:.2f}×"
    yield Row("Launch to the first frame, against an empty arcade window", measured)

"""The size of the archive in dist/, and its launch against that of the checkout."""

import os
import subprocess
import sys
import time
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from tools.archive.target import DIST, PROGRAM, ROOT, archive_path, folder_name
from tools.benchmarks.measuring import Row, in_turn

# The archive runs no code of ours but a mod, so it is a mod that ends each trial.
_MOD = """
import os, arcade
from tetris_ecs import Mod
mod = Mod()
arcade.Window.flip = lambda window: os._exit(0)
"""


def _seconds(*command: str | Path) -> float:
    unset = ("ARCADE_HEADLESS", "PYTHONDONTWRITEBYTECODE")  # The warm-up compiles the checkout.
    env = {name: value for name, value in os.environ.items() if name not in unset}
    start = time.perf_counter()
    subprocess.run(command, env=env, cwd=ROOT, check=True)
    return time.perf_counter() - start


def rows() -> Iterator[Row]:
    has_display = sys.platform != "linux" or os.environ.get("DISPLAY")
    if not (archive_path().exists() and has_display):
        print("The archive is left out. It needs a build, and a display.", file=sys.stderr)
        return
    yield Row("The archive", f"{archive_path().stat().st_size / 1e6:.1f} MB")
    inside = "Tetris ECS.app/Contents/MacOS" if sys.platform == "darwin" else ""
    (mod := Path(os.environ["TETRIS_ECS_HOME"], "first_frame.py")).write_text(_MOD)
    game = "play", "--mod", str(mod)
    trials = {
        "archive": partial(_seconds, DIST / folder_name() / inside / PROGRAM, *game),
        "checkout": partial(_seconds, sys.executable, "-m", "tetris_ecs", *game),
    }
    archive, checkout = in_turn(trials, rounds=15).values()
    measured = f"{archive:.2f} s against {checkout:.2f}: {archive / checkout:.2f}×"
    yield Row("The archive's launch to a game's first frame, against the checkout's", measured)

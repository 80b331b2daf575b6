"""Files that are many, or that are small and would unpack large."""

import gc
import gzip
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from tetris_ecs import Game
from tetris_ecs.files.authored.catalogue import catalogue
from tetris_ecs.files.places import PUZZLES, RULES
from tools.benchmarks.measuring import Row, headless_window, in_turn, seconds_for

# Linux's own record of the peak, since `ru_maxrss` would start from this process's.
_CHECK = """
import atexit, re, sys
atexit.register(lambda: print(re.search(r"VmHWM:\\s*(\\d+)", open("/proc/self/status").read())[1]))
from tetris_ecs.cli import main
main(["check", sys.argv[1]])
"""


def _check(path: Path) -> tuple[float, float]:
    """The seconds and megabytes of a whole `tetris-ecs check`."""
    start = time.perf_counter()
    result = subprocess.run([sys.executable, "-c", _CHECK, path], capture_output=True, check=False)
    return time.perf_counter() - start, int(result.stdout.split()[-1]) / 1024


def _refusals(folder: Path) -> Iterator[Row]:
    sound, keys, replay = folder / "sound.toml", folder / "keys.toml", folder / "lists.replay"
    sound.write_bytes(RULES.built_in["modern"].read_bytes())
    keys.write_text("a." * 20_000 + "a=1")
    Game(seed=1).save_replay(replay)
    lists = b'"kinds":[' + b"[]," * 21_000_000 + b"[]"
    replay.write_bytes(
        gzip.compress(gzip.decompress(replay.read_bytes()).replace(b'"kinds":[', lists))
    )
    usual = _check(sound)
    for work, path in (("a key of 20,000 parts", keys), ("21 million lists", replay)):
        seconds, size = _check(path)
        measured = (
            f"{seconds:.1f} s, {size:.0f} MB: {seconds / usual[0]:.1f}× and {size / usual[1]:.1f}×"
        )
        work = f"Refusing {work}, against checking a sound file"
        yield Row(work, measured)


def _with_puzzles(folder: Path, count: int) -> None:
    os.environ["TETRIS_ECS_HOME"] = str(folder / str(count))
    if not PUZZLES.user_folder.exists():
        PUZZLES.user_folder.mkdir(parents=True)
        samples = [path.read_bytes() for path in PUZZLES.built_in.values()]
        for number in range(count):
            (PUZZLES.user_folder / f"p{number}.toml").write_bytes(samples[number % len(samples)])


def _listing(folder: Path, count: int) -> float:
    _with_puzzles(folder, count)
    return seconds_for(partial(catalogue, PUZZLES))


def _many_puzzles(folder: Path) -> Iterator[Row]:
    few, many = in_turn({str(n): partial(_listing, folder, n) for n in (100, 1000)}, 3).values()
    measured = f"{many:.2f} s against {few:.2f}: {many / few:.1f}×"
    yield Row("Listing 1,000 puzzles, against 100", measured)
    window = headless_window()
    from tetris_ecs.app.solo.puzzles import PuzzlesScreen
    from tetris_ecs.ui.stage import Stage

    stage = Stage(window.ctx)
    frame = partial(stage.frame, 1 / 60, (1280, 720))
    gc.freeze()  # As the game does once it has started.
    frame()
    times = []
    for arrive in (lambda: stage.push(PuzzlesScreen(stage)), lambda: stage.top.uncover()):
        times.append(seconds_for(arrive) + seconds_for(frame))
        times += [seconds_for(frame) for _ in range(200)]
    worst = 1000 * max(times)
    yield Row("The worst frame of the Puzzles screen, with 1,000", f"{worst:.0f} ms")


def rows() -> Iterator[Row]:
    usual_home = os.environ["TETRIS_ECS_HOME"]
    with tempfile.TemporaryDirectory() as folder:
        if sys.platform == "linux":
            yield from _refusals(Path(folder))
        yield from _many_puzzles(Path(folder))
    os.environ["TETRIS_ECS_HOME"] = usual_home

"""Files that are many, or that are small and would unpack large."""

import gc
import gzip
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from tetris_ecs import Game
from tetris_ecs.content.campaigns import load_campaign
from tetris_ecs.content.catalogue import catalogue
from tetris_ecs.content.files.folders import home
from tetris_ecs.content.files.places import PUZZLES, RULES
from tetris_ecs.rules.limits import MAX_CAMPAIGN_LEVELS
from tools.benchmarks.library import library_rows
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
    from tetris_ecs.app.screens.home.title import TitleScreen
    from tetris_ecs.app.screens.navigator import open_campaign
    from tetris_ecs.app.screens.solo.puzzles import PuzzlesScreen
    from tetris_ecs.app.ui.stage import Stage

    stage = Stage(window.ctx)

    def frame() -> float:
        taken = seconds_for(partial(stage.frame, 1 / 60, (1280, 720)))
        window.ctx.finish()  # Or the rasteriser's backlog would be charged to some later frame.
        return taken

    def worst_frame(*arrivals: Callable[[], object]) -> str:
        times = []
        for arrive in arrivals:
            times.append(seconds_for(arrive) + frame())
            times += [frame() for _ in range(200)]
        return f"{1000 * max(times):.0f} ms"

    gc.freeze()  # As the game does once it has started.
    frame()
    worst = worst_frame(lambda: stage.push(PuzzlesScreen(stage)), lambda: stage.top.uncover())
    yield Row("The worst frame of the Puzzles screen, with 1,000", worst)
    stage.back_to(None)
    _with_long_campaign(folder)
    title = stage.open(TitleScreen)
    title.uncover()
    frame()
    worst = worst_frame(
        partial(title.open, "Play", "Puzzles"),
        lambda: open_campaign(stage, load_campaign("long.long")),
    )
    yield Row(f"The same for the Puzzles tab and a campaign of {MAX_CAMPAIGN_LEVELS}", worst)


def _with_long_campaign(folder: Path) -> None:
    """In a bundle, as a friend's would be."""
    _with_puzzles(folder, MAX_CAMPAIGN_LEVELS)
    (bundle := home() / "bundles" / "long" / "campaigns").mkdir(parents=True)
    PUZZLES.user_folder.rename(bundle.with_name("puzzles"))
    bundle.with_name("bundle.toml").write_text('name = "Long"')
    (bundle / "long.toml").write_text(f"level = {[f'p{n}' for n in range(MAX_CAMPAIGN_LEVELS)]}")


def rows() -> Iterator[Row]:
    usual_home = os.environ["TETRIS_ECS_HOME"]
    with tempfile.TemporaryDirectory() as folder:
        if sys.platform == "linux":
            yield from _refusals(Path(folder))
        yield from _many_puzzles(Path(folder))
        yield from library_rows(Path(folder))
    os.environ["TETRIS_ECS_HOME"] = usual_home

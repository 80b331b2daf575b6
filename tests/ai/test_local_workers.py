"""`--jobs`: workers that are killed, and commands that are interrupted."""

import contextlib
import json
import multiprocessing
import signal
import sys

import psutil
import pytest

from tests.ai.fakes import wait_until

on_posix = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")

# The worker that plays the second game runs DEED, each time that it can remove a file from lives/.
DOOMED = """
import multiprocessing.connection, os, pathlib, signal

def die(*_):
    os.kill(os.getpid(), getattr(signal, "SIGKILL", signal.SIGTERM))

def die_in_the_middle_of_the_result():
    def send_half(connection, data):
        os.write(connection.fileno(), len(data).to_bytes(4) + bytes(data)[:10])
        die()

    multiprocessing.connection.Connection._send_bytes = send_half

@mod.system(Phase.SCORE)
def strike(board):
    if board.ticks == 5 and board.setup.seed == 2:
        for life in list(pathlib.Path(os.environ["TETRIS_ECS_HOME"], "lives").iterdir())[:1]:
            life.unlink()
            DEED()
"""
# Every game from the fourth on hangs, and leaves a file that is named after its process.
HANGING = """
import os, pathlib, time

@mod.system(Phase.SCORE)
def hang(board):
    if board.setup.seed > 3:
        pathlib.Path(os.environ["TETRIS_ECS_HOME"], f"{os.getpid()}.hung").touch()
        time.sleep(600)
"""
SIMULATE = "simulate", "--bot", "easy", "--seed", 1, "--pieces", 5, "--json"


@pytest.mark.slow
@pytest.mark.parametrize(
    "deed", ["die", pytest.param("die_in_the_middle_of_the_result", marks=on_posix)]
)
def test_a_killed_worker_changes_no_result(cli, started, mod_file, write, deed):
    life = write("home/lives/1", "")
    words = *SIMULATE, "--games", 4, "--mod", mod_file(DOOMED.replace("DEED", deed))
    disturbed = started(*words, "--jobs", 2).result()
    assert not life.exists()
    assert disturbed == json.loads(cli(*words, "--jobs", 1).out)


@pytest.mark.slow
def test_a_game_that_kills_every_worker_is_an_error_and_leaves_none(cli, mod_file, write, home):
    for number in range(9):
        write(f"home/lives/{number}", "")
    mod = mod_file(DOOMED.replace("DEED()", "os._exit(7)"))
    error = cli(*SIMULATE, "--mod", mod, "--jobs", 2, status=1).err
    assert "all 4 workers that tried it, and the last ended with status 7" in error
    assert (len([*(home / "lives").iterdir()]), multiprocessing.active_children()) == (5, [])


def is_running(pid):
    with contextlib.suppress(psutil.NoSuchProcess):
        return psutil.Process(pid).status() != psutil.STATUS_ZOMBIE
    return False


@pytest.fixture
def hung(started, mod_file, home):
    """A simulation that has finished three games, and its two workers, which are stuck."""
    words = "--mod", mod_file(HANGING), "--jobs", 2, "--replays", home
    process = started(*SIMULATE, *words).process
    wait_until(lambda: len([*home.glob("*.hung")]) == 2 and (home / "3.replay").exists())
    workers = [int(path.stem) for path in home.glob("*.hung")]
    yield process, workers
    for pid in filter(is_running, workers):
        psutil.Process(pid).kill()


@pytest.mark.slow
@on_posix
def test_ctrl_c_prints_the_games_that_were_finished_and_leaves_no_worker(hung):
    process, workers = hung
    psutil.Process(workers[0]).suspend()  # So it cannot even end itself.
    process.send_signal(signal.SIGINT)
    out, err = process.communicate(timeout=30)
    seeds = [game["seed"] for game in json.loads(out)["games"]]
    assert seeds in ([1, 2], [1, 2, 3])  # The third's replay may still be on its way to the disk.
    assert (process.returncode, err) == (130, f"Interrupted after {len(seeds)} of 10 games.\n")
    assert not any(map(is_running, workers))


@pytest.mark.slow
def test_no_worker_outlives_a_command_that_is_killed(hung):
    process, workers = hung
    process.kill()
    wait_until(lambda: not any(map(is_running, workers)))


@pytest.mark.parametrize("finished", [0, 3])
def test_ctrl_c_in_the_lab_gives_the_figures_of_the_finished_games(cli, monkeypatch, finished):
    from tetris_ecs.ai.lab import evaluation

    def interrupted(kernel, trials, *more):
        yield from play_all(kernel, trials[:finished], *more)
        raise KeyboardInterrupt

    words = "lab", "evaluate", "--weights", "dt10", "--size", "8x6", "--json", "--games"
    wanted = {"mean_lines": None, "margin": 0, "games": 0, "pieces": 0}
    if finished:
        wanted = json.loads(cli(*words, finished).out)
    play_all = evaluation.play_all
    monkeypatch.setattr(evaluation, "play_all", interrupted)
    assert json.loads(cli(*words, 9, status=130).out) | {"seconds": 0} == wanted | {"seconds": 0}

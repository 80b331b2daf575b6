"""`--cluster`, against a real scheduler and real workers on loopback."""

import importlib
import json
import os
import socket
import subprocess
import sys

import pytest

from tests.ai.fakes import wait_until
from tests.support import ROOT, png, silence
from tetris_ecs.cli import options
from tools import run

# A worker that has DOOMED set is killed in the middle of a game, and leaves that file as proof.
OWN = """
import os, pathlib, signal
mod.image("logo.png"), mod.sound("ping.wav")

@mod.bot
class Low(Bot):
    def judge(self, landing):
        if "DOOMED" in os.environ and landing.max_height > 3:
            pathlib.Path(os.environ["DOOMED"]).touch()
            os.kill(os.getpid(), getattr(signal, "SIGKILL", signal.SIGTERM))
        return -landing.landing_height - 4 * landing.holes
"""
ENDLESS = """
import os, pathlib

@mod.system(Phase.SCORE)
def tell(board):
    if board.ticks == 1:
        pathlib.Path(os.environ["TETRIS_ECS_HOME"] + ".playing").touch()
"""
_LOOPBACK = "--host", "127.0.0.1", "--dashboard-address", "127.0.0.1:0", "--no-dashboard"


class Cluster:
    """Its processes have a user's folder and a working folder of their own."""

    def __init__(self, folder):
        self.folder, self.processes = folder, []
        folder.mkdir()
        self.scheduler = self._start("scheduler", "--port", 0, "--scheduler-file", "scheduler.json")
        self.file = folder / "scheduler.json"

    @property
    def address(self):
        wait_until(lambda: self.file.exists() and self.file.read_text().strip().endswith("}"))
        return json.loads(self.file.read_text())["address"]

    def add_worker(self, **env):
        return self._start("worker", self.address, "--no-nanny", "--nthreads", 2, **env)

    def _start(self, kind, *words, **env):
        command = [sys.executable, "-m", f"distributed.cli.dask_{kind}", *_LOOPBACK, *words]
        env |= {"TETRIS_ECS_HOME": self.folder / "home", "DASK_TEMPORARY_DIRECTORY": self.folder}
        env = os.environ | {name: str(value) for name, value in env.items()}
        env["PYTHONPATH"] = os.pathsep.join([str(ROOT), *filter(None, [env.get("PYTHONPATH")])])
        process = subprocess.Popen(
            [*map(str, command)], cwd=self.folder, env=env, stderr=subprocess.DEVNULL
        )
        self.processes.append(process)
        return process


@pytest.fixture
def cluster(monkeypatch):
    """Dask is slow to import, and only the process that runs these tests should pay for it."""
    module = importlib.import_module("tetris_ecs.ai.jobs.cluster")
    # As in the oldest `distributed` that is supported, where it takes no [type].
    monkeypatch.setattr(module, "Future", type("Future", (), {}))
    return module


@pytest.fixture
def dask(tmp_path):
    dask = Cluster(tmp_path / "cluster")
    yield dask
    for process in dask.processes:
        process.kill()
        process.wait()


@pytest.mark.slow
def test_a_cluster_from_its_first_worker_to_its_end(
    dask, cluster, cli, fakes, write, mod_file, tmp_path, monkeypatch
):
    """It is one test because a cluster takes seconds to start."""
    there = "--cluster", dask.address
    with monkeypatch.context() as patch:
        patch.setattr(cluster, "FIRST_WORKER_SECONDS", 0)
        assert "has no workers" in cli("simulate", "--bot", "easy", *there, status=1).err
    doomed, _ = dask.add_worker(DOOMED=tmp_path / "killed"), dask.add_worker()
    with cluster.Client(dask.address, set_as_default=False) as watcher:
        watcher.wait_for_workers(2, timeout=60)
    with monkeypatch.context() as patch:
        patch.setattr(cluster, "code_fingerprint", lambda: "of another release")
        assert "has another version" in cli("simulate", "--bot", "easy", *there, status=1).err

    simulate_with_the_users_own_files(cli, fakes, write, mod_file, tmp_path, monkeypatch, there)
    assert ((tmp_path / "killed").exists(), doomed.wait(30) != 0) == (True, True)
    evaluate_and_train(cli, tmp_path, there)

    endless = "--bot", "survivor", "--fixed-level", "--pieces", 10**9, "--mod", mod_file(ENDLESS)
    is_playing = dask.folder / "home.playing"

    def once_playing(act):
        def check(self, seconds):
            if is_playing.exists():
                is_playing.unlink()
                act()
            return usual_check(self, seconds)

        monkeypatch.setattr(cluster.ClusterWorkers, "_wait_for_workers", check)

    def press_ctrl_c():
        raise KeyboardInterrupt

    usual_check = cluster.ClusterWorkers._wait_for_workers
    monkeypatch.setattr(cluster, "CHECKING_SECONDS", 0.05)
    once_playing(press_ctrl_c)
    cli("simulate", *endless, *there, status=130)
    # A worker plays one game at a time, so the next begins only if the endless one has stopped.
    once_playing(dask.scheduler.kill)
    assert "has been lost" in cli("simulate", *endless, *there, status=1).err


def simulate_with_the_users_own_files(cli, fakes, write, mod_file, tmp_path, monkeypatch, there):
    write("home/assets/logo.png", png())
    write("home/assets/ping.wav", silence())
    write("home/weights/flat.toml", "weights = {holes = -4, landing_height = -1}")
    write("home/rules/quick.toml", "extends = 'modern'\nlock.delay_ticks = 20")
    mod_file(OWN)
    bots = "--bot", "low", "--bot", "flat", "--bot", fakes.command(), "--think", 0, "--pace", 20
    game = "--rules", "quick", "--mod", "mine", "--mod", "wind", "--seed", 1, "--pieces", 8
    words = "simulate", *bots, *game, "--games", 2, "--json", "--replays"
    alone = cli(*words, tmp_path / "alone", "--jobs", 1).out
    workers_for = options.workers_for

    def with_the_files_out_of_reach(*given):
        (tmp_path / "home").rename(tmp_path / "out of reach")
        return workers_for(*given)

    with monkeypatch.context() as patch:
        patch.setattr(options, "workers_for", with_the_files_out_of_reach)
        assert cli(*words, tmp_path / "together", *there).out == alone
    for name in (f"{number}.replay" for number in range(1, 7)):
        assert (tmp_path / "together" / name).read_bytes() == (
            tmp_path / "alone" / name
        ).read_bytes()


def evaluate_and_train(cli, tmp_path, there):
    def evaluated(*where):
        words = "lab", "evaluate", "--weights", "dt10", "--size", "8x6", "--games", 70, "--json"
        return json.loads(cli(*words, *where).out) | {"seconds": 0}

    def checkpoint(words, name, *where):
        folder = tmp_path / words[0] / name
        cli("lab", *words, "--generations", 2, "--out", folder, *where)
        return json.loads((folder / "checkpoint.json").read_text()) | {"seconds": 0}

    assert evaluated("--jobs", 1) == evaluated(*there)
    for words in (
        ("train", "--size", "8x6", "--population", 10),
        ("tune", "--trials", 6, "--nodes", 5),
    ):
        assert checkpoint(words, "here", "--jobs", 1) == checkpoint(words, "there", *there)


def test_a_worker_without_the_game_says_so(cluster, monkeypatch):
    entrance = cluster._entrance()
    monkeypatch.setitem(sys.modules, "tetris_ecs", None)
    assert entrance("", b"") == "does not have the game"


@pytest.mark.parametrize("address", ["", "http://127.0.0.1:8787", "127.0.0.1:port", "inproc://x"])
def test_a_bad_address_is_refused(cli, address):
    refusal = cli("simulate", "--bot", "easy", "--cluster", address, status=1).err
    assert "is not a scheduler's address" in refusal


@pytest.mark.parametrize("is_listening", [False, True])
def test_an_address_with_no_scheduler_is_named(cluster, cli, monkeypatch, is_listening):
    monkeypatch.setattr(cluster, "CONNECTING_SECONDS", 0.1)
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        if is_listening:  # And it never says a word, like a web server that awaits a request.
            unused.listen()
        address = f"127.0.0.1:{unused.getsockname()[1]}"
        refusal = cli("simulate", "--bot", "easy", "--cluster", address, status=1).err
    assert refusal.startswith(f"No Dask scheduler answers at tcp://{address}")
    assert refusal.count("\n") == 1


def test_without_the_extra_it_says_how_to_install_it(cluster, cli, monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    monkeypatch.delitem(sys.modules, cluster.__name__)
    words = "simulate", "--bot", "easy", "--cluster", "127.0.0.1:1"
    assert "tetris-ecs[cluster]" in cli(*words, status=1).err
    assert "--jobs" in cli(*words, "--jobs", 2, status=2).err


def test_the_launcher_installs_each_extra_once(tmp_path, monkeypatch):
    installed = []
    monkeypatch.setattr(run, "venv_python", lambda venv: tmp_path)
    monkeypatch.setattr(run, "_works", lambda command: True)
    monkeypatch.setattr(run, "pip_install", lambda *words: installed.append(words[-1]))
    for line in ("play", "simulate --cluster=x", "lab train", "lab train --cluster x", "play"):
        run.prepare_venv(tmp_path, [], run.extras_for(line.split()))
    assert installed[::2] == [".", ".[cluster]", ".[ai,cluster]"]

"""Bots in real worker processes: what they play, and what happens when a worker fails."""

import sys
import time

import psutil
import pytest

from tests.ai.fakes import wait_until
from tests.support import workers_of
from tetris_ecs import Game
from tetris_ecs.ai.advice import Adviser
from tetris_ecs.ai.pilot import Pilot
from tetris_ecs.ai.remote.messages import LEASE_SECONDS
from tetris_ecs.ai.remote.pilot import RemotePilot
from tetris_ecs.ai.remote.pool import MOST_DEATHS, BotWorkers
from tetris_ecs.rules.errors import ModError

on_posix = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")

# Its line 8 is DEED, which is done only in a worker.
BOT = """
import multiprocessing, os, sys
@mod.bot
class Mine(Bot):
    def METHOD(self, given):
        if multiprocessing.parent_process():
            DEED
        return given.placements()[0] if isinstance(given, Game) else -given.landing_height
"""


@pytest.fixture
def workers():
    yield (workers := BotWorkers(1))
    workers.close()
    assert not workers_of(psutil.Process())


@pytest.fixture
def bot_that(mod_file):
    def bot_that(deed, method="judge"):
        return str(mod_file(BOT.replace("DEED", deed).replace("METHOD", method), folder="bots"))

    return bot_that


def seated(workers, game, bot, pace=None):
    """A pilot whose worker has started, and whose own bot would fail the test if it thought."""
    pilot = RemotePilot(workers, game, bot, pace)
    wait_for_worker(pilot)
    pilot.bot.think = lambda view: pytest.fail("it thought in this process")
    return pilot


def wait_for_worker(pilot):
    wait_until(lambda: pilot.has_worker, pilot._follow_worker)


def play(pilot, pieces, *, waits=True):
    goal = pilot.game.pieces + pieces
    while pilot.game.pieces < goal:
        assert not pilot.game.over
        pilot.play()
        if waits and pilot.is_waiting():
            wait_until(lambda: not pilot.is_waiting(), pilot.play)
        pilot.game.tick()


@pytest.mark.slow
@pytest.mark.parametrize(
    "bot, options",
    [
        ("hard", {}),
        ("normal", {"rules": "nes"}),
        ("bcts", {"mods": ["wind"]}),
        ("normal", {"mode": "pairs"}),
        ("judge", {}),
        ("choose", {}),
    ],
)
def test_a_bot_plays_in_a_worker_as_it_does_here(workers, bot_that, bot, options):
    if bot in ("judge", "choose"):
        bot = bot_that("assert not {'arcade', 'pyglet'} & set(sys.modules)", bot)
    here, there = Game(seed=1, **options), Game(seed=1, **options)
    play(Pilot(here, bot), 6)
    play(seated(workers, there, bot), 6)
    assert there.checksum() == here.checksum()


@pytest.mark.slow
def test_a_hint_comes_from_a_worker(workers):
    game = Game(seed=1)
    here, there = Adviser(game), Adviser(game, workers)
    wait_for_worker(there._pilot)
    assert (there.think(), there.advice) == (False, None)
    wait_until(lambda: there.advice, there.think)
    while here.think():
        pass
    assert there.advice == here.advice


def test_the_first_piece_does_not_wait_for_a_worker(workers):
    pilot = RemotePilot(workers, Game(seed=1), "normal")
    pilot.play()
    assert (pilot.advice is not None, pilot.has_worker) == (True, False)


def test_play_goes_on_here_if_no_worker_can_start(workers, monkeypatch):
    tries = []

    def refuse(serve):
        tries.append(serve)
        raise OSError("too many processes")

    monkeypatch.setattr("tetris_ecs.ai.remote.pool.WorkerProcess", refuse)
    pilot = RemotePilot(workers, Game(seed=1), "normal")
    wait_until(lambda: not workers.most, pilot.think)
    play(pilot, 5)
    assert len(tries) == MOST_DEATHS


@pytest.mark.slow
def test_a_worker_that_is_killed_in_a_search_is_replaced(workers):
    pilot = RemotePilot(workers, Game(seed=1), "hard")
    wait_for_worker(pilot)
    [first] = workers_of(psutil.Process())
    first.suspend()
    pilot.think()
    first.kill()
    play(pilot, 2)
    wait_for_worker(pilot)
    pilot.bot.think = lambda view: pytest.fail("it thought in this process")
    play(pilot, 2)
    [second] = workers_of(psutil.Process())
    assert (second != first, first.is_running()) == (True, False)


@pytest.mark.slow
def test_a_bot_keeps_its_pace_though_its_worker_never_answers(workers):
    pilot = RemotePilot(workers, Game(seed=1), "normal", pace=1)
    wait_for_worker(pilot)
    workers_of(psutil.Process())[0].suspend()
    play(pilot, 5, waits=False)
    assert pilot.game.ticks == 5 * 60


@pytest.mark.slow
@pytest.mark.parametrize("method", ["judge", "choose"])
def test_an_error_in_a_worker_names_the_mod_and_its_line(workers, bot_that, method):
    pilot = seated(workers, Game(seed=1), bot_that("1 / 0", method))
    with pytest.raises(ModError, match=r"mine\.py, line 8: ZeroDivisionError") as raised:
        play(pilot, 1)
    assert raised.value.mod == "mine"


@pytest.mark.slow
def test_a_bot_that_crashes_every_worker_is_blamed_and_never_run_here(workers, bot_that):
    pilot = seated(workers, Game(seed=1), bot_that("os._exit(7)"))
    with pytest.raises(ModError, match=r"the mod mine failed.*its process ended with status 7"):
        play(pilot, 1)
    play(seated(workers, Game(seed=1), "normal"), 1)


@pytest.mark.slow
def test_a_bot_that_hangs_takes_its_worker_with_it_when_its_game_is_left(workers, bot_that):
    pilot = seated(workers, Game(seed=1), bot_that("while True: pass"))
    pilot.think()
    pilot.close()
    wait_until(lambda: not workers_of(psutil.Process()))
    play(seated(workers, Game(seed=1), "normal"), 1)


@on_posix
@pytest.mark.slow
def test_a_worker_gives_way_and_is_idle_while_its_game_is_paused(workers, mod_file):
    code = "@mod.bot\nclass Mine(Bot):\n    def choose(self, game):\n        while True: yield"
    pilot = seated(workers, Game(seed=1), str(mod_file(code, folder="bots")))
    [worker] = workers_of(psutil.Process())
    assert worker.nice() == min(19, psutil.Process().nice() + 5)

    def used():
        return sum(worker.cpu_times()[:2])

    before = used()
    wait_until(lambda: used() > before + 2 * LEASE_SECONDS, pilot.think)
    time.sleep(2 * LEASE_SECONDS)
    before = used()
    time.sleep(0.5)
    assert used() == before

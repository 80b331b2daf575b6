"""What a worker does with its bots, tried in this process on a clock that only they advance."""

import pickle
from collections import Counter
from types import SimpleNamespace

import pytest

from tetris_ecs import Bot, Game
from tetris_ecs.ai.bot import Plan
from tetris_ecs.ai.packing import PackedBot
from tetris_ecs.ai.pilot import Pilot
from tetris_ecs.ai.remote.messages import (
    LEASE_SECONDS,
    DropBot,
    MakeBot,
    RenewLease,
    StartSearch,
    StopSearch,
)
from tetris_ecs.ai.remote.serving import BotHost
from tetris_ecs.ai.roster import BUILT_IN
from tetris_ecs.ai.view import view_of
from tetris_ecs.content.files.places import RULES

STEP_SECONDS = 0.001


@pytest.fixture
def worker(monkeypatch):
    """A host of three bots that never finish. Each step's time is counted for its view's player."""
    worker = SimpleNamespace(now=0.0, steps=Counter(), reports=[])
    clock = SimpleNamespace(monotonic=lambda: worker.now, perf_counter=lambda: worker.now)
    monkeypatch.setattr("tetris_ecs.ai.remote.serving.time", clock)
    monkeypatch.setattr("tetris_ecs.ai.thinkers.time", clock)

    class Endless(Bot):
        def think(self, view):
            while True:
                worker.now += STEP_SECONDS
                worker.steps[view.player] += 1
                yield Plan(False, view.stack)

    monkeypatch.setitem(BUILT_IN, "endless", Endless)
    worker.host = host = BotHost(lambda number, report: worker.reports.append((number, report)))
    for number in range(3):
        host.obey(number, MakeBot(PackedBot("endless"), None))
    fields = view_of(Game())._replace(game=None)._asdict()
    worker.ask = lambda number, search=1, stack=0: host.obey(
        number, StartSearch(search, fields | {"player": number, "stack": stack}, None)
    )
    worker.reports.clear()
    return worker


def work_until(worker, seconds):
    while worker.now < seconds and worker.host.work():
        pass


def test_long_searches_share_a_worker_equally_and_report_a_plan_once(worker):
    for number in range(3):
        worker.ask(number)
    work_until(worker, 0.3)
    assert [worker.steps[number] for number in range(3)] == pytest.approx([100] * 3, abs=3)
    assert [(number, report.search) for number, report in worker.reports] == [
        (0, 1),
        (1, 1),
        (2, 1),
    ]


def test_a_new_position_replaces_the_search_and_is_answered_first(worker):
    for number in range(3):
        worker.ask(number)
    work_until(worker, 0.1)
    worker.ask(2, search=2, stack=5)
    worker.host.work()
    number, report = worker.reports[-1]
    assert (number, report.search, report.plan.rest) == (2, 2, 5)


@pytest.mark.parametrize("request_", [StopSearch(), DropBot()])
def test_a_search_that_is_no_longer_wanted_takes_no_time(worker, request_):
    worker.ask(0)
    worker.host.obey(0, request_)
    work_until(worker, 0.1)
    assert (worker.now, worker.host.work()) == (0, False)


def test_a_bot_whose_game_falls_silent_stops_until_it_is_heard_from(worker):
    worker.ask(0)
    work_until(worker, 10)
    assert worker.now == pytest.approx(LEASE_SECONDS, abs=0.01)
    worker.host.obey(0, RenewLease())
    work_until(worker, 10)
    assert worker.now == pytest.approx(2 * LEASE_SECONDS, abs=0.01)


@pytest.mark.parametrize("rules", RULES.built_in)
def test_moves_are_unpickled_as_the_one_cached_object(rules):
    moves = view_of(Game(rules)).moves
    assert pickle.loads(pickle.dumps(moves)) is moves


@pytest.mark.parametrize("finishes, first_press", [(True, 30), (False, 45)])
def test_an_open_search_gets_the_time_that_the_pace_leaves(finishes, first_press):
    class Leftmost(Bot):
        def think(self, view):
            rests = view.rests(view.stack, *view.starts[0][:3], False)
            yield Plan(False, min(rests, key=lambda rest: rest.place))
            while not finishes:
                yield None

    game = Game(seed=1, queue="O")
    pilot, column, moved_on = Pilot(game, (Leftmost(), None), pace=1), game.piece.cells[0][0], []
    while not game.pieces:
        for _ in range(2):
            pilot.think()
        pilot.act()
        game.tick()
        moved_on += [game.ticks] * (game.piece.cells[0][0] < column)
    assert (moved_on[0], game.ticks, game.rows()[-1]) == (first_press, 60, "OO........")

"""NETWORK_SCHEDULES=4000 makes this a soak. A failure's seed replays it exactly."""

import os
from collections import Counter

import pytest

from tests.net.simulation import FAULTS, SEATS, World
from tetris_ecs.net import live_board, referee
from tetris_ecs.net.session import Session

SCHEDULES = int(os.environ.get("NETWORK_SCHEDULES", len(SEATS)))
BATCH = len(SEATS)


@pytest.mark.slow
@pytest.mark.parametrize("first", range(0, SCHEDULES, BATCH))
def test_every_round_ends_with_one_result_and_equal_boards_everywhere(first):
    tally = Counter()
    for seed in range(first, first + BATCH):
        print(f"seed {seed}")
        tally += World(seed).run()
    print(dict(tally))
    assert min(tally[what] for what in (*FAULTS, "rounds watched")) > 0 and tally["letters"] > 100


def forget_what_was_unread(monkeypatch):
    attach = Session.attach

    def attach_afresh(session, channel, now):
        if session.sent > 5:
            session.unread.clear()
        attach(session, channel, now)

    monkeypatch.setattr(Session, "attach", attach_afresh)


def play_on_while_cut_off(monkeypatch):
    monkeypatch.setattr(live_board, "lead_ticks", lambda game: 10_000)


def let_the_absent_win(monkeypatch):
    def verdict(self):
        left = [seat for seat, each in enumerate(self.entrants) if each.playing]
        return len(left) < 2, next(iter(left), None)

    monkeypatch.setattr(referee.Referee, "verdict", verdict)


@pytest.mark.slow
@pytest.mark.parametrize(
    "plant", [forget_what_was_unread, play_on_while_cut_off, let_the_absent_win]
)
def test_a_planted_fault_is_caught(plant, monkeypatch):
    plant(monkeypatch)
    with pytest.raises(AssertionError):
        for seed in range(len(SEATS)):
            World(seed).run()

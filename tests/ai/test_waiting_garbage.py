"""Every bot sees the garbage that waits over its board."""

import pytest

from tetris_ecs import Game
from tetris_ecs.ai.pilot import Pilot
from tetris_ecs.ai.roster import BUILT_IN
from tetris_ecs.ai.view import view_of
from tetris_ecs.engine.board.messages import GarbageArrived

# Only an upright I in the last column clears a row, and that leaves three blocks high up.
TOWER = ["XXXXXXXXX."] + ["XXXX.XXXXX"] * 13

WATCHER = """
@mod.bot
class Watcher(Bot):
    seen = []
    def judge(self, landing):
        self.seen.append((landing.lines, landing.incoming))
        return 0
"""


def after_one_piece(game, bot, rows, sent_on):
    pilot = Pilot(game, bot, pace=1)
    while not game.pieces:
        if game.ticks == sent_on:
            game.tell(GarbageArrived(rows))
        pilot.play()
        game.tick()
    game.tick()
    return pilot


@pytest.mark.parametrize("sent_on", [0, 25], ids=["before it plans", "after it has planned"])
@pytest.mark.parametrize("bot", BUILT_IN)
def test_a_bot_clears_a_row_when_a_rise_would_end_the_game(bot, sent_on):
    game = Game(board=TOWER, queue="IOOOOOO", seed=1, fixed_level=True)
    after_one_piece(game, bot, 8, sent_on)
    assert (game.lines, game.over) == (1, False)


def test_a_landing_has_the_rows_that_it_leaves_uncancelled(mod_file):
    mod_file(WATCHER)
    game = Game(board=["X........."] + ["XXXXXXXXX."] * 4, queue="IOOOOOO", seed=1)
    pilot = after_one_piece(game, "watcher", 6, sent_on=5)
    assert set(pilot.bot.seen) == {(0, 0), (4, 0), (0, 6), (4, 2)}


def test_rows_are_ready_only_if_they_can_rise_when_the_piece_locks():
    game = Game(seed=1)
    game.tell(GarbageArrived(3))
    game.tick(10)
    game.tell(GarbageArrived(2))
    game.tick()
    ready = [view_of(game, locks_on=tick).threat[:2] for tick in (15, 25, 35)]
    assert ready == [(5, 0), (5, 3), (5, 5)]

"""Pieces a second, the calls of a tick, an idle tick, and a line clear."""

import gc
import random
import sys
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from tetris_ecs import Action, Game
from tools.benchmarks.measuring import Row, faster, in_turn, nearly_full, peer, seconds_for

TURN, LEFT, RIGHT, DROP = range(4)


def _stream(pieces: int) -> list[int]:
    """Each piece gets 0 to 3 turns, 0 to 5 one-cell shifts and a hard drop."""
    dice, inputs = random.Random(1), []
    for _ in range(pieces):
        inputs += [TURN] * dice.randint(0, 3) + [dice.choice((LEFT, RIGHT))] * dice.randint(0, 5)
        inputs.append(DROP)
    return inputs


def _ours(inputs: list[int]) -> None:
    actions = Action.ROTATE_CW, Action.LEFT, Action.RIGHT, Action.HARD_DROP
    game = Game(seed=0)
    for number, each in enumerate(inputs):
        game.tap(actions[each])
        if each == DROP and game.over:
            game = Game(seed=number)


def _tetris(module: Any, inputs: list[int]) -> None:
    game, kind = module.BaseGame(seed=1), module.BaseGame
    moves = kind.rotate, kind.left, kind.right, kind.hard_drop
    for number, each in enumerate(inputs, 1):
        moves[each](game)
        if each == DROP and game.lost:
            game = kind(seed=number)


def _gymnasium(module: Any, inputs: list[int]) -> None:
    env = module.Tetris()
    moves = (
        env.actions.rotate_clockwise,
        env.actions.move_left,
        env.actions.move_right,
        env.actions.hard_drop,
    )
    env.reset(seed=1)
    for each in inputs:
        if env.step(moves[each])[2]:
            env.reset()


def _botris(module: Any, inputs: list[int]) -> None:
    game, move = module.TetrisGame(), module.Move
    moves = move.rotate_cw, move.move_left, move.move_right, move.hard_drop
    for each in inputs:
        game.execute_move(moves[each])
        if each == DROP and game.dead:
            game = module.TetrisGame()


def _rate(play: Callable[[list[int]], None], pieces: int) -> float:
    return pieces / seconds_for(partial(play, _stream(pieces)))


def _idle_tick(size: tuple[int, int], rows: int) -> float:
    game = Game(seed=1, size=size, board=nearly_full(size[0], rows))
    game.tick()
    return seconds_for(partial(game.tick, 200)) / 200


def _calls_in(work: Callable[[], object]) -> int:
    """How many Python functions it enters."""
    events: list[str] = []
    sys.setprofile(lambda frame, event, argument: events.append(event))
    try:
        work()
    finally:
        sys.setprofile(None)
    return events.count("call")


def _calls() -> str:
    """For the fourth T of a game, by when every cache is warm."""
    game = Game(seed=1, queue="T" * 12)
    for _ in range(3):
        game.tap(Action.LEFT)
        game.tap(Action.HARD_DROP)
    game.tick()
    ticks = game.tick, partial(game.tap, Action.LEFT), partial(game.tap, Action.HARD_DROP)
    return ", ".join(str(_calls_in(tick)) for tick in ticks)


def about_to_clear(side: tuple[int, int]) -> tuple[list[str], int]:
    """A board whose bottom row an upright I completes, and the blocks that then move."""
    width, rows = side[0], side[1] - 6
    board = [row[:-1] + "." for row in nearly_full(width, rows - 1)] + ["X" * (width - 1) + "."]
    return board, sum(len(row) - row.count(".") for row in board[:-1]) + 3


def lower_the_i(game: Game) -> None:
    game.tap(Action.ROTATE_CW, *[Action.RIGHT] * game.width, Action.FIRM_DROP)


def _clear(size: tuple[int, int]) -> float:
    board, moved = about_to_clear(size)
    game = Game(seed=1, size=size, board=board, queue="OI")
    game.tap(*[Action.LEFT] * size[0], Action.HARD_DROP)  # The first lock looks at every row.
    lower_the_i(game)
    gc.collect()
    seconds = seconds_for(partial(game.tap, Action.HARD_DROP))
    assert game.lines == 1
    return seconds / moved


def rows() -> Iterator[Row]:
    peers = {
        "`tetris`": ("tetris", _tetris, 1500),
        "`tetris-gymnasium`": ("tetris_gymnasium.envs", _gymnasium, 400),
        "botris's Python engine": ("botris.engine", _botris, 4000),
    }
    trials = {"ours": partial(_rate, _ours, 3000)}
    for name, (module, play, pieces) in peers.items():
        if found := peer(module):
            trials[name] = partial(_rate, partial(play, found), pieces)
    rates = in_turn(trials)
    for name in list(rates)[1:]:
        yield faster("Pieces a second", rates["ours"], name, rates[name])
    if len(rates) == 1:
        yield Row("Pieces a second", f"{rates['ours']:,.0f}")
    yield Row("Python calls for an idle tick, a shift and a lock", _calls())
    small, large = in_turn(
        {"small": partial(_idle_tick, (10, 20), 0), "large": partial(_idle_tick, (100, 100), 94)}
    ).values()
    measured = f"{large * 1e6:.1f} µs against {small * 1e6:.1f}: {large / small:.2f}×"
    yield Row("An idle tick, nearly full 100×100 against empty 10×20", measured)
    each = in_turn(
        {
            f"{w}×{h}": partial(_clear, (w, h))
            for w, h in ((10, 20), (50, 50), (100, 100), (200, 200))
        },
        3,
    )
    measured = ", ".join(f"{name}: {seconds * 1e6:.2f}" for name, seconds in each.items())
    yield Row("A line clear, µs for each block that moves", measured)

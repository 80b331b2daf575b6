"""Moves a game or a match on by its agents' actions: by one tick, or by one piece each."""

from collections.abc import Callable, Mapping
from typing import Any

from tetris_ecs.envs.seats import AgentSeat
from tetris_ecs.play.game import Game
from tetris_ecs.play.placing import (
    can_wait,
    has_locked_since,
    pass_questions,
    play_together,
    queue_taps,
    run_to_pieces,
    tick_together,
)
from tetris_ecs.play.search.placements import drop_presses
from tetris_ecs.rules.action import Action

MOST_WAITING_TICKS = 120  # For an opponent that has fallen behind, and may never catch up.


def play_tick(actions: Mapping[AgentSeat, Any]) -> None:
    """Play one tick, with an action for each seat of a game or a match.

    An action that is refused leaves every board as it was.
    """
    presses = {seat.game: seat.presses(action) for seat, action in actions.items()}
    for game, keys in presses.items():
        queue_taps(game, keys or ())
    tick_together(next(iter(presses)))


def play_pieces(
    actions: Mapping[AgentSeat, Any],
    pace: float | None,
    is_ahead: Callable[[], bool] = lambda: False,
) -> None:
    """Place one piece for each seat of a game or a match. A seat with no piece yet waits for it.

    With a `pace`, the pieces are steered at once, but dropped only when a piece's time at that pace
    is up, and the agents are no longer ahead of their opponent.
    """
    asked = {seat.game: seat.presses(action) for seat, action in actions.items()}
    presses = {game: keys for game, keys in asked.items() if keys is not None}
    if not presses:  # A mod has delayed the first piece, or the game is over.
        tick_together(next(iter(asked)))
    elif pace is None:
        play_together(presses)
    else:
        _play_at_pace(presses, [each for each in asked if each not in presses], pace, is_ahead)
    for seat in actions:
        pass_questions(seat.game)
    for seat in actions:
        seat.look()


def _play_at_pace(
    presses: Mapping[Game, list[Action]],
    waiting: list[Game],
    pace: float,
    is_ahead: Callable[[], bool],
) -> None:
    """Steer the pieces at once, and drop them when they are due.

    Waiting is safe, since gravity only takes a steered piece towards its place.
    """
    first, locks = next(iter(presses)), {each: each.journal.locks for each in presses}
    match, turn = first.match, max(1, round(first.board.ticks_per_second / pace))
    assert match is not None
    for game, keys in presses.items():
        queue_taps(game, _steering(game, keys))
    started = first.steps
    for tick in range(1, turn + MOST_WAITING_TICKS):
        has_locked = any(has_locked_since(game, count) for game, count in locks.items())
        is_due = tick >= turn and not is_ahead()
        if has_locked or is_due or match.over or not all(map(can_wait, waiting)):
            break
        match.tick()
    if match.over:
        return
    for game, count in locks.items():
        if first.steps == started:  # It has not been steered yet.
            queue_taps(game, presses[game][len(_steering(game, presses[game])) :])
        elif not has_locked_since(game, count):
            queue_taps(game, drop_presses(game.board.rules, game.board.room_below()))
    run_to_pieces(locks | dict.fromkeys(waiting, -1))


def _steering(game: Game, keys: list[Action]) -> list[Action]:
    """The keys of a placement, without the drop that ends it."""
    drop = Action.HARD_DROP if Action.HARD_DROP in game.board.actions else Action.SOFT_DROP
    while keys[-1:] == [drop]:
        keys = keys[:-1]
    return keys

"""How the agents' actions move a game or a match on: by a tick, or by a piece each."""

from collections.abc import Mapping, Sequence
from typing import Any

from tetris_ecs.board.engine import engine_of
from tetris_ecs.board.piece import Fall
from tetris_ecs.envs.seats import Seat
from tetris_ecs.play.game import Game
from tetris_ecs.play.runner import board_of, play_together, run_to_pieces, runner_of
from tetris_ecs.rules.speed import TICK


def play_tick(actions: Mapping[Seat, Any]) -> None:
    """Several seats are of one match. An action that is refused leaves every board as it was."""
    presses = {runner_of(seat.game): seat.presses(action) for seat, action in actions.items()}
    for runner, keys in presses.items():
        runner.tap(keys or ())
    next(iter(presses)).tick_together()


def play_pieces(actions: Mapping[Seat, Any], pace: float | None) -> None:
    """The same for a piece each. With a `pace`, the turn lasts as long as a piece at that pace."""
    asked = {runner_of(seat.game): seat.presses(action) for seat, action in actions.items()}
    first = next(iter(asked))
    started = first.engine.ticks
    if presses := {runner: keys for runner, keys in asked.items() if keys is not None}:
        play_together(presses)
    else:  # A mod has kept the first piece back, or the game is over.
        first.tick_together()
    games = [seat.game for seat in actions]
    pass_questions(games)
    if pace is not None and first.match is not None:
        ticks = round(first.board.ticks_per_second / pace)
        for _ in range(started + ticks - first.engine.ticks):
            if first.match.over or not all(_can_wait(game) for game in games if not game.over):
                break
            first.match.tick()
        if not first.match.over:  # A mod may have taken a piece away, or asked a question.
            run_to_pieces(dict.fromkeys(asked, -1))
            pass_questions(games)
    for seat in actions:
        seat.look()


def pass_questions(games: Sequence[Game]) -> None:
    """An agent that places pieces has no way to answer, so the first card is taken."""
    for game in games:
        runner_of(game).pass_questions()


def _can_wait(game: Game) -> bool:
    """Whether the piece will still be above the stack after one more tick, or not have fallen."""
    board, body = board_of(game), engine_of(game).pieces.own
    if body is None or board.has_landed(body.entity):
        return False
    fall = body.table.get(Fall)
    rows = (fall.progress + TICK) // board.row_cost() if fall else 0
    return not rows or min(y for _, y in body.cells) - rows > engine_of(game).sight.top()

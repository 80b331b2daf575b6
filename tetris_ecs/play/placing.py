"""Plays a game a whole piece at a time: taps the keys, and ticks on until the next piece."""

from collections.abc import Iterable, Mapping
from itertools import zip_longest
from typing import TYPE_CHECKING

from tetris_ecs.engine.board.messages import PRESS, RELEASE, CardPicked, key_input
from tetris_ecs.engine.board.piece import Fall
from tetris_ecs.engine.board.player import Intents, Keys
from tetris_ecs.engine.board.questions import MATCH_SECONDS, Asking
from tetris_ecs.engine.board.world import world_of
from tetris_ecs.rules.errors import TetrisError
from tetris_ecs.rules.speed import TICK

if TYPE_CHECKING:
    from tetris_ecs.play.game import Game

MOST_PLACING_TICKS = 1_000_000
MOST_QUESTIONS_IN_A_ROW = 100
MOST_WAITING_TICKS = 8  # A mod may leave an intent waiting after every tick.


def tick_together(game: "Game") -> None:
    """Run one step of this game and, while its match goes on, of the others too."""
    if game.match is not None and not game.match.over:
        game.match.tick()
    else:
        game.tick()


def queue_taps(game: "Game", actions: Iterable[str], player: int = 0) -> None:
    """Queue a press and a release of each, for the next tick."""
    for action in map(str, actions):
        game.receive(key_input(PRESS, action, player), key_input(RELEASE, action, player))


def by_tick(game: "Game", presses: Iterable[str]) -> list[list[str]]:
    """A placement's presses, in a list for each tick. Most take only one.

    A mod sees its key once a tick, so each press up to the last of those has a tick to itself.
    """
    presses, changing = list(presses), world_of(game).schedule.changing_piece
    alone = max((count for count, each in enumerate(presses, 1) if each in changing), default=0)
    return [*([each] for each in presses[:alone]), presses[alone:]]


def play_piece(game: "Game", presses: Iterable[str]) -> None:
    """Tap a placement's presses, and run on to the player's next piece, or a question."""
    play_together({game: presses})


def play_together(presses: Mapping["Game", Iterable[str]], waiting: Iterable["Game"] = ()) -> None:
    """Tap each game's presses from the same tick, and run on to their next pieces.

    The games must belong to one match. Those that are `waiting` have no piece yet.
    """
    locks = {game: game.journal.locks for game in presses}
    ticks = zip_longest(*map(by_tick, presses, presses.values()), fillvalue=())
    for tick, taps in enumerate(ticks):
        if tick:
            tick_together(next(iter(presses)))
        for game, actions in zip(presses, taps, strict=True):
            queue_taps(game, actions)
    run_to_pieces(locks | dict.fromkeys(waiting, -1), at_least_once=True)


def run_to_pieces(locks: Mapping["Game", int], *, at_least_once: bool = False) -> None:
    """Tick until each game has locked a piece and has its next, or until their match ends.

    `locks` has each game's count of locks beforehand. This stops sooner if one game has its piece
    and cannot wait for another's without losing a move.
    """
    first = next(iter(locks))
    match = first.match if first.match is not None and not first.match.over else None
    if at_least_once:
        tick_together(first)
    for _ in range(MOST_PLACING_TICKS):
        if all(has_locked_since(game, count) for game, count in locks.items()) and (
            not any(map(is_between_pieces, locks)) or not all(map(can_wait, locks))
        ):
            return
        if match is not None and match.over:
            return
        tick_together(first)
    raise TetrisError("The piece never locks. A mod may be holding it up.")


def has_locked_since(game: "Game", locks: int) -> bool:
    """Whether a game's count of locks has changed from `locks`, or there is no lock to wait for."""
    return game.journal.locks != locks or game.over or game.question is not None


def is_between_pieces(game: "Game") -> bool:
    """Whether a game is waiting out an entry delay or a clear."""
    board, is_stopped = game.board, game.over or game.question is not None
    return board.piece_of(board.players[0]) is None and not is_stopped


def can_wait(game: "Game") -> bool:
    """Whether the piece, if there is one, can go to the same places after one more tick."""
    board = game.board
    piece = board.piece_of(board.players[0])
    if piece is None or board.over:
        return True
    if board.has_landed(piece):
        return False
    rows = 0
    if board.has(piece, Fall):
        rows = (board.get(piece, Fall).progress + TICK) // board.row_cost()
    bottom = min(y for _, y in board.piece_cells(piece))
    return not rows or bottom - rows > world_of(board).cells.top()


def has_waiting_input(game: "Game") -> bool:
    """Whether the next tick would act on something that has been pressed already."""
    return bool(world_of(game).inbox or game.board[Intents].pending)


def let_input_through(game: "Game") -> None:
    """Run the ticks that act on any earlier presses, and then release every key."""
    pass_questions(game)
    for _ in range(MOST_WAITING_TICKS):
        if not has_waiting_input(game):
            break
        tick_together(game)
        pass_questions(game)
    game.receive(*[(RELEASE, action) for action in game.board[Keys].held])


def pass_questions(game: "Game") -> None:
    """Answer any open question and run on to a piece, for a program that only places pieces."""
    for _ in range(MOST_QUESTIONS_IN_A_ROW):
        if game.question is None:
            return
        pick_focus(game)
        tick_together(game)
        run_to_pieces({game: -1})


def pick_focus(game: "Game") -> None:
    """Answer the open question with the card that has the focus, on the next step."""
    game.tell(CardPicked(game.board[Asking].focus))


def hurry(game: "Game") -> None:
    """Answer a question that has been open for too long. A match calls this before each step."""
    if game.board[Asking].steps >= MATCH_SECONDS * game.board.ticks_per_second:
        pick_focus(game)

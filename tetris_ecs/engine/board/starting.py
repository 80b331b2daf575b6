"""Makes a board ready for its first tick, or for its next one after a snapshot."""

from tetris_ecs.engine.board.board import Board
from tetris_ecs.engine.board.dealing import deal_first_pieces
from tetris_ecs.engine.board.events import GameStarted
from tetris_ecs.engine.board.processors import add_processors, deliver
from tetris_ecs.engine.board.saved_states import Fields, saved_states, start_saved_states
from tetris_ecs.engine.board.snapshot import Snapshot, restore
from tetris_ecs.engine.board.tick import fail


def start(board: Board) -> dict[str, Fields]:
    """Deal the first pieces and emit `GameStarted`. Returns the saved states as they began."""
    world = board._world
    with world:
        try:
            add_processors(world)
            start_saved_states(world)
            saved_at_start = saved_states(world)
            deal_first_pieces(board)
            board.emit(GameStarted())
            deliver(board)
        except (Exception, SystemExit) as error:
            fail(world, error)
    return saved_at_start


def resume(board: Board, snapshot: Snapshot) -> None:
    """Fill a new board from a snapshot of one with the same setup and mods."""
    world = board._world
    with world:
        restore(world, snapshot)
        try:
            add_processors(world)
        except (Exception, SystemExit) as error:
            fail(world, error)

"""Makes a board ready for its first tick, or for its next one after a snapshot."""

from tetris_ecs.board.board import Board
from tetris_ecs.board.dealing import deal_first_pieces
from tetris_ecs.board.engine import engine_of
from tetris_ecs.board.events import GameStarted
from tetris_ecs.board.saved_states import Fields, saved_states, start_saved_states
from tetris_ecs.board.snapshot import Snapshot, restore


def start(board: Board) -> dict[str, Fields]:
    """Deal the first pieces and tell `GameStarted`. It gives the saved states as they began."""
    engine = engine_of(board)
    with engine.world:
        try:
            engine.add_processors()
            start_saved_states(engine)
            saved_at_start = saved_states(engine)
            deal_first_pieces(board)
            board.emit(GameStarted())
            engine.deliver(board)
        except (Exception, SystemExit) as error:
            engine.fail(error)
    return saved_at_start


def resume(board: Board, snapshot: Snapshot) -> None:
    """Fill a new board from a snapshot of one with the same setup and mods."""
    engine = engine_of(board)
    with engine.world:
        restore(engine, snapshot)
        board.handling = engine.handling
        try:
            engine.add_processors()
        except (Exception, SystemExit) as error:
            engine.fail(error)

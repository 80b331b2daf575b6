"""Where pieces come from: the randomiser fills the queue, and each name becomes an entity."""

import functools
from collections.abc import Sequence

from tetris_ecs.board.engine import Engine, HasEngine, engine_of
from tetris_ecs.board.events import PieceDealt
from tetris_ecs.board.state import Dealer
from tetris_ecs.ecs.errors import TetrisError, quote, suggest
from tetris_ecs.ecs.world import Entity
from tetris_ecs.rules.randomisers import RANDOMISERS, Roll


def new_piece(engine: Engine, name: str, rotation: int = 0) -> Entity:
    """Make a piece that is nowhere yet, and tell of it."""
    piece = engine.pieces.create(name, rotation)
    engine.events.append(PieceDealt(piece, name))
    return piece


def deal_first_pieces(board: HasEngine) -> None:
    """The setup's own queue and held piece, and then the randomiser's."""
    engine = engine_of(board)
    pieces, setup = engine.pieces, engine.setup
    for place, name in enumerate(setup.queue):
        pieces.enqueue(new_piece(engine, name), place)
    if setup.held is not None:
        pieces.hold(new_piece(engine, setup.held))
    top_up(board)


def top_up(board: HasEngine) -> None:
    """Fill the previews. Only this rolls the "deal" stream, so equal seeds get equal pieces."""
    engine = engine_of(board)
    pieces, rules, dealer = engine.pieces, engine.setup.rules.deal, engine.states[Dealer]
    while len(pieces.queue) < max(1, rules.previews) and not engine.setup.queue_only:
        roll = functools.partial(engine.streams.roll, "board.deal")
        if engine.schedule.dealers:
            names, history = _dealt_by_mod(board, roll)
        else:
            names = RANDOMISERS[rules.randomiser](roll, engine.shape_set.pool, dealer.recent)
            history = 2
        dealer.recent = [*dealer.recent, *names][-history:]
        for name in names:
            rotation = roll(4) if rules.random_rotation else 0
            pieces.enqueue(new_piece(engine, name, rotation), len(pieces.queue))


def _dealt_by_mod(board: HasEngine, roll: Roll) -> tuple[Sequence[str], int]:
    """The names, and how long a history the mod keeps."""
    engine = engine_of(board)
    outer, engine.running = engine.running, engine.schedule.dealers[0]
    assert engine.running.dealer is not None
    deal, history, takes_board = engine.running.dealer
    given = roll, engine.shape_set.pool, tuple(engine.states[Dealer].recent)
    names = deal(*given, board) if takes_board else deal(*given)
    names = [names] if isinstance(names, str) else names
    if not isinstance(names, list | tuple) or not names:
        raise TetrisError(f"a randomiser gives a list of shapes' names, not {quote(names)}")
    for name in names:
        checked_shape(engine, name)
    engine.running = outer
    return names, history


def checked_shape(engine: Engine, name: object) -> str:
    """The name, if this game has such a shape."""
    forms = engine.shape_set.forms
    if not isinstance(name, str) or name not in forms:
        raise TetrisError(f"there is no shape {quote(name)}. {suggest(name, forms)}")
    return name

"""The queue of pieces: the randomiser chooses names, and each name becomes an entity."""

import functools
from collections.abc import Sequence

from tetris_ecs.engine.board.events import PieceDealt
from tetris_ecs.engine.board.piece import Held, Paint, Piece, Queued
from tetris_ecs.engine.board.state import Dealer
from tetris_ecs.engine.board.world import BoardWorld, HasWorld
from tetris_ecs.engine.ecs.entity import Entity
from tetris_ecs.engine.ecs.read_only import on_board
from tetris_ecs.rules.errors import TetrisError, quote, suggest
from tetris_ecs.rules.randomisers import RANDOMISERS, Roll


def new_piece(world: BoardWorld, name: str, rotation: int = 0) -> Entity:
    """Make a piece that is not yet queued, held or in play, and emit `PieceDealt`."""
    piece = world.create(on_board(Piece, name=name, rotation=rotation, dealt_rotation=rotation))
    if colors := world.shape_set.forms[name].shape.colors:
        world.add(piece, Paint(colors))
    world.events.append(PieceDealt(piece, name))
    return piece


def enqueue(world: BoardWorld, piece: Entity, place: int) -> None:
    """Put a piece in the queue, as `list.insert` would."""
    last = len(world.queue)
    world.queue.insert(place, piece)
    world.add(piece, on_board(Queued, place=last))
    if place < last:
        _renumber(world)


def take_out(world: BoardWorld, piece: Entity) -> None:
    """Take a piece out of the queue or the hold."""
    if Queued in world.tables[piece]:
        world.remove(piece, Queued)
        world.queue.remove(piece)
        _renumber(world)
    else:
        world.remove(piece, Held)


def _renumber(world: BoardWorld) -> None:
    for place, piece in enumerate(world.queue):
        world.tables[piece][Queued].__dict__["place"] = place


def deal_first_pieces(board: HasWorld) -> None:
    """Deal the setup's own queue and held piece, and then the randomiser's."""
    world = board._world
    for place, name in enumerate(world.setup.queue):
        enqueue(world, new_piece(world, name), place)
    if world.setup.held is not None:
        world.add(new_piece(world, world.setup.held), on_board(Held, player=world.players[0]))
    top_up(board)


def top_up(board: HasWorld) -> None:
    """Fill the previews. Only this rolls the "deal" stream, so equal seeds get equal pieces."""
    world = board._world
    rules = world.setup.rules.deal
    while len(world.queue) < max(1, rules.previews) and not world.setup.queue_only:
        roll, dealer = functools.partial(world.streams.roll, "board.deal"), world.states[Dealer]
        if world.schedule.dealers:
            names, history = _dealt_by_mod(board, roll)
        else:
            names = RANDOMISERS[rules.randomiser](roll, world.shape_set.pool, dealer.recent)
            history = 2
        dealer.recent = [*dealer.recent, *names][-history:]
        for name in names:
            rotation = roll(4) if rules.random_rotation else 0
            enqueue(world, new_piece(world, name, rotation), len(world.queue))


def _dealt_by_mod(board: HasWorld, roll: Roll) -> tuple[Sequence[str], int]:
    """Call a mod's randomiser. Returns its names, checked, and the length of its history."""
    world = board._world
    outer, world.running = world.running, world.schedule.dealers[0]
    assert world.running.dealer is not None
    deal, history, takes_board = world.running.dealer
    given = roll, world.shape_set.pool, tuple(world.states[Dealer].recent)
    names = deal(*given, board) if takes_board else deal(*given)
    names = [names] if isinstance(names, str) else names
    if not isinstance(names, list | tuple) or not names:
        raise TetrisError(f"a randomiser gives a list of shapes' names, not {quote(names)}")
    for name in names:
        checked_shape(world, name)
    world.running = outer
    return names, history


def checked_shape(world: BoardWorld, name: object) -> str:
    """The name, checked to be that of a shape in this game."""
    forms = world.shape_set.forms
    if not isinstance(name, str) or name not in forms:
        raise TetrisError(f"there is no shape {quote(name)}. {suggest(name, forms)}")
    return name

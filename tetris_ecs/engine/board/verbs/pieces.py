"""The verbs of a piece's life: queued, in play, perhaps held, and locked."""

from __future__ import annotations

from typing import TYPE_CHECKING

from tetris_ecs.engine.board import sight
from tetris_ecs.engine.board.blocks import Block
from tetris_ecs.engine.board.dealing import checked_shape, enqueue, new_piece, take_out, top_up
from tetris_ecs.engine.board.events import PieceHeld, PieceLocked, PieceSpawned
from tetris_ecs.engine.board.locks import record_to_score
from tetris_ecs.engine.board.piece import (
    Fall,
    Held,
    InPlay,
    Locked,
    LockTimer,
    Paint,
    Piece,
    Queued,
)
from tetris_ecs.engine.board.pieces import colors_of, dealt, held_piece, looks_of, piece_in_play
from tetris_ecs.engine.board.player import Intents
from tetris_ecs.engine.board.state import Dealer, Tally
from tetris_ecs.engine.board.timing import MOST_TICKS, SpawnDelay
from tetris_ecs.engine.board.world import BoardWorld
from tetris_ecs.engine.ecs.entity import Entity
from tetris_ecs.engine.ecs.phase import Phase
from tetris_ecs.engine.ecs.read_only import on_board
from tetris_ecs.rules.cells import Cell, corner, extent
from tetris_ecs.rules.errors import TetrisError, quote
from tetris_ecs.rules.limits import MAX_IN_PLAY, MAX_QUEUE
from tetris_ecs.rules.scores import Spin
from tetris_ecs.rules.shape import Shape
from tetris_ecs.rules.translatable import tr

if TYPE_CHECKING:
    from tetris_ecs.engine.board.board import Board


def held_by(board: Board, player: Entity) -> Entity | None:
    """The piece in a player's hold."""
    return held_piece(board._world, player)


def shape_of(board: Board, piece: Entity) -> Shape:
    """The shape of a piece, wherever that is. `Paint` follows the order of its `cells`."""
    return board._world.shape_set.forms[board.get(piece, Piece).name].shape


def piece_of(board: Board, mover: Entity) -> Entity | None:
    """The piece in play that a player steers, or None. Given a piece in play, that piece itself."""
    if (piece := board._world.steered.get(mover)) is not None:
        return piece
    return mover if mover in board._world.sights else None


def player_of(board: Board, piece: Entity) -> Entity | None:
    """The player who steers, holds or has locked a piece, or None."""
    table = board._world.tables[piece]
    place: InPlay | Held | Locked | None = table.get(InPlay) or table.get(Held) or table.get(Locked)
    return None if place is None else place.player


def deal(board: Board, name: str, place: int = 0) -> Entity:
    """Put a new piece of this shape in the queue, and return it. At place 0 it comes next."""
    world = board._world
    world.check_writable()
    if len(world.queue) >= MAX_QUEUE:
        raise TetrisError(f"the queue is at its limit of {MAX_QUEUE:,} pieces")
    if not isinstance(place, int):
        raise TetrisError(f"a place in the queue is a whole number, not {quote(place)}")
    piece = new_piece(world, checked_shape(world, name))
    enqueue(world, piece, place)
    return piece


def delay_spawn(board: Board, ticks: int = 1) -> None:
    """Delay the next piece by this many ticks. To wait for a chain, call it on each tick."""
    world = board._world
    world.check_writable()
    if not isinstance(ticks, int) or not 0 <= ticks <= MOST_TICKS:
        raise TetrisError(f"delay by 0 to {MOST_TICKS:,} whole ticks, not {quote(ticks)}")
    first, system, delay = world.ticks, world.system, world.states[SpawnDelay]
    if system is not None and system.phase is Phase.SPAWN and not system.built_in.leads_its_phase:
        first += 1  # This tick's piece has entered already.
    delay.until = max(delay.until, first + ticks)


def spawn_piece(
    board: Board,
    name: str | Entity | None = None,
    *,
    x: int | None = None,
    player: Entity | None = None,
) -> Entity | None:
    """Put a piece in play: the next, a new one of this shape, or this queued or held one.

    Its leftmost block is in column `x`. Only `player` steers it. Returns the piece, or None if it
    was to be the next and a puzzle has run out.
    """
    world = board._world
    world.check_writable()
    player = _steerer(world, player)
    if len(world.queries[Piece, InPlay]) >= MAX_IN_PLAY:
        raise TetrisError(
            f"{MAX_IN_PLAY} pieces are in play already, which is the limit. Remember that "
            "a PieceSpawned handler also hears of the pieces that it spawns"
        )
    if isinstance(name, str):
        place = _entry(board, checked_shape(world, name), 0, player, x)
        piece = new_piece(world, name)
    elif name is None and not world.queue:
        return None
    else:
        piece = world.queue[0] if name is None else name
        if not board.has(piece, Queued) and not board.has(piece, Held):
            raise TetrisError(f"{quote(name)} is not a shape's name, or a queued or held piece")
        place = _entry(board, *dealt(world, piece), player, x)
        take_out(world, piece)
        top_up(board)
    _enter(board, piece, place, player, by_hold=False)
    return piece


def hold_piece(board: Board, piece: Entity) -> Entity | None:
    """Put a piece in the hold, and bring in the one that was there, or else the next.

    Returns the piece that enters. If there is none, nothing happens, and it returns None.
    """
    world = board._world
    world.check_writable()
    table = piece_in_play(world, piece)
    name, player = table[Piece].name, table[InPlay].player
    holder = player or world.players[0]
    other = held_piece(world, holder) or next(iter(world.queue), None)
    if other is not None:
        take_out(world, other)
        top_up(board)
        _withdraw(world, piece)
        world.add(piece, on_board(Held, player=holder))
        world.events.append(PieceHeld(name, piece))
        _enter(board, other, _entry(board, *dealt(world, other), player), player, by_hold=True)
    return other


def discard_piece(board: Board, piece: Entity) -> None:
    """Throw away a piece that is queued, held or in play. Its player gets the next."""
    world = board._world
    world.check_writable()
    if board.has(piece, InPlay):
        _withdraw(world, piece)
    elif board.has(piece, Queued) or board.has(piece, Held):
        take_out(world, piece)
    else:
        raise TetrisError(f"{quote(piece)} is not a queued or held piece, or one in play")
    world.delete(piece)
    top_up(board)


def lock_piece(board: Board, piece: Entity) -> None:
    """Settle a piece where it is, even in the air, and write `LastLock`."""
    world = board._world
    world.check_writable()
    table = piece_in_play(world, piece)
    state, player, blocks = table[Piece], table[InPlay].player, table[InPlay].blocks
    cells = sight.cells_of(world, state)
    last, tick = record_to_score(world, is_lock=True)
    locked = on_board(
        Locked,
        player=player,
        tick=tick,
        overlapped=not world.cells.fits(cells, 0, 0),
        at_spawn=(state.x, state.y) == _entry(board, state.name, state.dealt_rotation, player),
    )
    _leave_play(world, piece, player)
    world.add(piece, locked)
    sight.settle(world, blocks)
    sight.lift_falling(world)
    world.states[Tally].pieces += 1
    if last.tick != tick:
        last.rows, last.garbage_rows = 0, 0
    last.tick, last.locked, last.by_timer, last.name = tick, True, not state.dropped, state.name
    last.lowest_row = min([y for _, y in cells])
    last.spin, last.perfect = Spin.NONE, False
    world.events.append(PieceLocked(state.name, blocks, cells, piece))


def _steerer(world: BoardWorld, player: Entity | None) -> Entity | None:
    """The player who is to steer a new piece, if any is."""
    if player is None:
        free = (each for each in world.players if each not in world.steered)
        return next(free, None) if world.running in world.schedule.spawners else None
    if player not in world.players:
        raise TetrisError(f"{quote(player)} is not a player. Find one in board.players")
    if player in world.steered:
        raise TetrisError(
            "the player has a piece already, and steers only one. Leave out `player`, and "
            "steer a further piece with board.intend(move, piece=piece)"
        )
    return player


def _entry(
    board: Board, name: str, rotation: int, player: Entity | None, x: int | None = None
) -> Cell:
    """The bottom left of a new piece's box. On a shared board, each player has a lane."""
    shapes, players = board._world.shape_set, board._world.players
    usual = shapes.entry(name, rotation, board.width, board.height)
    if x is None and (player is None or len(players) == 1):
        return usual
    cells = shapes.forms[name].states[rotation]
    most = board.width - extent(cells)[0]
    if x is None:
        middle = (players.index(player) + 0.5) * board.width / len(players)
        x = max(0, min(most, int(middle - extent(cells)[0] / 2)))
    if not isinstance(x, int) or not (board.rules.board.wrap or 0 <= x <= most):
        raise TetrisError(f"x is {quote(x)}, but {name} enters in a column from 0 to {most}")
    return board._world.cells.column(x - corner(cells)[0]), usual[1]


def _enter(
    board: Board, piece: Entity, place: Cell, player: Entity | None, *, by_hold: bool
) -> None:
    """Put a piece into play with its box at this place, and make its blocks.

    It must already be out of the queue and the hold.
    """
    world, (x, y) = board._world, place
    table, dealer = world.tables[piece], world.states[Dealer]
    state = table[Piece]
    form = world.shape_set.forms[state.name]
    shape = form.states[state.rotation]
    fits = world.cells.fits(shape, x, y)
    if fits and board.rules.spawn.step_down and world.cells.fits(shape, x, y - 1):
        y -= 1
    dealer.entries += 1
    state.__dict__.update(serial=dealer.entries, x=x, y=y)

    cells = sight.cells_of(world, state)
    made, block = [], None
    for color, cell in zip(colors_of(world, piece), cells):
        if block is None or block.color != color:  # Blocks of one colour share their `Block`.
            block = Block(form.shape.symbol, color, state.serial)
        made.append(sight.create_falling(world, block, cell))
    blocks = tuple(made)
    if Paint in table and table[Paint].looks:
        for entity, look in zip(blocks, looks_of(world, piece), strict=True):
            if look is not None:
                world.add(entity, look)
    sight.follow(world, piece, blocks, cells)

    for kind in (Fall, LockTimer):
        if kind not in table:  # A mod may have given it one while it waited.
            world.add(piece, kind())
    world.add(piece, on_board(InPlay, player=player, blocks=blocks))
    if player is None:
        world.add(piece, Intents())
    else:
        world.steered[player] = piece
    world.events.append(PieceSpawned(state.name, blocks, cells, by_hold, piece))
    if not fits and board.rules.loss.spawn_overlap:
        board.top_out(tr("No room for the next piece"))


def _withdraw(world: BoardWorld, piece: Entity) -> None:
    """Take a piece out of play, delete its blocks, and reset it to how it was dealt."""
    state, in_play = world.tables[piece][Piece], world.tables[piece][InPlay]
    _leave_play(world, piece, in_play.player)
    for block in in_play.blocks:
        world.delete(block)
    for kind in world.tables[piece].keys() & (Fall, LockTimer):
        world.remove(piece, kind)
    state.__dict__.update(vars(Piece(state.name, 0, state.dealt_rotation, state.dealt_rotation)))


def _leave_play(world: BoardWorld, piece: Entity, player: Entity | None) -> None:
    world.remove(piece, InPlay)
    del world.sights[piece]
    if player is None:
        world.remove(piece, Intents)
    else:
        del world.steered[player]

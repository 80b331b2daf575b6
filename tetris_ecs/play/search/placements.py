"""The resting places of a board's piece."""

import functools
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from tetris_ecs.engine.board.blocks import Block
from tetris_ecs.engine.board.board import Board
from tetris_ecs.engine.board.piece import InPlay, Piece
from tetris_ecs.engine.board.pieces import colors_of, dealt
from tetris_ecs.engine.board.player import Hold
from tetris_ecs.engine.board.world import world_of
from tetris_ecs.play.search.moves import Moves, moves_for
from tetris_ecs.play.search.reach import Reach, Rest
from tetris_ecs.rules.action import Action
from tetris_ecs.rules.cells import Cells
from tetris_ecs.rules.ruleset import Rules
from tetris_ecs.rules.scores import Spin


@dataclass(frozen=True)
class Placement:
    """A place where the piece in play, or the one that hold brings, can come to rest."""

    name: str
    cells: Cells
    rotation: int
    hold: bool
    spin: Spin
    _paint: tuple[str, ...] = field(repr=False)  # So that two which differ in colour are unequal.
    _start: "PlayablePiece" = field(repr=False, compare=False)
    _reach: Reach = field(repr=False, compare=False)
    _rest: Rest = field(repr=False, compare=False)
    _tick: int = field(repr=False, compare=False)

    @functools.cached_property
    def presses(self) -> tuple[str, ...]:
        """The keys that make this placement, to be tapped in one tick, ahead of gravity.

        A mod's key, and a hold before it, take a tick each. Under rules with no hard drop, the lock
        comes later.
        """
        first = (Action.HOLD,) * self.hold + self._start.taps
        return first + presses_for(self._reach, self._rest, hold=False)

    @functools.cached_property
    def colors(self) -> tuple[str, ...]:
        """The colour of each of `cells`."""
        return colors_at(self._reach.moves, self._start, self._rest)

    def __getstate__(self) -> dict[str, Any]:
        """Pickle the answers in place of the search, which holds functions that cannot be."""
        answers = {"presses": self.presses, "colors": self.colors}
        return vars(self) | answers | {"_reach": None, "_rest": None}


def presses_for(reach: Reach, rest: Rest, *, hold: bool) -> tuple[Action, ...]:
    """The keys that take a piece to this rest, and drop it as far as the rules allow."""
    found = reach.path(rest)
    assert found is not None
    path, rows = found
    path += drop_presses(reach.moves.rules, rows)
    return (Action.HOLD, *path) if hold else tuple(path)


def drop_presses(rules: Rules, rows: int) -> list[Action]:
    """The keys that drop a piece by all the rows below it, and lock it if a key can."""
    if Action.HARD_DROP in rules.actions:
        return [Action.HARD_DROP]
    if Action.SOFT_DROP not in rules.actions:
        return []
    return [Action.SOFT_DROP] * (rows + 1 if rules.keys.soft_drop_locks else rows)


class PlayablePiece(NamedTuple):
    """A piece that could be played now: where it begins, and whether hold brings it."""

    name: str
    rotation: int
    place: int
    hold: bool
    colors: tuple[str, ...] = ()  # Of its blocks, in the order of its shape's cells.
    taps: tuple[str, ...] = ()  # The mod's actions that change it into this, after any hold.


def moves_of(board: Board) -> Moves:
    """The `Moves` of this board's rules, on a grid tall enough for its stack and its piece."""
    top = max(world_of(board).cells.top(), board[Piece].y)
    return moves_for(board.rules, board.setup.pack, board.width, board.height, top)


def starts_of(
    board: Board, moves: Moves, stack: int, *, hold: bool = True, player: int = 0
) -> list[PlayablePiece]:
    """A player's piece, and then the one that hold would bring, if it may be used."""
    world, steerer = world_of(board), board.players[player]
    if (own := board.piece_of(steerer)) is None:
        return []
    piece = board.get(own, Piece)
    place = moves.place_of(piece.name, piece.rotation, piece.x, piece.y)
    colors = tuple([board.get(block, Block).color for block in board.get(own, InPlay).blocks])
    starts = [PlayablePiece(piece.name, piece.rotation, place, False, colors)]
    if hold and Action.HOLD in moves.actions and not board.get(steerer, Hold).used:
        for other in [held] if (held := board.held_by(steerer)) else world.queue[:1]:
            name, rotation = dealt(world, other)
            if (entry := moves.entry(stack, name, rotation)) is not None:
                colors = tuple(colors_of(world, other))
                starts.append(PlayablePiece(name, rotation, entry, True, colors))
    return starts


def placement_at(start: PlayablePiece, reach: Reach, rest: Rest, tick: int) -> Placement:
    """The `Placement` for one of the rests that a piece can reach on this tick."""
    cells = reach.moves.grid.cells(rest.bits)
    return Placement(
        start.name,
        cells,
        rest.rotation,
        start.hold,
        rest.spin,
        start.colors,
        start,
        reach,
        rest,
        tick,
    )


def colors_at(moves: Moves, start: PlayablePiece, rest: Rest) -> tuple[str, ...]:
    """The colours of a piece's blocks at a rest, in the order of their cells."""
    blocks = moves.block_cells(start.name, rest.rotation, rest.place)
    return tuple([color for _, color in sorted(zip(blocks, start.colors, strict=True))])

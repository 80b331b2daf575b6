"""A record of each piece that the players have placed, and of their faults of finesse."""

import weakref
from typing import NamedTuple

from tetris_ecs.engine.board.assists import EDITS
from tetris_ecs.engine.board.board import Board
from tetris_ecs.engine.board.events import MoveRefused, PieceLocked, PieceMoved, PieceSpawned
from tetris_ecs.engine.board.intents import Move, Source
from tetris_ecs.engine.board.piece import InPlay, Piece
from tetris_ecs.engine.board.state import LastLock, Tally
from tetris_ecs.engine.board.world import BoardWorld, world_of
from tetris_ecs.engine.ecs.entity import Entity
from tetris_ecs.play.search.finesse import place_of, ways_of
from tetris_ecs.rules.cells import Cells

MOST_ENTRIES = 100_000
_COUNTED = (Move.SHIFT, Move.TURN)


class JournalEntry(NamedTuple):
    """One piece that a player has placed, with the tally as it stood afterwards."""

    since: int  # The step at which its turn began, which an undo goes back to.
    tick: int
    name: str
    cells: Cells
    wasted: int  # Presses beyond the fewest needed. One or more is a fault.
    lines: int
    garbage_lines: int
    score: int
    colors: tuple[str, ...] = ()  # If its blocks differ: one for each of `cells`.
    left_a_hole: bool = False  # It came to rest with an empty cell right under one of its blocks.


class JournalSnapshot(NamedTuple):
    """A journal as plain data. Pieces are known by their serials, since a copy has new entities."""

    faults: int
    wasted: int
    holds: int
    since: int
    in_play: dict[int, tuple[int, int]]  # Presses so far, and the column of entry.
    entries: tuple[JournalEntry, ...] | None


class Journal:
    """A count of faults of finesse and, once `entries` is a list, a record of each piece."""

    def __init__(self, board: Board) -> None:
        self._board: Board = weakref.proxy(board)  # Or the board would keep itself alive.
        self.faults = self.wasted = self.holds = 0
        self.locks = 0  # Of the first player's pieces. A copy counts from 0 again.
        self.since = 0  # The step at which the present piece came, or the board was last edited.
        self.entries: list[JournalEntry] | None = None
        self._unscored: list[tuple[int, PieceLocked, int, bool]] = []  # The locks of this step.
        self._presses: dict[Entity, int] = {}
        self._entered_at: dict[Entity, int] = {}
        world_of(board).event_listeners.append(self._hear)

    def _hear(self, event: object) -> None:
        if type(event) is PieceMoved or type(event) is MoveRefused:
            move, _, source = event.intent
            if source is Source.PRESS and move in _COUNTED and event.piece in self._presses:
                self._presses[event.piece] += 1
        elif type(event) is PieceSpawned:
            self._note_spawn(event)
        elif type(event) is PieceLocked:
            self._note_lock(event)
        elif type(event) in EDITS:
            self.since = world_of(self._board).steps

    def _note_spawn(self, event: PieceSpawned) -> None:
        """Start counting a piece's presses afresh, so that those before a hold cost nothing."""
        if self._board.player_of(event.piece) is None:
            return
        self._presses[event.piece], self._entered_at[event.piece] = 0, self._left_edge(event)
        if event.by_hold:
            self.holds += 1
        else:
            self.since = world_of(self._board).steps

    def _left_edge(self, event: PieceSpawned) -> int:
        """The column of a new piece's left edge. On the seam of a ring, that is not the least x."""
        if not self._board.rules.board.wrap:
            return min(event.cells)[0]
        form = world_of(self._board).shape_set.forms[event.name]
        shape = form.states[self._board.get(event.piece, Piece).dealt_rotation]
        return event.cells[shape.index(min(shape))][0]

    def _note_lock(self, event: PieceLocked) -> None:
        world = world_of(self._board)
        if self._board.player_of(event.piece) == world.players[0]:
            self.locks += 1
        if event.piece in self._presses:
            if not self._unscored:
                world.step_listeners.append(self._end_step)
            left_a_hole = self.entries is not None and self._is_over_a_gap(event.cells)
            self._unscored.append((self.since, event, self._wasted_on(event), left_a_hole))
            self.since = world.steps

    def _is_over_a_gap(self, cells: Cells) -> bool:
        at = world_of(self._board).cells.at
        return any(y > 0 and (x, y - 1) not in cells and at(x, y - 1) is None for x, y in cells)

    def _wasted_on(self, event: PieceLocked) -> int:
        board = self._board
        presses, left = self._presses.pop(event.piece), self._entered_at.pop(event.piece)
        if not presses or not board.has(event.piece, Piece):
            return 0
        rotation = board.get(event.piece, Piece).dealt_rotation
        way = ways_of(board, event.name, rotation, left).get(place_of(event.cells))
        if way is None or presses <= len(way):
            return 0
        is_tucked = world_of(board).cells.is_covered(event.cells)  # It cannot have been dropped in.
        return 0 if is_tucked else presses - len(way)

    def _end_step(self, world: BoardWorld) -> None:
        """Record this step's locks, once it is known whether each was a spin and what it scored."""
        world.step_listeners.remove(self._end_step)
        board = self._board
        tally, is_spin = board[Tally], board[LastLock].spin
        for since, event, wasted, left_a_hole in self._unscored:
            if is_spin:
                wasted = 0
            elif wasted:
                self.faults += 1
                self.wasted += wasted
            if self.entries is not None and len(self.entries) < MOST_ENTRIES:
                counts = tally.lines, tally.garbage_lines, tally.score
                shape = world_of(board).shape_set.forms[event.name].shape
                painted = sorted(zip(event.cells, shape.colors, strict=False))
                colors = tuple(color for _, color in painted)
                cells = tuple(sorted((x, y) for x, y in event.cells))
                placed = since, board.ticks, event.name, cells, wasted
                self.entries.append(JournalEntry(*placed, *counts, colors, left_a_hole))
        self._unscored.clear()

    def snapshot(self) -> JournalSnapshot:
        """A snapshot of the journal, to go with a snapshot of its board."""
        in_play = {
            state.serial: (self._presses[piece], self._entered_at[piece])
            for piece, (state, _) in self._board.query(Piece, InPlay)
            if piece in self._presses
        }
        entries = None if self.entries is None else tuple(self.entries)
        return JournalSnapshot(self.faults, self.wasted, self.holds, self.since, in_play, entries)

    def restore(self, snapshot: JournalSnapshot) -> None:
        """Restore the journal from the snapshot that was taken with this board's."""
        self.faults, self.wasted, self.holds, self.since = snapshot[:4]
        self.entries = None if snapshot.entries is None else list(snapshot.entries)
        for piece, (state, _) in self._board.query(Piece, InPlay):
            if known := snapshot.in_play.get(state.serial):
                self._presses[piece], self._entered_at[piece] = known

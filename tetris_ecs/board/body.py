"""What the engine holds directly of a piece on the board, so that moving it needs no look-ups."""

from collections.abc import Sequence

from tetris_ecs.board.blocks import Neighbours
from tetris_ecs.board.piece import Piece
from tetris_ecs.ecs.store import Table
from tetris_ecs.ecs.world import Entity
from tetris_ecs.rules.cells import Cells
from tetris_ecs.rules.rotation import Form


class Body:
    """An index into a piece's components and its blocks'. It can be rebuilt from them."""

    __slots__ = ("block_tables", "blocks", "cells", "entity", "form", "piece", "sights", "table")

    def __init__(self, entity: Entity, table: Table, form: Form) -> None:
        self.entity = entity
        self.table = table
        self.piece: Piece = table[Piece]
        self.form = form
        self.cells: Cells = ()
        # These three are empty once it has locked.
        self.blocks: tuple[Entity, ...] = ()
        self.block_tables: Sequence[Table] = ()
        self.sights: Sequence[Neighbours] = ()

    def shape_cells(self, turn: int = 0) -> Cells:
        """The cells of its shape within its box, after so many more quarter turns."""
        return self.form.states[(self.piece.rotation + turn) % 4]

"""A game as the protocol describes it, and what a bot takes it to be after a move."""

from typing import Any, NamedTuple, Self

from tetris_ecs.ai.tbp.messages import NORTH, SuggestedMove
from tetris_ecs.engine.board.blocks import Block
from tetris_ecs.engine.board.board import Board
from tetris_ecs.engine.board.piece import Piece
from tetris_ecs.engine.board.pieces import in_hold, upcoming
from tetris_ecs.engine.board.state import Tally
from tetris_ecs.engine.board.world import world_of
from tetris_ecs.rules.cells import EMPTY
from tetris_ecs.rules.ruleset import ScoreRules
from tetris_ecs.rules.scores import Clear, Spin

COLUMNS, ROWS = 10, 40
_EMPTY_ROW = EMPTY * COLUMNS
_SCORING = ScoreRules(big_clear_rows=4)  # What a bot assumes, since the protocol sends no rules.


class TbpPosition(NamedTuple):
    """The state of a game as an outside bot is told it, which is no more than a person sees."""

    rows: tuple[str, ...]  # From the floor up. A cell is empty, a piece's letter, or G.
    queue: str  # The piece in play, and then the previews.
    hold: str | None
    combo: int
    back_to_back: bool

    def after(self, move: SuggestedMove) -> Self:
        """The position after a move's lock and clear, with no new piece previewed yet."""
        name, queue, hold = move.location.type, self.queue[1:], self.hold
        if name != self.queue[0]:
            queue, hold = queue if hold else queue[1:], self.queue[0]
        rows = list(self.rows)
        for x, y in move.location.cells:
            if y < ROWS:
                rows[y] = rows[y][:x] + name + rows[y][x + 1 :]
        remaining = [row for row in rows if EMPTY in row]
        cleared = ROWS - len(remaining)
        spin = Spin(move.spin) if name == "T" and move.spin != "none" else Spin.NONE
        _, back_to_back, combo = Clear(cleared, spin).counted(
            _SCORING, self.back_to_back, self.combo
        )
        return self._replace(
            rows=(*remaining, *[_EMPTY_ROW] * cleared),
            queue=queue,
            hold=hold,
            combo=combo,
            back_to_back=back_to_back > 0,
        )

    def leads_to(self, other: "TbpPosition") -> bool:
        """Whether the other differs only by further previews."""
        return other.queue.startswith(self.queue) and other._replace(queue=self.queue) == self

    def as_start(self) -> dict[str, Any]:
        """The attributes of a `start` message."""
        return {
            "board": [[None if cell == EMPTY else cell for cell in row] for row in self.rows],
            "queue": list(self.queue),
            "hold": self.hold,
            "combo": self.combo,
            "back_to_back": self.back_to_back,
        }


def position_of(board: Board) -> TbpPosition:
    """The position of a board that has a piece in play."""
    world, rows = world_of(board), [_EMPTY_ROW] * ROWS
    for y in range(min(ROWS, world.cells.top())):
        cells = list(_EMPTY_ROW)
        for x, entity in world.cells.columns(y):
            symbol = board.get(entity, Block).symbol
            cells[x] = symbol if symbol in NORTH else "G"
        rows[y] = "".join(cells)
    previews, held = upcoming(world, board.rules.deal.previews), in_hold(world)
    return TbpPosition(
        tuple(rows),
        board[Piece].name + "".join(name for name, _ in previews),
        held[0] if held else None,
        board[Tally].clears_in_a_row,
        board[Tally].difficult_in_a_row > 0,
    )


def randomiser_of(board: Board) -> dict[str, Any]:
    """The protocol's description of how pieces are dealt after the last preview."""
    world, deal = world_of(board), board.rules.deal
    is_plain = not world.schedule.mods and not board.setup.queue
    if is_plain and sorted(world.shape_set.pool) == sorted(NORTH):
        if deal.randomiser == "uniform":
            return {"type": "uniform"}
        if deal.randomiser == "bag":
            # Whole bags are queued. A person can count what is left of one, but not its order.
            unseen = [name for name, _ in upcoming(world)[deal.previews :]]
            left = unseen[: len(unseen) % len(NORTH)] or NORTH
            return {"type": "seven_bag", "bag_state": sorted(left)}
    return {"type": "unknown"}

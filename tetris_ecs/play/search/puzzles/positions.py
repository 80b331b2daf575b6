"""A puzzle as a game of placements: its positions, and the moves that lead on from each.

Here a piece is named by its shape's symbol, so that a queue is a string.
"""

import functools
from typing import NamedTuple

from tetris_ecs.play.search.moves import Moves
from tetris_ecs.play.search.placements import PlayablePiece
from tetris_ecs.play.search.reach import Reach, Rest
from tetris_ecs.rules.action import Action
from tetris_ecs.rules.scores import Clear, points_for
from tetris_ecs.rules.setup import Setup


class PuzzlePosition(NamedTuple):
    """The state of a puzzle between two pieces: its bitboards, and its progress to the goal.

    A count stops at what the goal asks for, so that more positions are equal.
    """

    stack: int
    blocked: int = 0
    garbage: int = 0
    pieces: int = 0
    lines: int = 0
    garbage_lines: int = 0
    spins: int = 0  # Those that cleared enough rows.
    perfect: bool = False
    best_combo: int = 0
    clears_in_a_row: int = 0
    score: int = 0  # With the most that drops could have added.
    difficult_in_a_row: int = 0


class Hand(NamedTuple):
    """The pieces that are still to be placed."""

    held: str
    coming: str


class PuzzleMove(NamedTuple):
    """The placement of one piece, and the position that it leads to."""

    start: PlayablePiece
    rest: Rest
    cleared: int  # The rows that went, as `Grid.full_rows` gives them.
    position: PuzzlePosition  # After it.


class Supply(NamedTuple):
    """The pieces that a search may still use: no more than `most` of those in `pool`."""

    pool: str  # Sorted.
    most: int
    blocks: int  # The most that they can have between them.


class Puzzle:
    """The rules and the goal of one setup. It knows of no queue, so that many can share it."""

    def __init__(self, setup: Setup, moves: Moves) -> None:
        self.setup, self.goal, self.moves, self.grid = setup, setup.mode.goal, moves, moves.grid
        self.names = {symbol: shape.name for symbol, shape in moves.shape_set.symbols.items()}
        self.sizes = {symbol: len(each.cells) for symbol, each in moves.shape_set.symbols.items()}
        self.spinners = {
            symbol for symbol, shape in moves.shape_set.symbols.items() if shape.corners
        }
        self.spins_wanted = max(self.goal.spins, min(1, self.goal.spin))
        self.can_hold = Action.HOLD in moves.actions
        self.supply = functools.lru_cache(maxsize=100_000)(self._supply)
        self.choices = functools.lru_cache(maxsize=100_000)(self._choices)

    def _choices(self, hand: Hand) -> tuple[tuple[str, bool, Hand], ...]:
        """The pieces that can come next, each with whether hold brings it and the hand after it."""
        held, coming = hand
        if not coming:  # When a queue has run out, the held piece is the last.
            return ((held, False, Hand("", "")),) if held and self.setup.queue_only else ()
        own = coming[0], False, Hand(held, coming[1:])
        if not self.can_hold or held == coming[0] or not (held or coming[1:]):
            return (own,)
        if held:
            return own, (held, True, Hand(coming[0], coming[1:]))
        return own, (coming[1], True, Hand(coming[0], coming[2:]))

    def _supply(self, hand: Hand, most: int) -> Supply:
        """The pieces that the next `most` are taken from. The hold can skip only one."""
        held, coming = hand
        pool = (held + coming)[: most + 1] if self.can_hold else (coming + held)[:most]
        return self._supply_of("".join(sorted(pool)), min(most, len(pool)))

    def supply_without(self, supply: Supply, symbol: str) -> Supply:
        """The supply that is left once this piece of it has been placed."""
        return self._supply_of(supply.pool.replace(symbol, "", 1), supply.most - 1)

    def _supply_of(self, pool: str, most: int) -> Supply:
        sizes = sorted(map(self.sizes.__getitem__, pool), reverse=True)
        return Supply(pool, most, sum(sizes[:most]))

    def pieces_left(self, at: PuzzlePosition, hand: Hand) -> int:
        """The number of pieces that may still be placed."""
        in_hand = len(hand.held) + len(hand.coming)
        return min(in_hand, self.goal.pieces - at.pieces) if self.goal.pieces else in_hand

    def entry(self, at: PuzzlePosition, symbol: str) -> PlayablePiece | None:
        """A new piece where it enters, or None if it would lose the game."""
        place = self.moves.entry(at.stack, name := self.names[symbol])
        return None if place is None else PlayablePiece(name, 0, place, False)

    def moves_from(
        self, at: PuzzlePosition, start: PlayablePiece, within: int = -1
    ) -> list[PuzzleMove]:
        """Every way to place this piece without losing, that uses no cell but those `within`."""
        reach = Reach(self.moves, at.stack, start.name, start.rotation, start.place)
        return [
            self._placed(at, start, rest)
            for rest in reach.rests(within)
            if not self.moves.loses(reach.poses[rest.rotation], rest.place)
        ]

    def _placed(self, before: PuzzlePosition, start: PlayablePiece, rest: Rest) -> PuzzleMove:
        grid, goal, stack = self.grid, self.goal, before.stack | rest.bits
        full = grid.full_rows(stack & ~before.blocked)
        at = before._replace(stack=stack, pieces=before.pieces + 1, clears_in_a_row=0)
        if rows := full.bit_count():
            dug = (grid.rows_with(at.garbage) & full).bit_count()
            stack, blocked, garbage = (grid.without(bits, full) for bits in at[:3])
            is_spin = bool(rest.spin) and rows >= goal.spin_rows
            at = at._replace(
                stack=stack,
                blocked=blocked,
                garbage=garbage,
                lines=at.lines + rows,
                garbage_lines=min(goal.garbage, at.garbage_lines + dug),
                spins=min(self.spins_wanted, at.spins + is_spin),
                perfect=at.perfect or not stack,
                best_combo=min(goal.combo, max(at.best_combo, before.clears_in_a_row)),
            )
        if goal.score or (goal.combo and rows):
            at = self._scored(before, at, rest, (start.place - rest.place) // grid.stride)
        return PuzzleMove(start, rest, full, at)

    def _scored(
        self, before: PuzzlePosition, at: PuzzlePosition, rest: Rest, fallen: int
    ) -> PuzzlePosition:
        """The position with its combo counted, and its points too if the goal is a score."""
        clear = Clear(at.lines - before.lines, rest.spin, perfect=not at.stack)
        clear, difficult, clears = clear.counted(
            self.setup.rules.score, before.difficult_in_a_row, before.clears_in_a_row
        )
        if not self.goal.score:
            return at._replace(clears_in_a_row=clears)
        score = at.score + self._most_points(clear, fallen)
        return at._replace(score=score, difficult_in_a_row=difficult, clears_in_a_row=clears)

    def _most_points(self, clear: Clear, fallen: int) -> int:
        """The points for a placement, with the most that its drop could have added."""
        rules = self.setup.rules.score
        level = self.setup.start_level - self.setup.rules.level.first + 1
        points = points_for(rules, clear) * (1 if rules.times_level == "never" else level)
        dropped = fallen + 2 * self.moves.shape_set.span
        return points + dropped * max(rules.hard_drop, rules.soft_drop + rules.soft_drop_at_lock)

    def has_won(self, at: PuzzlePosition) -> bool:
        goal = self.goal
        return (
            (at.perfect or not goal.clear_board)
            and at.spins >= self.spins_wanted
            and at.lines >= goal.lines
            and at.score >= goal.score
            and at.garbage_lines >= goal.garbage
            and at.best_combo >= goal.combo
            and (not goal.survive or at.pieces == goal.pieces)
        )

    def gaps(self, at: PuzzlePosition) -> list[int]:
        """The empty cells in each row of the stack, fewest first."""
        grid = self.grid
        return sorted(
            grid.width - (at.stack >> start & grid.row).bit_count()
            for start in range(0, at.stack.bit_length(), grid.stride)
        )

    def blocks_to_clear(self, at: PuzzlePosition, rows: int) -> int:
        """The fewest blocks that could clear so many rows."""
        gaps = self.gaps(at) if rows else []
        return sum(gaps[:rows]) + self.grid.width * max(0, rows - len(gaps))

    def may_win(self, at: PuzzlePosition, supply: Supply) -> bool:
        """Whether these pieces might meet the goal. Only False is certain."""
        goal, spins = self.goal, self.spins_wanted - at.spins
        clears = goal.combo + 1 - at.clears_in_a_row if at.best_combo < goal.combo else 0
        if supply.most < max(1, spins, clears):
            return False
        if spins and sum(map(supply.pool.count, self.spinners)) < spins:
            return False
        if goal.clear_board and not at.perfect:
            begun = [gap for gap in self.gaps(at) if gap < self.grid.width]
            if sum(begun) > supply.blocks or at.blocked:
                return False
        dug = goal.garbage - at.garbage_lines
        rows = max(goal.lines - at.lines, dug, spins * goal.spin_rows, clears, 0)
        return self.blocks_to_clear(at, rows) <= supply.blocks

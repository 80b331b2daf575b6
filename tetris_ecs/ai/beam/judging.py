"""`StackJudge`: what a stack is worth to the search, by a `Heuristic`."""

import functools
from typing import NamedTuple

from tetris_ecs.ai.beam.heuristic import Heuristic
from tetris_ecs.play.search.moves import Moves, Pose


class Judgement(NamedTuple):
    """A stack's worth, and what is needed to add the parts that depend on garbage and the hold."""

    worth: int
    top: int
    middle_top: int  # Of the columns where pieces enter.
    slot_rows: int  # That a spin into its first slot would clear.


class StackJudge:
    """Judges the stacks of one game. It works on bitboards, for any size, shapes and ring."""

    def __init__(self, moves: Moves, heuristic: Heuristic) -> None:
        self.heuristic, self._moves = heuristic, moves
        self.grid = grid = moves.grid
        self._big_clear_rows = moves.rules.score.big_clear_rows
        dealt = {name: moves.poses(name) for name in moves.shape_set.pool}
        self.spinners = {
            n for n, poses in dealt.items() if moves.rules.attack.spin and poses[0].front
        }
        self._long = {
            n for n, poses in dealt.items() if max(p.height for p in poses) >= self._big_clear_rows
        }
        poses = [pose for name in sorted(self.spinners)[:1] for pose in dealt[name]]
        self._pointing_down = min(poses, key=lambda pose: max(pose.front), default=None)
        # Any piece can turn and slide over a stack that is no higher, and none can lose on it.
        self.low_rows = moves.height + min(0, moves.rules.spawn.row) - moves.shape_set.span - 1
        self._middle = 0
        for name, poses_of_shape in dealt.items():
            self._middle |= poses_of_shape[0].bits << (moves.entry(0, name) or 0)
        self._middle = grid.over(grid.under(self._middle))
        self._by_walls = 0 if moves.ring else grid.left | grid.left << grid.width - 1
        self.height_worth = functools.cache(self._height_worth)

    def needs_tucks(self, stack: int) -> bool:
        """Whether a piece's places on this stack may differ from those of a straight drop."""
        skyline = self.grid.under(stack)
        is_high = self.grid.top(stack) > self.low_rows
        return is_high or bool((skyline ^ stack) & self.grid.beside(self.grid.inside ^ skyline))

    def judge(self, stack: int) -> Judgement:
        """Judge a stack, as if a spin had been played into each slot that it has."""
        weights, grid = self.heuristic, self.grid
        top, middle_top = grid.top(stack), grid.top(stack & self._middle)
        if blocked_rows := grid.full_rows(stack):  # They never clear, and only add height.
            stack = grid.without(stack, blocked_rows)
        worth, slot_rows, skyline = 0, 0, grid.under(stack)
        if (pose := self._pointing_down) is not None:
            slots, notches = self._slots_and_notches(pose, stack, skyline)
            for is_first in (True, False) if slots else ():
                stack, full, gaps = self._filled(pose, stack, slots)
                rows, stack = full.bit_count(), grid.without(stack, full)
                if is_first:
                    by_rows = weights.empty_slot, weights.single_slot, weights.double_slot
                    worth, slot_rows = by_rows[min(rows, 2)] + weights.slot_gap * gaps, rows
                else:
                    worth += weights.second_slot_row * rows
                skyline = grid.under(stack)
                slots, notches = self._slots_and_notches(pose, stack, skyline)
                if rows < 2 or not slots:
                    break
            if notches:
                full = self._filled(pose, stack, notches)[1]
                worth += weights.notch + weights.notch_row * full.bit_count()
        if skyline != stack:
            worth += self._holes_worth(stack, skyline)
        return Judgement(worth + self._surface_worth(stack, skyline), top, middle_top, slot_rows)

    def _slots_and_notches(self, pose: Pose, stack: int, skyline: int) -> tuple[int, int]:
        """Where a piece would point down between two blocks: under a roof, and under none."""
        grid = self.grid
        empty, sky = grid.inside ^ stack, grid.inside ^ skyline
        places = grid.moved_back(sky, min(pose.offsets))
        for offset in pose.front:
            places &= ~grid.moved_back(empty, offset)
        if not places:
            return 0, 0
        notches = places
        for offset in pose.offsets:
            notches &= grid.moved_back(sky, offset)
        if places == notches or skyline == stack:
            return 0, notches
        roofed = open_above = 0
        for offset in pose.offsets:
            places &= grid.moved_back(empty, offset)
        for offset in pose.back if places != notches else ():
            roofed |= grid.moved_back(stack, offset)
            open_above |= grid.moved_back(sky, offset)
        return places & roofed & open_above, notches

    def _filled(self, pose: Pose, stack: int, places: int) -> tuple[int, int, int]:
        """Put a piece at the lowest place. Returns the stack, full rows, and gaps beside it."""
        grid = self.grid
        piece = grid.moved(pose.bits, (places & -places).bit_length() - 1)
        stack |= piece
        gaps = grid.rows_with(piece) * grid.row & ~stack
        return stack, grid.full_rows(stack), gaps.bit_count()

    def _holes_worth(self, stack: int, skyline: int) -> int:
        weights, grid, holes = self.heuristic, self.grid, skyline ^ stack
        rows = grid.rows_with(holes)
        highest = holes & grid.row << rows.bit_length() - 1
        return (
            weights.hole * holes.bit_count()
            + weights.open_hole * (holes & grid.beside(grid.inside ^ skyline)).bit_count()
            + weights.roof * (stack & holes << grid.stride).bit_count()
            + weights.row_with_hole * rows.bit_count()
            + weights.cover * (grid.over(holes) & stack).bit_count()
            + weights.top_cover * (grid.over(highest) & stack).bit_count()
        )

    def _surface_worth(self, stack: int, skyline: int) -> int:
        weights, grid, stride = self.heuristic, self.grid, self.grid.stride
        sky = grid.inside ^ skyline
        x = ((sky & -sky).bit_length() - 1) % stride
        well = grid.left << x
        ready = grid.full_rows(stack | well & sky).bit_count()
        extra = ready - self._big_clear_rows if ready > self._big_clear_rows else 0
        # The main well is left out, by filling it to the height of its lower side.
        level = skyline | grid.well_cells(skyline) & well
        steps, narrow = grid.steps_between(level), grid.well_cells(level)
        # An empty row would have a change at each wall, and so a block by a wall saves one.
        transitions = grid.steps_between(stack).bit_count() - (stack & self._by_walls).bit_count()
        from_wall = min(x, grid.width - 1 - x) if self._by_walls else grid.width
        return (
            weights.row_transition * transitions
            + weights.step * steps.bit_count()
            + weights.cliff * (steps & steps >> stride).bit_count()
            + weights.narrow_well * narrow.bit_count()
            + weights.deep_well * (narrow & narrow >> stride).bit_count()
            + weights.ready_row * (ready - extra)
            + weights.extra_ready_row * extra
            + (weights.well_at_wall, weights.well_by_wall, 0)[min(from_wall, 2)]
        )

    def _height_worth(self, top: int, middle_top: int) -> int:
        """What a stack's height is worth."""
        weights, height = self.heuristic, self._moves.height
        return (
            weights.height * top
            + weights.over_quarter * max(0, top - height // 4) ** 2
            + weights.over_half * max(0, top - height // 2) ** 2
            + weights.middle_danger * max(0, middle_top - 3 * height // 5) ** 2
        )

    def held_worth(self, name: str, judgement: Judgement) -> int:
        """What it is worth to hold this piece, beside a stack."""
        weights = self.heuristic
        if name in self.spinners:
            return weights.held_spinner + weights.held_spinner_row * judgement.slot_rows
        return weights.held_long if name in self._long else 0

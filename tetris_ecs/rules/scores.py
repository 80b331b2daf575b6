"""Combos and back-to-back runs, and what a clear is worth in points and in rows of attack."""

import math
from enum import StrEnum
from fractions import Fraction
from typing import NamedTuple

from tetris_ecs.rules.ruleset import AttackRules, ScoreRules
from tetris_ecs.rules.speed import entry


class Spin(StrEnum):
    """The kind of spin by which a piece was turned into a tight place. Only `NONE` is false."""

    NONE = ""
    MINI = "mini"
    FULL = "full"


class Clear(NamedTuple):
    """A lock or a clear, described by all that its points and its attack depend on."""

    rows: int
    spin: Spin = Spin.NONE
    back_to_back: int = 0  # How many difficult clears in a row came before this one.
    combo: int = 0  # How many clears in a row came before this one.
    perfect: bool = False

    def counted(
        self, rules: ScoreRules, difficult_in_a_row: int, clears_in_a_row: int
    ) -> tuple["Clear", int, int]:
        """This clear with its `back_to_back` and `combo` filled in, and the two counts after it.

        Give it the counts from before the lock, as `Tally` has them. A lock that clears no rows
        ends the combo, and leaves the back-to-back run as it was.
        """
        if not self.rows:
            return Clear(0, self.spin), difficult_in_a_row, 0
        difficult = is_difficult(rules, self.rows, self.spin)
        back_to_back = difficult_in_a_row if difficult else 0
        clear = Clear(self.rows, self.spin, back_to_back, clears_in_a_row, self.perfect)
        return clear, back_to_back + 1 if difficult else 0, clears_in_a_row + 1


def is_difficult(rules: ScoreRules, rows: int, spin: Spin) -> bool:
    """Whether a clear of one row or more extends a back-to-back run: a spin or a big clear."""
    return rows >= rules.big_clear_rows or spin is not Spin.NONE


def points_for(rules: ScoreRules, clear: Clear) -> int:
    """The points for a clear, before they are multiplied by the level."""
    points = _plain_points(rules, clear.rows)
    if clear.spin:
        table = rules.mini_spin if clear.spin is Spin.MINI else rules.spin
        points = max(points, entry(table, clear.rows))
    if clear.back_to_back:
        points = int(points * Fraction(str(rules.back_to_back)))
    points += rules.combo * clear.combo
    if clear.perfect:
        chained = clear.back_to_back and clear.rows >= rules.big_clear_rows
        bonus = rules.back_to_back_perfect_clear if chained else 0
        points += bonus or entry(rules.perfect_clear, clear.rows - 1)
    return points


def _plain_points(rules: ScoreRules, rows: int) -> int:
    if rows <= len(rules.lines):
        return rules.lines[rows - 1] if rows else 0
    # ceil(row_points * rows ** row_power) in whole numbers, so that every machine agrees.
    squared = rules.row_points**2 * rows ** int(2 * rules.row_power)
    return math.isqrt(squared - 1) + 1 if squared else 0


def attack_for(rules: AttackRules, clear: Clear) -> int:
    """The rows that a clear sends, before any are cancelled."""
    if not clear.rows:
        return 0
    rows = entry(rules.lines, clear.rows - 1) + max(0, clear.rows - len(rules.lines))
    if clear.spin:
        table = rules.mini_spin if clear.spin is Spin.MINI else rules.spin
        rows = max(rows, entry(table, clear.rows - 1))
    rows += entry(rules.combo, clear.combo)
    rows += rules.back_to_back if clear.back_to_back else 0
    return rows + (rules.perfect_clear if clear.perfect else 0)

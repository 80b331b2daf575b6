"""Levels, the pace of gravity, and the waits between pieces."""

from collections.abc import Sequence
from fractions import Fraction

from tetris_ecs.rules.ruleset import DelayRules, LevelRules, Rules

TICK = 1_000_000  # Falling is counted in millionths of a tick, so no machine rounds differently.


def entry(table: Sequence[int], index: int) -> int:
    """A table's value at an index. Past the end it is the last value, and in an empty table 0."""
    return table[min(index, len(table) - 1)] if table else 0


def row_costs(rules: Rules) -> tuple[int, ...]:
    """The time to fall one row, in millionths of a tick, at each level from the first."""
    per_ms = Fraction(str(rules.ticks_per_second)) / 1000
    ticks = [Fraction(str(count)) for count in rules.speed.ticks_per_row]
    ticks += [Fraction(str(ms)) * per_ms for ms in rules.speed.ms_per_row]
    return tuple(max(1, round(count * TICK)) for count in ticks)


def top_level(rules: Rules) -> int:
    """The level at which the game stops getting faster."""
    steps = len(rules.speed.ms_per_row or rules.speed.ticks_per_row)
    return min(rules.level.last, rules.level.first + steps - 1)


def level_at(rules: LevelRules, start: int, progress: int) -> int:
    """The level of a game that began at `start`, after `progress` lines or points."""
    first_up = entry(rules.first_up, start - rules.first) or rules.every
    if not rules.every or progress < first_up:
        return start
    return min(rules.last, start + 1 + (progress - first_up) // rules.every)


def entry_delay(rules: DelayRules, tick: int, lowest_row: int, cleared: bool) -> int:
    """The ticks from a lock to the next piece.

    After a clear, the wait includes the clear's steps, which fall on multiples of their length.
    """
    ticks = entry(rules.entry_ticks, lowest_row)
    if cleared and rules.clear_steps:
        ticks += rules.clear_steps * rules.clear_step_ticks - tick % rules.clear_step_ticks
    return ticks

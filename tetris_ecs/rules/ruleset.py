"""The model of a rule set, with every choice that one can make.

The defaults are the smallest complete game.
"""

from typing import Annotated, Any, Literal, Self, get_args

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from tetris_ecs.rules.action import Action
from tetris_ecs.rules.cells import art_lines, read_cells
from tetris_ecs.rules.errors import quote, with_suggestion
from tetris_ecs.rules.handling import MAX_SOFT_DROP
from tetris_ecs.rules.limits import MAX_LEVEL, MAX_SHAPE_BOX, MAX_SIDE, MIN_SIDE
from tetris_ecs.rules.randomisers import RANDOMISERS
from tetris_ecs.rules.shape import Step
from tetris_ecs.rules.table import (
    AS_DRAWING,
    Count,
    Int,
    Name,
    OneOrMore,
    Real,
    ShownName,
    ShownProse,
    Table,
    Ticks,
    Word,
    explained,
    form_hint,
    omitted_if_default,
)
from tetris_ecs.rules.translatable import tr
from tetris_ecs.rules.waits import MAX_WAIT_TICKS, Wait

Side = Annotated[Int, Field(ge=MIN_SIDE, le=MAX_SIDE)]
ScreenSide = Literal["bottom", "left", "top", "right"]
# The quarters by which a board's picture is turned clockwise, for each floor.
TURNS: dict[str, int] = {side: turns for turns, side in enumerate(get_args(ScreenSide))}
Level = Annotated[Int, Field(ge=0, le=MAX_LEVEL)]
Rows = Annotated[Int, Field(ge=0, le=MAX_SIDE)]
Points = Annotated[tuple[Count, ...], OneOrMore]
RowCounts = Annotated[tuple[Rows, ...], OneOrMore]
Pace = Annotated[tuple[Annotated[Real, Field(ge=0.001, le=10_000_000)], ...], OneOrMore]

# "player" leaves a field of the handling to the player, so that `extends` can give one back.
_Player = BeforeValidator(lambda value: None if str(value).lower() == "player" else value)
_OrPlayer = form_hint(none="player")
_FixedTicks = Annotated[Annotated[Int, Field(ge=0, le=MAX_WAIT_TICKS)] | None, _Player, _OrPlayer]
_FixedWait = Annotated[Annotated[Wait, Field(ge=0, le=MAX_WAIT_TICKS)] | None, _Player, _OrPlayer]
_FixedFactor = Annotated[Annotated[Int, Field(ge=0, le=MAX_SOFT_DROP)] | None, _Player, _OrPlayer]


class BoardRules(Table):
    """`[board]`: its usual size, its geometry, the ghost, and the junk at each B-type height."""

    width: Side = explained(10, "Columns of the board")
    height: Side = explained(20, "Visible rows of the board")
    wrap: bool = omitted_if_default(False, "There are no side walls: the two sides are joined")
    floor: Annotated[ScreenSide, Word] = omitted_if_default(
        "bottom", "The side of the screen that pieces fall to: `bottom`, `left`, `right` or `top`"
    )
    ghost: bool = explained(False, "Show where the piece would land")
    junk_rows: Annotated[RowCounts, Field(min_length=1)] = explained(
        (0, 2, 4, 6, 8, 10), "Rows of junk at each B-type height"
    )


def _check_randomiser(name: str) -> str:
    if name not in RANDOMISERS:
        problem = tr("there is no randomiser {name}.", name=quote(name))
        raise ValueError(with_suggestion(problem, name, RANDOMISERS))
    return name


class DealRules(Table):
    """`[deal]`: how the next shape is chosen, and how many are shown ahead."""

    randomiser: Annotated[Name, Word, AfterValidator(_check_randomiser)] = explained(
        "uniform",
        "`uniform`; `bag`, which deals every shape before any repeats; `reroll` (NES); "
        "`bitwise` (Game Boy)",
        examples=[*RANDOMISERS],
    )
    order: tuple[Name, ...] = explained(
        (), "How shapes are numbered, which `bitwise` depends on. Without it, as in the pack"
    )
    previews: Annotated[Int, Field(ge=0, le=8)] = explained(0, "How many pieces are shown ahead")
    random_rotation: bool = explained(False, "Pieces arrive any way up")


class SpawnRules(Table):
    """`[spawn]`: the row on which a piece enters."""

    edge: Annotated[Literal["top", "bottom"], Word] = explained(
        "top", "The edge of a new piece that `row` places: its `top` or its `bottom`"
    )
    row: Step = explained(0, "That edge starts this many rows above the top row")
    step_down: bool = explained(False, "A new piece drops one row at once, if that is free")


def _four_drawings(states: Any) -> Any:
    """Split a text of drawings that stand side by side, with spaces between them, into a list."""
    if not isinstance(states, str):
        return states
    rows = [line.split() for line in art_lines(states)]
    if len({len(row) for row in rows}) != 1:
        raise ValueError(tr("every row must cross all four drawings. Fill the gaps with dots."))
    return list(zip(*rows, strict=True))


_STILL_O = "## ## ## ##\n## ## ## ##\n"


class Turns(Table):
    """A shape's four rotations drawn in a box, for rules that do not turn it about a pivot."""

    name: Name = explained(..., "The shape's name", examples=["O"])
    states: Annotated[
        tuple[Annotated[tuple[str, ...], BeforeValidator(art_lines), AS_DRAWING], ...],
        Field(min_length=4, max_length=4),
        BeforeValidator(_four_drawings),
    ] = explained(..., "Its four rotations, each drawn in the same box", examples=[_STILL_O])

    @model_validator(mode="after")
    def _check_states(self) -> Self:
        if len({len(read_cells(state, MAX_SHAPE_BOX)) for state in self.states}) != 1:
            raise ValueError(tr("all four states must have the same number of blocks."))
        if any(max(len(state), *map(len, state)) > MAX_SHAPE_BOX for state in self.states):
            raise ValueError(
                tr(
                    "a state is larger than the limit of {limit} cells each way.",
                    limit=MAX_SHAPE_BOX,
                )
            )
        return self


class RotationRules(Table):
    """`[rotation]`: how shapes turn, and what is tried when a turn is blocked."""

    kicks: Annotated[Literal["none", "shape", "sideways"], Word] = explained(
        "none",
        "What a blocked turn tries: `none`; `shape`, each shape's own; `sideways`, steps "
        "away from the obstacle",
    )
    box: Annotated[Int, Field(ge=0, le=MAX_SHAPE_BOX)] = explained(
        0, "Turn every shape about the middle of a box of at least this size"
    )
    shape: Annotated[tuple[Turns, ...], OneOrMore] = explained(
        (), "Shapes that are drawn in each rotation, in place of turning about a pivot"
    )


class LevelRules(Table):
    """`[level]`: the first and the last, and what it takes to advance."""

    first: Level = explained(1, "The lowest level")
    last: Level = explained(MAX_LEVEL, "The highest level")
    by: Annotated[Literal["lines", "score", "all_lines"], Word] = explained(
        "lines", "What earns a level: `lines`, `score`, or `all_lines` of a match"
    )
    every: Count = explained(0, "How much of that a level takes; 0 for never")
    first_up: Points = explained((), "What the first advance takes, by start level")

    @model_validator(mode="after")
    def _check_range(self) -> Self:
        if self.last < self.first:
            raise ValueError(
                tr(
                    "last is {last}, below first. Make it {first} or more.",
                    last=self.last,
                    first=self.first,
                )
            )
        return self


class SpeedRules(Table):
    """`[speed]`: gravity at each level, in milliseconds or in ticks for a row."""

    ms_per_row: Pace = explained(
        (), "Milliseconds to fall a row, by level. Give this or `ticks_per_row`"
    )
    ticks_per_row: Pace = explained((), "Ticks to fall a row, by level")
    first_piece_hang_ticks: Ticks = explained(0, "The first piece waits this long before it falls")
    cheat: bool = explained(False, "Typing `]` while paused jumps to the top speed")

    @model_validator(mode="after")
    def _check_unit(self) -> Self:
        if bool(self.ms_per_row) == bool(self.ticks_per_row):
            raise ValueError(tr("give either ms_per_row or ticks_per_row."))
        return self


class KeyRules(Table):
    """`[keys]`: how held keys behave. A part of the handling that is None is the player's."""

    das: _FixedWait = explained(
        None, "Ticks before a held shift repeats (DAS). `player` leaves it to the player's handling"
    )
    arr: _FixedWait = explained(None, "Ticks between repeats (ARR), or `player`")
    soft_drop: _FixedFactor = explained(
        None, "How many times as fast as gravity a soft drop is, or `player`"
    )
    das_cut: _FixedWait = explained(
        None, "Ticks without a repeat after a piece enters, or `player`"
    )
    drop_guard: _FixedTicks = explained(
        None, "Ticks for which hard drop is ignored after a piece locks by itself, or `player`"
    )
    buffering: Annotated[bool | None, _Player, _OrPlayer] = explained(
        None, "Whether a turn or hold that is held between pieces acts on the next, or `player`"
    )
    soft_drop_ticks: Ticks = explained(0, "A fixed pace for soft drop, in ticks a row; 0 for none")
    soft_drop_locks: bool = explained(False, "A soft drop that fails locks the piece")
    soft_drop_each_piece: bool = explained(False, "Soft drop must be pressed afresh for each piece")
    shift_stops_soft_drop: bool = explained(False, "Holding a shift disables soft drop")
    soft_drop_stops_shift: bool = explained(False, "Holding soft drop disables shifts")
    blocked_shift_charges: bool = explained(False, "A refused shift repeats on the next tick")
    charge_between_pieces: bool = explained(True, "A held shift goes on charging between pieces")


class LockRules(Table):
    """`[lock]`: how long a piece may lie on the ground, and how often a move restarts that."""

    delay_ticks: Ticks = explained(
        0, "Ticks on the ground. At 0 a piece locks on the first fall that fails"
    )
    resets: Count = explained(0, "Moves that restart the delay. A new lowest row gives them back")


class DelayRules(Table):
    """`[delay]`: the waits between pieces, and for rows to clear."""

    entry_ticks: Annotated[tuple[Ticks, ...], Field(min_length=1), OneOrMore] = explained(
        (0,), "The wait between pieces, by the row of the lock"
    )
    clear_steps: Ticks = explained(0, "A clear adds this many steps to the wait")
    clear_step_ticks: Annotated[Int, Field(ge=1, le=600)] = explained(
        1, "The length of a step. Steps fall on ticks that divide by it"
    )


class ScoreRules(Table):
    """`[score]`: the points for clears, spins, combos and drops."""

    lines: Points = explained((), "Points for one row, two rows and so on")
    row_points: Count = explained(
        100, "Past that list, a clear is worth `row_points` × rows ^ `row_power`, rounded up"
    )
    row_power: Annotated[Real, Field(ge=0, le=4, multiple_of=0.5)] = explained(
        1, "The power in that sum"
    )
    times_level: Annotated[Literal["never", "before", "after"], Word] = explained(
        "never", "Multiply by the level `before` or `after` the clear, counted from 1, or `never`"
    )
    spin: Points = explained(
        (), "Points for a spin, from no rows up. A shape spins if it has `corners`"
    )
    mini_spin: Points = explained((), "Points for a mini spin, from no rows up")
    full_spin_kick: Count = explained(0, "The kick, from 1, that makes a mini spin full")
    back_to_back: Annotated[Real, Field(ge=1, le=100)] = explained(
        1, "The factor for a spin or big clear that follows another"
    )
    big_clear_rows: Annotated[Rows, Field(ge=1)] = explained(
        4, "The fewest rows that make a big clear"
    )
    combo: Count = explained(0, "Points for each earlier clear in the run")
    perfect_clear: Points = explained((), "The bonus for emptying the board, from one row up")
    back_to_back_perfect_clear: Count = explained(
        0, "That bonus, for a big clear that is back to back"
    )
    soft_drop: Count = explained(0, "Points for each row of a soft drop")
    hard_drop: Count = explained(0, "Points for each row of a hard drop")
    soft_drop_at_lock: Count = explained(
        0, "Points for each row of an unbroken soft drop that ends in the lock"
    )
    most: Count = explained(0, "The highest score; 0 for no limit")


class AttackRules(Table):
    """`[attack]`: the rows that a clear sends, who gets them, and when they rise."""

    lines: Annotated[RowCounts, Field(min_length=1)] = explained(
        (0, 1, 2, 4), "Rows sent, from one row cleared up"
    )
    spin: RowCounts = explained((), "Rows sent by a spin, from one row up")
    mini_spin: RowCounts = explained((), "Rows sent by a mini spin, from one row up")
    back_to_back: Rows = explained(0, "Bonus rows for a back-to-back clear")
    perfect_clear: Rows = explained(0, "Bonus rows for emptying the board")
    combo: RowCounts = explained((), "Bonus rows, by the earlier clears in the run")
    to: Annotated[Literal["one", "all"], Word] = explained("one", "To `one` opponent, or to `all`")
    blocked: bool = explained(False, "They arrive as solid rows that never clear")
    at_once: bool = explained(False, "Rows rise without waiting for a lock that clears nothing")
    cancels: bool = explained(True, "An attack first cancels incoming rows")
    wait_ticks: Ticks = explained(20, "The least wait before rows rise")
    most_rows: Annotated[Rows, Field(ge=1)] = explained(8, "The most rows that rise at a time")


class LossRules(Table):
    """`[loss]`: the ways of topping out that end a game."""

    spawn_overlap: bool = explained(
        True, "The game is lost if a piece overlaps the stack as it enters"
    )
    lock_overlap: bool = explained(
        False, "The game is lost if a piece overlaps the stack as it locks"
    )
    lock_above: Annotated[Literal["never", "any", "all"], Word] = explained(
        "never", "The game is lost if `any` or `all` of a piece locks too high, or `never`"
    )
    lock_above_row: Step = explained(0, "Too high is above the top row plus this")
    locks_at_spawn: Count = explained(
        0, "The game is lost when so many pieces have locked where they entered; 0 for never"
    )
    pushed_rows_over: Annotated[Rows, Field(ge=1)] = explained(
        20, "The game is lost when garbage pushes a block this far over the top"
    )


class BombRules(Table):
    """`[bomb]`: how many a game has, and how far each reaches from its cell."""

    count: Annotated[Int, Field(ge=0, le=99)] = explained(0, "Bombs a game")
    reach: Annotated[Int, Field(ge=0, le=20)] = explained(
        2, "Steps from the chosen cell that a bomb clears"
    )


class Rules(Table):
    """A rule set, with whatever it extends merged in.

    `docs/reference/rules.md` explains each key.
    """

    name: ShownName = explained(..., "Its title in the menus. Without it, the file's name")
    about: ShownProse = explained("", "A line about it, for the menus")
    shapes: Annotated[str, Field(min_length=1, max_length=1000)] = explained(
        "tetrominoes", "The pack that it is played with"
    )
    theme: Name | None = explained(None, "A theme that it suggests")
    ticks_per_second: Annotated[Real, Field(ge=10, le=240)] = explained(
        60, "Steps of the game in a second. Other times are counted in these"
    )
    actions: tuple[Annotated[Action, Word], ...] = explained(
        (
            Action.LEFT,
            Action.RIGHT,
            Action.SOFT_DROP,
            Action.ROTATE_CW,
        ),
        "What the player can do, of `left`, `right`, `soft_drop`, `firm_drop`, `hard_drop`, "
        "`rotate_cw`, `rotate_ccw`, `rotate_180` and `hold`",
    )
    board: BoardRules = Field(default_factory=BoardRules)
    deal: DealRules = Field(default_factory=DealRules)
    spawn: SpawnRules = Field(default_factory=SpawnRules)
    rotation: RotationRules = Field(default_factory=RotationRules)
    level: LevelRules = Field(default_factory=LevelRules)
    speed: SpeedRules = Field(default_factory=lambda: SpeedRules(ms_per_row=(500,)))
    keys: KeyRules = Field(default_factory=KeyRules)
    lock: LockRules = Field(default_factory=LockRules)
    delay: DelayRules = Field(default_factory=DelayRules)
    score: ScoreRules = Field(default_factory=ScoreRules)
    attack: AttackRules = Field(default_factory=AttackRules)
    loss: LossRules = Field(default_factory=LossRules)
    bomb: BombRules = Field(default_factory=BombRules)

    def __hash__(self) -> int:
        return hash(self.name)  # Cheap, because each new game looks its rules up in a cache.

"""Every choice that a rule set makes. The defaults are the smallest complete game."""

from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from tetris_ecs.ecs.errors import quote, suggest
from tetris_ecs.rules.action import Action
from tetris_ecs.rules.cells import art_lines, read_cells
from tetris_ecs.rules.handling import MAX_HANDLING_TICKS, MAX_SOFT_DROP
from tetris_ecs.rules.limits import MAX_LEVEL, MAX_SHAPE_BOX, MAX_SIDE, MIN_SIDE
from tetris_ecs.rules.randomisers import RANDOMISERS
from tetris_ecs.rules.shape import Step
from tetris_ecs.rules.table import Count, Int, Name, OneOrMore, Prose, Real, Table, Ticks, Word

Side = Annotated[Int, Field(ge=MIN_SIDE, le=MAX_SIDE)]
Level = Annotated[Int, Field(ge=0, le=MAX_LEVEL)]
Rows = Annotated[Int, Field(ge=0, le=MAX_SIDE)]
Points = Annotated[tuple[Count, ...], OneOrMore]
RowCounts = Annotated[tuple[Rows, ...], OneOrMore]
Pace = Annotated[tuple[Annotated[Real, Field(ge=0.001, le=10_000_000)], ...], OneOrMore]

# "player" leaves a field of the handling to the player, so that `extends` can give one back.
_Player = BeforeValidator(lambda value: None if str(value).lower() == "player" else value)
_FixedTicks = Annotated[Annotated[Int, Field(ge=0, le=MAX_HANDLING_TICKS)] | None, _Player]
_FixedFactor = Annotated[Annotated[Int, Field(ge=0, le=MAX_SOFT_DROP)] | None, _Player]


class BoardRules(Table):
    """`[board]`: the usual size, the ghost, and the rows of junk at each B-type height."""

    width: Side = 10
    height: Side = 20
    ghost: bool = False
    junk_rows: Annotated[RowCounts, Field(min_length=1)] = (0, 2, 4, 6, 8, 10)


def _check_randomiser(name: str) -> str:
    if name not in RANDOMISERS:
        raise ValueError(f"there is no randomiser {quote(name)}. {suggest(name, RANDOMISERS)}")
    return name


class DealRules(Table):
    """`[deal]`: how the next shape is chosen, and how many are shown ahead."""

    randomiser: Annotated[Name, Word, AfterValidator(_check_randomiser)] = "uniform"
    order: tuple[Name, ...] = ()
    previews: Annotated[Int, Field(ge=0, le=8)] = 0
    random_rotation: bool = False


class SpawnRules(Table):
    """`[spawn]`: the row on which a piece enters."""

    edge: Annotated[Literal["top", "bottom"], Word] = "top"
    row: Step = 0
    step_down: bool = False


def _four_drawings(states: Any) -> Any:
    """Drawings may stand side by side in one text, with a space between them."""
    if not isinstance(states, str):
        return states
    rows = [line.split() for line in art_lines(states)]
    if len({len(row) for row in rows}) != 1:
        raise ValueError("every row must cross all four drawings. Fill the gaps with dots.")
    return list(zip(*rows, strict=True))


class Turns(Table):
    """A shape's four rotations drawn in a box, for rules that do not turn it about a pivot."""

    name: Name
    states: Annotated[
        tuple[Annotated[tuple[str, ...], BeforeValidator(art_lines)], ...],
        Field(min_length=4, max_length=4),
        BeforeValidator(_four_drawings),
    ]

    @model_validator(mode="after")
    def _check_states(self) -> Self:
        if len({len(read_cells(state, MAX_SHAPE_BOX)) for state in self.states}) != 1:
            raise ValueError("all four states must have the same number of blocks.")
        if any(max(len(state), *map(len, state)) > MAX_SHAPE_BOX for state in self.states):
            raise ValueError(f"a state is larger than the limit of {MAX_SHAPE_BOX} cells each way.")
        return self


class RotationRules(Table):
    """`[rotation]`: how shapes turn, and what is tried when a turn is blocked."""

    kicks: Annotated[Literal["none", "shape", "sideways"], Word] = "none"
    box: Annotated[Int, Field(ge=0, le=MAX_SHAPE_BOX)] = 0
    shape: Annotated[tuple[Turns, ...], OneOrMore] = ()


class LevelRules(Table):
    """`[level]`: the first and the last, and what it takes to advance."""

    first: Level = 1
    last: Level = MAX_LEVEL
    by: Annotated[Literal["lines", "score", "all_lines"], Word] = "lines"
    every: Count = 0
    first_up: Points = ()

    @model_validator(mode="after")
    def _check_range(self) -> Self:
        if self.last < self.first:
            raise ValueError(f"last is {self.last}, below first. Make it {self.first} or more.")
        return self


class SpeedRules(Table):
    """`[speed]`: gravity at each level, in milliseconds or in ticks for a row."""

    ms_per_row: Pace = ()
    ticks_per_row: Pace = ()
    first_piece_hang_ticks: Ticks = 0
    cheat: bool = False

    @model_validator(mode="after")
    def _check_unit(self) -> Self:
        if bool(self.ms_per_row) == bool(self.ticks_per_row):
            raise ValueError("give either ms_per_row or ticks_per_row.")
        return self


class KeyRules(Table):
    """`[keys]`: how held keys behave. A part of the handling that is None is the player's."""

    das: _FixedTicks = None
    arr: _FixedTicks = None
    soft_drop: _FixedFactor = None
    das_cut: _FixedTicks = None
    drop_guard: _FixedTicks = None
    buffering: Annotated[bool | None, _Player] = None
    soft_drop_ticks: Ticks = 0
    soft_drop_locks: bool = False
    soft_drop_each_piece: bool = False
    shift_stops_soft_drop: bool = False
    soft_drop_stops_shift: bool = False
    blocked_shift_charges: bool = False
    charge_between_pieces: bool = True


class LockRules(Table):
    """`[lock]`: how long a piece may lie on the ground, and how often a move restarts that."""

    delay_ticks: Ticks = 0
    resets: Count = 0


class DelayRules(Table):
    """`[delay]`: the waits between pieces, and for rows to clear."""

    entry_ticks: Annotated[tuple[Ticks, ...], Field(min_length=1), OneOrMore] = (0,)
    clear_steps: Ticks = 0
    clear_step_ticks: Annotated[Int, Field(ge=1, le=600)] = 1


class ScoreRules(Table):
    """`[score]`: the points for clears, spins, combos and drops."""

    lines: Points = ()
    row_points: Count = 100
    row_power: Annotated[Real, Field(ge=0, le=4, multiple_of=0.5)] = 1
    times_level: Annotated[Literal["never", "before", "after"], Word] = "never"
    spin: Points = ()
    mini_spin: Points = ()
    full_spin_kick: Count = 0
    back_to_back: Annotated[Real, Field(ge=1, le=100)] = 1
    big_clear_rows: Annotated[Rows, Field(ge=1)] = 4
    combo: Count = 0
    perfect_clear: Points = ()
    back_to_back_perfect_clear: Count = 0
    soft_drop: Count = 0
    hard_drop: Count = 0
    soft_drop_at_lock: Count = 0
    most: Count = 0


class AttackRules(Table):
    """`[attack]`: the rows that a clear sends, who gets them, and when they rise."""

    lines: Annotated[RowCounts, Field(min_length=1)] = (0, 1, 2, 4)
    spin: RowCounts = ()
    mini_spin: RowCounts = ()
    back_to_back: Rows = 0
    perfect_clear: Rows = 0
    combo: RowCounts = ()
    to: Annotated[Literal["one", "all"], Word] = "one"
    blocked: bool = False
    at_once: bool = False
    cancels: bool = True
    wait_ticks: Ticks = 20
    most_rows: Annotated[Rows, Field(ge=1)] = 8


class LossRules(Table):
    """`[loss]`: the ways of topping out that end a game."""

    spawn_overlap: bool = True
    lock_overlap: bool = False
    lock_above: Annotated[Literal["never", "any", "all"], Word] = "never"
    lock_above_row: Step = 0
    locks_at_spawn: Count = 0
    pushed_rows_over: Annotated[Rows, Field(ge=1)] = 20


class BombRules(Table):
    """`[bomb]`: how many a game has, and how far each reaches from its cell."""

    count: Annotated[Int, Field(ge=0, le=99)] = 0
    reach: Annotated[Int, Field(ge=0, le=20)] = 2


class Rules(Table):
    """A rule set, with whatever it extends already merged in. `docs/rules.md` explains each key."""

    name: Name
    about: Prose = ""
    shapes: Annotated[str, Field(min_length=1, max_length=1000)] = "tetrominoes"
    theme: Name | None = None
    ticks_per_second: Annotated[Real, Field(ge=10, le=240)] = 60
    actions: tuple[Annotated[Action, Word], ...] = (
        Action.LEFT,
        Action.RIGHT,
        Action.SOFT_DROP,
        Action.ROTATE_CW,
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

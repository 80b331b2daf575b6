"""The components of which each board has exactly one. Read one as `board[Tally]`."""

from dataclasses import dataclass, field

from tetris_ecs.board.blocks import Look
from tetris_ecs.board.intents import Intent
from tetris_ecs.ecs.mod import Mod
from tetris_ecs.rules.scores import Spin

mod = Mod(name="board")
mod.component(Look)


@mod.state
@dataclass(slots=True)
class Keys:
    held: list[str] = field(default_factory=list)  # In the order that they were pressed.
    direction: int = 0  # The held direction that counts: -1, 0 or 1.
    charge_ticks: int = 0  # How long that direction has waited for its next repeat.
    soft_armed: bool = False  # Soft drop is held, and counts for this piece.
    soft_dropping: bool = False  # It is armed, and nothing stops it on this tick.
    soft_progress: int = 0  # Millionths of a tick towards the next row.
    no_repeat_until: int = 0
    no_hard_drop_until: int = 0


@mod.state
@dataclass(slots=True)
class Intents:
    pending: list[Intent] = field(default_factory=list)


@mod.state
@dataclass(slots=True)
class Piece:
    """The piece in play, or the last one while there is none. x and y are its box's bottom left."""

    name: str = ""
    serial: int = 0
    rotation: int = 0
    dealt_rotation: int = 0
    x: int = 0
    y: int = 0
    turn: int = 0  # Quarters turned, if its last movement was a turn; otherwise 0.
    kick: int = 0  # Which offset that turn used, from 1.
    dropped: bool = False  # The player has ended its fall, so it locks on this tick.
    stopped: bool = False  # Gravity has, with the same result.


@mod.state
@dataclass(slots=True)
class Fall:
    progress: int = 0  # Millionths of a tick towards the next row.
    hang_ticks: int = 0
    frozen: bool = False  # By the inspector.


@mod.state
@dataclass(slots=True)
class LockTimer:
    ticks: int = 0
    resets: int = 0
    lowest_row: int = 0
    locks_at_spawn: int = 0


@mod.state
@dataclass(slots=True)
class Queue:
    upcoming: list[tuple[str, int]] = field(default_factory=list)  # Name and rotation.
    recent: list[str] = field(default_factory=list)  # The randomiser's last two.
    enters_on: int = 0  # The tick of the next spawn.


@mod.state
@dataclass(slots=True)
class Hold:
    name: str | None = None
    rotation: int = 0
    used: bool = False


@mod.state
@dataclass(slots=True)
class LastLock:
    """The latest lock. A clear that a mod causes between locks counts too, with `locked` false."""

    tick: int = -1
    locked: bool = False
    by_timer: bool = False
    name: str = ""
    lowest_row: int = 0
    spin: Spin = Spin.NONE
    rows: int = 0
    garbage_rows: int = 0
    perfect: bool = False


@mod.state
@dataclass(slots=True)
class Tally:
    score: int = 0
    lines: int = 0
    level: int = 0
    pieces: int = 0
    garbage_lines: int = 0
    others_lines: int = 0
    attack: int = 0  # Rows earned, whether they were sent or spent on cancelling.
    best_spin: int = 0  # The most rows that one spin has cleared.
    perfect_clears: int = 0
    clears_in_a_row: int = 0
    difficult_in_a_row: int = 0
    soft_rows: int = 0  # Rows of the soft drop that is still unbroken.
    cheated: bool = False


@mod.state
@dataclass(slots=True)
class Stats:
    """Figures for the results screen. Nothing in the game depends on them."""

    presses: int = 0
    clears: dict[tuple[int, Spin], int] = field(default_factory=dict)
    best_combo: int = 0


@dataclass(slots=True)
class Attack:
    rows: int = 0
    gap: int = 0
    ready_on: int = 0


@mod.state
@dataclass(slots=True)
class Incoming:
    attacks: list[Attack] = field(default_factory=list)


@mod.state
@dataclass(slots=True)
class Bombs:
    used: int = 0
    aimed: list[tuple[int, int]] = field(default_factory=list)


@mod.state
@dataclass(slots=True)
class Result:
    over: bool = False
    won: bool = False
    reason: str = ""

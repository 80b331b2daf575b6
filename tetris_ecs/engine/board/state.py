"""The states: components of the board's own entity. Read one as `board[Tally]`."""

from dataclasses import dataclass, field

from tetris_ecs.engine.board.blocks import BLOCK_KINDS, Look
from tetris_ecs.engine.board.piece import (
    READ_ONLY_PIECE_KINDS,
    Fall,
    LockTimer,
    NoGhost,
    Paint,
    Piece,
)
from tetris_ecs.engine.board.player import Hold, Intents, KeptCharge, Keys, SpawnTimer
from tetris_ecs.engine.board.presenting import Presenting
from tetris_ecs.engine.board.questions import Asking
from tetris_ecs.engine.board.timing import SpawnDelay, Timing
from tetris_ecs.engine.ecs.read_only import on_board
from tetris_ecs.engine.modding.mod import Mod
from tetris_ecs.rules.scores import Spin

PLAYER_KINDS = (Keys, Intents, Hold, SpawnTimer)  # Every player has one of each.

mod = Mod(name="board")
mod.unlisted_components = BLOCK_KINDS
for kind in (
    Look,
    *READ_ONLY_PIECE_KINDS,
    Fall,
    LockTimer,
    Paint,
    NoGhost,
    *PLAYER_KINDS,
    KeptCharge,
):
    mod.component(kind)


@mod.state
@dataclass(slots=True)
class LastLock:
    """A description of the latest lock or clear, which the scoring systems read.

    A clear that a mod causes between locks is written here too, with `locked` false.
    """

    tick: int = -1
    locked: bool = False
    by_timer: bool = False  # The player did not drop it.
    name: str = ""
    lowest_row: int = 0
    spin: Spin = Spin.NONE
    rows: int = 0
    garbage_rows: int = 0
    perfect: bool = False


@mod.state
@dataclass(slots=True)
class Tally:
    """The score, the level and the other running counts."""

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
    """Figures for the results screen, and for a goal of combos or of several spins."""

    presses: int = 0
    clears: dict[tuple[int, Spin], int] = field(default_factory=dict)
    best_combo: int = 0

    def spins(self, rows: int) -> int:
        """The number of spins that have cleared at least this many rows."""
        return sum(n for (cleared, spin), n in self.clears.items() if spin and cleared >= rows)


@dataclass(slots=True)
class Attack:
    """Incoming rows of garbage that share one gap, and may rise from the tick `ready_on`."""

    rows: int = 0
    gap: int = 0
    ready_on: int = 0


@mod.state
@dataclass(slots=True)
class Incoming:
    """The attacks that have arrived and not yet risen, oldest first."""

    attacks: list[Attack] = field(default_factory=list)


@mod.state
@dataclass(slots=True)
class Pressure:
    """The state of the `pressure` system, which makes a long round harder."""

    garbage: float = 1  # The rows that arrive for each that is sent.
    wakes_on: int = -1  # The tick of the system's next turn.

    def grown(self, rows: int) -> int:
        """The rows that arrive when so many are sent."""
        return int(rows * self.garbage)


@mod.state
@dataclass(slots=True)
class Bombs:
    """The number of bombs that have been used, and the cells of those that go off on this tick."""

    used: int = 0
    aimed: list[tuple[int, int]] = field(default_factory=list)


@mod.state
@dataclass(slots=True)
class Ending:
    """The result of the game: whether it has ended, whether it was won, and why."""

    over: bool = False
    won: bool = False
    reason: str = ""


@mod.state
@dataclass(slots=True)
class TopOut:
    """The state of the `top_out` system: how near the stack is to losing the game."""

    locks_at_spawn: int = 0
    reason: str = ""  # Why the latest lock loses, until that is acted on.


# The rest are the engine's own, and no system reads them.


@mod.state
@dataclass(slots=True)
class Dealer:
    """The randomiser's history, and a count of the pieces that have entered."""

    recent: list[str] = field(default_factory=list)  # The latest names that were dealt.
    entries: int = 0


@mod.state
@dataclass(slots=True)
class LastPiece:
    """The components of the last piece that was deleted, which `board[Piece]` falls back on."""

    piece: Piece = field(default_factory=lambda: on_board(Piece))
    fall: Fall = field(default_factory=Fall)
    timer: LockTimer = field(default_factory=LockTimer)


@mod.state
@dataclass(slots=True)
class LateLock:
    """A lock or a clear that came too late to be scored. It is the next tick's `LastLock`."""

    waiting: LastLock | None = None


@mod.state
@dataclass(slots=True)
class Inspection:
    """The changes that the inspector has made to the game."""

    gravity_frozen: bool = False


@mod.state
@dataclass(slots=True)
class Floor:
    """The side of the screen that a mod has made the floor, through `board.floor`."""

    side: str = ""  # Until then, the rules decide.


@mod.state
@dataclass(slots=True)
class Repeats:
    """The tick of the next repeat of each held key of a mod, by player's number and action."""

    due: dict[tuple[int, str], float] = field(default_factory=dict)


# Most games leave these at their defaults.
mod.state(Timing)
mod.state(SpawnDelay)
mod.state(Asking)
mod.state(Presenting)


@mod.state
@dataclass(slots=True)
class Assists:
    """A record of the help that the player has had. See `assists.py`."""

    used: bool = False
    waits: bool = False  # Gravity is off, and a piece on the ground does not lock.
    practice: bool = False  # The board may be edited.

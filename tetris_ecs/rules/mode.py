"""A mode: a goal and a starting board. It knows nothing of the rules that it is played under."""

from typing import Annotated, Literal

from pydantic import BeforeValidator, Field

from tetris_ecs.rules.drill import MOST_ROUNDS, Round
from tetris_ecs.rules.ruleset import Rows
from tetris_ecs.rules.table import Count, Name, OneOrMore, Prose, Real, Table, Word, rare


class Goal(Table):
    """The game is won when every target is met. At a limit it is lost, unless `survive` is set."""

    lines: Count = 0
    score: Count = 0
    garbage: Count = 0  # Lines that held garbage.
    # One spin that clears at least this many rows; `true` stands for 1.
    spin: Annotated[Rows, BeforeValidator(lambda v: int(v) if isinstance(v, bool) else v)] = 0
    clear_board: bool = False
    survive: bool = False
    pieces: Count = 0
    seconds: Annotated[Real, Field(ge=0, le=86_400)] = 0

    @property
    def has_target(self) -> bool:
        """Whether there is anything to reach, as against only a limit."""
        return bool(self.lines or self.score or self.garbage or self.spin or self.clear_board)


class Mode(Table):
    """What a game is played for, and what it starts with."""

    name: Name = "Endless"
    about: Prose = ""
    how_to_play: Prose = rare("")  # Shown beside the board.
    goal: Goal = Field(default_factory=Goal)
    garbage_rows: Rows = 0  # Rows with one gap each, to be dug out.
    junk_height: Rows = 0  # Picks a number of half-filled rows from the rules' `junk_rows`.
    fixed_level: bool = False
    no_loss: bool = False  # Topping out empties the board, and play goes on.
    rank_by: Annotated[Literal["score", "time"], Word] = "score"
    round: Annotated[tuple[Round, ...], Field(max_length=MOST_ROUNDS), OneOrMore] = rare(())

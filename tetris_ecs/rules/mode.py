"""A mode: a goal and a starting board. It knows nothing of the rules that it is played under."""

from typing import Annotated, Literal

from pydantic import BeforeValidator, Field

from tetris_ecs.rules.drill import MOST_ROUNDS, DrillRound
from tetris_ecs.rules.limits import MAX_TEMPO, MIN_TEMPO
from tetris_ecs.rules.ruleset import Rows
from tetris_ecs.rules.screen_parts import ScreenPart
from tetris_ecs.rules.table import (
    Count,
    OneOrMore,
    Prose,
    Real,
    ShownName,
    ShownProse,
    Table,
    Word,
    explained,
    omitted_if_default,
)


class Goal(Table):
    """The game is won when every target is met. At a limit it is lost, unless `survive` is set."""

    lines: Count = explained(0, "Clear so many lines")
    score: Count = explained(0, "Score so many points")
    garbage: Count = explained(0, "Clear so many lines that held garbage")
    # `true` stands for 1.
    spin: Annotated[Rows, BeforeValidator(lambda v: int(v) if isinstance(v, bool) else v)] = (
        explained(0, "Clear so many rows with one spin")
    )
    spins: Count = omitted_if_default(
        0, "Make so many spins that each clear a row, or as many rows as `spin` says"
    )
    combo: Count = omitted_if_default(
        0, "Make a combo this long. The second of two clears in a row is a combo of 1"
    )
    clear_board: bool = explained(False, "Leave no block on the board, as a perfect clear does")
    survive: bool = explained(False, "Reaching a limit wins, if the targets are met by then")
    pieces: Count = explained(0, "A limit: the game ends after so many pieces")
    seconds: Annotated[Real, Field(ge=0, le=86_400)] = explained(
        0, "A limit: the game ends after so many seconds"
    )

    @property
    def has_target(self) -> bool:
        """Whether there is anything to reach, as against only a limit."""
        counts = self.lines, self.score, self.garbage, self.spin, self.spins, self.combo
        return any(counts) or self.clear_board

    @property
    def spin_rows(self) -> int:
        """The rows that a spin must clear to count, or 0 if no spin is wanted."""
        return self.spin or min(1, self.spins)


class Mode(Table):
    """What a game is played for, and what it starts with."""

    name: ShownName = explained("Endless", "Its title in the menus. Without it, the file's name")
    about: ShownProse = explained("", "A line or two about it, for the menus")
    how_to_play: ShownProse = omitted_if_default(
        "",
        "A line or two, shown beside the board or, where there is no room, on it for the "
        "first three pieces",
    )
    goal: Goal = Field(default_factory=Goal)
    garbage_rows: Rows = explained(0, "Rows with one gap each, to be dug out")
    junk_height: Rows = explained(
        0, "Picks a number of half-filled rows from the rules' `junk_rows`"
    )
    fixed_level: bool = explained(False, "The level never rises")
    seconds_per_level: Count = omitted_if_default(
        0, "The level rises this often, and not by lines or points; 0 leaves it to the rules"
    )
    garbage_grows_after: Count = omitted_if_default(
        0, "From this second, garbage arrives ×1.5, a minute later ×2, and so on; 0 for never"
    )
    crossing_cancels: bool = omitted_if_default(
        False, "Attacks that two boards send each other on the same tick cancel"
    )
    no_loss: bool = explained(False, "Topping out empties the board, and play goes on")
    rank_by: Annotated[Literal["score", "time"], Word] = explained(
        "score", "High scores go by `score` or by `time`"
    )
    tempo: Annotated[Real, Field(ge=MIN_TEMPO, le=MAX_TEMPO)] = omitted_if_default(
        120, "Beats a minute, which mods and the backdrop can follow"
    )
    tune: Prose | None = omitted_if_default(
        None, "Its own music, which plays in step with the game"
    )
    backdrop: Prose | None = omitted_if_default(
        None, "Its own moving picture, in place of the theme's"
    )
    hide: Annotated[tuple[Annotated[ScreenPart, Word], ...], Field(max_length=64), OneOrMore] = (
        omitted_if_default(
            (), "Figures, results and pause items to leave out, such as `level`, `pps` or `hint`"
        )
    )
    round: Annotated[tuple[DrillRound, ...], Field(max_length=MOST_ROUNDS), OneOrMore] = (
        omitted_if_default((), "Outlines to build, which make it a drill")
    )

"""`Record`: one finished game, as the scores store it."""

import re
from pathlib import Path
from typing import NamedTuple, get_type_hints

from tetris_ecs.play.stored.profiles import profile_folder
from tetris_ecs.play.stored.record_words import figure_words, title_words
from tetris_ecs.play.stored.shown_names import shown_player_name, shown_seat_name
from tetris_ecs.rules.performance import Performance
from tetris_ecs.rules.translatable import tr, tr_list, tr_number
from tetris_ecs.rules.words import clock_text

NOBODY = "(nobody)"  # The winner of a draw.
# What a game adds to its profile's progress. A bot's or a guest's adds nothing.
IN_TOTALS, IN_TRENDS = 1, 2
_USUAL_BOARD = re.compile(" · Modern · 10×20(?= · |$)")


class Record(NamedTuple):
    """One finished game, which is ranked only against those of its `kind`. New fields go last."""

    kind: str
    title: str
    rules: str
    mode: str
    name: str
    score: int
    lines: int
    ticks: int
    ticks_per_second: float
    rank_by: str
    played: str
    replay: str
    pinned: bool = False
    id: int = 0
    rank: int = 0  # From 1, or 0 if it is no high score.
    figure: float = 0.0  # A mod's own, where `rank_by` is "highest" or "lowest".
    figure_text: str = ""
    counts: int = IN_TOTALS
    pieces: int = 0
    presses: int = 0
    attack: int = 0
    faults: int = 0
    pace: str = ""  # See `play/pace.py`. Only the best of a kind stores it.
    rivals: str = ""  # In a match: the others' names, one to a line.
    winner: str = ""  # Empty, until the round has been decided.
    daily: str = ""  # The date of the daily deal that it finished.
    game_id: str = ""  # As `Setup` has it. A match's rounds have none, since each ends once.

    @property
    def shown_name(self) -> str:
        """The player's name, as the window shows it."""
        return shown_player_name(self.name)

    @property
    def full_title(self) -> str:
        """The title, as the window shows it."""
        return title_words(self.title)

    @property
    def short_title(self) -> str:
        """The title without the usual rules and size, for where there is little room."""
        return title_words(_USUAL_BOARD.sub("", self.title))

    @property
    def seconds(self) -> float:
        return self.ticks / self.ticks_per_second

    @property
    def performance(self) -> Performance:
        return Performance(self.seconds, self.pieces, self.presses, self.attack, self.faults)

    @property
    def time(self) -> str:
        return clock_text(self.ticks, self.ticks_per_second)

    @property
    def merit(self) -> str:
        """The figure that the game is ranked by, as text."""
        if self.figure_text:
            return figure_words(self.figure_text)
        return self.time if self.rank_by == "time" else tr_number(self.score, ",")

    @property
    def value(self) -> float:
        """The figure that the game is ranked by, as a number. A time is in seconds."""
        if self.figure_text:
            return self.figure
        return self.seconds if self.rank_by == "time" else self.score

    @property
    def result(self) -> tuple[object, ...]:
        """How the game ended. Two endings of one game that agree in this are stored as one."""
        return self.kind, self.rank_by, self.value, self.score, self.lines, self.pieces

    @property
    def lower_is_better(self) -> bool:
        return self.rank_by in ("time", "lowest")

    @property
    def verdict(self) -> str:
        """Who won a match and against whom, such as "Beat Normal". Empty for a solo game."""
        if not self.rivals:
            return ""
        rivals = [*map(shown_seat_name, self.rivals.split("\n"))]
        winner = shown_seat_name(self.winner)
        others = tr_list(each for each in rivals if each != winner)
        if winner in rivals and others:
            return tr("Lost to {winner}, with {others}", winner=winner, others=others)
        if winner in rivals:
            return tr("Lost to {winner}", winner=winner)
        if winner == NOBODY:
            return tr("Drew with {rivals}", rivals=others)
        if winner == self.name:
            return tr("Beat {rivals}", rivals=others)
        return tr("Against {rivals}", rivals=others)

    @property
    def replay_path(self) -> Path:
        return replays_folder() / Path(self.replay).name

    @property
    def is_sound(self) -> bool:
        """Whether every field has the right type and can be used, after being read from a file."""
        return all(map(isinstance, self, _FIELD_KINDS)) and self.ticks_per_second > 0


_FIELD_KINDS = [int if kind is bool else kind for kind in get_type_hints(Record).values()]


def replays_folder() -> Path:
    """The folder for the replays of finished games. It may not exist yet."""
    return profile_folder() / "replays"

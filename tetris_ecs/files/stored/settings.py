"""What the player has chosen, and the file that keeps it."""

import contextlib
from pathlib import Path
from typing import Annotated, Any

from pydantic import Field

from tetris_ecs.ecs.errors import DiskError, NewerRelease, TetrisError
from tetris_ecs.files.authored.themes import Ghost, Grid
from tetris_ecs.files.folders import home
from tetris_ecs.files.saving import is_there, locked, save, save_keeping_old
from tetris_ecs.files.stored.merging import merged_set, merged_table
from tetris_ecs.files.toml_reader import read_text, read_toml
from tetris_ecs.files.toml_writer import NEW_FILE, retyped
from tetris_ecs.rules.handling import Handling
from tetris_ecs.rules.limits import DEFAULT_PORT, MAX_BOARDS, MAX_FIRST_TO, MAX_SIDE
from tetris_ecs.rules.setup import Handicap
from tetris_ecs.rules.table import Count, Int, Name, OneOrMore, Prose, Real, Table, Word, rare

BY_RULES = "auto"  # The theme that the rule set suggests.

Keys = Annotated[tuple[Name, ...], Field(max_length=8), OneOrMore]
Share = Annotated[Real, Field(ge=0, le=1)]
Names = Annotated[tuple[Prose, ...], OneOrMore]
Coordinate = Annotated[Int, Field(ge=-1_000_000, le=1_000_000)]
# These merge item by item.
_SETS = ("mods", "mod_settings", "solved", "medals", "recent_files", "kept_mods")


class GameChoice(Table):
    """A game as it has been set up. A level of -1, or a side of 0, is the rules' own."""

    mode: Prose = "marathon"
    rules: Prose = "modern"
    shapes: Prose = ""
    start_level: Int = -1
    width: Annotated[Int, Field(ge=0, le=MAX_SIDE)] = 0
    height: Annotated[Int, Field(ge=0, le=MAX_SIDE)] = 0
    seed: Prose = ""


class SeatChoice(Table):
    """One seat of the versus lobby."""

    name: Prose = ""
    bot: Prose = ""  # Nothing for a person.
    device: Name = "auto"  # A keyboard layout, "pad 1" and so on, or "own" for `keys`.
    keys: dict[Prose, Keys] = Field(default_factory=dict)
    handling: Handling | None = None  # None for the usual one.
    speed: Handicap = 1
    garbage: Annotated[Real, Field(ge=0, le=10)] = 1
    pace: Annotated[Real, Field(ge=0, le=20)] = rare(0)  # A bot's pieces a second; 0 for its own.
    profile: Prose = rare("")  # Whose handling and records it uses: a profile's key, or "first".


class WindowPlace(Table):
    """Where the window was, in the desktop's own units. With no width, it has never been moved."""

    x: Coordinate = 0
    y: Coordinate = 0
    width: Coordinate = 0
    height: Coordinate = 0


class Settings(Table):
    """Everything that is remembered from one start to the next, each with a default."""

    profile: Prose = ""  # The key of the one that was used last.
    name: Name = "Player"
    theme: Prose = BY_RULES
    calm: bool = False  # No shaking and no flashing.
    ghost: Annotated[Ghost, Word] = "outline"
    grid: Annotated[Grid, Word] = "lines"
    backdrop: bool = True  # Where the theme has one.
    figures: bool = True  # The live ones, beside the board.
    tune: Prose = ""  # Nothing for each in turn.
    full_screen: bool = False
    countdown_seconds: Annotated[Real, Field(ge=0, le=3)] = 1.5
    effects_volume: Share = 0.7
    music_volume: Share = 0.4
    muted: bool = False
    screen_buttons: bool = False
    dead_zone: Annotated[Real, Field(ge=0.05, le=0.9)] = 0.4
    mods: Names = ()  # Those that are switched on.
    mod_settings: Names = ()  # Each is like "tide:seconds=4".
    solved: Names = ()  # The kinds of game, for puzzles that have been won.
    medals: Names = ()  # For each level that has been won, as in "campaign/puzzle=3".
    ladder: Count = 0  # The rungs of the bots' ladder that have been climbed.
    lesson_done: bool = False
    last_played: Prose = ""  # The key of that tile.
    recent_files: Names = ()
    kept_mods: Names = ()  # The files of the mods that kept games were played with.
    game: GameChoice = Field(default_factory=GameChoice)
    versus: GameChoice = Field(default_factory=lambda: GameChoice(mode="versus"))
    seats: Annotated[tuple[SeatChoice, ...], Field(min_length=1, max_length=MAX_BOARDS)] = Field(
        default_factory=lambda: (SeatChoice(), SeatChoice(bot="normal"))
    )
    first_to: Annotated[Int, Field(ge=1, le=MAX_FIRST_TO)] = 2
    # The command line of each outside bot, by a name of the user's choosing. It is no profile's
    # own, so that a profile which is copied from another machine cannot name a program.
    outside_bots: dict[Name, Prose] = Field(default_factory=dict)
    join_address: Prose = ""
    host_address: Prose = "0.0.0.0"
    host_port: Annotated[Int, Field(ge=0, le=65_535)] = DEFAULT_PORT
    room_name: Prose = ""  # Nothing for one that is made up each time.
    announce: bool = True  # Whether a room is listed on the local network.
    handling: Handling = Handling()
    window: WindowPlace = Field(default_factory=WindowPlace)
    keys: dict[Prose, Keys] = Field(default_factory=dict)  # Only the commands that were rebound.


class SettingsFile:
    """Whatever is wrong with the file, `settings` holds all that could be read of it."""

    def __init__(self, folder: Path | None = None) -> None:
        self.path = (folder or home()) / "settings.toml"
        self.settings, self.problem = _salvage(self.path)
        self._saved = self.settings  # As this copy last read or wrote them.

    def save(self, settings: Settings) -> str:
        """Write only what has changed, so comments and another copy's changes stay. Gives news."""
        self.settings = settings
        if settings == self._saved:
            return ""
        with locked(self.path):
            stored, problem = _salvage(self.path)
            if isinstance(problem, DiskError):
                raise problem
            if isinstance(problem, NewerRelease):
                raise TetrisError(f"Settings are not being saved. {problem}")
            is_sound = is_there(self.path) and problem is None
            text = read_text(self.path) if is_sound else NEW_FILE
            written = _tables(stored if is_sound else Settings())
            if not is_sound:  # What is missing from it was lost, and not removed by another copy.
                stored = Settings.read(_merged(Settings(), stored, self._saved))
            wanted = _merged(self._saved, settings, stored)
            changes = {key: value for key, value in wanted.items() if value != written[key]}
            data = retyped(text, changes, keep=True).encode(errors="replace")
            if problem is None:
                save(self.path, data)
                news = ""
            else:
                aside = save_keeping_old(self.path, data, "damaged")
                news = f"The damaged settings are kept as {aside}."
        self._saved = settings  # Only now, so that a refused change is part of the next save.
        return news


def _tables(settings: Settings) -> dict[str, Any]:
    """With every key of the usual handling, so that one which is switched off is written so."""
    tables = settings.model_dump(mode="json", exclude_none=True)
    tables["handling"]["keep_charge"] = settings.handling.keep_charge
    return tables


def _merged(*versions: Settings) -> dict[str, Any]:
    base, ours, theirs = map(_tables, versions)
    tables = merged_table(base, ours, theirs)
    tables |= {
        key: merged_set(base[key], ours[key], theirs[key])
        for key in _SETS
        if base[key] != ours[key]
    }
    tables["seats"] = tables["seats"][:MAX_BOARDS]
    return tables


def _salvage(path: Path) -> tuple[Settings, TetrisError | None]:
    """One bad value costs only itself."""
    try:
        if not is_there(path):
            return Settings(), None
        if not read_text(path).strip():
            raise TetrisError(f"{path}: the file is empty.")
        data = read_toml(path)
    except TetrisError as error:
        return Settings(), error
    with contextlib.suppress(TetrisError):
        return Settings.read(data), None
    good: dict[str, Any] = {}
    problem = None
    for key, value in list(data.items())[:200]:
        if problem is not None and key not in Settings.model_fields:
            continue
        pairs = list(value.items())[:200] if isinstance(value, dict) else None
        for part in [value] if pairs is None else [{name: inner} for name, inner in pairs]:
            tried = good | {key: part if pairs is None else good.get(key, {}) | part}
            try:
                Settings.read(tried, str(path))
                good = tried
            except TetrisError as error:
                problem = problem or error
    return Settings.read(good), problem

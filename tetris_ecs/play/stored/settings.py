"""The player's settings, and the file that stores them."""

from pathlib import Path
from types import MappingProxyType
from typing import Annotated, Any, Literal, NamedTuple

from pydantic import AfterValidator, Field

from tetris_ecs.content.files.folders import home
from tetris_ecs.content.files.salvage import Typo, sound_lines, sound_values
from tetris_ecs.content.files.saving import is_there, locked, save, save_keeping_old
from tetris_ecs.content.files.toml_reader import decoded, encoding_of, is_unicode, read_bytes
from tetris_ecs.content.files.toml_writer import NEW_FILE, retyped
from tetris_ecs.content.themes import Ghost, Grid
from tetris_ecs.play.stored.merging import merged_set, merged_table
from tetris_ecs.play.stored.shown_names import shown_player_name
from tetris_ecs.rules.errors import DiskError, NewerRelease, TetrisError
from tetris_ecs.rules.handling import Handling
from tetris_ecs.rules.language_codes import language_code
from tetris_ecs.rules.limits import (
    DEFAULT_PORT,
    MAX_BOARDS,
    MAX_FIRST_TO,
    MAX_SIDE,
    MAX_TYPED_BYTES,
)
from tetris_ecs.rules.setup import Handicap
from tetris_ecs.rules.table import (
    Count,
    Int,
    Name,
    OneOrMore,
    Prose,
    Real,
    Table,
    Word,
    explained,
    form_hint,
    omitted_if_default,
)
from tetris_ecs.rules.translatable import tr, tr_context, tr_join, tr_number
from tetris_ecs.rules.waits import WaitUnit

SETTINGS_FILE = "settings.toml"
BY_RULES = "auto"  # The theme that the rule set suggests.

_TENTHS = tuple(n / 10 for n in range(11))
_FACTORS = (0.25, 0.5, 0.75, 1, 1.25, 1.5, 2, 3, 4)
_PACES = (0.2, 0.3, 0.4, 0.5, 0.6, 0.8, 1, 1.2, 1.4, 1.6, 1.8, 2, 2.5, 3, 3.5, 4)
# It is no dict, since pydantic sorts the keys of those, and these cannot be compared.
_FIGURES = MappingProxyType({"explained": "Once explained", True: "All", False: "Off"})


def _as_language(typed: str) -> str:
    try:
        return typed and language_code(typed)
    except TetrisError as error:
        raise ValueError(str(error)) from None


def _percent(share: float) -> str:
    return tr_number(share, ".0%")


def _times(factor: float) -> str:
    return tr_join("", ("×", tr_number(factor)))


def _pace_words(pace: float) -> str:
    return tr("{pace} PPS", pace=tr_number(pace))


def _countdown_words(seconds: float) -> str:
    if not seconds:
        return tr_context("no countdown", "None")
    return tr("{seconds} s", seconds=tr_number(seconds))


Keys = Annotated[tuple[Name, ...], Field(max_length=8), OneOrMore]
Volume = Annotated[Real, Field(ge=0, le=1), form_hint(steps=_TENTHS, words=_percent)]
Names = Annotated[tuple[Prose, ...], OneOrMore]
Coordinate = Annotated[Int, Field(ge=-1_000_000, le=1_000_000)]
# The keys whose lists are merged item by item when two copies of the game save.
_SETS = ("mods", "mod_settings", "recent_files")


class GameChoice(Table):
    """A game as it has been set up. A level of -1, or a side of 0, is the rules' own."""

    mode: Prose = "marathon"
    rules: Prose = "modern"
    shapes: Prose = ""
    start_level: Int = -1
    width: Annotated[Int, Field(ge=0, le=MAX_SIDE)] = 0
    height: Annotated[Int, Field(ge=0, le=MAX_SIDE)] = 0
    seed: Annotated[Prose, form_hint(empty="Random")] = explained(
        "",
        "The same number or word always deals the same pieces, and has its own scores.",
    )


class SeatChoice(Table):
    """One seat of the versus lobby."""

    name: Prose = ""
    bot: Prose = ""  # Empty for a person.
    # A keyboard layout, "pad 1" and so on, or "own" for `keys`.
    device: Annotated[Name, form_hint(label="Controls")] = "auto"
    keys: dict[Prose, Keys] = Field(default_factory=dict)
    handling: Handling | None = None  # None for the usual one.
    speed: Annotated[Handicap, form_hint(steps=_FACTORS, words=_times)] = explained(
        1, "How fast their pieces fall."
    )
    garbage: Annotated[Real, Field(ge=0, le=10), form_hint(steps=(0, *_FACTORS), words=_times)] = (
        explained(1, "How much of the garbage sent to them arrives.")
    )
    # A bot's pieces a second, or 0 for its usual pace.
    pace: Annotated[Real, Field(ge=0, le=20), form_hint(steps=_PACES, words=_pace_words)] = (
        omitted_if_default(0)
    )
    # Whose handling and records it uses: a profile's key, or "first".
    profile: Prose = omitted_if_default("")


class WindowPlace(Table):
    """Where the window was, in the desktop's own units. With no width, it has never been moved."""

    x: Coordinate = 0
    y: Coordinate = 0
    width: Coordinate = 0
    height: Coordinate = 0


class Settings(Table):
    """Everything that is remembered from one start to the next, each with a default."""

    profile: Prose = ""  # The key of the profile that was used last.
    name: Annotated[Name, AfterValidator(shown_player_name)] = explained(
        "Player", "Your name, as it is shown on high scores.", validate_default=True
    )
    # Empty for the system's.
    language: Annotated[Prose, AfterValidator(_as_language)] = ""
    theme: Prose = BY_RULES
    calm: Annotated[bool, form_hint(label="Calm effects")] = explained(
        False, "No shaking and no flashing."
    )
    ghost: Annotated[Ghost, Word] = explained("outline", "Where the piece will land.")
    grid: Annotated[Grid, Word] = "lines"
    backdrop: Annotated[bool, form_hint(label="Background")] = explained(
        True, "The moving picture behind a theme or a game that has one."
    )
    figures: Annotated[
        bool | Literal["explained"], form_hint(label="Live figures", options=_FIGURES)
    ] = explained("explained", "Speed, attack, finesse and pace. The coach explains each in turn.")
    tune: Prose = ""  # Empty for each of the built-in ones in turn.
    full_screen: bool = False
    countdown_seconds: Annotated[
        Real,
        Field(ge=0, le=3),
        form_hint(label="Countdown", steps=[n / 2 for n in range(7)], words=_countdown_words),
    ] = 1.5
    effects_volume: Annotated[Volume, form_hint(label="Sounds")] = 0.7
    music_volume: Annotated[Volume, form_hint(label="Music")] = 0.4
    muted: Annotated[bool, form_hint(label="Mute")] = False
    screen_buttons: Annotated[bool, form_hint(label="On-screen buttons")] = explained(
        False, "Play by mouse or touch screen alone."
    )
    dead_zone: Annotated[
        Real, Field(ge=0.05, le=0.9), form_hint(steps=_TENTHS[1:-1], words=_percent)
    ] = explained(0.4, "How far a gamepad's stick must lean before it counts.")
    mods: Names = ()  # Those that are switched on.
    mod_settings: Names = ()  # Each is like "tide:seconds=4".
    last_played: Prose = ""  # The key of the tile that was played last.
    recent_files: Names = ()
    game: GameChoice = Field(default_factory=GameChoice)
    versus: GameChoice = Field(default_factory=lambda: GameChoice(mode="duel"))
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
    room_name: Prose = ""  # Empty for one that is made up each time.
    announce: bool = True  # Whether a room is listed on the local network.
    handling: Handling = Handling()
    wait_unit: Annotated[
        WaitUnit, Word, form_hint(label="Unit", options={"frames": "Frames", "ms": "Milliseconds"})
    ] = explained(
        "frames", "The unit of a number that you type. TETR.IO uses frames, and Jstris ms."
    )
    window: WindowPlace = Field(default_factory=WindowPlace)
    keys: dict[Prose, Keys] = Field(default_factory=dict)  # Only the commands that were rebound.


class OldProgress(Table):
    """Progress that earlier releases stored as settings. `migration.py` moves it to `scores.db`."""

    solved: Names = ()  # The kinds of game, for puzzles that have been won.
    medals: Names = ()  # For each level that has been won, as in "campaign/puzzle=3".
    ladder: Count = 0  # The rungs of the bots' ladder that have been climbed.
    lesson_done: bool = False
    kept_mods: Names = ()  # The files of the mods that suspended games were played with.


class StoredSettings(NamedTuple):
    """All that could be read of a file of settings."""

    settings: Settings
    old_progress: OldProgress
    problem: TetrisError | None = None
    text: str = ""  # Empty if there is no file, or if it is damaged past mending.
    data: bytes = b""  # That text, as it was saved.
    bad_keys: frozenset[str] = frozenset()


class SettingsFile:
    """One settings.toml, which is read when this is made and saved by merging.

    Whatever is wrong with the file, `settings` holds all that could be read of it, and `problem`
    the first error. What its owner has mistyped is theirs to mend, and is never written over.
    """

    def __init__(self, folder: Path | None = None) -> None:
        self.path = (folder or home()) / SETTINGS_FILE
        self.settings, self.old_progress, self.problem, *_ = read_settings(self.path)
        self._saved = self.settings  # As this copy last read or wrote them.

    def save(self, settings: Settings) -> str:
        """Write only what has changed, so that comments and another copy's changes stay.

        Returns a notice for the player, or no text.
        """
        self.settings = settings
        if settings == self._saved:
            return ""
        with locked(self.path):
            found = read_settings(self.path)
            if isinstance(found.problem, DiskError):
                raise found.problem
            if isinstance(found.problem, NewerRelease | Typo):
                unsaved = tr("Settings are not being saved.")
                raise TetrisError(tr_join(" ", (unsaved, str(found.problem))))
            written = _tables(stored := found.settings)
            if not found.text or found.problem:  # What it lacks was lost, and not removed.
                stored = Settings.read(_merged(Settings(), stored, self._saved))
            wanted = _merged(self._saved, settings, stored)
            changes = {key: value for key, value in wanted.items() if value != written[key]}
            # To write such a table would delete the entry in it that could not be read.
            waiting = {key for key in found.bad_keys if isinstance(changes.get(key), dict | list)}
            changes = {key: value for key, value in changes.items() if key not in waiting}
            news = self._write(found, retyped(found.text or NEW_FILE, changes, keep=True))
        # Only now, so that a refused change is part of the next save.
        self._saved = settings.model_copy(update={key: vars(self._saved)[key] for key in waiting})
        if waiting:
            unsaved = tr("Some settings are not being saved.")
            raise TetrisError(tr_join(" ", (unsaved, str(found.problem), news)))
        return news

    def forget_old_progress(self) -> str:
        """Remove the old progress from the file, unless that has a typo or has changed since.

        Returns a notice for the player, or no text.
        """
        if not (keys := self.old_progress.model_fields_set):
            return ""
        with locked(self.path):
            found = read_settings(self.path)
            if isinstance(found.problem, DiskError):
                raise found.problem
            if found.old_progress == self.old_progress and not isinstance(found.problem, Typo):
                tables = sound_lines(found.text, self.path)[0]
                rest = {key: value for key, value in tables.items() if key not in keys}
                return self._write(found, retyped(found.text, rest))
        return ""

    def _write(self, found: StoredSettings, text: str) -> str:
        """Write in UTF-8. A file that was unreadable, or may have been misread, is copied first."""
        data = (text if text.strip() else NEW_FILE).encode(errors="replace")
        if found.problem and not found.text:
            aside = save_keeping_old(self.path, data, "damaged")
            return tr("The damaged settings are kept as {path}.", path=aside)
        if not is_unicode(encoding := encoding_of(found.data)):
            aside = save_keeping_old(self.path, data, "original")
            return tr(
                "The settings were read as {encoding}. The original is kept as {path}.",
                encoding=encoding,
                path=aside,
            )
        save(self.path, data)
        return ""


def _tables(settings: Settings) -> dict[str, Any]:
    """The settings as plain tables. `keep_charge` is always there, so that "off" is written."""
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


def read_settings(path: Path) -> StoredSettings:
    """All that can be read of a file of settings. A bad line or value costs only itself."""
    try:
        if not is_there(path):
            return StoredSettings(Settings(), OldProgress())
        text = decoded(data := read_bytes(path, MAX_TYPED_BYTES), path)
        if not text.strip():
            raise TetrisError(tr("{path}: the file is empty.", path=path))
    except TetrisError as error:
        return StoredSettings(Settings(), OldProgress(), error)
    try:
        tables, typo = sound_lines(text, path)
    except NewerRelease as error:
        return StoredSettings(Settings(), OldProgress(), error, text)
    old = {key: tables.pop(key) for key in OldProgress.model_fields if key in tables}
    settings, faults = sound_values(Settings, tables, path)
    old_progress, old_faults = sound_values(OldProgress, old, path)
    first = typo or next(iter((faults | old_faults).values()), None)
    return StoredSettings(settings, old_progress, first, text, data, frozenset(faults))

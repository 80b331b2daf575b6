"""Makes a recorded game again from its inputs, and notices if it strays from the recording."""

import os
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple, TypeVar

from tetris_ecs.content.files.places import Named
from tetris_ecs.content.mods import choose_mods, configure, installed_mod, installed_version
from tetris_ecs.content.setups import Recipe
from tetris_ecs.engine.board.checksum import recorded_checksum, tick_hash
from tetris_ecs.engine.board.messages import check_input
from tetris_ecs.engine.board.world import world_of
from tetris_ecs.engine.modding.mod import Mod
from tetris_ecs.play.stored.mod_versions import UninstalledCode, archived_by_name, archived_version
from tetris_ecs.play.stored.replays import ModNote, Replay, read_replay
from tetris_ecs.play.stored.score_tables import key_of_facts
from tetris_ecs.rules.errors import ModError, TetrisError, error_at, quote, suggest
from tetris_ecs.rules.translatable import tr, tr_join

if TYPE_CHECKING:
    from tetris_ecs.play.game import Game


AGame = TypeVar("AGame", bound="Game")


class Desync(NamedTuple):
    """The point at which a replay first differed from its recording. Its `str` is a sentence."""

    tick: int
    board: int
    since: int  # The last tick that is known to be right, if the difference shows only later.

    def __str__(self) -> str:
        where = {"board": self.board + 1, "tick": self.tick}
        if self.since + 1 >= self.tick:
            return tr("Board {board} differs from the recording on tick {tick}.", **where)
        return tr(
            "Board {board} differs from the recording by tick {tick}; it was the same on "
            "tick {since}.",
            since=self.since,
            **where,
        )


def recipes_of(
    path: Path, replay: Replay, mods: Iterable[Mod], *, trusted: bool, option: str
) -> tuple[list[Recipe], list[str]]:
    """The recipe for each board of a replay, and a notice for each mod that has changed since.

    Each mod is the version that recorded the replay, unless `mods` has one of its name. `option` is
    how the user can give those, for an error to mention.
    """
    given, chosen, notices = {mod.name: mod for mod in mods}, [], []
    for note in replay.header.mods:
        mod = given.get(note.name) or _find(note, trusted)
        if mod is None:
            raise error_at(path, _missing_words(note, option))
        if note.differs_from(mod):
            notices.append(_changed_words(mod, note))
        settings = {name: value for name, value in note.settings.items() if name in mod.settings}
        chosen.append(configure(mod, settings))
    recipe, boards = Recipe(replay.header.setup, tuple(chosen)), replay.header.boards
    if not recipe.setup.game_id:  # Everyone who continues this replay must get the same id.
        recipe = recipe.changed(game_id=key_of_facts([each.checksum for each in boards]))
    return [recipe.changed(handling=each.handling, speed=each.speed) for each in boards], notices


def _missing_words(note: ModNote, option: str) -> str:
    if note.bundle:
        return tr(
            "the bundle {bundle}, version {version}, is missing. Install it.",
            bundle=quote(note.bundle),
            version=note.version,
        )
    return tr(
        "the mod {mod} is missing. Install it, or give its file with {option}.",
        mod=quote(note.name),
        option=option,
    )


def _changed_words(mod: Mod, note: ModNote) -> str:
    if note.bundle:
        return tr(
            "The mod {mod} has changed since this game was recorded, with the bundle {bundle}, "
            "version {version}.",
            mod=mod.name,
            bundle=quote(note.bundle),
            version=note.version,
        )
    return tr("The mod {mod} has changed since this game was recorded.", mod=mod.name)


def _find(note: ModNote, trusted: bool) -> Mod | None:
    return (
        installed_version(note.name, note.bundle, note.hash, note.data)
        or archived_version(note, trusted=trusted)
        or installed_mod(note.name)
        or archived_by_name(note)
    )


class Rerun:
    """One board of a replay that is being played again and compared with its recording."""

    def __init__(self, game: "Game", replay: Replay, seat: int) -> None:
        """`game` may be at its start, or at any later step of the recording."""
        self.game, self._replay, self._seat = game, replay, seat
        self._recording = replay.recordings[seat]
        self._inputs = self._recording.inputs_by_step(after=game.steps)
        self.desync: Desync | None = None
        self.error: ModError | None = None  # A mod's error that stopped it, as it did in play.

    def check_inputs(self, path: Path, notices: Iterable[str]) -> None:
        """Raise if the replay holds an input that this game's systems cannot be given."""
        for each in (*self._recording.kinds, *self._replay.waiting[self._seat]):
            if not check_input(world_of(self.game).schedule, self.game.board.setup, each):
                problem = tr("{value} is not an input.", value=quote(each))
                cause = tr_join(" ", notices) or tr("Get another copy of it.")
                raise error_at(path, tr_join(" ", (problem, cause)))

    def step(self, number: int) -> None:
        """Play the next step, which has this number, if it was recorded. Step 0 is the start."""
        recording = self._recording
        if 0 < number <= len(recording.tick_hashes):
            self.game.receive(*next(self._inputs))
            try:
                self.game.tick()
            except ModError as error:
                self.error = error
            self._compare_step(number)
        if number == len(recording.tick_hashes):
            self.game.receive(*self._replay.waiting[self._seat])
            self._compare(number, self._replay.header.boards[self._seat].checksum)

    def _compare_step(self, number: int) -> None:
        world, recording = world_of(self.game), self._recording
        if self.desync is not None:
            return
        if world.steps != number or tick_hash(world) != recording.tick_hashes[number - 1]:
            self.desync = Desync(number, self._seat, number - 1)
        elif not number % recording.period:
            self._compare(number, recording.checksums[number // recording.period - 1])

    def _compare(self, number: int, recorded: str) -> None:
        if self.desync is None and recorded_checksum(world_of(self.game)) != recorded:
            period = self._recording.period
            self.desync = Desync(number, self._seat, max(0, number - 1) // period * period)


def rerun_game(named: Named, mods: Iterable[Named | Mod], make: Callable[[Recipe], AGame]) -> AGame:
    """The one board of a replay, played to its end, and recording again from there."""
    if not isinstance(named, str | os.PathLike):
        raise TetrisError(f"{quote(named)} is not the path of a replay.")
    replay, *later_rounds = read_replay(path := Path(named))
    if later_rounds or len(replay.recordings) > 1:
        raise TetrisError(
            f"{path} is the replay of a match, and a Game is one board. "
            "Watch it with `tetris-ecs replay`."
        )
    given = [chosen.mod for chosen in choose_mods(mods)]
    names = [note.name for note in replay.header.mods]
    for mod in given:
        if mod.name not in names:
            raise TetrisError(
                f"{path} was played with no mod {mod.name}. {suggest(mod.name, names)}"
            )
    try:
        [recipe], notices = recipes_of(path, replay, given, trusted=False, option="mods=")
    except UninstalledCode:
        bundles = " or ".join(dict.fromkeys(n.origin for n in replay.header.mods if n.bundle))
        raise TetrisError(f"{path}: {bundles}, has been uninstalled. Install it again.") from None
    game, [recording] = make(recipe._replace(notices=tuple(notices))), replay.recordings
    game.recording = None
    rerun = Rerun(game, replay, 0)
    rerun.check_inputs(path, notices)
    for number in range(len(recording.tick_hashes) + 1):
        rerun.step(number)
        if rerun.desync is not None:
            raise TetrisError(" ".join([f"{path}: {rerun.desync}", *notices])) from rerun.error
    recording.share(1)
    game.recording = recording
    return game

"""Plays a replay again, and notices if it strays from what was recorded."""

import bisect
import copy
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from tetris_ecs.board.checksum import recorded_checksum, tick_hash
from tetris_ecs.board.messages import check_input
from tetris_ecs.board.world import world_of
from tetris_ecs.ecs.errors import ModError, TetrisError, quote
from tetris_ecs.ecs.mod import Mod
from tetris_ecs.files.authored.mods import ChosenMod, configure, installed_mod, installed_version
from tetris_ecs.files.authored.setups import Recipe
from tetris_ecs.files.stored.mod_versions import kept_namesake, kept_version
from tetris_ecs.files.stored.replays import ModNote, read_replay
from tetris_ecs.files.stored.score_kinds import key_of_facts
from tetris_ecs.play.timeline import Moment, Timeline, entries_of, game_at, moment_of, rewound

MOST_SNAPSHOTS = 64
MOST_SNAPSHOT_CELLS = 400_000  # In all of them together, so large boards get fewer.


class Desync(NamedTuple):
    """Where a replay was first seen to differ from its recording. As text it is a sentence."""

    tick: int
    board: int
    since: int  # The last tick that is known to be right, if the difference shows only later.

    def __str__(self) -> str:
        where = f"Board {self.board + 1} differs from the recording"
        if self.since + 1 >= self.tick:
            return f"{where} on tick {self.tick}."
        return f"{where} by tick {self.tick}; it was the same on tick {self.since}."


class Playback:
    """Each board runs on its own recorded inputs, which include what the others sent it."""

    def __init__(self, path: Path, mods: Iterable[Mod] = (), *, trusted: bool = False) -> None:
        """It plays with the code that made it, but for `mods`, which replace those of their names.

        `trusted` is the user's consent to run the code of a bundle that has been uninstalled.
        """
        self.path, self._trusted = path, trusted
        self.rounds = read_replay(path)
        self._given = {mod.name: mod for mod in mods}
        self.open_round(0)

    def another(self) -> "Playback":
        """One of the same round, at its start."""
        twin = copy.copy(self)
        twin.open_round(self.round)
        return twin

    def open_round(self, number: int) -> None:
        """From 0. Only a match to several wins has more than one."""
        self.round, self.replay = number, (replay := self.rounds[number])
        self.notices: list[str] = []
        chosen = tuple(self._mod(note) for note in replay.header.mods)
        recipe, boards = Recipe(replay.header.setup, chosen), replay.header.boards
        if not recipe.setup.game_id:  # Whoever goes on from this replay must arrive at the same.
            recipe = recipe.changed(game_id=key_of_facts([each.checksum for each in boards]))
        self._recipes = [
            recipe.changed(handling=board.handling, speed=board.speed) for board in boards
        ]
        self.length = max(board.ticks for board in boards)
        self.desync: Desync | None = None
        self.error: ModError | None = None  # What stopped a board, as it did in the game.
        self._restore(0, [None] * len(boards))
        self._check_inputs()
        cells = len(boards) * recipe.setup.width * recipe.setup.height
        self._spacing = max(
            300, self.length // min(MOST_SNAPSHOTS, MOST_SNAPSHOT_CELLS // cells) + 1
        )
        self.snapshots: dict[int, list[Moment]] = {}

    @property
    def names(self) -> list[str]:
        """What to call each board. One that plays alone needs no name."""
        boards = self.replay.header.boards
        return (
            [each.name or f"Player {n}" for n, each in enumerate(boards, 1)] if boards[1:] else [""]
        )

    def _mod(self, note: ModNote) -> ChosenMod:
        mod = (
            self._given.get(note.name)
            or installed_version(note.name, note.bundle, note.hash, note.data)
            or kept_version(note, trusted=self._trusted)
            or installed_mod(note.name)
            or kept_namesake(note)
        )
        if mod is None:
            remedy = "Install it." if note.bundle else "Install it, or give its file with --mod."
            origin = f"{note.origin}," if note.bundle else note.origin
            raise TetrisError(f"{self.path}: {origin} is missing. {remedy}")
        if note.differs_from(mod):
            origin = f", with {note.origin}" if note.bundle else ""
            self.notices.append(
                f"The mod {mod.name} has changed since this game was recorded{origin}."
            )
        return configure(mod, {key: v for key, v in note.settings.items() if key in mod.settings})

    def _check_inputs(self) -> None:
        for game, track, waiting in zip(self.games, *self.replay[1:], strict=True):
            for each in (*track.kinds, *waiting):
                if not check_input(world_of(game).schedule, each, game.players):
                    cause = " ".join(self.notices) or "Get another copy of it."
                    raise TetrisError(f"{self.path}: {quote(each)} is not an input. {cause}")

    def _restore(self, tick: int, moments: Iterable[Moment | None]) -> None:
        self.games = [game_at(*each) for each in zip(self._recipes, moments, strict=True)]
        self.tick = tick
        self._next = []  # Where each board has got to in its inputs.
        for seat, track in enumerate(self.replay.tracks):
            self._next.append(2 * bisect.bisect_right(track.inputs[::2], tick))
            if not tick and not track.pulses:
                self._finish(seat)

    def step(self, ticks: int = 1) -> None:
        for _ in range(min(ticks, self.length - self.tick)):
            self.tick += 1
            for seat, track in enumerate(self.replay.tracks):
                if self.tick <= len(track.pulses):
                    self._step_board(seat)
            if not self.tick % self._spacing and self.tick not in self.snapshots:
                self.snapshots[self.tick] = [moment_of(game) for game in self.games]

    def _step_board(self, seat: int) -> None:
        game, track, tick = self.games[seat], self.replay.tracks[seat], self.tick
        inputs, place = track.inputs, self._next[seat]
        while place < len(inputs) and inputs[place] == tick:
            game.receive(track.kinds[inputs[place + 1]])
            place += 2
        self._next[seat] = place
        try:
            game.tick()
        except ModError as error:
            self.error = error
        if self.desync is None:
            world = world_of(game)
            if world.steps != tick or tick_hash(world) != track.pulses[tick - 1]:
                self.desync = Desync(tick, seat, tick - 1)
            elif not tick % track.period:
                self._compare(seat, track.checksums[tick // track.period - 1])
        if tick == len(track.pulses):
            self._finish(seat)

    def _finish(self, seat: int) -> None:
        self.games[seat].receive(*self.replay.waiting[seat])
        self._compare(seat, self.replay.header.boards[seat].checksum)

    def _compare(self, seat: int, recorded: str) -> None:
        if self.desync is None and recorded_checksum(world_of(self.games[seat])) != recorded:
            period = self.replay.tracks[seat].period
            self.desync = Desync(self.tick, seat, max(0, self.tick - 1) // period * period)

    def approach(self, tick: int) -> None:
        """Jump to the latest known moment that is not after this tick. `games` may be new ones."""
        known = max((each for each in self.snapshots if each <= tick), default=0)
        if not known <= self.tick <= tick:
            self._restore(known, self.snapshots[known] if known else [None] * len(self.games))

    def hand_over(self) -> Timeline:
        """The first board at the end, recording again, for a player to go on with."""
        self.seek(self.length)
        game = self.games[0]
        track = game.track = self.replay.tracks[0]
        track.share(1)
        return Timeline(game, self._moments_of(0, self.length))

    def branch(self, seat: int = 0) -> Timeline:
        """A game of its own, from one board as it is now. One that has ended has a piece undone."""
        game, track = self.games[seat], self.replay.tracks[seat]
        step = min(self.tick, len(track.pulses))
        if game.over:
            step = entries_of(game)[-1].since if entries_of(game) else 0
        moments = self._moments_of(seat, step)
        return Timeline(rewound(self._recipes[seat], track, moments, step), moments)

    def _moments_of(self, seat: int, until: int) -> dict[int, Moment]:
        return {step: each[seat] for step, each in self.snapshots.items() if step <= until}

    def seek(self, tick: int) -> None:
        self.approach(tick)
        self.step(tick - self.tick)

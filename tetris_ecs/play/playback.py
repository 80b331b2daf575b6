"""`Playback`: a replay that can be stepped through, with seeking and taking over."""

import copy
from collections.abc import Iterable
from pathlib import Path

from tetris_ecs.engine.modding.mod import Mod
from tetris_ecs.play.replaying import Desync, Rerun, recipes_of
from tetris_ecs.play.stored.replays import read_replay
from tetris_ecs.play.timeline import (
    GameSnapshot,
    Timeline,
    entries_of,
    game_at,
    rewound,
    snapshot_of,
)
from tetris_ecs.rules.errors import ModError, TetrisError
from tetris_ecs.rules.translatable import tr

MOST_SNAPSHOTS = 64
MOST_SNAPSHOT_CELLS = 400_000  # In all of them together, so large boards get fewer.


class Playback:
    """A replay that is being played back, which notices if it strays from what was recorded.

    Each board runs on its own recorded inputs, which include what the others sent it.
    """

    def __init__(self, path: Path, mods: Iterable[Mod] = (), *, trusted: bool = False) -> None:
        """Open a replay, with the code that recorded it. `mods` replace those of their names.

        `trusted` is the user's consent to run the code of a bundle that has been uninstalled.
        """
        self.path, self._trusted = path, trusted
        self.rounds = read_replay(path)
        self._given = tuple(mods)
        self.open_round(0)

    def of_board(self, seat: int) -> "Playback":
        """An independent playback of one board of this round, at its start."""
        clone = copy.copy(self)
        clone._open(self.round, seat)
        return clone

    def open_round(self, number: int) -> None:
        """Go to the start of a round, counted from 0. Only a match to several wins has several."""
        if not 0 <= number < len(self.rounds):
            raise TetrisError(f"{self.path}: its rounds are 1 to {len(self.rounds)}.")
        self._open(number, None)

    def _open(self, number: int, only: int | None) -> None:
        self.round, self.replay = number, (replay := self.rounds[number])
        recipes, self.notices = recipes_of(
            self.path, replay, self._given, trusted=self._trusted, option="--mod"
        )
        # The seat of each of `games`.
        self.seats = list(range(len(recipes))) if only is None else [only]
        self._recipes = [recipes[seat] for seat in self.seats]
        boards, setup = [replay.header.boards[seat] for seat in self.seats], replay.header.setup
        self.length = max(board.ticks for board in boards)
        self.desync: Desync | None = None
        self.error: ModError | None = None  # A mod's error that stopped a board, as it did in play.
        self._restore(0, [None] * len(boards))
        for rerun in self._reruns:
            rerun.check_inputs(self.path, self.notices)
        cells = len(boards) * setup.width * setup.height
        self._spacing = max(
            300, self.length // min(MOST_SNAPSHOTS, MOST_SNAPSHOT_CELLS // cells) + 1
        )
        self.snapshots: dict[int, list[GameSnapshot]] = {}

    @property
    def names(self) -> list[str]:
        """The name to show for each board. A board that plays alone has none."""
        boards = self.replay.header.boards
        names = [each.name or tr("Player {number}", number=n) for n, each in enumerate(boards, 1)]
        return names if boards[1:] else [""]

    def _restore(self, tick: int, snapshots: Iterable[GameSnapshot | None]) -> None:
        self.games = [game_at(*each) for each in zip(self._recipes, snapshots, strict=True)]
        self._reruns = [
            Rerun(game, self.replay, seat)
            for seat, game in zip(self.seats, self.games, strict=True)
        ]
        self.tick = tick
        if not tick:
            self._step_boards()

    def step(self, ticks: int = 1) -> None:
        for _ in range(min(ticks, self.length - self.tick)):
            self.tick += 1
            self._step_boards()
            if not self.tick % self._spacing and self.tick not in self.snapshots:
                self.snapshots[self.tick] = [snapshot_of(game) for game in self.games]

    def _step_boards(self) -> None:
        for rerun in self._reruns:
            rerun.step(self.tick)
            self.desync, self.error = self.desync or rerun.desync, rerun.error or self.error

    def approach(self, tick: int, lead: int = 0) -> None:
        """Jump to the latest snapshot that is not after this tick, if that is nearer to it.

        A jump leaves at least `lead` ticks to be played. `games` may then hold new objects.
        """
        known = max((each for each in self.snapshots if each <= tick - lead), default=0)
        if not known <= self.tick <= tick:
            self._restore(known, self.snapshots[known] if known else [None] * len(self.games))

    def hand_over(self) -> Timeline:
        """The first board at the end of the replay, recording again, for a player to continue."""
        self.seek(self.length)
        game = self.games[0]
        recording = game.recording = self.replay.recordings[self.seats[0]]
        recording.share(1)
        return Timeline(game, self._snapshots_of(0, self.length))

    def branch(self, seat: int = 0) -> Timeline:
        """A separate game that continues from one board as it is now.

        If that board's game is over, its last piece is undone.
        """
        game, recording = self.games[seat], self.replay.recordings[self.seats[seat]]
        step = min(self.tick, len(recording.tick_hashes))
        if game.over:
            step = entries_of(game)[-1].since if entries_of(game) else 0
        snapshots = self._snapshots_of(seat, step)
        return Timeline(rewound(self._recipes[seat], recording, snapshots, step), snapshots)

    def _snapshots_of(self, seat: int, until: int) -> dict[int, GameSnapshot]:
        return {step: each[seat] for step, each in self.snapshots.items() if step <= until}

    def seek(self, tick: int) -> None:
        self.approach(tick)
        self.step(tick - self.tick)

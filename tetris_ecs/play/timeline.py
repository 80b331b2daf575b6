"""Undo and redo by piece. An earlier game is made again from a snapshot and the recorded inputs.

So what is undone leaves no trace, and the replay is of the game as it finally stood.
"""

import itertools
from typing import NamedTuple

from tetris_ecs.content.setups import Recipe
from tetris_ecs.engine.board.assists import BoardPasted
from tetris_ecs.engine.board.snapshot import Snapshot, take_snapshot
from tetris_ecs.engine.board.world import world_of
from tetris_ecs.play.game import Game, game_from
from tetris_ecs.play.journal import JournalEntry, JournalSnapshot
from tetris_ecs.play.stored.recording import Recording

MOST_UNDO_SNAPSHOTS = 64


class GameSnapshot(NamedTuple):
    """A board and its journal at one step, from which the game can be made again."""

    board: Snapshot
    journal: JournalSnapshot


def snapshot_of(game: Game) -> GameSnapshot:
    """A snapshot of a game as it is now."""
    return GameSnapshot(take_snapshot(world_of(game)), game.journal.snapshot())


def game_at(recipe: Recipe, snapshot: GameSnapshot | None) -> Game:
    """The game at a snapshot, or at its start if that is None.

    It has a journal, but no recording.
    """
    game = game_from(recipe, snapshot.board if snapshot else None)
    game.recording, game.journal.entries = None, []
    if snapshot is not None:
        game.journal.restore(snapshot.journal)
    return game


def entries_of(game: Game) -> list[JournalEntry]:
    """The pieces that have been placed, if the game keeps a journal of them."""
    return game.journal.entries or []


def rewound(
    recipe: Recipe, recording: Recording, snapshots: dict[int, GameSnapshot], step: int
) -> Game:
    """The game as it was after this step of its recording, and recording again from there."""
    start = max((each for each in snapshots if each <= step), default=0)
    game = game_at(recipe, snapshots.get(start))
    world_of(game).inbox.clear()  # What was waiting then is in the recording.
    for inputs in itertools.islice(recording.inputs_by_step(after=start), step - start):
        game.receive(*inputs)
        game.tick()
    game.recording = recording.cut(step)
    return game


class Timeline:
    """A game with undo and redo. After either, `game` is a new object.

    Call `follow` as the game is played.
    """

    def __init__(self, game: Game, snapshots: dict[int, GameSnapshot] | None = None) -> None:
        self.game, self._snapshots = game, snapshots or {}
        self._undone: list[int] = []  # The steps that redo goes to, the next one last.
        self._undone_recording: Recording | None = None
        self._came_to = -1  # The step that the last undo or redo came to.

    @property
    def can_undo(self) -> bool:
        return self._undo_step() is not None

    def _undo_step(self) -> int | None:
        """The step before the last piece's turn or the last paste, whichever is later."""
        recording, entries = self.game.recording, entries_of(self.game)
        if recording is None or recording.last_checksum:
            return None
        turn = entries[-1].since if entries else None
        inputs = recording.inputs_between(turn or 0, self.game.steps)
        pastes = (step - 1 for step, each in inputs if each[0] == BoardPasted.label)
        return max(pastes, default=turn)

    @property
    def can_redo(self) -> bool:
        """Whether there is a piece to redo. Placing one, or editing the board, discards them."""
        return bool(self._undone) and self.game.journal.since == self._came_to

    def follow(self) -> None:
        """Take a snapshot now and then, so that an undo has few ticks to play again."""
        recording, step = self.game.recording, self.game.steps
        if recording is not None and step - max(self._snapshots, default=0) >= recording.period:
            self._snapshots[step] = snapshot_of(self.game)
            if len(self._snapshots) > MOST_UNDO_SNAPSHOTS:  # Drop every other of the older half.
                for old in sorted(self._snapshots)[: MOST_UNDO_SNAPSHOTS // 2 : 2]:
                    del self._snapshots[old]

    def undo(self) -> None:
        """Go back to where the last piece was still to be placed, or the last paste to be made."""
        game, step = self.game, self._undo_step()
        assert game.recording is not None and step is not None
        if not self.can_redo:
            self._undone, self._undone_recording = [], game.recording
        if not game.over:
            self._undone.append(game.journal.since)
        self._go(game.recording, step, same_until=step)

    def redo(self) -> None:
        assert self._undone_recording is not None
        self._go(self._undone_recording, self._undone.pop(), same_until=self._came_to)

    def _go(self, recording: Recording, step: int, same_until: int) -> None:
        self._snapshots = {at: each for at, each in self._snapshots.items() if at <= same_until}
        self.game = rewound(self.game.recipe, recording, self._snapshots, step)
        self._came_to = self.game.journal.since

"""Undo and redo by piece. An earlier game is made again from a snapshot and the recorded inputs.

So what is undone leaves no trace, and the replay is of the game as it finally stood.
"""

import itertools
from typing import NamedTuple

from tetris_ecs.content.setups import Recipe
from tetris_ecs.engine.board.snapshot import Snapshot, take_snapshot
from tetris_ecs.engine.board.world import world_of
from tetris_ecs.play.game import Game, game_from
from tetris_ecs.play.journal import Entry, Page
from tetris_ecs.play.stored.recording import Track

MOST_MOMENTS = 64


class Moment(NamedTuple):
    """All that it takes to make a game again as it was."""

    snapshot: Snapshot
    page: Page


def moment_of(game: Game) -> Moment:
    """This game, now."""
    return Moment(take_snapshot(world_of(game)), game.journal.page())


def game_at(recipe: Recipe, moment: Moment | None) -> Game:
    """The game at that moment, or at its start. It keeps a journal, and is not recorded."""
    game = game_from(recipe, moment.snapshot if moment else None)
    game.track, game.journal.entries = None, []
    if moment is not None:
        game.journal.turn_to(moment.page)
    return game


def entries_of(game: Game) -> list[Entry]:
    """The pieces that have been placed, if the game keeps a journal of them."""
    return game.journal.entries or []


def rewound(recipe: Recipe, track: Track, moments: dict[int, Moment], step: int) -> Game:
    """The game as it was after this step of its track, recording again from there."""
    start = max((each for each in moments if each <= step), default=0)
    game = game_at(recipe, moments.get(start))
    world_of(game).inbox.clear()  # What was waiting then is on the track.
    for inputs in itertools.islice(track.inputs_by_step(after=start), step - start):
        game.receive(*inputs)
        game.tick()
    game.track = track.cut(step)
    return game


class Timeline:
    """Call `follow` as the game is played. After an undo or a redo, `game` is a new one."""

    def __init__(self, game: Game, moments: dict[int, Moment] | None = None) -> None:
        self.game, self._moments = game, moments or {}
        self._undone: list[int] = []  # The steps that redo goes to, the next one last.
        self._undone_track: Track | None = None
        self._came_to = -1  # The step that the last undo or redo came to.

    @property
    def can_undo(self) -> bool:
        track = self.game.track
        return bool(entries_of(self.game)) and track is not None and not track.last_checksum

    @property
    def can_redo(self) -> bool:
        """Placing a piece, or editing the board, gives up what was undone."""
        return bool(self._undone) and self.game.journal.since == self._came_to

    def follow(self) -> None:
        """Keep a moment now and then, so that an undo has few ticks to play again."""
        track, step = self.game.track, self.game.steps
        if track is not None and step - max(self._moments, default=0) >= track.period:
            self._moments[step] = moment_of(self.game)
            if len(self._moments) > MOST_MOMENTS:  # Every other one of the older half goes.
                for old in sorted(self._moments)[: MOST_MOMENTS // 2 : 2]:
                    del self._moments[old]

    def undo(self) -> None:
        """Go back to where the last piece was still to be placed."""
        game = self.game
        assert game.track is not None
        if not self.can_redo:
            self._undone, self._undone_track = [], game.track
        if not game.over:
            self._undone.append(game.journal.since)
        step = entries_of(game)[-1].since
        self._go(game.track, step, same_until=step)

    def redo(self) -> None:
        assert self._undone_track is not None
        self._go(self._undone_track, self._undone.pop(), same_until=self._came_to)

    def _go(self, track: Track, step: int, same_until: int) -> None:
        self._moments = {at: each for at, each in self._moments.items() if at <= same_until}
        self.game = rewound(self.game.recipe, track, self._moments, step)
        self._came_to = self.game.journal.since

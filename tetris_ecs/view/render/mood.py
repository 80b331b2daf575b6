"""`Mood`: how a game is going, as a few smooth numbers for the scenery and the music."""

import math

from tetris_ecs.engine.board.board import Board
from tetris_ecs.engine.board.events import BlocksCleared, LinesCleared
from tetris_ecs.engine.board.presenting import Presenting
from tetris_ecs.engine.board.state import Tally
from tetris_ecs.engine.board.world import world_of
from tetris_ecs.view.render.backdrop_shader import LONG_AGO_SECONDS

_ENERGY_OF_A_CLEAR, _ENERGY_OF_A_ROW, _ENERGY_OF_A_COMBO = 0.13, 0.17, 0.05
_COOLING_SECONDS = 7.0
_SWELL_SECONDS, _PROGRESS_SECONDS, _CUE_SECONDS = 0.3, 2.0, 0.5
# A clear that comes sooner than this after another starts no new wave, or waves could flash.
_CLEARS_APART_SECONDS = 0.7
_LONG_GAME_LINES = 150  # What counts as all the way, in a game with no goal.


def progress_of(board: Board) -> float:
    """How far a game has come, from 0 to 1: by its mods' word, or else by its goal."""
    if (own := board[Presenting].progress) is not None:
        return own
    goal, tally = board.setup.mode.goal, board[Tally]
    counts = (
        (tally.lines, goal.lines),
        (tally.garbage_lines, goal.garbage),
        (tally.score, goal.score),
        (tally.pieces, goal.pieces),
        (board.ticks / board.ticks_per_second, goal.seconds),
    )
    shares = [count / target for count, target in counts if target]
    return max(0, min(1, max(shares, default=tally.lines / _LONG_GAME_LINES)))


def _eased(value: float, target: float, passed: float, seconds: float) -> float:
    """The value, moved towards its target. It arrives in the end, so a still picture can rest."""
    gap = (value - target) * math.exp(-passed / seconds)
    return target + gap if abs(gap) > 1e-3 else target


class Mood:
    """Listens to one board. Every number moves slowly, so that nothing which follows it flashes."""

    def __init__(self, board: Board) -> None:
        self.board = board
        self.energy = self._heat = 0.0  # The first follows the second, which jumps.
        self.since_clear = LONG_AGO_SECONDS
        self.start_afresh()
        world_of(board).event_listeners.append(self._hear)

    def start_afresh(self) -> None:
        """Take the board's progress and cue as they are, for a new scene."""
        self.progress, self.cue = progress_of(self.board), self.board[Presenting].cue

    def _hear(self, event: object) -> None:
        if isinstance(event, LinesCleared):
            combo = self.board[Tally].clears_in_a_row
            self._warm(_ENERGY_OF_A_ROW * event.count + _ENERGY_OF_A_COMBO * combo)
        elif isinstance(event, BlocksCleared) and event.vanished:
            self._warm(_ENERGY_OF_A_ROW * min(4, len(event.vanished) / self.board.width))

    def _warm(self, energy: float) -> None:
        self._heat = min(1, self._heat + _ENERGY_OF_A_CLEAR + energy)
        if self.since_clear >= _CLEARS_APART_SECONDS:
            self.since_clear = 0

    def advance(self, passed: float) -> None:
        self.since_clear = min(LONG_AGO_SECONDS, self.since_clear + passed)
        self._heat *= math.exp(-passed / _COOLING_SECONDS)
        self.energy = _eased(self.energy, self._heat, passed, _SWELL_SECONDS)
        self.progress = _eased(self.progress, progress_of(self.board), passed, _PROGRESS_SECONDS)
        self.cue = _eased(self.cue, self.board[Presenting].cue, passed, _CUE_SECONDS)

    def close(self) -> None:
        world_of(self.board).event_listeners.remove(self._hear)

"""`BoardChart`: one board's attack and the height of its stack, through a round."""

from array import array

from tetris_ecs.engine.board.board import Board
from tetris_ecs.engine.board.state import Tally
from tetris_ecs.engine.board.world import BoardWorld, world_of

MOST_SAMPLES = 160
LOOK_SECONDS = 0.25


class BoardChart:
    """Samples of a board, from when it was made until `finish`. A long round's are spread out."""

    def __init__(self, board: Board) -> None:
        self.board_height = board.height
        self.seconds = array("f")
        self.attack = array("f")  # In all, by then.
        self.heights = array("f")  # The highest that was seen since the sample before.
        self._rate = board.ticks_per_second
        self._look_ticks = max(1, round(LOOK_SECONDS * self._rate))
        self._sample_ticks = 2 * self._look_ticks
        self._next_look = self._next_sample = self._peak = 0
        self._hear_step(world_of(board))
        world_of(board).step_listeners.append(self._hear_step)

    def _hear_step(self, world: BoardWorld) -> None:
        if world.ticks >= self._next_look:
            self._next_look = world.ticks + self._look_ticks
            self._peak = max(self._peak, world.cells.top())
            if world.ticks >= self._next_sample:
                self._sample(world)

    def _sample(self, world: BoardWorld) -> None:
        self.seconds.append(world.ticks / self._rate)
        self.attack.append(world.states[Tally].attack)
        self.heights.append(min(self.board_height, max(self._peak, world.cells.top())))
        if len(self.seconds) > MOST_SAMPLES:  # An odd number, so the first and the last both stay.
            self.seconds, self.attack = self.seconds[::2], self.attack[::2]
            self.heights[1:] = array("f", map(max, self.heights[1::2], self.heights[2::2]))
            self._sample_ticks *= 2
        self._next_sample, self._peak = world.ticks + self._sample_ticks, 0

    def finish(self, board: Board) -> None:
        """Take a last sample of the board, and stop following it."""
        self._sample(world_of(board))
        world_of(board).step_listeners.remove(self._hear_step)

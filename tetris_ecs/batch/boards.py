"""`Boards`: the arrays that the kernel works on, and the calls into it."""

import sys
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

import numpy as np

from tetris_ecs.batch import steps, tucks
from tetris_ecs.batch.afterstates import show_afterstates
from tetris_ecs.batch.records import (
    BOARD,
    CACHE_LINE,
    MOST_PRESSES,
    RESTART,
    SCRATCH,
    SHOW,
    Array,
    Memory,
    Shown,
)
from tetris_ecs.batch.showing import COUNTS, FLAGS

_FIRST_KEPT_STEPS = 16


class Episode(NamedTuple):
    """All that is needed to play one board's game again."""

    seed: int
    tables: int  # The number that `add_tables` gave, or 0.
    began: int  # The step of the batch that took its first action.
    steps: int


def _on_cache_lines(count: int) -> Array:
    """Records that each begin a line of the processor's cache."""
    room = np.zeros(count * BOARD.itemsize + CACHE_LINE, np.uint8)
    return np.ndarray(count, BOARD, room, -room.ctypes.data % CACHE_LINE)


class Boards:
    """`action_count` is that of placements, or 0 if a step is a tick."""

    def __init__(
        self, count: int, tables: Array, action_count: int, threads: int, kept_steps: int
    ) -> None:
        self.count, self.threads, self.clock = count, threads, 0
        self._cell_count = int(tables["shown_rows"] * tables["width"])
        self._has_tucks = action_count > tables["drop_count"]
        self._pool: ThreadPoolExecutor | None = None
        self.memory = Memory(
            _on_cache_lines(count),
            tables.reshape(1),
            np.zeros(threads, SCRATCH),
            np.zeros((count, self._cell_count // 64 + 1), np.int64),
            np.zeros((count, 2 + tables["previews"]), np.int64),
            np.ones((count, action_count), np.int8),
            np.zeros((count, action_count), np.int16),
            np.zeros((count, MOST_PRESSES if action_count else 0), np.int8),
        )
        self.memory.boards["last_began"] = self.memory.boards["began"] = -1
        self._actions = np.zeros((min(_FIRST_KEPT_STEPS, kept_steps), count), np.uint16)  # A ring.
        self._kept_steps, self._has_room_until = kept_steps, 0

    def add_tables(self, tables: Array) -> int:
        """Gives back their number. They take the place of any that no board has a use for."""
        boards, known = self.memory.boards, self.memory.tables
        used = {0, *np.unique([boards["tables"], boards["last_tables"]]).tolist()}
        number = min(set(range(len(known) + 1)) - used)
        if number == len(known):
            self.memory = self.memory._replace(tables=np.resize(known, 2 * len(known)))
        self.memory.tables[number] = tables
        return number

    def restart(self, which: Array, seeds: Array | None, tables: int, restarts: bool) -> Shown:
        """Start a game on each board of this mask: of these seeds, or else of its own next one."""
        boards = self.memory.boards
        if seeds is not None:
            boards["next_seed"][which] = seeds[which]
        boards["next_tables"][which] = tables
        return self._run(np.where(which, RESTART, SHOW).astype(np.uint16), restarts)

    def step(self, actions: Array, action_count: int, restarts: bool) -> Shown | None:
        """None if any is not an action. With `restarts`, a game that has ended makes way."""
        if self.clock >= self._has_room_until:
            self._make_room()
        kept = self._actions[self.clock % len(self._actions)]
        # Each other kind of array would be compiled for.
        if actions.dtype != np.int64 or not actions.flags.carray:
            actions = actions.astype(np.int64)
        if not steps.keep_actions(actions, action_count, kept):
            return None
        self.clock += 1
        return self._run(kept, restarts)

    def _make_room(self) -> None:
        """Grow the ring of actions to hold each board's last two episodes, up to `kept_steps`."""
        boards, old = self.memory.boards, self._actions
        began = np.where(boards["last_began"] < 0, boards["began"], boards["last_began"])
        oldest = int(began.min())
        if len(old) < self._kept_steps and 2 * (self.clock - oldest) > len(old):
            self._actions = np.zeros((min(2 * len(old), self._kept_steps), self.count), np.uint16)
            steps = np.arange(oldest, self.clock)
            self._actions[steps % len(self._actions)] = old[steps % len(old)]
        is_full_size = len(self._actions) == self._kept_steps
        self._has_room_until = sys.maxsize if is_full_size else oldest + len(self._actions)

    def _run(self, actions: Array, restarts: bool) -> Shown:
        count, memory = self.count, self.memory
        shown = Shown(
            np.empty((count, self._cell_count), np.int8),
            np.empty((len(COUNTS), count), np.int64),
            np.empty((len(FLAGS), count), np.bool_),
            np.empty(count, np.float64),
        )
        self._in_threads(self._step_part, memory, shown, actions, restarts)
        return shown

    def _step_part(
        self, memory: Memory, shown: Shown, actions: Array, restarts: bool, part: int
    ) -> None:
        if not memory.masks.size:
            steps.step_ticks(memory, shown, actions, self.clock, restarts, part)
            return
        if self._has_tucks:
            tucks.plan_tucks(memory, actions, part)
        steps.step_placements(memory, shown, actions, self.clock, restarts, part)
        if self._has_tucks:
            tucks.list_tucks(memory, part)

    def _in_threads(self, work: Callable[..., None], *given: object) -> None:
        """Each thread has its own boards, so the results do not depend on how many there are."""
        if self.threads == 1:
            work(*given, 0)
            return
        self._pool = self._pool or ThreadPoolExecutor(self.threads - 1)
        others = [self._pool.submit(work, *given, part) for part in range(1, self.threads)]
        try:
            work(*given, 0)
        finally:
            for each in others:
                each.result()

    def close(self) -> None:
        """End the threads. A further step starts them again."""
        if self._pool is not None:
            self._pool.shutdown()
            self._pool = None

    def __getstate__(self) -> dict[str, object]:
        return vars(self) | {"_pool": None}

    def afterstates(self, with_stacks: bool, feature_count: int) -> tuple[Array, Array]:
        """For each board and action: the cells of its stack, and its features."""
        size = self.memory.masks.shape
        stacks = np.zeros((*size, self._cell_count if with_stacks else 0), np.int8)
        features = np.zeros((*size, feature_count), np.float32)
        self._in_threads(show_afterstates, self.memory, stacks, features)
        return stacks, features

    def episode(self, index: int, *, previous: bool = False) -> Episode | None:
        """Of the game on this board, or of the one before it. None if there is none."""
        board, prefix = self.memory.boards[index], "last_" if previous else ""
        found = Episode(*(int(board[prefix + name]) for name in Episode._fields))
        return found if found.began >= 0 else None

    def actions_of(self, index: int, episode: Episode, first: int = 0) -> list[int] | None:
        """Those of an episode, from this one on. None if they are no longer kept."""
        if first < episode.steps and self.clock - (episode.began + first) > len(self._actions):
            return None
        rows = np.arange(episode.began + first, episode.began + episode.steps) % len(self._actions)
        actions: list[int] = self._actions[rows, index].tolist()
        return actions

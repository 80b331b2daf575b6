"""`Boards`: the arrays that the kernel works on, and the calls into it."""

import os
import sys
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import cached_property, partial
from itertools import starmap
from typing import NamedTuple

import numpy as np

from tetris_ecs.ai.batch import matches, steps, tucks
from tetris_ecs.ai.batch.afterstates import show_afterstates
from tetris_ecs.ai.batch.records import (
    BOARD,
    MOST_PRESSES,
    RESTART,
    RIVALRY,
    SCRATCH,
    SHOW,
    Array,
    Memory,
    Shown,
)
from tetris_ecs.ai.batch.showing import COUNTS, FLAGS
from tetris_ecs.ai.lab.compiling import aligned_records, unchecked

_FIRST_KEPT_STEPS = 16
_WHOLE = np.dtype(np.int64)


class Episode(NamedTuple):
    """The record of one board's game, with all that is needed to play it again."""

    seed: int
    tables: int  # The number that `add_tables` gave, or 0.
    began: int  # The step of the batch that took its first action.
    steps: int


def _step_with_tucks(
    step: Callable[..., None], memory: Memory, shown: Shown, actions: Array, clock: int, part: int
) -> None:
    """Step placements, with tucks.

    The search for tucks has entry points of its own, so that it is compiled only if it is wanted.
    """
    tucks.plan_tucks(memory, actions, part)
    step(memory, shown, actions, clock, part)
    tucks.list_tucks(memory, part)


class Boards:
    """A batch of boards that step together.

    `action_count` is the number of placement actions, or 0 if a step is a tick. With two `seats`,
    boards 2i and 2i + 1 play a match.
    """

    def __init__(
        self,
        count: int,
        tables: Array,
        action_count: int,
        threads: int,
        kept_steps: int,
        seats: int,
    ) -> None:
        self.count, self.threads, self.clock = count, threads, 0
        self._cell_count = int(tables["shown_rows"] * tables["width"])
        self._has_tucks = action_count > tables["drop_count"]
        # By process id. A forked child inherits its parent's pool but none of the pool's threads,
        # so work that it gave to that pool would never be done.
        self._pools: dict[int, ThreadPoolExecutor] = {}
        self.memory = Memory(
            aligned_records(count, BOARD),
            aligned_records(count if seats == 2 else 0, RIVALRY),
            tables.reshape(1),
            aligned_records(threads, SCRATCH),
            np.zeros((count, self._cell_count // 64 + 1), np.int64),
            np.zeros((count, 2 + tables["previews"]), np.int8),
            np.ones((count, action_count), np.int8),
            np.zeros((count, action_count), np.int16),
            np.zeros((count, MOST_PRESSES if action_count else 2), np.int8),
        )
        self.memory.boards["last_began"] = self.memory.boards["began"] = -1
        self._actions = np.zeros((min(_FIRST_KEPT_STEPS, kept_steps), count), np.uint16)  # A ring.
        self._kept_steps, self._has_room_until = kept_steps, 0
        self._shown_as = [
            ((count, int(tables["shown_rows"]), int(tables["width"])), np.dtype(np.int8)),
            (self.memory.pieces.shape, _WHOLE),
            ((len(COUNTS), count), _WHOLE),
            ((len(FLAGS), count), np.dtype(np.bool_)),
            ((count,), np.dtype(np.float64)),
        ]

    def add_tables(self, tables: Array) -> int:
        """Store a record of tables, in the place of an unused one if any, and return its number."""
        boards, known = self.memory.boards, self.memory.tables
        used = {0, *np.unique([boards["tables"], boards["last_tables"]]).tolist()}
        number = min(set(range(len(known) + 1)) - used)
        if number == len(known):
            self.memory = self.memory._replace(tables=np.resize(known, 2 * len(known)))
        self.memory.tables[number] = tables
        return number

    def restart(self, which: Array, seeds: Array | None, tables: int) -> Shown:
        """Start a game on each board of this mask, from these seeds or else its own next one."""
        boards = self.memory.boards
        if seeds is not None:
            boards["next_seed"][which], boards["next_lane"][which] = seeds[which], 0
        boards["next_tables"][which] = tables
        return self._run(np.where(which, RESTART, SHOW).astype(np.uint16))

    def step(self, actions: Array, action_count: int) -> Shown | None:
        """Play an action on each board, and return what it shows, or None if any action is invalid.

        A game that has ended is replaced by a new one.
        """
        if self.clock >= self._has_room_until:
            self._make_room()
        kept = self._actions[self.clock % len(self._actions)]
        actions = np.ascontiguousarray(actions, _WHOLE)  # The one kind that is compiled for.
        if not self._record_actions(actions, action_count, kept):
            return None
        self.clock += 1
        return self._run(kept)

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

    def _run(self, actions: Array) -> Shown:
        shown = Shown._make(starmap(np.empty, self._shown_as))
        if self.threads == 1:  # As `_in_threads` would, less the time that it takes.
            self._step_part(self.memory, shown, actions, self.clock, 0)
        else:
            self._in_threads(self._step_part, self.memory, shown, actions, self.clock)
        return shown

    @cached_property
    def _record_actions(self) -> Callable[[Array, int, Array], bool]:
        return unchecked(steps.record_actions, np.empty(0, _WHOLE), 0, self._actions[0])

    @cached_property
    def _step_part(self) -> Callable[..., None]:
        """The kernel function that steps one thread's boards. It is called like `step_ticks`."""
        shown = Shown._make(starmap(np.empty, self._shown_as))
        kernel = steps.step_placements if self.memory.masks.size else steps.step_ticks
        if self.memory.rivalries.size:
            kernel = matches.step_matches
        step = unchecked(kernel, self.memory, shown, self._actions[0], 0, 0)
        return partial(_step_with_tucks, step) if self._has_tucks else step

    def _in_threads(self, work: Callable[..., None], *given: object) -> None:
        """Run some work on every thread's share of the boards.

        Each thread has its own boards, so the results do not depend on how many threads there are.
        """
        if (pool := self._pools.get(os.getpid())) is None:
            pool = ThreadPoolExecutor(self.threads)  # Each starts when needed.
            self._pools = {os.getpid(): pool}
        others = [pool.submit(work, *given, part) for part in range(1, self.threads)]
        try:
            work(*given, 0)
        finally:
            for each in others:
                each.result()

    def close(self) -> None:
        """End the threads. A further step starts them again."""
        if (pool := self._pools.pop(os.getpid(), None)) is not None:
            pool.shutdown()

    def __getstate__(self) -> dict[str, object]:
        state: dict[str, object] = vars(self) | {"_pools": {}}
        return {key: state[key] for key in state.keys() - {"_record_actions", "_step_part"}}

    def afterstates(self, with_stacks: bool, chosen: Array) -> tuple[Array, Array]:
        """The cells of the stack, and its features, after each action on each board.

        `chosen` has the number of each feature that is wanted, in `envs.FEATURES`.
        """
        size = self.memory.masks.shape
        stacks = np.zeros((*size, self._cell_count if with_stacks else 0), np.int8)
        features = np.empty((*size, len(chosen)), np.float32)
        self._in_threads(show_afterstates, self.memory, chosen, stacks, features)
        return stacks, features

    def episode(self, index: int, *, previous: bool = False) -> Episode | None:
        """The record of the game on this board, or of the one before it. None if there is none."""
        board, prefix = self.memory.boards[index], "last_" if previous else ""
        found = Episode(*(int(board[prefix + name]) for name in Episode._fields))
        return found if found.began >= 0 else None

    def actions_of(self, boards: slice, episode: Episode, first: int) -> list[list[int]] | None:
        """These boards' actions in each step of an episode from `first`, unless overwritten."""
        if first < episode.steps and self.clock - (episode.began + first) > len(self._actions):
            return None
        rows = np.arange(episode.began + first, episode.began + episode.steps) % len(self._actions)
        actions: list[list[int]] = self._actions[rows, boards].tolist()
        return actions

"""Running work that comes in small pieces, such as a bot's search, for a limited time."""

import itertools
import time
from collections import deque
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Protocol

from tetris_ecs.ai.roster import bot_error
from tetris_ecs.engine.modding.mod import Mod
from tetris_ecs.rules.errors import ModError

# The most that a frame gives its bots. Those that think in workers need a tenth of it.
BOTS_FRAME_SECONDS = 0.002

_turns = itertools.count()


class Thinker(Protocol):
    """Anything that works a little at a time. `think` returns whether there is more to do."""

    def think(self) -> bool: ...


def think_for(thinkers: Sequence[Thinker], seconds: float) -> bool:
    """Let each think in turn, for about this long in all. Returns whether all have finished."""
    deadline, busy = time.perf_counter() + seconds, deque(thinkers)
    busy.rotate(next(_turns) % max(1, len(busy)))  # So that the same one is not always first.
    while busy and time.perf_counter() < deadline:
        if (thinker := busy.popleft()).think():
            busy.append(thinker)
    return not busy


@contextmanager
def blaming(mod: Mod | None) -> Iterator[None]:
    """A context for a bot's own code, in which any error is blamed on its mod, if it has one."""
    try:
        yield
    except Exception as error:
        if mod is None or isinstance(error, ModError):  # That names a mod already.
            raise
        raise bot_error(mod, error) from error

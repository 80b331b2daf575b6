"""`Workers`: what this machine's cores and a cluster have in common."""

import os
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack
from threading import Event
from typing import TypeVar

Job = TypeVar("Job")
Result = TypeVar("Result")

# A function that can be pickled. Its result must follow from its job alone, and it may be run
# twice. Once the event is set, nobody wants the result, and it should return as soon as it can.
Work = Callable[[Job, Event], Result]


def usable_cores() -> int:
    """The number of cores that this process may use."""
    usable = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return usable or 1


class Workers(ExitStack[None], ABC):
    """A pool that runs jobs and returns their results in order.

    Use it in a `with` block. Leaving that, as Ctrl+C does, stops whatever is unfinished: a
    subclass registers each step of stopping as a `callback`.
    """

    @abstractmethod
    def run(self, work: Work[Job, Result], jobs: Sequence[Job]) -> Iterator[Result]:
        """The result of each job, in order. What a job raises is raised here in its turn."""

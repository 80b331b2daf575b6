"""Saves that the disk has refused. Each is tried again until it works."""

from collections.abc import Callable, Hashable

from tetris_ecs.ecs.errors import DiskError, TetrisError

FIRST_WAIT_SECONDS, LONGEST_WAIT_SECONDS = 1.0, 30.0

Save = Callable[[], object]


class Retries:
    def __init__(self, tell: Callable[[str, bool], object]) -> None:
        """`tell` is given words for the user, and whether they are bad news."""
        self._tell = tell
        self._waiting: dict[Hashable, Save] = {}
        self.problem = ""  # Why the last one was refused, while any is waiting.
        self._wait = self._left = FIRST_WAIT_SECONDS

    def save(self, subject: Hashable, step: Save) -> None:
        """Run a save that is safe to repeat. It replaces one that is waiting for that subject."""
        self._waiting[subject] = step
        if self._run(subject):
            self.try_all()  # The disk works, so the others need wait no longer.

    def update(self, seconds: float) -> None:
        if self._waiting:
            self._left -= seconds
            if self._left <= 0:
                self._left = self._wait = min(2 * self._wait, LONGEST_WAIT_SECONDS)
                self.try_all()

    def try_all(self) -> None:
        for subject in list(self._waiting):
            self._run(subject)
        if self.problem and not self._waiting:
            self.problem, self._wait, self._left = "", FIRST_WAIT_SECONDS, FIRST_WAIT_SECONDS
            self._tell("Saving works again, and nothing was lost.", False)

    def _run(self, subject: Hashable) -> bool:
        try:
            self._waiting[subject]()
        except DiskError as error:
            if not self.problem:
                self._tell(f"{error} It will be tried again.", True)
            self.problem = str(error)
            return False
        except TetrisError as error:  # Waiting will not mend this.
            self._tell(str(error), True)
        del self._waiting[subject]
        return True

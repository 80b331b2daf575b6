"""Saves that the disk has refused. Each is tried again until it works."""

from collections.abc import Callable, Hashable

from tetris_ecs.content.files.saving import without_waiting
from tetris_ecs.rules.errors import DiskError, TetrisError
from tetris_ecs.rules.translatable import tr, tr_join

FIRST_WAIT_SECONDS, LONGEST_WAIT_SECONDS = 1.0, 30.0

Save = Callable[[], object]


class Retries:
    """Holds one waiting save for each subject, and waits longer after each failure."""

    def __init__(self, tell: Callable[[str, bool], object]) -> None:
        """Start with nothing waiting.

        `tell` gets words for the user, and whether they are bad news.
        """
        self._tell = tell
        self._waiting: dict[Hashable, tuple[Save, str]] = {}  # With why each was refused.
        self._wait = self._left = FIRST_WAIT_SECONDS

    @property
    def problem(self) -> str:
        """Why something is not saved, if anything is not."""
        return next((why for _, why in self._waiting.values()), "")

    def save(self, subject: Hashable, step: Save) -> None:
        """Run a save that is safe to repeat. It replaces one that is waiting for that subject."""
        try:
            step()
        except DiskError as error:
            if subject not in self._waiting:
                self._tell(tr_join(" ", (str(error), tr("It will be tried again."))), True)
                self._wait = self._left = FIRST_WAIT_SECONDS
            self._waiting[subject] = step, str(error)
        except TetrisError as error:  # Waiting will not mend this.
            self._waiting.pop(subject, None)
            self._tell(str(error), True)
        else:
            if self._waiting.pop(subject, None) and not self._waiting:
                self._tell(tr("Saving works again, and nothing was lost."), False)

    def update(self, seconds: float) -> None:
        self._left -= seconds
        if self._waiting and self._left <= 0:
            self._left = self._wait = min(2 * self._wait, LONGEST_WAIT_SECONDS)
            with without_waiting():
                self.try_all()

    def try_all(self) -> None:
        for subject, (step, _) in list(self._waiting.items()):
            self.save(subject, step)

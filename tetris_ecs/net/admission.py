"""A room's code, and the limit on guessing it."""

import secrets
from collections import deque

from tetris_ecs.rules.errors import TetrisError
from tetris_ecs.rules.translatable import tr, tr_plural

MOST_GUESSES, MOST_GUESSES_IN_ALL = 5, 50  # From one address and from all, in so many seconds:
GUESS_SECONDS = 30
_ALPHABET = "ABCDEFGHJKMNPQRSTUVWXYZ23456789"  # No 0, O, 1, I or L, which are easily confused.


def new_code() -> str:
    """A new room code: six characters from the system's secure random generator."""
    return "".join(secrets.choice(_ALPHABET) for _ in range(6))


def checked_code(code: str) -> str:
    """Return a room's code, or raise if nobody could type it."""
    if not code.strip() or len(code) > 100 or not code.isprintable():
        raise TetrisError(tr("A room's code is 1 to 100 characters, on one line."))
    return code


class Guesses:
    """The recent wrong codes, which are limited for each address and in all."""

    def __init__(self) -> None:
        self._wrong: deque[tuple[float, str]] = deque()

    def check(self, address: str, now: float) -> None:
        """Raise if this address must wait before it tries another code."""
        while self._wrong and self._wrong[0][0] < now - GUESS_SECONDS:
            self._wrong.popleft()
        if self._is_past_limit(address):
            raise TetrisError(
                tr_plural(
                    "Too many wrong codes have been tried. Wait {count} second.",
                    "Too many wrong codes have been tried. Wait {count} seconds.",
                    GUESS_SECONDS,
                )
            )

    def count(self, address: str, now: float) -> None:
        """Record a wrong code.

        A try that is past the limit is left out, or one address could use up everyone's tries.
        """
        if not self._is_past_limit(address):
            self._wrong.append((now, address))

    def _is_past_limit(self, address: str) -> bool:
        own = sum(guesser == address for _, guesser in self._wrong)
        return own >= MOST_GUESSES or len(self._wrong) >= MOST_GUESSES_IN_ALL

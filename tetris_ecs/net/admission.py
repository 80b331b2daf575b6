"""Who may come in: the room's code, and a limit on guessing it."""

import hashlib
import hmac
import secrets
from collections import deque

from tetris_ecs.ecs.errors import TetrisError

MOST_GUESSES, MOST_GUESSES_IN_ALL = 5, 50  # From one address and from all, in so many seconds:
GUESS_SECONDS = 30
_ALPHABET = "ABCDEFGHJKMNPQRSTUVWXYZ23456789"  # Nothing that looks like something else.


def new_code() -> str:
    """Six characters, from the system's secure randomness."""
    return "".join(secrets.choice(_ALPHABET) for _ in range(6))


def _digest(code: str) -> bytes:
    """Hashed first, so that not even the length shows in the time that a comparison takes."""
    return hashlib.sha256(code.strip().casefold().encode(errors="replace")).digest()


class Admission:
    """Counts recent wrong codes, from each address and in all, and refuses past a limit."""

    def __init__(self, code: str) -> None:
        if not code.strip() or len(code) > 100 or not code.isprintable():
            raise TetrisError("A room's code is 1 to 100 characters, on one line.")
        self.code = code
        self._wrong: deque[tuple[float, str]] = deque()

    def check(self, code: str, address: str, now: float) -> None:
        while self._wrong and self._wrong[0][0] < now - GUESS_SECONDS:
            self._wrong.popleft()
        own = sum(guesser == address for _, guesser in self._wrong)
        if own >= MOST_GUESSES or len(self._wrong) >= MOST_GUESSES_IN_ALL:
            raise TetrisError(f"too many wrong codes have been tried. Wait {GUESS_SECONDS} seconds")
        if not hmac.compare_digest(_digest(code), _digest(self.code)):
            self._wrong.append((now, address))
            raise TetrisError("that is not the room's code. Ask the host for it")

"""Named random streams. Replays depend on every detail here, so Python's generator is not used.

A stream is SplitMix64. Its first state is the first eight bytes, big-endian, of the SHA-256 of
"<seed>:<name>" in UTF-8. A roll of `n` is the next output times `n`, shifted right by 64 bits.
"""

import hashlib

_MASK = (1 << 64) - 1
TOTAL_MODULUS = 251  # The largest prime that fits a byte.


class Streams:
    """Every random stream of one board. A stream is unaffected by rolls on the others."""

    __slots__ = ("seed", "states", "total")

    def __init__(self, seed: int) -> None:
        self.seed = seed
        self.states: dict[str, int] = {}
        self.total = 0  # A sum of the states: a cheap sign that a stream has been rolled.

    def roll(self, name: str, n: int) -> int:
        """The next number of the named stream, from 0 to `n - 1`."""
        state = self.states.get(name)
        if state is None:
            state = int.from_bytes(hashlib.sha256(f"{self.seed}:{name}".encode()).digest()[:8])
        else:
            self.total -= state
        self.states[name] = mixed = (state + 0x9E3779B97F4A7C15) & _MASK
        self.total = (self.total + mixed) % TOTAL_MODULUS
        mixed = ((mixed ^ (mixed >> 30)) * 0xBF58476D1CE4E5B9) & _MASK
        mixed = ((mixed ^ (mixed >> 27)) * 0x94D049BB133111EB) & _MASK
        return ((mixed ^ (mixed >> 31)) * n) >> 64

"""The random streams of `ecs/streams.py`.

A game's stream starts from a SHA-256. Compiled code cannot call `hashlib`, and going back to
Python for each new game would cost more than the game, so the hash of one short text is here.
"""

import math

import numpy as np

from tetris_ecs.batch.records import Array, inlined, inner, signed

DEAL = np.frombuffer(b":board.deal", np.uint8)
START = np.frombuffer(b":start", np.uint8)

_WORD = (1 << 32) - 1
_PRIMES = [n for n in range(2, 312) if all(n % each for each in range(2, n))]
# The standard's constants: the first 32 bits of the fractions of these roots.
_FIRST_HASH = tuple(int(math.sqrt(prime) % 1 * 2**32) for prime in _PRIMES[:8])
_ROUND_KEYS = np.array([int(math.cbrt(prime) % 1 * 2**32) for prime in _PRIMES])

_GOLDEN, _MIX_1, _MIX_2 = map(
    np.uint64, (0x9E3779B97F4A7C15, 0xBF58476D1CE4E5B9, 0x94D049BB133111EB)
)


@inlined
def _rotated(word: int, bits: int) -> int:
    """In 32 bits throughout, so that it becomes the processor's own instruction."""
    low = np.uint32(word)
    return signed(np.uint32(low >> np.uint32(bits)) | np.uint32(low << np.uint32(32 - bits)))


@inner
def first_state(seed: int, name: Array, words: Array) -> np.uint64:
    """The first eight bytes of the SHA-256 of the seed's digits and the name: one block."""
    digits, rest = 1, np.uint64(seed)
    while rest >= np.uint64(10):
        digits, rest = digits + 1, rest // np.uint64(10)
    length, rest = digits + len(name), np.uint64(seed)
    for at in range(16):
        words[at] = 0
    for at in range(digits - 1, -1, -1):
        words[at >> 2] |= (ord("0") + signed(rest % np.uint64(10))) << (24 - 8 * (at & 3))
        rest //= np.uint64(10)
    for at in range(digits, length):
        words[at >> 2] |= signed(name[at - digits]) << (24 - 8 * (at & 3))
    words[length >> 2] |= 0x80 << (24 - 8 * (length & 3))
    words[15] = 8 * length
    a, b, c, d, e, f, g, h = _FIRST_HASH
    for at in range(64):
        if at >= 16:
            far, near = words[at - 15], words[at - 2]
            mixed = _rotated(far, 7) ^ _rotated(far, 18) ^ far >> 3
            mixed += _rotated(near, 17) ^ _rotated(near, 19) ^ near >> 10
            words[at] = words[at - 16] + words[at - 7] + mixed & _WORD
        first = h + _ROUND_KEYS[at] + words[at] + (e & f ^ ~e & g)
        first += _rotated(e, 6) ^ _rotated(e, 11) ^ _rotated(e, 25)
        second = (_rotated(a, 2) ^ _rotated(a, 13) ^ _rotated(a, 22)) + (a & b ^ a & c ^ b & c)
        a, b, c, d, e, f, g, h = first + second, a, b, c, d + first, e, f, g
    return np.uint64((a + _FIRST_HASH[0]) << 32 | (b + _FIRST_HASH[1]) & _WORD)


@inlined
def _output(state: np.uint64) -> np.uint64:
    mixed = (state ^ state >> np.uint64(30)) * _MIX_1
    mixed = (mixed ^ mixed >> np.uint64(27)) * _MIX_2
    return mixed ^ mixed >> np.uint64(31)


@inlined
def roll(state: np.uint64, n: int) -> tuple[np.uint64, int]:
    """The next state, and a number from 0 to `n - 1`."""
    state += _GOLDEN
    output, half = _output(state), np.uint64(32)
    # The top half of a product of 128 bits, from two of 64.
    high, low = (output >> half) * np.uint64(n), (output & np.uint64(_WORD)) * np.uint64(n)
    return state, signed((high + (low >> half)) >> half)


@inlined
def seed_after(seed: int) -> int:
    """Of a board's next game. It is scrambled, so that it is not one that a person would give."""
    return signed(_output(np.uint64(seed) + _GOLDEN) >> np.uint64(2))

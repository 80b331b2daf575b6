"""The random streams of `rules/streams.py`.

A game's stream starts from a SHA-256. Compiled code cannot call `hashlib`, and going back to
Python for each new game would cost more than the game, so the hash of a short text is here.
It hashes `LANES` texts side by side, which the processor does as quickly as one.
"""

import math

import numpy as np

from tetris_ecs.ai.batch.records import LANES, Array, signed, unsigned
from tetris_ecs.ai.lab.compiling import inlined, inner

DEAL = np.frombuffer(b":board.deal", np.uint8)
GAPS = np.frombuffer(b":garbage", np.uint8)
START = np.frombuffer(b":start", np.uint8)

_WORD = (1 << 32) - 1
_PRIMES = [n for n in range(2, 312) if all(n % each for each in range(2, n))]
# The standard's constants: the first 32 bits of the fractions of these roots.
_FIRST_HASH = np.array([int(math.sqrt(prime) % 1 * 2**32) for prime in _PRIMES[:8]])
_ROUND_KEYS = np.repeat([np.uint32(math.cbrt(prime) % 1 * 2**32) for prime in _PRIMES], LANES)
_MOST_DIGITS = 19
_TEXT_WORDS = 8  # They hold the longest text, and the mark after it.

_GOLDEN, _MIX_1, _MIX_2 = map(
    np.uint64, (0x9E3779B97F4A7C15, 0xBF58476D1CE4E5B9, 0x94D049BB133111EB)
)


@inlined
def _rotated(word: int, bits: int) -> int:
    """A word rotated right. It stays in 32 bits, so that it compiles to one instruction."""
    low = np.uint32(word)
    return signed(np.uint32(low >> np.uint32(bits)) | np.uint32(low << np.uint32(32 - bits)))


@inlined
def _write_texts(seed: int, name: Array, scratch: Array) -> None:
    """Write a SHA-256 block in each lane: a seed's digits, the name, a mark, zeros, the length."""
    text, words = scratch.text, scratch.hashed_words
    for at in range(_MOST_DIGITS, len(text)):
        text[at] = name[at - _MOST_DIGITS] if at < _MOST_DIGITS + len(name) else 0
    text[_MOST_DIGITS + len(name)] = 0x80
    for at in range(_TEXT_WORDS * LANES, 15 * LANES):
        words[at] = 0
    for lane in range(LANES):
        start, rest = _MOST_DIGITS, np.uint64(seed)
        while rest or start == _MOST_DIGITS:
            start -= 1
            text[unsigned(start)] = ord("0") + signed(rest % np.uint64(10))
            rest //= np.uint64(10)
        for word in range(_TEXT_WORDS):
            value = 0
            for byte in range(4):
                value = value << 8 | signed(text[unsigned(start + 4 * word + byte)])
            words[word * LANES + lane] = value
        words[15 * LANES + lane] = 8 * (_MOST_DIGITS - start + len(name))
        seed = seed_after(seed)


@inner
def first_states(seed: int, name: Array, scratch: Array, states: Array) -> None:
    """Write the first state of the named stream, for this seed and those after it, into `states`.

    Each is the first eight bytes of the SHA-256 of the seed and the name.

    The standard's `b`, `c` and `d` are what `a` was in earlier rounds, and `f`, `g` and `h` what
    `e` was. So `a_of` and `e_of` have those two for every round, lane by lane.
    """
    words, a_of, e_of = scratch.hashed_words, scratch.a_of, scratch.e_of
    _write_texts(seed, name, scratch)
    for at in range(16 * LANES, 64 * LANES):
        far, near = signed(words[at - 15 * LANES]), signed(words[at - 2 * LANES])
        mixed = _rotated(far, 7) ^ _rotated(far, 18) ^ far >> 3
        mixed += _rotated(near, 17) ^ _rotated(near, 19) ^ near >> 10
        words[at] = mixed + signed(words[at - 16 * LANES]) + signed(words[at - 7 * LANES])
    for at in range(4 * LANES):
        a_of[at], e_of[at] = _FIRST_HASH[3 - at // LANES], _FIRST_HASH[7 - at // LANES]
    for at in range(64 * LANES):
        a, b, c, d = _last_four(a_of, at)
        e, f, g, h = _last_four(e_of, at)
        first = h + signed(_ROUND_KEYS[at]) + signed(words[at]) + (e & f ^ ~e & g)
        first += _rotated(e, 6) ^ _rotated(e, 11) ^ _rotated(e, 25)
        second = (_rotated(a, 2) ^ _rotated(a, 13) ^ _rotated(a, 22)) + (a & b ^ a & c ^ b & c)
        a_of[at + 4 * LANES], e_of[at + 4 * LANES] = first + second, d + first
    for lane in range(LANES):
        a, b, _, _ = _last_four(a_of, 64 * LANES + lane)
        states[lane] = (a + _FIRST_HASH[0]) << 32 | (b + _FIRST_HASH[1]) & _WORD


@inlined
def _last_four(rounds: Array, at: int) -> tuple[int, int, int, int]:
    """One lane's values from the last four rounds, the newest first."""
    newest, newer = signed(rounds[at + 3 * LANES]), signed(rounds[at + 2 * LANES])
    return newest, newer, signed(rounds[at + LANES]), signed(rounds[at])


@inlined
def _output(state: np.uint64) -> np.uint64:
    mixed = (state ^ state >> np.uint64(30)) * _MIX_1
    mixed = (mixed ^ mixed >> np.uint64(27)) * _MIX_2
    return mixed ^ mixed >> np.uint64(31)


@inlined
def roll(state: np.uint64, n: int) -> tuple[np.uint64, int]:
    """A stream's next state, and a number from 0 to `n - 1`."""
    state += _GOLDEN
    output, half = _output(state), np.uint64(32)
    # The top half of a product of 128 bits, from two of 64.
    high, low = (output >> half) * np.uint64(n), (output & np.uint64(_WORD)) * np.uint64(n)
    return state, signed((high + (low >> half)) >> half)


@inlined
def seed_after(seed: int) -> int:
    """The seed of a board's next game. It is scrambled, so that no person is likely to give it."""
    return signed(_output(np.uint64(seed) + _GOLDEN) >> np.uint64(2))

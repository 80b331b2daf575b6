"""The randomisers, which choose the next pieces.

A randomiser is given `roll(n)`, the pool (each shape's name, as many times as its weight) and the
last two names that it dealt. It returns one or more names.
"""

from collections.abc import Callable, Sequence

Roll = Callable[[int], int]
Randomiser = Callable[[Roll, Sequence[str], Sequence[str]], Sequence[str]]


def bag(roll: Roll, pool: Sequence[str], recent: Sequence[str]) -> list[str]:
    """Deal the whole pool, shuffled."""
    names = list(pool)
    for index in range(len(names) - 1, 0, -1):
        other = roll(index + 1)
        names[index], names[other] = names[other], names[index]
    return names


def uniform(roll: Roll, pool: Sequence[str], recent: Sequence[str]) -> list[str]:
    """Deal any one piece, whatever came before."""
    return [pool[roll(len(pool))]]


def reroll(roll: Roll, pool: Sequence[str], recent: Sequence[str]) -> list[str]:
    """Deal as the NES does: roll a die with one spare face, and again on the spare or a repeat."""
    index = roll(len(pool) + 1)
    if index == len(pool) or pool[index] in recent[-1:]:
        index = roll(len(pool))
    return [pool[index]]


def bitwise(roll: Roll, pool: Sequence[str], recent: Sequence[str]) -> list[str]:
    """Deal as the Game Boy does, with up to three rolls.

    The first two are rejected if neither they nor the previewed piece add a bit to the number of
    the piece that is entering.
    """
    if len(recent) < 2:
        return uniform(roll, pool, recent)
    entering, following = pool.index(recent[-2]), pool.index(recent[-1])
    for _ in range(3):
        index = roll(len(pool))
        if entering | following | index != entering:
            break
    return [pool[index]]


RANDOMISERS: dict[str, Randomiser] = {
    "bag": bag,
    "uniform": uniform,
    "reroll": reroll,
    "bitwise": bitwise,
}

"""The sentences in which a review says what was wrong with a placement."""

from tetris_ecs.ai.landing import Landing
from tetris_ecs.ai.threat import Threat
from tetris_ecs.rules.words import counted


def stack_words(own: Landing, other: Landing) -> str:
    """How the player's placement left a worse stack than the other would have."""
    if other.spin and other.lines:
        return "There was a spin to take."
    if own.holes > other.holes:
        return f"The piece left {counted(own.holes - other.holes, 'more hole')}."
    if other.lines > own.lines:
        return f"There was a clear of {counted(other.lines, 'row')}."
    if own.bumpiness > other.bumpiness:
        return "The piece left the stack rougher."
    return "The piece left a worse stack for the next pieces."


def garbage_words(own: Threat, other: Threat, other_lines: int, *, has_lost: bool) -> str:
    """How the other placement dealt better with the garbage, or "" if it did not."""
    clear, remedy = f"A clear of {counted(other_lines, 'row')}", ""
    if other.cancelled > own.cancelled:
        remedy = f"{clear} would have cancelled {other.cancelled}."
    elif other.risen < own.risen:
        remedy = f"{clear} would have held the garbage back."
    if has_lost:
        return f"This piece lost the game. {remedy or 'Another place left room.'}"
    return remedy


def with_waiting(rows: int, words: str) -> str:
    """The words, after a sentence on the garbage if any was waiting."""
    verb = "was" if rows == 1 else "were"
    return f"{counted(rows, 'row')} {verb} waiting. {words}" if rows else words

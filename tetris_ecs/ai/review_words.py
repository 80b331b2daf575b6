"""The sentences in which a review says what was wrong with a placement."""

from tetris_ecs.ai.landing import Landing
from tetris_ecs.ai.threat import Threat
from tetris_ecs.rules.translatable import tr, tr_join, tr_plural


def stack_words(own: Landing, other: Landing) -> str:
    """How the player's placement left a worse stack than the other would have."""
    if other.spin and other.lines:
        return tr("There was a spin to take.")
    if own.holes > other.holes:
        return tr_plural(
            "The piece left {count} more hole.",
            "The piece left {count} more holes.",
            own.holes - other.holes,
        )
    if other.lines > own.lines:
        return tr_plural(
            "There was a clear of {count} row.", "There was a clear of {count} rows.", other.lines
        )
    if own.bumpiness > other.bumpiness:
        return tr("The piece left the stack rougher.")
    return tr("The piece left a worse stack for the next pieces.")


def garbage_words(own: Threat, other: Threat, other_lines: int, *, has_lost: bool) -> str:
    """How the other placement dealt better with the garbage, or "" if it did not."""
    remedy = ""
    if other.cancelled > own.cancelled:
        remedy = tr_plural(
            "A clear of {count} row would have cancelled {cancelled}.",
            "A clear of {count} rows would have cancelled {cancelled}.",
            other_lines,
            cancelled=other.cancelled,
        )
    elif other.risen < own.risen:
        remedy = tr_plural(
            "A clear of {count} row would have held the garbage back.",
            "A clear of {count} rows would have held the garbage back.",
            other_lines,
        )
    if has_lost:
        remedy = remedy or tr("Another place left room.")
        return tr_join(" ", (tr("This piece lost the game."), remedy))
    return remedy


def with_waiting(rows: int, words: str) -> str:
    """The words, after a sentence on the garbage if any was waiting."""
    waiting = tr_plural("{count} row was waiting.", "{count} rows were waiting.", rows)
    return tr_join(" ", (waiting, words)) if rows else words

"""`Unplayable`, with which the kernel refuses a game."""

from tetris_ecs.rules.errors import TetrisError


class Unplayable(TetrisError):
    """The kernel cannot play this. The text names what, and the environment adds the remedy."""


def limit(count: int, most: int, what: str) -> None:
    """Refuse a count over `most`. `what` has a `{}` for the count."""
    if count > most:
        raise Unplayable(f"{what.format(f'{count:,}')} (its limit is {most:,})")

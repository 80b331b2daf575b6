"""`Board`: what every system is given."""

from tetris_ecs.board.verbs.older_names import OlderNames
from tetris_ecs.ecs.read_only import refusal

_FIXED = frozenset(("setup", "rules", "width", "height", "ticks_per_second", "actions", "entity"))


class Board(OlderNames):
    """One game's entities, and the verbs that change them. Built-in systems have no others.

    The verbs are in `board/verbs/`, and docs/reference.md lists them.
    """

    def __setattr__(self, name: str, value: object) -> None:
        if name in _FIXED and hasattr(self, name):
            raise refusal(f"board.{name}", "It is chosen when the game is made")
        object.__setattr__(self, name, value)

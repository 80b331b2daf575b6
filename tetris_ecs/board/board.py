"""`Board`: what every system is given."""

from tetris_ecs.board.verbs.steering import SteeringVerbs
from tetris_ecs.ecs.errors import TetrisError, quote
from tetris_ecs.ecs.read_only import refusal
from tetris_ecs.rules.handling import Handling

_FIXED = frozenset(("setup", "rules", "width", "height", "ticks_per_second", "actions", "entity"))


class Board(SteeringVerbs):
    """One game's entities, and the verbs that change them. Built-in systems have no others.

    The verbs are in `board/verbs/`, and docs/reference.md lists them.
    """

    def __setattr__(self, name: str, value: object) -> None:
        if name in _FIXED and hasattr(self, name):
            raise refusal(f"board.{name}", "It is chosen when the game is made")
        if name == "handling":
            if not isinstance(value, Handling):
                raise TetrisError(f"board.handling is a Handling, not {quote(value)}")
            self._engine.handling = value  # So that a copy has it too.
        object.__setattr__(self, name, value)

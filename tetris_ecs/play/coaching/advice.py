"""`Tip`: one piece of the coach's advice."""

from typing import NamedTuple

from tetris_ecs.play.search.finesse import Way
from tetris_ecs.rules.cells import Cells

FINESSE_DRILL = "drills.finesse"


class Tip(NamedTuple):
    """The coach's advice: what happened, what to do, where to learn it, and what to draw."""

    words: str
    more: str = ""
    # It is taught by a drill, or else by the step of the stacking lesson that has this topic.
    drill: str = ""
    topic: str = ""
    # A tip on the stack marks cells in a picture of it.
    holes: Cells = ()
    to_fill: Cells = ()
    # A tip on finesse has a shape, its place and the shortest way there.
    name: str = ""
    cells: Cells = ()
    way: Way = ()

    @property
    def has_marks(self) -> bool:
        return bool(self.holes or self.to_fill)

    @property
    def is_on_finesse(self) -> bool:
        return self.drill == FINESSE_DRILL

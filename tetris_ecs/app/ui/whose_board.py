"""The question of whose board is meant, among those of a match."""

from collections.abc import Callable, Mapping
from functools import partial

from tetris_ecs.app.ui.dialog import QuestionDialog
from tetris_ecs.app.ui.stage import Stage
from tetris_ecs.app.ui.widgets import Acts


def ask_whose_board(
    stage: Stage, verb: str, names: Mapping[int, str], act: Callable[[int], object]
) -> None:
    """Call `act` with one of the seats that `names` has. If there are several, ask which."""
    if len(names) == 1:
        act(*names)
        return
    answers: Acts = {f"{seat + 1} · {name}": partial(act, seat) for seat, name in names.items()}
    stage.open(QuestionDialog, f"{verb} whose board?", "", answers)

"""The question of whose board is meant, among those of a match."""

from collections.abc import Callable, Mapping
from functools import partial

from tetris_ecs.app.ui.dialog import QuestionDialog
from tetris_ecs.app.ui.stage import Stage
from tetris_ecs.app.ui.widgets import Acts
from tetris_ecs.play.stored.shown_names import shown_seat_name
from tetris_ecs.rules.translatable import tr_join


def ask_whose_board(
    stage: Stage, question: str, names: Mapping[int, str], act: Callable[[int], object]
) -> None:
    """Call `act` with one of the seats that `names` has. If there are several, ask which."""
    if len(names) == 1:
        act(*names)
        return
    answers: Acts = {
        tr_join(" · ", (str(seat + 1), shown_seat_name(name))): partial(act, seat)
        for seat, name in names.items()
    }
    stage.open(QuestionDialog, question, "", answers)

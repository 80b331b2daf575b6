"""Playback of a puzzle's solution on a real game, straight through or one piece at a time."""

from tetris_ecs.content.setups import Recipe
from tetris_ecs.engine.board.messages import Inspected
from tetris_ecs.play.game import game_from
from tetris_ecs.play.placing import play_piece
from tetris_ecs.play.solver import Solution, runs_of
from tetris_ecs.rules.action import Action
from tetris_ecs.rules.translatable import tr, tr_context, tr_join, tr_list
from tetris_ecs.view.render.components import NoBanner
from tetris_ecs.view.render.painter import Painter
from tetris_ecs.view.render.scene import Scene

PRESS_SECONDS, LOCK_SECONDS = 0.22, 0.7
_PRESS_WORDS: dict[str, str] = {
    Action.LEFT: tr_context("a press in a solution", "left"),
    Action.RIGHT: tr_context("a press in a solution", "right"),
    Action.SOFT_DROP: tr_context("a press in a solution", "soft drop"),
    Action.FIRM_DROP: tr_context("a press in a solution", "firm drop"),
    Action.HARD_DROP: tr_context("a press in a solution", "hard drop"),
    Action.ROTATE_CW: tr_context("a press in a solution", "turn cw"),
    Action.ROTATE_CCW: tr_context("a press in a solution", "turn ccw"),
    Action.ROTATE_180: tr_context("a press in a solution", "turn 180"),
    Action.HOLD: tr_context("a press in a solution", "hold"),
}


class SolutionPlayer:
    """A game and its scene, on which a solution is shown press by press.

    A solution makes all of a piece's presses in one tick, so copies of the game show the steps.
    """

    def __init__(self, painter: Painter, recipe: Recipe) -> None:
        self.scene, self.recipe = Scene(painter), recipe
        self.solution: Solution | None = None
        self._presses: list[tuple[Action, ...]] = []
        self._go_to(0)

    def show(self, solution: Solution) -> None:
        """Play a solution from the start."""
        self.solution, self.recipe, self._presses = solution, solution.recipe, solution.presses
        self._go_to(0)
        self._until = len(self._presses)

    def wait_at(self, recipe: Recipe) -> None:
        """Show the start of a puzzle that has no solution to play."""
        self.solution, self.recipe, self._presses = None, recipe, []
        self._go_to(0)

    def _go_to(self, placed: int) -> None:
        self.game = game_from(self.recipe)
        for presses in self._presses[:placed]:
            play_piece(self.game, presses)
        self.scene.show(self.game.board)[0].add(NoBanner())
        self.placed = self._until = placed  # It plays on until this many are placed.
        self._pressed, self._wait = 0, LOCK_SECONDS

    @property
    def is_over(self) -> bool:
        return self.placed == len(self._presses)

    @property
    def words(self) -> str:
        """The piece that comes next, and its presses."""
        if self.solution is None or self.is_over:
            return tr("End of the solution.")
        name, presses = self.solution.pieces[self.placed].name, self._presses[self.placed]
        runs = (
            tr_join(" ", (_PRESS_WORDS[action], f"×{count}" if count > 1 else ""))
            for action, count in runs_of(presses)
        )
        return tr(
            "{number} of {count}. {piece}: {presses}",
            number=self.placed + 1,
            count=len(self._presses),
            piece=name,
            presses=tr_list(runs),
        )

    def step_back(self) -> None:
        self._go_to(max(0, self.placed - (not self._pressed)))

    def step_on(self) -> None:
        """Play one piece. One that is under way is put down at once."""
        if self._pressed:
            self._go_to(self.placed + 1)
        elif not self.is_over:
            self._until, self._wait = self.placed + 1, 0

    def update(self, seconds: float) -> None:
        self._wait -= seconds
        if self._wait > 0 or self.placed == self._until:
            return
        presses = self._presses[self.placed]
        self._pressed += 1
        if self._pressed < len(presses):
            shown = self.game.copy()
            shown.tell(Inspected(gravity_frozen=True))
            shown.tap(*presses[: self._pressed])
            self.scene.show(shown.board)
            self._wait = PRESS_SECONDS / (4 if presses[self._pressed] is Action.SOFT_DROP else 1)
        else:
            self.scene.show(self.game.board)[0].add(NoBanner())
            play_piece(self.game, presses)
            self.placed, self._pressed, self._wait = self.placed + 1, 0, LOCK_SECONDS

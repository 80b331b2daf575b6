"""The search for a puzzle's solution, and then the solution being played."""

import time

from tetris_ecs.board.messages import Inspected
from tetris_ecs.files.authored.setups import Recipe
from tetris_ecs.play.game import game_from
from tetris_ecs.play.runner import board_of, runner_of
from tetris_ecs.play.solver import Solver, Verdict
from tetris_ecs.render.banners import draw_heading
from tetris_ecs.render.scene import Scene
from tetris_ecs.rules.action import Action
from tetris_ecs.ui.dialog import Dialog, Question
from tetris_ecs.ui.keys import NAV, Nav
from tetris_ecs.ui.legend import Entry, draw_legend
from tetris_ecs.ui.screen import Screen
from tetris_ecs.ui.stage import Stage

WORK_SECONDS = 0.012  # In each frame.
PRESS_SECONDS, LOCK_SECONDS = 0.22, 0.7


class SolveScreen(Dialog):
    """Searches a little in each frame, and then shows the solution or says why there is none."""

    back_word = "cancel"

    def __init__(self, stage: Stage, recipe: Recipe) -> None:
        super().__init__(stage)
        self.solver = Solver(recipe)

    def update(self, seconds: float) -> None:
        solver, stage, deadline = self.solver, self.stage, time.perf_counter() + WORK_SECONDS
        while solver.work(1) is Verdict.SEARCHING:
            if time.perf_counter() > deadline:
                return
        stage.pop()
        if solver.solution:
            stage.push(SolutionScreen(stage, solver.recipe, solver.solution))
        else:
            title = "No solution" if solver.verdict is Verdict.NONE else "Not solved"
            stage.push(Question(stage, title, solver.words, {"Back to the puzzle": lambda: None}))

    def draw(self, seconds: float) -> None:
        solver = self.solver
        self.draw_progress(
            "Solving", solver.tried / solver.most, f"{solver.tried:,} positions tried"
        )


class SolutionScreen(Screen):
    """A solution makes all of a piece's presses in one tick. Here copies show them one by one."""

    def __init__(self, stage: Stage, recipe: Recipe, solution: list[tuple[Action, ...]]) -> None:
        super().__init__(stage)
        self.recipe, self.solution = recipe, solution
        self.scene = Scene(stage.painter)
        self.again()

    def again(self) -> None:
        self.game = game_from(self.recipe)
        self.scene.show(board_of(self.game))
        self.piece, self.pressed, self._wait = 0, 0, LOCK_SECONDS

    def update(self, seconds: float) -> None:
        self._wait -= seconds
        if self._wait > 0 or self.piece == len(self.solution):
            return
        presses = self.solution[self.piece]
        self.pressed += 1
        if self.pressed < len(presses):
            shown = self.game.copy()
            runner_of(shown).tell(Inspected(gravity_frozen=True))
            shown.tap(*presses[: self.pressed])
            self.scene.show(board_of(shown))
            self._wait = PRESS_SECONDS / (4 if presses[self.pressed] is Action.SOFT_DROP else 1)
        else:
            self.scene.show(board_of(self.game))
            runner_of(self.game).play(presses)
            self.piece, self.pressed, self._wait = self.piece + 1, 0, LOCK_SECONDS

    def press(self, key: str) -> None:
        if NAV.get(key) is Nav.BACK:
            self.stage.pop()
        elif NAV.get(key) is Nav.ACCEPT:
            self.again()

    def draw(self, seconds: float) -> None:
        self.scene.draw(seconds, calm=self.stage.settings.calm)
        draw_heading(self.painter, self.scene.viewports[0])
        back = Entry("Esc", "back to the editor", self.stage.pop)
        draw_legend(self.stage, [Entry("Enter", "show the solution again", self.again), back])

    def close(self) -> None:
        self.scene.close()

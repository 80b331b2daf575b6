"""Hints for the piece in play: from the solver in a puzzle, and otherwise from the `expert` bot."""

from typing import NamedTuple

from tetris_ecs.ai.remote.pilot import RemotePilot
from tetris_ecs.ai.remote.pool import BotWorkers
from tetris_ecs.engine.board.piece import Piece
from tetris_ecs.engine.board.world import world_of
from tetris_ecs.play.game import Game
from tetris_ecs.play.game_traits import mod_that_decides
from tetris_ecs.play.search.placements import moves_of, starts_of
from tetris_ecs.play.search.reach import Reach
from tetris_ecs.play.solver import PlacedPiece, Solver, Verdict, can_be_searched
from tetris_ecs.rules.cells import Cells
from tetris_ecs.rules.scores import Spin


class Advice(NamedTuple):
    """A hint: the cells to fill, whether to hold first, and the spin that it takes."""

    cells: Cells
    hold: bool
    spin: Spin
    colors: tuple[str, ...] = ()  # Of each cell, if the piece has several.


class Adviser:
    """Works out a hint for a game's piece, a little at a time.

    Call `think` until there is `advice`, or a `verdict` that there is none.
    """

    def __init__(self, game: Game, workers: BotWorkers | None = None) -> None:
        """The bot thinks in one of the `workers`, if there are any. Then it must be closed."""
        self.game, self._board = game, game.board
        self._pilot = RemotePilot(workers or BotWorkers(0), game, "expert")
        self._solver: Solver | None = None
        self._plan: list[PlacedPiece] = []  # The last solution. Following it costs no search.
        self._advised_for: object = None
        self._checked: object = None

    @property
    def verdict(self) -> Verdict | None:
        """The solver's verdict. None if the bot advises, as it does once unseen pieces matter."""
        if self._solver is None:
            return None
        is_open = self._solver.verdict is Verdict.GAVE_UP and not self._board.setup.queue_only
        return None if is_open else self._solver.verdict

    @property
    def advice(self) -> Advice | None:
        if self._advised_for != self._situation():
            return None
        if self._solver is not None and self.verdict is not None:
            if not self._solver.steps:
                return None
            step = self._solver.steps[0]
            return Advice(self._solver.grid.cells(step.rest.bits), step.hold, step.rest.spin)
        if (plan := self._pilot.advice) is None:
            return None
        cells = self._pilot.view.moves.grid.cells(plan.rest.bits)
        colors = plan.colors if len(set(plan.colors)) > 1 else ()
        return Advice(cells, plan.hold, plan.rest.spin, colors)

    def _situation(self) -> object:
        return self._board[Piece].serial, self._pilot.situation

    def think(self) -> bool:
        """Do a small piece of the search. Returns False if there was none to do."""
        if self.game.piece is None or self.game.over:
            return False
        if self._advised_for != self._situation() or self._is_out_of_reach():
            self._advised_for = self._situation()
            self._pilot.think_again()
            is_about_rows = mod_that_decides(world_of(self._board).schedule.mods) is None
            if is_about_rows and can_be_searched(self._board.setup):
                self._solver = Solver(self.game.recipe, played=self.game, guide=self._plan)
        if self._solver is not None and self._solver.verdict is Verdict.SEARCHING:
            self._solver.work(1)
            self._plan = self._solver.steps or self._plan
            return True
        return self.verdict is None and self._pilot.think()

    def close(self) -> None:
        self._pilot.close()

    def _is_out_of_reach(self) -> bool:
        """Whether the piece has fallen or been moved past the solver's place for it."""
        if self._solver is None or not self._solver.steps or self._checked == self.game.piece:
            return False
        self._checked, step, moves = self.game.piece, self._solver.steps[0], moves_of(self._board)
        stack = step.reach.stack
        reach = Reach(moves, stack, *starts_of(self._board, moves, stack)[0][:3])
        return not step.hold and all(rest.bits != step.rest.bits for rest in reach.rests())

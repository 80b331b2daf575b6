"""Solves a puzzle whose pieces are known.

It searches a bitboard, and proves each solution by playing it on the real engine.
"""

import itertools
from collections.abc import Iterable, Iterator, Sequence
from enum import StrEnum
from typing import NamedTuple

from tetris_ecs.content.setups import Recipe
from tetris_ecs.engine.board.piece import Piece
from tetris_ecs.engine.board.pieces import upcoming
from tetris_ecs.engine.board.state import Stats, Tally
from tetris_ecs.engine.board.world import world_of
from tetris_ecs.play.game import Game, game_from
from tetris_ecs.play.placing import let_input_through, play_piece
from tetris_ecs.play.search.placements import moves_of, presses_for, starts_of
from tetris_ecs.play.search.puzzles.positions import Hand, Puzzle, PuzzlePosition
from tetris_ecs.play.search.puzzles.subgoals import KnownWay, outcome_of
from tetris_ecs.play.search.puzzles.walk import Layout, Path, Search, layout_of
from tetris_ecs.play.search.reach import Reach, Rest
from tetris_ecs.rules.action import Action
from tetris_ecs.rules.cells import GARBAGE
from tetris_ecs.rules.errors import TetrisError
from tetris_ecs.rules.sequence import Placed, marks_of, rows_of, uncleared
from tetris_ecs.rules.setup import Setup
from tetris_ecs.rules.translatable import tr, tr_plural

MOST_POSITIONS = 200_000  # For one queue, on a board of the usual size. A larger one gets fewer.
POSITIONS_A_PROVEN_PIECE = 10  # About what playing it on the real engine costs.


class Verdict(StrEnum):
    """The state of a search. NONE is proof that there is no solution, and GAVE_UP is not."""

    SEARCHING = "searching"
    SOLVED = "solved"
    NONE = "none"
    GAVE_UP = "gave up"


class PlacedPiece(NamedTuple):
    """One piece placed, with what is needed to find the presses for it."""

    position: PuzzlePosition  # After it has locked.
    reach: Reach
    rest: Rest
    hold: bool


class Solution(NamedTuple):
    """One way to win, which has been played on the real engine."""

    recipe: Recipe  # With the queue that it was found for.
    presses: list[tuple[Action, ...]]  # For each piece.
    pieces: list[Placed]
    locked: int  # What a par is held against: the pieces above, and any that a mod has locked.

    @property
    def picture(self) -> list[str]:
        """The rows of a picture of every piece at once, as if no row had cleared.

        The starting blocks are shown as X.
        """
        setup = self.recipe.setup
        start = dict.fromkeys(marks := marks_of(setup.board), GARBAGE)
        for piece in uncleared(marks, self.pieces, setup.width):
            start |= dict.fromkeys(piece.cells, setup.shape_set.forms[piece.name].shape.symbol)
        return rows_of(start, setup.width)


def runs_of(presses: tuple[str, ...]) -> list[tuple[str, int]]:
    """Each action in turn, with the number of times that it is pressed in a row."""
    return [(action, len([*run])) for action, run in itertools.groupby(presses)]


def press_words(presses: tuple[str, ...]) -> str:
    """Presses as a file has them, such as "left ×3, hard_drop"."""
    runs = runs_of(presses)
    return ", ".join(f"{action} ×{count}" if count > 1 else action for action, count in runs)


def can_be_searched(setup: Setup) -> bool:
    """Whether a puzzle has a known queue, and a goal that a number of pieces could meet."""
    goal = setup.mode.goal
    return bool(setup.queue) and (goal.has_target or (goal.survive and bool(goal.pieces)))


class Solver:
    """A search for a puzzle's solutions, which runs a little at a time.

    Call `work` until the verdict is no longer SEARCHING.
    """

    def __init__(
        self,
        recipe: Recipe,
        most_positions: int = MOST_POSITIONS,
        *,
        played: Game | None = None,
        guide: Iterable[PlacedPiece] = (),
        every: bool = False,
        most_pieces: int = 0,
    ) -> None:
        """`played` is the puzzle part way through. The steps of `guide` are tried first.

        With `every`, it goes on until it has all the distinct solutions. With `most_pieces`, it
        looks for no solution that is longer.
        """
        self.recipe, self.setup, self.goal = recipe, recipe.setup, recipe.setup.mode.goal
        if not self.setup.queue:
            raise TetrisError(tr("The solver needs to know the pieces. Give the puzzle a queue."))
        if not can_be_searched(self.setup):
            raise TetrisError(tr("There is nothing to solve. Give the puzzle a goal."))
        game = game_from(recipe) if played is None else _search_copy(played)
        board, self._every = game.board, every
        self.moves = moves_of(board)
        self.grid, self._most_pieces = self.moves.grid, most_pieces
        self._puzzle = Puzzle(_limited(self.setup, most_pieces), self.moves)
        self._search, self._start = Search(self._puzzle), self._position_of(game)
        cells = self.grid.inside.bit_count()
        self.most = max(100, min(most_positions, most_positions * 1000 // cells))
        self.solutions: dict[Layout, Solution] = {}  # For every queue so far.
        # The search sees none of these, so where it finds nothing it has proved nothing.
        self._is_blind = bool(recipe.mods or board.rules.bomb.count)
        self._is_blind |= bool(board[Piece].turn and board.has_landed())  # It may be a spin.
        queue = self.setup.queue
        if played is not None:
            known = None if self.setup.queue_only else board.rules.deal.previews
            queue = (board[Piece].name, *(n for n, _ in upcoming(world_of(board), known)))
        outcomes = frozenset(outcome_of(step.position, step.rest.spin) for step in guide)
        paths = self._search.paths(
            self._start,
            self._hand(game.held, queue),
            starts=starts_of(board, self.moves, self._start.stack),
            first=[KnownWay(self._puzzle, outcomes)] if outcomes else [],
            every=every,
        )
        self._begin(iter(()) if game.over else paths, game)

    def start_queue(self, queue: tuple[str, ...]) -> None:
        """Start again with another queue, keeping all that has been learnt about the board."""
        setup = self.setup.model_copy(update={"queue": queue, "pattern": ""})
        self.recipe = self.recipe._replace(setup=setup)
        hand = self._hand(setup.held, queue)
        self._begin(self._search.paths(self._start, hand, every=self._every), None)

    def _begin(self, paths: Iterator[Path | None], game: Game | None) -> None:
        self._paths, self._game = paths, game
        self._may_have_missed = self._is_blind or self._may_need_random_pieces()
        self.verdict, self.tried = Verdict.SEARCHING, 0
        self.found: dict[Layout, None] = {}  # Which of `solutions` are this queue's.
        self.steps: list[PlacedPiece] = []  # The first solution that was found.

    def _may_need_random_pieces(self) -> bool:
        """Whether a solution could use pieces from beyond the known queue.

        With the hold, a solution can reach one piece further than it is long.
        """
        setup = self.recipe.setup
        known = len(setup.queue) + (setup.held is not None)
        return not (setup.queue_only or 0 < self._most_pieces < known)

    def _hand(self, held: str | None, queue: Sequence[str]) -> Hand:
        forms = self.moves.shape_set.forms
        coming = "".join(forms[name].shape.symbol for name in queue)
        return Hand(forms[held].shape.symbol if held else "", coming)

    def _position_of(self, game: Game) -> PuzzlePosition:
        tally, stats, goal = game.board[Tally], game.board[Stats], self.goal
        stack, blocked, garbage = game.reader.read(self.grid.stride)
        return PuzzlePosition(
            stack,
            blocked,
            garbage if goal.garbage else 0,
            pieces=tally.pieces,
            lines=tally.lines,
            garbage_lines=min(goal.garbage, tally.garbage_lines),
            spins=min(self._puzzle.spins_wanted, stats.spins(goal.spin_rows)),
            perfect=tally.perfect_clears > 0,
            best_combo=min(goal.combo, stats.best_combo),
            clears_in_a_row=tally.clears_in_a_row if goal.combo or goal.score else 0,
            score=tally.score if goal.score else 0,
            difficult_in_a_row=tally.difficult_in_a_row if goal.score else 0,
        )

    def work(self, positions: int) -> Verdict:
        """Advance the search by at most this many positions, and return the verdict."""
        for _ in range(positions):
            if self.verdict is not Verdict.SEARCHING:
                break
            path = () if self.tried >= self.most else next(self._paths, ())
            self.tried += path != ()
            if path:
                self._consider(path)
            if self.found and (path == () or not self._every):
                self.verdict = Verdict.SOLVED
            elif path == ():
                self.verdict = Verdict.NONE if self.is_thorough else Verdict.GAVE_UP
        return self.verdict

    @property
    def is_thorough(self) -> bool:
        """Whether a search that has run to its end can have missed nothing."""
        return self.tried < self.most and not self._may_have_missed

    @property
    def words(self) -> str:
        if self.verdict is Verdict.SOLVED and not self._every:
            return tr("It can be solved with {number} of its pieces.", number=len(self.steps))
        if self.verdict is Verdict.SOLVED and self.is_thorough:
            return tr_plural(
                "It has {count} distinct solution.",
                "It has {count} distinct solutions.",
                len(self.found),
            )
        if self.verdict is Verdict.SOLVED:
            return tr_plural(
                "It has {count} distinct solution, and perhaps more.",
                "It has {count} distinct solutions, and perhaps more.",
                len(self.found),
            )
        if self.verdict is Verdict.NONE:
            return tr("There is no solution. Every way to place the pieces has been ruled out.")
        if self.tried < self.most:
            return tr(
                "The solver gave up. It found no solution, but it cannot foresee mods, bombs, "
                "random pieces, and the exact points and time of drops."
            )
        return tr_plural(
            "The solver gave up after {count} position. There may still be a solution.",
            "The solver gave up after {count} positions. There may still be a solution.",
            self.tried,
        )

    def _consider(self, path: Path) -> None:
        """Prove a path that the search has found, and add it to the solutions if it wins.

        Each layout is proved once, unless the search may be wrong about some ways to build it.
        """
        layout = layout_of(self._puzzle, path)
        is_sure = not (self._is_blind or self.goal.score or self.goal.seconds)
        if layout in self.found or (is_sure and layout in self.solutions):
            self.found[layout] = None
            return
        steps, stack = [], self._start.stack
        for (start, rest, _, position), hold in path:
            steps.append(PlacedPiece(position, Reach(self.moves, stack, *start[:3]), rest, hold))
            stack = position.stack
        presses, locked = self._proved([presses_for(s.reach, s.rest, hold=s.hold) for s in steps])
        self.tried += POSITIONS_A_PROVEN_PIECE * len(path)
        if not presses:
            self._may_have_missed = True
            return
        path = path[: len(presses)]
        pieces = [
            Placed(
                move.start.name, self.grid.cells(move.rest.bits), move.rest.rotation, move.rest.spin
            )
            for move, _ in path
        ]
        self.found[layout := layout_of(self._puzzle, path)] = None
        self.solutions.setdefault(layout, Solution(self.recipe, presses, pieces, locked))
        if not self.steps:
            self.steps = steps[: len(presses)]

    def _proved(self, presses: list[tuple[Action, ...]]) -> tuple[list[tuple[Action, ...]], int]:
        """Play these presses on a real game.

        Returns as many of them as it took to win, or none, and the game's count of pieces.
        """
        game = game_from(self.recipe) if self._game is None else _search_copy(self._game)
        for count, each in enumerate(presses, 1):
            play_piece(game, each)
            if game.over:
                return presses[:count] if game.won else [], game.pieces
        return [], game.pieces


def _limited(setup: Setup, most_pieces: int) -> Setup:
    """A puzzle's setup with this limit of pieces, unless that is 0."""
    if not most_pieces:
        return setup
    goal = setup.mode.goal.model_copy(update={"pieces": most_pieces})
    return setup.model_copy(update={"mode": setup.mode.model_copy(update={"goal": goal})})


def _search_copy(game: Game) -> Game:
    """A copy of a game that records nothing, with every key released."""
    clone = game.unrecorded_copy()
    let_input_through(clone)
    return clone

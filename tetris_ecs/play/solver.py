"""Solves a puzzle whose pieces are known. It searches a bitboard, and proves what it finds."""

from collections.abc import Iterable, Iterator
from enum import StrEnum
from typing import NamedTuple

from tetris_ecs.board.engine import engine_of
from tetris_ecs.board.piece import Piece
from tetris_ecs.board.snapshot import take_snapshot
from tetris_ecs.board.state import Tally
from tetris_ecs.ecs.errors import TetrisError
from tetris_ecs.files.authored.setups import Recipe
from tetris_ecs.play.game import Game, game_from
from tetris_ecs.play.runner import board_of, runner_of
from tetris_ecs.rules.action import Action
from tetris_ecs.rules.scores import Clear, is_difficult, points_for
from tetris_ecs.rules.setup import Setup
from tetris_ecs.search.placements import Start, moves_of, presses_for, starts_of
from tetris_ecs.search.reach import Reach, Rest

MOST_POSITIONS = 60_000  # On a board of the usual size. A larger one gets fewer.


class Verdict(StrEnum):
    """How a search stands. NONE is proof that there is no solution, and GAVE_UP is not."""

    SEARCHING = "searching"
    SOLVED = "solved"
    NONE = "none"
    GAVE_UP = "gave up"


class Position(NamedTuple):
    """The puzzle between two pieces: its bitboards, and the progress towards its goal."""

    stack: int
    blocked: int
    garbage: int
    dealt: int  # How many of the queue have been used.
    held: str | None
    pieces: int = 0
    lines: int = 0
    garbage_lines: int = 0
    best_spin: int = 0
    perfect: bool = False
    score: int = 0  # With the most that drops could have added.
    clears_in_a_row: int = 0
    difficult_in_a_row: int = 0


class Step(NamedTuple):
    """One piece placed, with what is needed to find the presses for it."""

    position: Position  # After it.
    reach: Reach
    rest: Rest
    hold: bool

    @property
    def outcome(self) -> tuple[object, ...]:
        """The same for the same step, wherever the search began."""
        return self.position.pieces, self.position.stack, self.position.held, self.rest.spin


def can_be_searched(setup: Setup) -> bool:
    """Whether it has a known queue, and a goal that so many pieces could meet."""
    goal = setup.mode.goal
    return bool(setup.queue) and (goal.has_target or (goal.survive and bool(goal.pieces)))


class Solver:
    """Call `work` until the verdict is no longer SEARCHING."""

    def __init__(
        self,
        recipe: Recipe,
        most_positions: int = MOST_POSITIONS,
        *,
        played: Game | None = None,
        guide: Iterable[Step] = (),
    ) -> None:
        """`played` is the puzzle part way through. The steps of `guide` are tried first."""
        self.recipe, self.setup, self.goal = recipe, recipe.setup, recipe.setup.mode.goal
        if not self.setup.queue:
            raise TetrisError("The solver needs to know the pieces. Give the puzzle a queue.")
        if not can_be_searched(self.setup):
            raise TetrisError("There is nothing to solve. Give the puzzle a goal.")
        self._game = game = game_from(recipe) if played is None else _twin(played)
        board = board_of(game)
        self._queue = self.setup.queue
        if played is not None:
            known = None if self.setup.queue_only else board.rules.deal.previews
            upcoming = engine_of(board).pieces.upcoming(known)
            self._queue = (board[Piece].name, *(name for name, _ in upcoming))
        self.moves = moves_of(board)
        self.grid = self.moves.grid
        self.sizes = {
            name: len(form.shape.cells) for name, form in self.moves.shape_set.forms.items()
        }
        self.verdict, self.tried = Verdict.SEARCHING, 0
        self.most = max(
            100, min(most_positions, most_positions * 1000 // self.grid.inside.bit_count())
        )
        self.solution: list[tuple[Action, ...]] = []  # The presses for each piece.
        self.steps: list[Step] = []  # The same solution.
        self._guide = {step.outcome for step in guide}
        # With any of these, a search that finds nothing proves nothing.
        self._doubt = bool(recipe.mods or self.setup.rules.bomb.count or not self.setup.queue_only)
        self._doubt |= bool(board[Piece].turn and board.has_landed())  # It may be a spin.
        self._start = self._position_of(game)
        self._search = iter(()) if game.over else self._walk(self._start)

    def _position_of(self, game: Game) -> Position:
        tally, goal = board_of(game)[Tally], self.goal
        position = Position(
            *runner_of(game).reader.read(self.grid.stride),
            dealt=0,
            held=game.held,
            pieces=tally.pieces,
            lines=tally.lines,
            garbage_lines=min(goal.garbage, tally.garbage_lines),
            best_spin=min(goal.spin, tally.best_spin),
            perfect=tally.perfect_clears > 0,
        )
        return (
            position._replace(
                score=tally.score,
                clears_in_a_row=tally.clears_in_a_row,
                difficult_in_a_row=tally.difficult_in_a_row,
            )
            if goal.score
            else position
        )

    def work(self, positions: int) -> Verdict:
        if self.verdict is not Verdict.SEARCHING:
            return self.verdict
        for _ in range(positions):
            if self.tried >= self.most or not next(self._search, False):
                gave_up = self.tried >= self.most or self._doubt
                self.verdict = Verdict.GAVE_UP if gave_up else Verdict.NONE
            if self.solution:
                self.verdict = Verdict.SOLVED
            if self.verdict is not Verdict.SEARCHING:
                break
        return self.verdict

    @property
    def words(self) -> str:
        if self.verdict is Verdict.SOLVED:
            return f"It can be solved with {len(self.solution)} of its pieces."
        if self.verdict is Verdict.NONE:
            return "There is no solution. Every way to place the pieces has been ruled out."
        if self.tried < self.most:
            unseen = "mods, bombs, random pieces, and the exact points and time of drops"
            return f"The solver gave up. It found no solution, but it cannot foresee {unseen}."
        return f"The solver gave up after {self.tried:,} positions. There may still be a solution."

    def _walk(self, start: Position) -> Iterator[bool]:
        """Depth first, with the most promising steps first."""
        seen, path = {start}, list[Step]()
        choices = [self._steps(start)]
        while choices:
            if not choices[-1]:
                choices.pop()
                del path[-1:]
                continue
            step = choices[-1].pop()
            if step.position in seen:
                continue
            seen.add(step.position)
            if self._has_won(step.position):
                self._prove([*path, step])
            elif self._may_win(step.position):
                path.append(step)
                choices.append(self._steps(step.position))
            else:
                continue
            self.tried += 1
            yield True

    def _prove(self, path: list[Step]) -> None:
        game = _twin(self._game)
        presses = [presses_for(step.reach, step.rest, hold=step.hold) for step in path]
        for count, each in enumerate(presses, 1):
            runner_of(game).play(each)
            if game.won:
                self.solution, self.steps = presses[:count], path[:count]
            if game.over:
                break
        self._doubt = True
        self.tried += 10 * len(path)  # About what it has cost.

    def _steps(self, at: Position) -> list[Step]:
        """The best is last."""
        steps = []
        for name, rotation, place, hold in self._starts(at):
            if at.dealt == len(self._queue):
                before = at._replace(held=None)
            elif hold:
                before = at._replace(
                    dealt=at.dealt + (1 if at.held else 2), held=self._queue[at.dealt]
                )
            else:
                before = at._replace(dealt=at.dealt + 1)
            reach = Reach(self.moves, at.stack, name, rotation, place)
            steps += [
                Step(self._after(before, rest, place), reach, rest, hold)
                for rest in reach.rests()
                if not self.moves.loses(reach.poses[rest.rotation], rest.place)
            ]
        return sorted(steps, key=self._promise)

    def _starts(self, at: Position) -> list[Start]:
        """The piece that comes next, and the one that hold would bring."""
        coming = self._queue[at.dealt : at.dealt + 2]
        swap = at.held or [*coming, "", ""][1]
        if at is self._start:  # Its piece may have been moved already.
            return starts_of(board_of(self._game), self.moves, at.stack, hold=bool(swap))
        if not coming:
            names = [swap] if swap and self.setup.queue_only else []
        else:
            names = [coming[0], swap] if swap and Action.HOLD in self.moves.actions else [coming[0]]
        starts = []
        for number, name in enumerate(names):
            if (place := self.moves.entry(at.stack, name)) is None:
                break
            starts.append(Start(name, 0, place, hold=number == 1))
        return starts

    def _promise(self, step: Step) -> tuple[int, ...]:
        at = step.position
        holes = (self.grid.under(at.stack) ^ at.stack).bit_count()
        gains = at.best_spin if self.goal.spin else 3 * at.lines - holes
        return (
            self._has_won(at),
            step.outcome in self._guide,
            gains,
            -step.rest.bits.bit_length(),
            not step.hold,
        )

    def _after(self, at: Position, rest: Rest, entry: int) -> Position:
        grid, goal, rules = self.grid, self.goal, self.setup.rules.score
        at = at._replace(stack=at.stack | rest.bits, pieces=at.pieces + 1)
        full = grid.full_rows(at.stack & ~at.blocked)
        if rows := full.bit_count():
            dug = (grid.rows_with(at.garbage) & full).bit_count()
            stack, blocked, garbage = (grid.without(bits, full) for bits in at[:3])
            at = at._replace(
                stack=stack,
                blocked=blocked,
                garbage=garbage if goal.garbage else 0,
                lines=at.lines + rows,
                garbage_lines=min(goal.garbage, at.garbage_lines + dug),
                best_spin=min(goal.spin, max(at.best_spin, rows if rest.spin else 0)),
                perfect=at.perfect or not stack,
            )
        if not goal.score:
            return at
        hard = bool(rows) and is_difficult(rules, rows, rest.spin)
        combo = at.clears_in_a_row if rows else 0
        chain = at.difficult_in_a_row if hard else 0
        clear = Clear(rows, rest.spin, chain, combo, bool(rows) and not at.stack)
        level = self.setup.start_level - self.setup.rules.level.first + 1
        points = points_for(rules, clear) * (1 if rules.times_level == "never" else level)
        fallen = (entry - rest.place) // grid.stride + 2 * self.moves.shape_set.span
        points += fallen * max(rules.hard_drop, rules.soft_drop + rules.soft_drop_at_lock)
        return at._replace(
            score=at.score + points,
            clears_in_a_row=combo + 1 if rows else 0,
            difficult_in_a_row=(chain + 1 if hard else 0) if rows else at.difficult_in_a_row,
        )

    def _has_won(self, at: Position) -> bool:
        goal = self.goal
        return (
            at.lines >= goal.lines
            and at.score >= goal.score
            and at.garbage_lines >= goal.garbage
            and at.best_spin >= goal.spin
            and (at.perfect or not goal.clear_board)
            and (not goal.survive or at.pieces == goal.pieces)
        )

    def _may_win(self, at: Position) -> bool:
        """False only if the pieces that are left could not do it, wherever they went."""
        goal, grid = self.goal, self.grid
        names = [*self._queue[at.dealt :], *filter(None, [at.held])]
        count = min(len(names), goal.pieces - at.pieces) if goal.pieces else len(names)
        if count <= 0:
            return False
        needs_spin = at.best_spin < goal.spin
        if needs_spin and not any(self.moves.poses(name)[0].front for name in names):
            return False
        blocks = sum(sorted(map(self.sizes.__getitem__, names))[-count:])
        gaps = sorted(
            grid.width - (at.stack >> start & grid.row).bit_count()
            for start in range(0, at.stack.bit_length(), grid.stride)
        )
        spin_rows = goal.spin if needs_spin else 0
        rows = max(goal.lines - at.lines, goal.garbage - at.garbage_lines, spin_rows, 0)
        if goal.clear_board and not at.perfect:
            filled = [gap for gap in gaps if gap < grid.width]
            if sum(filled) > blocks or at.blocked:
                return False
        return sum(gaps[:rows]) + grid.width * max(0, rows - len(gaps)) <= blocks


def _twin(game: Game) -> Game:
    """A copy that records nothing, with every key let go."""
    twin = game_from(runner_of(game).recipe, take_snapshot(engine_of(game)))
    runner_of(twin).let_input_through()
    return twin

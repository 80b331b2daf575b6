"""Finds the fewest pieces that win a puzzle, and tells whether a level's par can be met."""

from collections.abc import Sequence

from tetris_ecs.content.campaigns import Level
from tetris_ecs.content.setups import Recipe
from tetris_ecs.play.intended_solution import UnreadableSolution, played_solution
from tetris_ecs.play.medals import amount_words
from tetris_ecs.play.solver import Solution, can_be_searched
from tetris_ecs.play.survey import Survey
from tetris_ecs.rules.errors import TetrisError
from tetris_ecs.rules.translatable import tr, tr_join, tr_plural

MOST_RISING_PIECES = 24  # Past this, a limit rules out too little to be worth a survey of its own.


class Proof:
    """A search for the fewest pieces that win. Call `work` until it is done.

    Two surveys take turns. The falling one is allowed a piece fewer than the best solution so far.
    The rising one is allowed 1 piece, then 2 and so on, since spare pieces can hide a short win.
    """

    def __init__(self, recipe: Recipe, intended: Sequence[str] = ()) -> None:
        """`intended` is the puzzle's own `solution`."""
        self.recipe, self.goal = recipe, recipe.setup.mode.goal
        self.intended: Solution | None = None  # The author's, if it still wins.
        # The best so far. For a pattern, it is that of a queue which needs the most pieces.
        self.shortest: Solution | None = None
        self._falling: Survey | None = None
        self._rising: Survey | None = None
        self._rising_limit = 0
        self._ruled_out = 0  # So many pieces are known to be too few.
        self._turns, self._falls, self._progress = 0, 0, 0.0
        self._failure = self._fault = ""  # Why it is not solved, and why the author's is no good.
        try:
            self.intended = played_solution(recipe, intended) if intended else None
        except UnreadableSolution as error:
            self._fault = tr_join(" ", (tr("The author's solution cannot be read."), str(error)))
        except TetrisError as error:
            self._fault = tr_join(" ", (tr("The author's solution no longer wins."), str(error)))
        if self.intended is None:
            self._falling = Survey(recipe)
        else:
            self._take_as_best(self.intended)
        self._rise()

    @property
    def is_done(self) -> bool:
        return self._falling is None and self._rising is None

    @property
    def progress(self) -> float:
        """An estimate of the share of the search that is done, from 0 to 1."""
        return 1 if self.is_done else self._progress

    @property
    def is_solved(self) -> bool:
        """Whether every queue that a player may be dealt has a solution."""
        return self.shortest is not None

    @property
    def fewest(self) -> int:
        """The number of pieces in the shortest solution so far, or 0 if there is none."""
        return 0 if self.shortest is None else self.shortest.locked

    @property
    def is_proven_fewest(self) -> bool:
        """Whether the puzzle is solved, and no shorter solution can exist."""
        if self.goal.survive:  # It is won only at a limit, which may be that of time.
            return self.is_solved and not (self.goal.seconds or self.recipe.mods)
        # A player can score more than the search allows for, as by a soft drop before a hold.
        return self.is_solved and self.fewest <= 1 + (0 if self.goal.score else self._ruled_out)

    def work(self, positions: int) -> None:
        """Advance the search by at most this many positions."""
        surveys = [each for each in (self._falling, self._rising) if each is not None]
        if not surveys:
            return
        survey = surveys[self._turns % len(surveys)]
        survey.work(positions)
        self._turns += 1
        # Nobody knows how many falling surveys it will take, so each has half of what is left.
        left = 0.5**self._falls * (1 - min(1, surveys[0].progress) / 2)
        self._progress = max(self._progress, 1 - left)
        if survey is self._falling:
            self._follow_falling(survey)
        else:
            self._follow_rising(survey)

    def _follow_falling(self, survey: Survey) -> None:
        """Act on the falling survey's result, once it has one.

        One queue that fails ends it, unless it is the first survey, which counts them all.
        """
        if not (survey.is_done or (self.is_solved and survey.done > survey.solved)):
            return
        self._falling, self._falls = None, self._falls + 1
        if survey.solved == survey.total:
            self._take_as_best(_longest(survey))
            return
        self._failure = survey.words
        if survey.unsolvable:
            self._rising, self._ruled_out = None, self.fewest - 1

    def _follow_rising(self, survey: Survey) -> None:
        if survey.solved == survey.total:
            self._rising = None
            self._take_as_best(_longest(survey))
            self._falling = None  # Every lower limit has failed already.
        elif survey.unsolvable:
            self._ruled_out = self._rising_limit
            self._rise()
        elif survey.has_run_out:  # With more pieces, there would be still more to search.
            self._rising = None
        elif survey.unknown:
            self._rise()

    def _take_as_best(self, solution: Solution) -> None:
        """Take a solution as the best so far, and look for a shorter one if there could be any."""
        if self.is_solved and solution.locked >= self.fewest:  # A mod has locked pieces of its own.
            return
        self.shortest, self._falling = solution, None
        if self._can_lower_the_limit and self.fewest - 1 > self._ruled_out:
            self._falling = Survey(self.recipe, most_pieces=self.fewest - 1)
        if self._rising_limit >= self.fewest - 1:
            self._rising = None

    def _rise(self) -> None:
        """Allow the rising survey one more piece, unless the falling one covers that."""
        setup, self._rising = self.recipe.setup, None
        top = self.fewest - 1 if self.is_solved else self.goal.pieces or len(setup.queue)
        self._rising_limit += 1
        if self._can_lower_the_limit and self._rising_limit < min(top, MOST_RISING_PIECES):
            self._rising = Survey(self.recipe, most_pieces=self._rising_limit)

    @property
    def _can_lower_the_limit(self) -> bool:
        """Whether fewer pieces can be tried. They would make a goal of `survive` an easier goal."""
        return can_be_searched(self.recipe.setup) and not self.goal.survive

    @property
    def words(self) -> str:
        """The answer so far, as a sentence or two."""
        if not self.is_solved:
            return self._failure if self.is_done else tr("No solution has been found yet.")
        pattern, n = self.recipe.setup.pattern, self.fewest
        if self.is_proven_fewest and pattern:
            return tr(
                "Every queue can be solved with {number} of its pieces, and some need that many.",
                number=n,
            )
        if self.is_proven_fewest:
            return tr("It can be solved with {number} of its pieces, and no fewer.", number=n)
        answer = (
            tr("Every queue can be solved with {number} of its pieces.", number=n)
            if pattern
            else tr("It can be solved with {number} of its pieces.", number=n)
        )
        return tr_join(" ", (answer, tr("Fewer have not been ruled out.") if self.is_done else ""))

    @property
    def warning(self) -> str:
        """What is wrong with the author's solution, if anything."""
        if self.intended is None or self.intended.locked == self.fewest:
            return self._fault
        return tr_plural(
            "The author's solution takes {count} piece, but the solver found one with {fewest}.",
            "The author's solution takes {count} pieces, but the solver found one with {fewest}.",
            self.intended.locked,
            fewest=self.fewest,
        )

    def marks_missed(self, level: Level) -> dict[str, float]:
        """The level's "par" and "gold" mark, where no solution so far meets them."""
        # Nothing can be proved of the others: the search ignores time, and gravity takes no press.
        if level.by != "pieces":
            return {}
        marks = {"par": level.par} if level.par else {}
        marks |= {"gold": level.medals[-1]} if level.medals else {}
        return {name: mark for name, mark in marks.items() if mark < self.fewest}

    def par_problem(self, level: Level) -> str:
        """Why a level's par or gold mark is out of reach. It is empty until the search is done."""
        missed = self.marks_missed(level).items() if self.is_done else ()
        return tr_join(
            " ", (self._out_of_reach(amount_words(level, mark))[name] for name, mark in missed)
        )

    def _out_of_reach(self, pieces: str) -> dict[str, str]:
        """The sentence for a "par" of so many pieces that is not met, and for a "gold" mark."""
        values = {"pieces": pieces, "fewest": self.fewest}
        if not self.is_proven_fewest:
            par = tr(
                "No solution was found that meets the par of {pieces}: "
                "the fewest found is {fewest}.",
                **values,
            )
            gold = tr(
                "No solution was found that meets the gold mark of {pieces}: "
                "the fewest found is {fewest}.",
                **values,
            )
        elif self.recipe.setup.pattern:
            par = tr(
                "Some queues cannot meet the par of {pieces}: the fewest that wins is {fewest}.",
                **values,
            )
            gold = tr(
                "Some queues cannot meet the gold mark of {pieces}: "
                "the fewest that wins is {fewest}.",
                **values,
            )
        else:
            par = tr(
                "Nobody can meet the par of {pieces}: the fewest that wins is {fewest}.", **values
            )
            gold = tr(
                "Nobody can meet the gold mark of {pieces}: the fewest that wins is {fewest}.",
                **values,
            )
        return {"par": par, "gold": gold}


def _longest(survey: Survey) -> Solution:
    """The solution of the queue that took the most pieces."""
    return max(survey.solver.solutions.values(), key=lambda each: each.locked)

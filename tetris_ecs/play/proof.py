"""Finds the fewest pieces that win a puzzle, and tells whether a level's par can be met."""

from collections.abc import Sequence

from tetris_ecs.ecs.errors import TetrisError
from tetris_ecs.files.authored.campaigns import Level
from tetris_ecs.files.authored.setups import Recipe
from tetris_ecs.play.intended_solution import UnreadableSolution, played_solution
from tetris_ecs.play.medals import amount_words
from tetris_ecs.play.solver import Solution, can_be_searched
from tetris_ecs.play.survey import Survey
from tetris_ecs.rules.words import counted


class Proof:
    """A search for the fewest pieces that win. Call `work` until it is done.

    Each time that a survey solves every queue, the next one is allowed a piece fewer.
    """

    def __init__(self, recipe: Recipe, intended: Sequence[str] = ()) -> None:
        """`intended` is the puzzle's own `solution`."""
        self.recipe, self.is_proven_fewest = recipe, False
        self.intended: Solution | None = None  # The author's, if it still wins.
        # The best so far. For a pattern, it is that of a queue which needs the most pieces.
        self.shortest: Solution | None = None
        self._survey: Survey | None = None
        self._surveys_done = 0
        self._failure = self._fault = ""  # Why it is not solved, and why the author's is no good.
        try:
            self.intended = played_solution(recipe, intended) if intended else None
        except UnreadableSolution as error:
            self._fault = f"The author's solution cannot be read. {error}"
        except TetrisError as error:
            self._fault = f"The author's solution no longer wins. {error}"
        if self.intended is None:
            self._survey = Survey(recipe)
        else:
            self._try_to_beat(self.intended)

    @property
    def is_done(self) -> bool:
        return self._survey is None

    @property
    def progress(self) -> float:
        """From 0 to 1. Nobody knows how many surveys it takes, so each has half of what is left."""
        if self._survey is None:
            return 1
        return 1 - 0.5**self._surveys_done * (1 - min(1, self._survey.progress) / 2)

    @property
    def is_solved(self) -> bool:
        """Whether every queue that a player may be dealt has a solution."""
        return self.shortest is not None

    @property
    def fewest(self) -> int:
        """The pieces of the shortest solution so far, or 0 if there is none."""
        return 0 if self.shortest is None else self.shortest.locked

    def work(self, positions: int) -> None:
        """Try no more than so many positions."""
        if (survey := self._survey) is None:
            return
        survey.work(positions)
        if survey.solved == survey.total:
            self._surveys_done += 1
            found = (solution for solution, _ in survey.solutions)
            self._try_to_beat(max(found, key=lambda each: each.locked))
        elif self.is_solved and survey.done > survey.solved:  # One queue that fails is enough.
            # Drops can be made to score more than the search allows for, as by a drop and a hold.
            self.is_proven_fewest = bool(survey.unsolvable) and not survey.solver.goal.score
            self._survey = None
        elif survey.is_done:
            self._failure, self._survey = survey.words, None

    def _try_to_beat(self, solution: Solution) -> None:
        """Keep it, and start to look for a shorter one if there could be any."""
        setup, goal, self._survey = self.recipe.setup, self.recipe.setup.mode.goal, None
        if self.is_solved and solution.locked >= self.fewest:  # A mod has locked pieces of its own.
            return
        self.shortest = solution
        if goal.survive:  # It is won only at a limit, which may be that of time.
            self.is_proven_fewest = not (goal.seconds or self.recipe.mods)
        elif self.fewest <= 1:
            self.is_proven_fewest = True
        elif can_be_searched(setup):
            self._survey = Survey(self.recipe, most_pieces=self.fewest - 1)

    @property
    def words(self) -> str:
        """The answer so far, as a sentence or two."""
        if not self.is_solved:
            return self._failure or "No solution has been found yet."
        pattern = self.recipe.setup.pattern
        subject = "Every queue" if pattern else "It"
        answer = f"{subject} can be solved with {self.fewest} of its pieces"
        if self.is_proven_fewest:
            return f"{answer}, and {'some need that many' if pattern else 'no fewer'}."
        return f"{answer}. Fewer have not been ruled out." if self.is_done else f"{answer}."

    @property
    def warning(self) -> str:
        """What is wrong with the author's solution, if anything."""
        if self.intended is None or self.intended.locked == self.fewest:
            return self._fault
        theirs = counted(self.intended.locked, "piece")
        return f"The author's solution takes {theirs}, but the solver found one with {self.fewest}."

    def marks_missed(self, level: Level) -> list[str]:
        """Those of a level's par and gold mark that no solution so far meets, in words."""
        # Nothing can be proved of the others: the search ignores time, and gravity takes no press.
        if level.by != "pieces":
            return []
        marks = {"par": level.par} if level.par else {}
        marks |= {"gold mark": level.medals[-1]} if level.medals else {}
        return [
            f"the {name} of {amount_words(level, mark)}"
            for name, mark in marks.items()
            if mark < self.fewest
        ]

    def par_problem(self, level: Level) -> str:
        """Why a level's par or gold mark is out of reach. It is empty until the search is done."""
        missed = " or ".join(self.marks_missed(level))
        if not (missed and self.is_done):
            return ""
        if self.is_proven_fewest:
            who = "Some queues cannot" if self.recipe.setup.pattern else "Nobody can"
            return f"{who} meet {missed}: the fewest that wins is {self.fewest}."
        return f"No solution was found that meets {missed}: the fewest found is {self.fewest}."

"""Solves a puzzle for every queue that it could deal."""

from collections import Counter

from tetris_ecs.content.setups import Recipe
from tetris_ecs.play.search.puzzles.walk import Layout
from tetris_ecs.play.solver import MOST_POSITIONS, Solution, Solver, Verdict
from tetris_ecs.rules.queues import Queue, QueuePattern
from tetris_ecs.rules.translatable import tr, tr_join, tr_number, tr_plural


class Survey:
    """A search for a solution to each queue of a puzzle. Call `work` until it is done.

    A puzzle with no pattern has only one queue.
    """

    def __init__(
        self,
        recipe: Recipe,
        most_positions: int = MOST_POSITIONS,
        *,
        every: bool = False,
        queues: QueuePattern | None = None,
        most_pieces: int = 0,
    ) -> None:
        """Start on the first queue.

        With `every`, all the distinct solutions of each queue are found, and not only one.
        `queues` take the place of the puzzle's own, which must be as long as their longest.
        With `most_pieces`, a queue that needs more counts as one that cannot be solved.
        """
        setup, self.every = recipe.setup, every
        self.solver = Solver(recipe, most_positions, every=every, most_pieces=most_pieces)
        own = QueuePattern(setup.pattern, setup.pack) if setup.pattern else None
        self.pattern = queues or own
        self.total, self.solved = self.pattern.count() if self.pattern else 1, 0
        self.unsolvable: list[Queue] = []
        self.unknown: list[Queue] = []  # The solver gave up on these.
        self.is_thorough = True  # No queue's search was cut short.
        self.has_run_out = False  # It gave up on a queue because its positions were used up.
        self._uses: Counter[Layout] = Counter()
        self._queues = self.pattern.queues() if self.pattern else iter(())
        if self.pattern:
            self.solver.start_queue(next(self._queues))

    @property
    def done(self) -> int:
        """How many queues have their answer."""
        return self.solved + len(self.unsolvable) + len(self.unknown)

    @property
    def is_done(self) -> bool:
        return self.done == self.total

    @property
    def progress(self) -> float:
        """The share of the queues that are done. For one queue, the share of its positions used."""
        return self.done / self.total if self.pattern else self.solver.tried / self.solver.most

    def work(self, positions: int) -> None:
        """Advance the search of the present queue by at most this many positions."""
        solver = self.solver
        if self.is_done or solver.work(positions) is Verdict.SEARCHING:
            return
        self._uses.update(solver.found.keys())
        self.is_thorough &= solver.is_thorough
        if solver.verdict is Verdict.SOLVED:
            self.solved += 1
        else:
            failed = self.unsolvable if solver.verdict is Verdict.NONE else self.unknown
            failed.append(solver.recipe.setup.queue)
            self.has_run_out |= solver.tried >= solver.most
        if (queue := next(self._queues, None)) is not None:
            solver.start_queue(queue)

    @property
    def solutions(self) -> list[tuple[Solution, int]]:
        """The solutions so far, each with the number of queues that it solves, most first."""
        found = [(each, self._uses[layout]) for layout, each in self.solver.solutions.items()]
        return sorted(found, key=lambda each: (-each[1], len(each[0].pieces)))

    @property
    def words(self) -> str:
        """The answer, as a sentence or two."""
        if not self.pattern:
            return self.solver.words if self.is_done else self._stopped_words()
        words = [
            tr_plural(
                "{solved} of {count} queue can be solved ({share}).",
                "{solved} of {count} queues can be solved ({share}).",
                self.done,
                solved=tr_number(self.solved),
                share=tr_number(self.solved / max(1, self.done), ".2%"),
            )
        ]
        if not self.is_done:
            left = tr_number(self.total - self.done, ",")
            words.append(tr("It was stopped with {queues} to go.", queues=left))
        if self.unknown:
            words.append(tr("The solver gave up on {queues}.", queues=tr_number(len(self.unknown))))
        if self.every:
            words.append(self._solutions_words())
        return tr_join(" ", words)

    def _stopped_words(self) -> str:
        return tr_plural(
            "It was stopped, with {count} distinct solution.",
            "It was stopped, with {count} distinct solutions.",
            len(self.solver.solutions),
        )

    def _solutions_words(self) -> str:
        count = len(self.solver.solutions)
        if self.is_thorough and self.is_done:
            return tr_plural(
                "They have {count} distinct solution.",
                "They have {count} distinct solutions.",
                count,
            )
        return tr_plural(
            "They have {count} distinct solution, and perhaps more.",
            "They have {count} distinct solutions, and perhaps more.",
            count,
        )

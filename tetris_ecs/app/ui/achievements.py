"""What the profile in use has won, as the screens see it. A gain shows at once, and is saved."""

import contextlib
from collections.abc import Mapping, Sequence

from tetris_ecs.app.ui.notices import Notices
from tetris_ecs.content.campaigns import Campaign, Level
from tetris_ecs.content.files.retries import Retries
from tetris_ecs.content.setups import Recipe
from tetris_ecs.play.medals import medals_held
from tetris_ecs.play.stored import achievements as stored
from tetris_ecs.play.stored import history
from tetris_ecs.play.stored.level_keys import KnownLevel, known_level
from tetris_ecs.play.stored.migration import (
    from_old_progress,
    has_waiting_entries,
    late_claims,
)
from tetris_ecs.play.stored.settings import OldProgress
from tetris_ecs.rules.errors import TetrisError


class Achievements:
    """The profile's solved puzzles, medals, ladder, lessons, figures and tries at each deal."""

    def __init__(self, old: OldProgress, retries: Retries, notices: Notices) -> None:
        """`old` is progress that is still in the settings. It counts even if it cannot be moved."""
        self._retries, self._notices = retries, notices
        self._held: dict[str, int] = {}
        self.read()
        self._held |= from_old_progress(old, self._held)
        self._may_claim = has_waiting_entries(self._held)

    def read(self) -> None:
        """Merge in whatever has been saved, perhaps by another copy of the game."""
        with contextlib.suppress(TetrisError):  # The home screen reports the same error.
            # Asked first, since a first game and its achievement may be stored at any moment.
            has_played = history.FIGURES not in self._held and history.totals().games > 0
            self._held |= stored.gains(self._held, stored.read_achievements())
            if has_played:  # Only an earlier release stores a game without this achievement.
                self._held.setdefault(history.FIGURES, history.ALL_FIGURES)

    def earn(self, earned: Mapping[str, int]) -> None:
        """Raise each achievement to this value, unless it is higher already."""
        if gains := stored.gains(self._held, earned):
            self._held |= gains
            self._retries.save(self, self._save)

    def _save(self) -> None:
        news: list[str] = []
        stored.save_achievements(self._held, news)
        for each in news:
            self._notices.add(each)

    def holds(self, name: str) -> bool:
        return name in self._held

    def has_beaten(self, rung: int) -> bool:
        """Whether this rung of the ladder, from 0, has been beaten."""
        return stored.rung_name(rung) in self._held or rung < self._held.get(stored.LADDER, 0)

    @property
    def ladder(self) -> int:
        """How many rungs of the ladder have been beaten."""
        return sum(map(self.has_beaten, range(stored.RUNG_COUNT)))

    def has_finished(self, lesson: str) -> bool:
        return stored.lesson_name(lesson) in self._held

    def knows(self, figure: str) -> bool:
        """Whether a figure such as finesse has been explained, or needs no explaining any more."""
        knows_all = self._held.get(history.FIGURES) == history.ALL_FIGURES
        return knows_all or stored.explained_name(figure) in self._held

    def learn(self, figure: str) -> None:
        if not self.knows(figure):
            self.earn({stored.explained_name(figure): 1})

    def learn_all_figures(self) -> None:
        self.earn({history.FIGURES: history.ALL_FIGURES})

    def tries(self, day: str) -> int:
        """How many games have been begun on one day's deal, whether they were finished or not."""
        self.read()
        return self._held.get(stored.tries_name(day), 0)

    def count_try(self, day: str) -> None:
        self.earn({stored.tries_name(day): self.tries(day) + 1})

    def level_of(
        self, recipe: Recipe, campaign: Campaign | None = None, earlier: Sequence[str] = ()
    ) -> KnownLevel:
        """The `known_level` of a puzzle, which takes over any progress from an earlier release."""
        level = known_level(recipe, campaign, earlier)
        if self._may_claim:
            self.earn(late_claims(self._held, level))
        return level

    def solve(self, level: KnownLevel, *, had_help: bool, medals: int = 0) -> None:
        """Record a win of this level."""
        how = stored.WITH_HELP if had_help else stored.UNAIDED
        self.earn({stored.solved_name(level.key): how} | dict.fromkeys(level.medals_names, medals))

    def solved(self, level: KnownLevel) -> int:
        """How a level was solved: `UNSOLVED`, `WITH_HELP` or `UNAIDED`."""
        return self._held.get(stored.solved_name(level.key), stored.UNSOLVED)

    def medals_held(self, level: KnownLevel, marks: Level) -> int:
        """The number of medals held for a campaign's level, or `NOT_WON`."""
        earned = max(self._held.get(name, 0) for name in level.medals_names)
        return medals_held(marks, self.solved(level), earned)

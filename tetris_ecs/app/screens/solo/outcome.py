"""Stores a finished game. If a write fails, it is retried later, and play goes on."""

from collections.abc import Mapping
from functools import partial
from pathlib import Path
from typing import Any

from tetris_ecs.app.screens.options.offered import keep_former_medals
from tetris_ecs.app.ui.stage import Stage
from tetris_ecs.content.files.saving import remove
from tetris_ecs.engine.board.state import Assists
from tetris_ecs.play.game import Game
from tetris_ecs.play.make_replay import replay_of
from tetris_ecs.play.medals import Award
from tetris_ecs.play.score_records import (
    assistance_of,
    best_for,
    new_replay_path,
    record_of,
)
from tetris_ecs.play.stored import high_scores
from tetris_ecs.play.stored.mod_versions import archive_mods
from tetris_ecs.play.stored.profiles import profile_keys, using_profile
from tetris_ecs.play.stored.records import Record
from tetris_ecs.play.stored.replays import write_replay
from tetris_ecs.rules.errors import TetrisError


def personal_best(game: Game) -> Record | None:
    """The best record so far in this kind of game, or None if there is none or it is unreadable."""
    try:
        return best_for(game.recipe, *filter(None, [assistance_of(game)]))
    except TetrisError:
        return None


def result_to_beat(best: Record | None) -> str:
    """What is shown under BEST during a game. A result such as "Stars 0" is nothing to beat."""
    if best is None or (best.rank_by == "highest" and not best.figure):
        return ""
    return best.merit


class Outcome:
    """The record and the replay of a finished game. Each is None until it has been saved."""

    def __init__(
        self,
        stage: Stage,
        game: Game,
        suspended: Path | None = None,
        *,
        partners: Mapping[str, str] | None = None,
    ) -> None:
        """Store the game, and then delete `suspended`, the file that it was continued from.

        `partners` has the name, by key, of each other profile that played it too.
        """
        self.stage, self._suspended, self._partners = stage, suspended, dict(partners or {})
        self.best_before = personal_best(game)
        self.former_medals = keep_former_medals(stage, game.recipe)
        self.award: Award | None = None  # If it was a level of a campaign.
        self.replay: Path | None = None
        self.record: Record | None = None
        if game.won and game.board.setup.is_puzzle and not game.board[Assists].practice:
            level = stage.achievements.level_of(game.recipe)
            stage.achievements.solve(level, had_help=bool(assistance_of(game)))
        self._recorded, self._mods = replay_of([game]), game.recipe.mods
        self.wanted = record_of(game, stage.settings.name, new_replay_path())
        stage.retries.save(self, self._store)

    def _store(self) -> None:
        if self.record is None:
            news: list[str] = []
            [self.record] = high_scores.store([self.wanted], self._write_replay, news)
            self.replay = self.record.replay_path  # Another copy may have stored this game first.
            for each in news:
                self.stage.notices.add(each)
        for key, name in self._partners.items():
            with using_profile(key):
                write = partial(write_replay, self.wanted.replay_path, [self._recorded])
                high_scores.store([self.wanted._replace(name=name)], write, [])
        if self._suspended is not None:
            remove(self._suspended)

    def _write_replay(self) -> None:
        archive_mods(self._mods)
        write_replay(self.wanted.replay_path, [self._recorded])
        self.replay = self.wanted.replay_path

    def rename(self, name: str) -> None:
        """Change the name on the record. If there is only one profile, rename that too."""
        if name:
            if len(profile_keys()) == 1:
                self.stage.change(name=name)
            self._change(name=name)

    def pin(self, pinned: bool) -> None:
        self._change(pinned=pinned)

    def _change(self, **changes: Any) -> None:
        if self.record is None:
            self.wanted = self.wanted._replace(**changes)
        else:
            self.record = self.record._replace(**changes)
            self.stage.retries.save(
                ("record", self.record.id), partial(high_scores.update, self.record)
            )

"""A finished game, stored. If the disk will not have it, play goes on all the same."""

from pathlib import Path

from tetris_ecs.ecs.errors import TetrisError
from tetris_ecs.files import scores
from tetris_ecs.play.game import Game
from tetris_ecs.play.keeping import kind_of_game, new_replay_path, record_of
from tetris_ecs.ui.stage import Stage


def personal_best(game: Game) -> str:
    """The best figure so far in this kind of game, if there is one to be read."""
    try:
        table = scores.tables(scores.records()).get(kind_of_game(game)[0])
    except TetrisError:
        return ""
    return table[0].merit if table else ""


class Outcome:
    def __init__(self, stage: Stage, game: Game) -> None:
        self.stage = stage
        self.best_before = personal_best(game)
        self.replay: Path | None = None
        self.record: scores.Record | None = None
        if game.won and game._board.setup.is_puzzle:
            stage.change(solved=sorted({*stage.settings.solved, kind_of_game(game)[0]}))
        stage.guarded(lambda: self._store(game))

    def _store(self, game: Game) -> None:
        path, news = new_replay_path(), list[str]()
        game.save_replay(path)
        self.replay = path
        self.record = scores.add(record_of(game, self.stage.settings.name, path), news)
        for each in news:
            self.stage.notices.add(each)

    def rename(self, name: str) -> None:
        if self.record is not None and name:
            self.stage.change(name=name)
            self.record = self.record._replace(name=name)
            scores.update(self.record)

    def keep(self, kept: bool) -> None:
        if self.record is not None:
            self.record = self.record._replace(kept=kept)
            scores.update(self.record)

"""The replay that the rounds of one match share."""

from tetris_ecs.files.stored import high_scores
from tetris_ecs.files.stored.replays import Replay
from tetris_ecs.play.score_records import new_replay_path
from tetris_ecs.rules.limits import MAX_REPLAY_TICKS, MAX_ROUNDS


class Series:
    """The rounds of one match, which share one replay for as long as they fit in one."""

    def __init__(self) -> None:
        self.path = new_replay_path()
        self.rounds: list[Replay] = []  # Those that have ended.
        self.unstored: list[high_scores.Record] = []  # Scores that the disk has yet to take.

    def with_round(self, current: Replay, *, ended: bool) -> list[Replay]:
        """The rounds that the file at `path` should now hold."""
        rounds = [*self.rounds, current]
        ticks = sum(board.ticks for each in rounds for board in each.header.boards)
        if self.rounds and (ticks > MAX_REPLAY_TICKS // 2 or len(rounds) > MAX_ROUNDS):
            self.path, self.rounds, self.unstored = new_replay_path(), [], []
            rounds = [current]
        if ended:
            self.rounds = rounds
        return rounds

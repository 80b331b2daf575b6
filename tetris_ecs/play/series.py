"""The replay that the rounds of one match share."""

from collections.abc import Sequence

from tetris_ecs.play.score_records import new_replay_path
from tetris_ecs.play.stored.records import Record
from tetris_ecs.play.stored.replays import Replay
from tetris_ecs.rules.limits import MAX_REPLAY_TICKS, MAX_ROUNDS

OwnedRecord = tuple[str, Record]  # A record, after the key of the profile that it belongs to.


class Series:
    """The rounds of one match, which share one replay for as long as they fit in one."""

    def __init__(self, owners: Sequence[str | None] = ()) -> None:
        """`owners` has each seat's profile, or None for a guest. The rest use the current one."""
        self.owners = dict(enumerate(owners))
        self.path = new_replay_path()
        self.rounds: list[Replay] = []  # The rounds that have ended.
        self.unstored: list[OwnedRecord] = []  # Scores that have yet to be saved.
        self.undecided: list[OwnedRecord] = []  # Of players who are out of the round in play.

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

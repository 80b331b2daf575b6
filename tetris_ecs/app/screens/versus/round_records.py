"""Stores a round of a match: its replay, and a record for each person, in their own profile."""

from collections.abc import Container, Sequence
from functools import partial

from tetris_ecs.app.ui.stage import Stage
from tetris_ecs.play.game import Game
from tetris_ecs.play.make_replay import replay_of
from tetris_ecs.play.score_records import record_of
from tetris_ecs.play.series import Series
from tetris_ecs.play.stored import high_scores
from tetris_ecs.play.stored.mod_versions import archive_mods
from tetris_ecs.play.stored.profiles import profile_in_use, using_profile
from tetris_ecs.play.stored.records import replays_folder
from tetris_ecs.play.stored.replays import write_replay


def store_round(
    stage: Stage,
    series: Series,
    games: Sequence[Game],
    names: Sequence[str],
    seats: Sequence[int],
    mark: str,
    *,
    ended: bool,
    winner: str = "",
    absent: Container[int] = (),
) -> None:
    """Save the replay as it stands, and a score for each of these seats.

    Once there is a `winner`, those who went out earlier are stored again with that name. The
    `absent` seats left before they had played, and are nobody's rivals.
    """
    rounds = series.with_round(replay_of(games, names), ended=ended)
    path, unstored, usual = series.path, series.unstored, profile_in_use()
    records = []
    for seat in seats:
        record = record_of(games[seat], names[seat], path, mark)
        rivals = (name for other, name in enumerate(names) if other != seat and other not in absent)
        record = record._replace(rivals="\n".join(rivals))
        # A guest's score is stored, but adds nothing to anyone's progress.
        owner = series.owners.get(seat, usual)
        records.append((usual, record._replace(counts=0)) if owner is None else (owner, record))
    series.undecided += records
    if winner:
        records = [(owner, each._replace(winner=winner)) for owner, each in series.undecided]
    if winner or ended:
        series.undecided = []
    unstored += records

    def store() -> None:
        news: list[str] = []
        archive_mods(games[0].recipe.mods)
        # Each profile has a copy of the replay, so that removing one profile costs no other.
        for owner in sorted({usual, *(key for key in series.owners.values() if key is not None)}):
            with using_profile(owner):
                write = partial(write_replay, replays_folder() / path.name, rounds)
                if own := [each for key, each in unstored if key == owner]:
                    high_scores.store(own, write, news)
                else:
                    write()
        unstored.clear()
        for each in news:
            stage.notices.add(each)

    stage.retries.save(path, store)

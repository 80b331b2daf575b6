import json
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from functools import partial

import pytest

from tests.support import DATA
from tetris_ecs import Game, Mod, TetrisError
from tetris_ecs.play.score_records import kind_of_game, new_replay_path, record_of
from tetris_ecs.play.stored import high_scores, history
from tetris_ecs.play.stored.achievements import read_achievements, save_achievements
from tetris_ecs.play.stored.records import replays_folder

ADD_MANY = """
import sys
from tetris_ecs import Game
from tetris_ecs.play.stored import high_scores, history
from tetris_ecs.play.score_records import new_replay_path, record_of
for _ in range(int(sys.argv[1])):
    high_scores.add(record_of(Game(), "Ana", new_replay_path()), [])
    print(flush=True)
"""


def add(news=None, **fields):
    path = new_replay_path()
    path.parent.mkdir(parents=True, exist_ok=True)
    path.touch()
    record = record_of(Game(), "Ana", path)._replace(**fields)
    return high_scores.add(record, [] if news is None else news)


def best(field):
    [table] = high_scores.tables(high_scores.records()).values()
    return [getattr(each, field) for each in table]


def test_a_table_holds_the_ten_best_and_the_earlier_of_a_tie_leads():
    for score in (5, 1, 9, 3, 12, 7, 2, 8, 11, 4, 10, 6):
        add(score=score)
    assert add(score=12).rank == 2
    assert best("score") == [12, 12, 11, 10, 9, 8, 7, 6, 5, 4]


def test_a_race_ranks_by_time_and_only_if_it_was_finished():
    assert record_of(Game(mode="sprint"), "Ana", new_replay_path()).rank_by == ""
    for ticks, rank_by in ((900, "time"), (10, ""), (600, "time")):
        add(ticks=ticks, rank_by=rank_by)
    assert best("ticks") == [600, 900]


def test_modded_cheated_and_bot_games_have_tables_of_their_own():
    cheated = Game("casual")
    cheated.cheat()
    cheated.tick()
    games = [Game("casual"), Game("casual", mods=[Mod(name="any")]), cheated]
    games += [Game("casual", size=(12, 21)), Game("casual", shapes="small"), Game()]
    keys = [kind_of_game(game)[0] for game in games] + [kind_of_game(games[0], "bot")[0]]
    assert len(set(keys)) == len(keys)
    assert kind_of_game(Game("casual", start_level=3))[0] == keys[0]


def test_only_loose_replays_are_pruned(monkeypatch):
    monkeypatch.setattr(high_scores, "MOST_LOOSE_REPLAYS", 3)
    ranked, pinned = add(), add(rank_by="", pinned=True)
    loose = [add(rank_by="") for _ in range(5)]
    left = {path.name for path in replays_folder().iterdir()}
    assert left == {each.replay for each in (ranked, pinned, *loose[2:])}


@pytest.mark.parametrize(
    "name", ["李雷", "Zoë", "مريم", "[bold]x[/]", "../../up", "'); DROP TABLE games; --"]
)
def test_a_name_is_stored_and_printed_as_typed(cli, name):
    high_scores.update(add()._replace(name=name))
    assert name in cli("scores").out
    [row] = json.loads(cli("scores", "--json").out)
    assert row["name"] == name
    assert name not in row["replay"]


@pytest.mark.parametrize("keep", [0, 50, 5000])
def test_a_file_that_is_cut_short_is_set_aside(home, cli, keep):
    add()
    part = (home / "scores.db").read_bytes()[:keep]
    (home / "scores.db").write_bytes(part)
    assert "damaged" in cli("scores", status=1).err
    news = []
    add(news, score=7)
    assert "scores.db.damaged-1" in news[0]
    assert (home / "scores.db.damaged-1").read_bytes() == part
    assert best("score") == [7]


def test_a_newer_file_is_left_alone(home):
    add()
    with closing(sqlite3.connect(home / "scores.db")) as database:
        database.execute("PRAGMA user_version = 4")
    before = (home / "scores.db").read_bytes()
    with pytest.raises(TetrisError, match="newer release"):
        add()
    assert (home / "scores.db").read_bytes() == before


def adding(count):
    return subprocess.Popen([sys.executable, "-c", ADD_MANY, str(count)], stdout=subprocess.PIPE)


@pytest.mark.slow
def test_two_copies_at_once_lose_no_score():
    with adding(30) as one, adding(30) as other:
        assert (one.wait(), other.wait()) == (0, 0)
    assert len(high_scores.records()) == 60


def test_a_kill_in_the_middle_of_saving_loses_nothing_that_was_saved():
    with adding(1000) as process:
        for _ in range(12):
            process.stdout.readline()
        process.kill()
    saved = len(high_scores.records())
    assert saved >= 12
    add()
    assert len(high_scores.records()) == saved + 1


def test_scores_are_stored_and_upgraded_by_a_python_that_cannot_serialize(home, monkeypatch):
    class Bare(sqlite3.Connection):
        def __getattribute__(self, name):
            if name.endswith("serialize"):
                raise AttributeError(name)
            return super().__getattribute__(name)

    monkeypatch.setattr(sqlite3, "connect", partial(sqlite3.connect, factory=Bare))
    add()
    assert len(high_scores.records()) == 1
    shutil.copyfile(DATA / "stored" / "home" / "scores.db", home / "scores.db")
    add()
    assert len(high_scores.records()) == 7


def test_medals_outlive_damage_to_the_scores(home):
    add()
    save_achievements({"ladder": 5}, [])
    with closing(sqlite3.connect(home / "scores.db")) as database:
        database.executescript("UPDATE games SET score = 'lots'")
    add()
    assert read_achievements() == {"ladder": 5, history.FIGURES: history.ONCE_EXPLAINED}
    assert (home / "scores.db.damaged-1").exists()

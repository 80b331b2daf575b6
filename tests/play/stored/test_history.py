"""Progress over all games, profiles, and what was stored before there were either."""

import datetime
import os
import random
import shutil
import sqlite3
from contextlib import closing

import pytest

from tests.support import ROOT
from tetris_ecs import Game, Handling, TetrisError
from tetris_ecs.app.screens.housekeeping import tidy_up
from tetris_ecs.app.ui.stage import Stage
from tetris_ecs.play.score_records import new_replay_path, record_of
from tetris_ecs.play.stored import high_scores, history, score_schema
from tetris_ecs.play.stored.profile_settings import (
    ProfileSettings,
    add_profile,
    profiles,
    remove_profile,
)
from tetris_ecs.play.stored.records import IN_TOTALS, replays_folder
from tetris_ecs.play.stored.score_database import upgrade_scores
from tetris_ecs.play.stored.settings import SettingsFile

STORED = ROOT / "tests" / "data" / "stored"
OLD_HOMES = [STORED / "home", STORED / "games" / "home"]


@pytest.fixture
def start(context):
    """Starts the game, without its screens."""
    return lambda: Stage(context)


def add(**fields):
    record = record_of(Game(), "Ana", new_replay_path())._replace(**fields)
    return high_scores.add(record, [])


def rows_of(path, query):
    with closing(sqlite3.connect(path)) as database:
        return database.execute(query).fetchall()


def files_in(folder):
    files = (each for each in folder.rglob("*") if each.is_file() and each.suffix != ".lock")
    return {each: each.read_bytes() for each in files}


@pytest.mark.parametrize("old", OLD_HOMES, ids=["plain", "with figures"])
def test_old_scores_and_settings_become_the_first_profile_whole(home, old):
    shutil.copytree(old, home, copy_function=shutil.copyfile)
    before, settings = (
        rows_of(home / "scores.db", "SELECT * FROM games ORDER BY id"),
        SettingsFile().settings,
    )
    read_as_it_was = high_scores.records()
    assert rows_of(home / "scores.db", "PRAGMA user_version") == [(1,)]
    upgrade_scores()
    after = rows_of(home / "scores.db", "SELECT * FROM games ORDER BY id")
    assert [row[: len(before[0])] for row in after] == before
    assert rows_of(home / "scores.db", "PRAGMA user_version") == [(3,)]
    assert high_scores.records() == read_as_it_was
    own = [each for each in read_as_it_was if not each.title.endswith(" · bot")]
    assert (history.totals().games, history.totals().lines) == (len(own), sum(e.lines for e in own))
    assert (ProfileSettings().settings, list(profiles())) == (settings, [""])
    assert add().id > max(each.id for each in read_as_it_was)


@pytest.mark.parametrize("fault", ["the disk is full", "it stops half way"])
def test_a_failed_upgrade_leaves_every_file_untouched(start, home, disk, monkeypatch, fault):
    shutil.copytree(OLD_HOMES[0], home, copy_function=shutil.copyfile)
    before, scores = files_in(home), high_scores.records()
    with monkeypatch.context() as patch:
        disk.is_full = fault == "the disk is full"
        if not disk.is_full:
            patch.setattr(score_schema, "_TO_FORMAT_2", score_schema._TO_FORMAT_2 + "SELECT no();")
        tidy_up(start())
        with pytest.raises(TetrisError, match="scores"):
            add()
    assert files_in(home) == before
    assert high_scores.records() == scores
    disk.is_full = False
    add()
    assert len(high_scores.records()) == len(scores) + 1


def test_stored_ranks_are_those_of_sorting_all_the_games():
    dice, played = random.Random(1), []
    for _ in range(40):
        by = dice.choice(["score", "time"])
        played.append(add(kind=by, rank_by=by, score=dice.randrange(9), ticks=dice.randrange(9)))
    for kind, key in (("score", lambda e: (-e.score, e.id)), ("time", lambda e: (e.ticks, e.id))):
        wanted = sorted((each for each in played if each.kind == kind), key=key)[:10]
        assert [each.id for each in high_scores.table(kind)] == [each.id for each in wanted]
        assert high_scores.best_of(kind).id == wanted[0].id


def test_totals_and_trends_outlive_pruning_and_leave_out_help_and_bots(monkeypatch):
    monkeypatch.setattr(high_scores, "MOST_LOOSE_REPLAYS", 1)
    monkeypatch.setattr(history, "MOST_POINTS", 2)
    for pieces in (10, 10, 30, 30):
        add(rank_by="", ticks=600, lines=4, pieces=pieces, presses=3 * pieces, faults=2)
    assert [each.performance.pieces_per_second for each in history.trend()] == [1, 3]
    add(rank_by="", ticks=600, lines=1, pieces=999, counts=IN_TOTALS)
    add(rank_by="", ticks=600, lines=999, counts=0)
    totals = history.totals()
    assert (len(high_scores.records()), totals.games, totals.lines, totals.seconds) == (
        1,
        5,
        17,
        50,
    )
    rates = totals.performance
    assert (rates.pieces_per_second, rates.keys_per_piece, rates.finesse) == (2, 3, 0.9)


@pytest.mark.parametrize(
    ("days", "running"),
    [([], 0), ([10], 1), ([9, 8], 2), ([10, 9, 9, 7], 2), ([8, 7], 0), ([11], 0)],
)
def test_days_running_count_back_from_today_or_yesterday(days, running):
    for day in days:
        add(daily=f"2026-03-{day:02}")
    assert history.days_running(datetime.date(2026, 3, 10)) == running


def test_no_query_of_a_screen_reads_the_whole_of_a_table(monkeypatch):
    add(rivals="Bo", winner="Bo")
    plans, connect = [], sqlite3.connect

    def traced(*arguments, **options):
        database = connect(*arguments, **options)
        database.set_trace_callback(plans.append)
        return database

    kind = high_scores.records()[0].kind
    with monkeypatch.context() as patch:
        patch.setattr(sqlite3, "connect", traced)
        high_scores.best_of(kind, "other"), high_scores.table(kind), high_scores.latest(5)
        high_scores.latest_tables(3), high_scores.kind_beside(kind, 1), history.results_of(kind)
        high_scores.with_replays(["a"]), high_scores.latest_matches(3), history.trend(), add()
    path = replays_folder().with_name("scores.db")
    queries = [each for each in plans if each.lstrip().startswith("SELECT")]
    assert len(queries) > 10
    for query in queries:
        steps = [row[-1] for row in rows_of(path, f"EXPLAIN QUERY PLAN {query}")]
        assert not {"SCAN games", "SCAN games USING INDEX ranked"} & set(steps), query
        assert "SCAN history" not in steps or "LIMIT 1" in query, query


def test_every_row_is_checked_only_after_a_change_from_outside_or_a_failed_reading(
    home, monkeypatch
):
    checks, records = [], high_scores.records
    monkeypatch.setattr(high_scores, "records", lambda: checks.append(1) or records())
    add(), add()
    assert not checks
    before = (path := home / "scores.db").stat()
    os.utime(path, ns=(0, before.st_mtime_ns - 5 * 10**9))
    add()
    assert len(checks) == 1
    stamp = path.stat().st_mtime_ns
    path.write_bytes(b"rot!" + path.read_bytes()[4:])  # As a failing disk would, with no new date.
    os.utime(path, ns=(0, stamp))
    with pytest.raises(TetrisError, match="damaged"):
        records()
    add()
    assert (len(records()), (home / "scores.db.damaged-1").exists()) == (1, True)


def test_each_profile_has_its_own_name_keys_handling_theme_and_records(start, cli):
    stage = start()
    stage.change(name="Ana", theme="green", keys={"hold": ["j"]}, music_volume=0.1)
    add(score=5)
    stage.switch_profile(add_profile("../Бо"))
    now = stage.settings
    assert (now.name, now.theme, now.keys, now.music_volume) == ("../Бо", "auto", {}, 0.1)
    assert (high_scores.records(), stage.controls.command("j")) == ([], None)
    stage.change(handling=Handling(das=3, keep_charge=True), music_volume=0.9)
    add(score=7, name="Bo")
    stage.close()
    later = start()
    assert (later.settings.name, later.settings.handling.keep_charge) == ("../Бо", True)
    assert "Bo" in cli("scores").out and "Bo" not in cli("scores", "--profile", "ana").out
    later.switch_profile("")
    now = later.settings
    assert (now.name, now.theme, now.handling, now.music_volume) == (
        "Ana",
        "green",
        Handling(),
        0.9,
    )
    assert [each.score for each in high_scores.records()] == [5]
    assert start().settings.name == "Ana"


def test_an_option_that_is_switched_off_again_is_stored_so(start):
    for on in (True, False):
        stage = start()
        stage.change(handling=Handling(keep_charge=on), seats=[{"bot": "easy", "pace": int(on)}])
        stage.close()
        stored = SettingsFile().settings
        assert (stored.handling.keep_charge, stored.seats[0].pace) == (on, on)


def test_a_taken_name_and_an_unknown_profile_are_refused(start, cli):
    add_profile("Bo")
    with pytest.raises(TetrisError, match="already"):
        add_profile(" bo ")
    with pytest.raises(TetrisError, match="already"):
        start().rename("BO")
    assert "Did you mean 'Bo'" in cli("scores", "--profile", "Boo", status=1).err


def test_a_removed_profile_is_set_aside_and_the_first_takes_over(start):
    stage = start()
    stage.switch_profile(key := add_profile("Bo"))
    add()
    assert (remove_profile(key) / "scores.db").exists()
    assert start().settings.name == "Player"


def test_the_profile_stays_while_a_save_is_waiting(start, disk):
    key, stage = add_profile("Bo"), start()
    disk.is_full = True
    stage.change(theme="green")
    with pytest.raises(TetrisError, match="until everything is saved"):
        stage.switch_profile(key)
    assert (stage.settings.name, stage.settings.theme) == ("Player", "green")

"""`--resume`, with which a long run goes on from a log of its finished games."""

import json

import pytest

from tetris_ecs.ai import tournament

DUEL = "simulate", "--bot", "normal", "--bot", "easy", "--pieces", 6, "--jobs", 1, "--json"


@pytest.fixture
def played(monkeypatch):
    """The seeds of the games that are really played."""
    seeds, usual = [], tournament.play
    monkeypatch.setattr(tournament, "play", lambda *job: seeds.append(job[0].seed) or usual(*job))
    return seeds


def test_a_resumed_run_plays_only_what_is_left_and_prints_the_same(cli, tmp_path, played):
    words = *DUEL, "--seed", 1, "--replays", tmp_path / "replays"
    cli(*words, "--games", 2, "--resume", tmp_path / "log")
    resumed = cli(*words, "--games", 3, "--resume", tmp_path / "log").out
    assert played == [1, 2, 3]
    assert sorted(each.stem for each in (tmp_path / "replays").iterdir()) == ["1", "2", "3"]
    assert resumed == cli(*words, "--games", 3).out


def test_a_run_with_no_seed_goes_on_with_the_one_that_it_drew(cli, tmp_path, played):
    words = *DUEL, "--resume", tmp_path / "log", "--games"
    cli(*words, 1)
    cli(*words, 2)
    assert played == [played[0], played[0] + 1]


def test_a_replay_that_has_gone_is_made_again(cli, tmp_path, played):
    words = *DUEL, "--seed", 1, "--games", 2, "--resume", tmp_path / "log", "--replays", tmp_path
    cli(*words)
    (tmp_path / "1.replay").unlink()
    cli(*words)
    assert (played, (tmp_path / "1.replay").exists()) == ([1, 2, 1], True)


def test_a_game_of_other_options_is_not_taken_from_the_log_and_stays_in_it(cli, tmp_path, played):
    words = *DUEL, "--seed", 1, "--games", 1, "--resume", tmp_path / "log"
    for more in ((), ("--pace", 5), ("--size", "8x20"), ("--mod", "tide"), (), ("--mod", "tide")):
        cli(*words, *more)
    assert len(played) == 4


def test_a_line_that_a_crash_cut_short_costs_only_its_game(cli, tmp_path, played):
    words = *DUEL, "--seed", 1, "--games", 2, "--resume", (log := tmp_path / "log")
    whole = cli(*words).out
    log.write_bytes(log.read_bytes()[:-20])
    assert cli(*words).out == cli(*words).out == whole
    assert played == [1, 2, 2]


@pytest.mark.parametrize("text", [b"my notes", b"[1]", b"\xff\x00", b'{"format": 1}'])
def test_another_file_is_refused_and_left_alone(cli, tmp_path, text):
    (log := tmp_path / "notes").write_bytes(text)
    assert "not a log of results" in cli(*DUEL, "--resume", log, status=1).err
    assert log.read_bytes() == text


@pytest.mark.slow
def test_the_lab_resumes_and_counts_the_time_of_every_game(cli, tmp_path):
    words = "lab", "evaluate", "--weights", "dt10", "--size", "8x8", "--json", "--games"
    first = json.loads(cli(*words, 5, "--resume", tmp_path / "log").out)
    assert json.loads(cli(*words, 5, "--resume", tmp_path / "log").out) == first
    more = json.loads(cli(*words, 6, "--resume", tmp_path / "log").out)
    assert more["pieces"] == json.loads(cli(*words, 6).out)["pieces"]
    assert more["seconds"] > first["seconds"]


def test_the_share_of_the_decided_games_leaves_out_the_draws():
    boards = [{"bot": "a"}, {"bot": "b"}]
    [pair] = tournament.standings([{"boards": boards, "winner": w} for w in ("a", "a", "b", None)])
    assert (pair["win_rate"], pair["decided_rate"]) == (0.625, 2 / 3)
    assert pair["decided_interval"] == tournament.wilson(2 / 3, 3)

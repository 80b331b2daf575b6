"""What users have stored, and programs that they have written, go on working.

The files in `data/stored` and `data/replays` are never changed. A new format adds new ones.
"""

import ast
import json
import shutil

import pytest

import tetris_ecs
from tests.support import DATA, python
from tests.user import User, at_title, playing
from tetris_ecs import Game, Handling
from tetris_ecs.ai.lab.training import TrainingCheckpoint
from tetris_ecs.ai.lab.tuning import TuningCheckpoint
from tetris_ecs.ai.weights import read_weights
from tetris_ecs.app.editor.model.recovery import left_behind
from tetris_ecs.content.campaigns import load_campaign
from tetris_ecs.content.files.toml_reader import read_toml
from tetris_ecs.content.shapes import load_pack
from tetris_ecs.content.share_codes import import_text
from tetris_ecs.play.pace import course_in
from tetris_ecs.play.score_records import kind_of_game
from tetris_ecs.play.stored import high_scores, history
from tetris_ecs.play.stored.profile_settings import ProfileSettings
from tetris_ecs.play.stored.settings import SettingsFile

STORED = DATA / "stored"


@pytest.fixture
def old_home(home):
    shutil.copytree(STORED / "home", home, copy_function=shutil.copyfile)
    return home


@pytest.mark.slow
def test_the_kept_programs_use_every_public_name_and_work(tmp_path, cli):
    used = set()
    for program in STORED.glob("program*.py"):
        tree = ast.parse(program.read_text())
        [names] = [node.names for node in tree.body if getattr(node, "module", "") == "tetris_ecs"]
        used |= {each.name for each in names}
        result = python(program, tmp_path)
        assert result.stdout == "Every name works.\n", result.stderr
    assert used == set(tetris_ecs.__all__)
    words = "simulate", "--bot", STORED / "program.py", "--games", 1, "--pieces", 5, "--json"
    assert json.loads(cli(*words).out)["games"][0]["pieces"] == 5


@pytest.mark.parametrize("kind", ["shapes", "puzzle", "rules", "mode", "theme"])
def test_a_typed_file_opens_as_its_kind(cli, kind):
    assert json.loads(cli("check", "--json", STORED / f"{kind}.toml").out)["kind"] == kind


def test_the_stored_shape_and_puzzle_mean_what_they_did():
    game = Game(shapes=STORED / "shapes.toml", seed=1)
    game.tap("rotate_cw")
    assert game.piece.cells == ((3, 20), (4, 20), (5, 19), (5, 20))
    assert Game.from_puzzle(STORED / "puzzle.toml").checksum() == "219abc291c4383b9"


def test_a_campaign_its_bundle_block_colours_and_a_pattern_mean_what_they_did(cli):
    studio = STORED / "studio"
    assert json.loads(cli("check", "--json", studio / "campaign.toml").out)["kind"] == "campaign"
    *usual, flag = load_pack(studio / "shapes.toml").shapes
    assert (len(usual), flag.block_colors) == (7, ("#ffffff", "#ffffff", "#ff0000"))
    game = Game.from_puzzle(studio / "pattern.toml", seed=1)
    assert "".join([game.piece.name, *game.next]) == "TISO"
    cli("install", studio / "campaign.zip")
    campaign = load_campaign("short-course.short-course")
    assert [level.par for level in campaign.file.level] == [4, 0]
    campaign.check()


def test_a_share_code_weights_a_checkpoint_and_a_match_open(cli):
    shared = import_text((STORED / "share-code.txt").read_text()).tables
    assert shared["shape"] == read_toml(STORED / "puzzle.toml")["shape"]
    assert read_weights(STORED / "weights.toml").weights["diversity"] == 1.27
    assert len(TrainingCheckpoint.from_folder(STORED / "training").curve) == 2
    assert "play as recorded" in cli("replay", STORED / "match.replay", "--verify").out


def test_a_tuning_run_and_a_log_of_results_open(cli, tmp_path):
    checkpoint = TuningCheckpoint.from_folder(STORED / "tuning")
    weights = read_weights(STORED / "tuning" / "weights.toml")
    assert (checkpoint.trials, checkpoint.tables()) == (10_000, {"search": weights.search})
    log = shutil.copyfile(STORED / "results.jsonl", tmp_path / "log")
    words = "simulate", "--bot", "easy", "--games", 1, "--pieces", 5, "--json", "--resume", log
    assert '"seed": 7' in cli(*words).out
    assert log.read_bytes().startswith((STORED / "results.jsonl").read_bytes())


def test_the_settings_open_whole(old_home):
    file = SettingsFile()
    now = file.settings
    assert (file.problem, now.name, now.handling, now.keys) == (
        None,
        "Zoë 李",
        Handling(das=7),
        {"hold": ("j",)},
    )
    assert (now.seats[0].handling.arr, now.seats[1].garbage, now.game.seed) == (0, 0.5, "7")


def test_the_scores_keep_their_tables_and_their_replays(old_home, cli):
    found = high_scores.records()
    assert sorted(each.score for each in found) == [0, 0, 18, 20, 218, 938]
    assert high_scores.tables(found)[kind_of_game(Game())[0]][0].score == 218
    assert cli("check", *{each.replay_path for each in found}).out.count("are sound") == 3


def test_the_kept_game_the_solved_puzzle_and_the_unsaved_shape_come_back(old_home, context):
    user = at_title(User(context))
    user.visit("Puzzles/All puzzles")
    assert "Solved" in user.texts
    user.tap("escape")
    user.choose("Continue")
    assert user.top.play.game.pieces == 2
    assert left_behind()[1].shapes[0]["cells"] == "#\n"


def test_two_profiles_keep_their_settings_their_history_and_a_replay_of_practice(home, cli):
    shutil.copytree(STORED / "two-profiles", home, copy_function=shutil.copyfile)
    first = ProfileSettings()
    assert (first.problem, history.rivals()) == (None, [("Bo", 0, 1)])
    bo = ProfileSettings(first.settings.seats[1].profile).settings
    assert (bo.name, bo.ghost, bo.handling) == ("Bo", "solid", Handling(das=6, keep_charge=True))
    match, practice, dig = found = high_scores.records()
    assert (match.verdict, practice.title.endswith("assisted")) == ("Beat Player", True)
    assert (course_in(dig)[-1].rows, history.totals().games) == (10, 3)
    for each in found:
        assert "as recorded" in cli("replay", each.replay_path, "--verify").out


@pytest.mark.sampled(2)
@pytest.mark.parametrize("path", sorted(STORED.glob("games/*.replay")), ids=lambda path: path.stem)
def test_a_replay_of_a_shipped_game_plays_as_it_did(cli, path):
    assert "as recorded" in cli("replay", path, "--verify").out


def test_a_bundle_installs_and_finds_its_scores_its_replay_and_its_progress(home, cli, context):
    shutil.copytree(STORED / "games" / "home", home, copy_function=shutil.copyfile)
    cli("install", STORED / "games" / "gold.zip", "--trust")
    tables = high_scores.tables(high_scores.records())
    for mode, merit in (("gold", "Gold 55"), ("rogue", "Stage 9")):
        [record] = tables[kind_of_game(Game(mode=mode))[0]]
        assert record.merit == merit
        assert "as recorded" in cli("replay", record.replay_path, "--verify").out
    assert playing(User(context), mode="gold").game.figures["In the bank"] == 3


def test_a_duel_with_fractions_moments_and_grown_garbage_plays_as_recorded(cli):
    assert "play as recorded" in cli("replay", STORED / "duel-with-moments.replay", "--verify").out


TIMER = """\
from tetris_ecs import *
mod = Mod()
@mod.state
class Timer:
    left: float = 0.0
@mod.on(GameStarted)
def start(board, event):
    board[Timer].left = 30 * board.ticks_per_second
@mod.system(Phase.SCORE)
def count(board):
    board[Timer].left -= 1
"""


def test_a_mod_that_stores_a_multiple_of_the_rate_replays_then_and_now(cli, write, tmp_path):
    write("home/mods/timer.py", TIMER)
    old = Game.from_replay(STORED / "timer-with-a-float-rate.replay")
    for game in (old, Game(mods=["timer"])):
        game.tick(5)
        game.save_replay(tmp_path / "again.replay")
        assert "as recorded" in cli("replay", tmp_path / "again.replay", "--verify").out

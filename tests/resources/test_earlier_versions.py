"""The five games as their first versions left a user's folder. It has no `code` of its own."""

import shutil

import pytest

from tests.support import DATA, autoplayed, inside, replayed
from tests.test_stored_folder import continued
from tests.user import at_title, playing
from tetris_ecs import Block
from tetris_ecs.app.screens.options.offered import medals_held, unmodified_game
from tetris_ecs.content.offers import mode_offer
from tetris_ecs.play.score_records import best_for
from tetris_ecs.play.stored.progress import read_progress
from tetris_ecs.play.suspended_games import suspended_game_words, suspended_games

# Each game's best result and its medals, and the pieces and score of its suspended game.
STORED = {
    "master": ("Grade 5", 1, 14, 84),
    "pairs": ("Best chain 2", 1, 14, 228),
    "sand": ("Grains 927", 1, 8, 192),
    "rogue": ("Stage 5", 2, 27, 2534),
    "co-op": ("5,619", 0, 14, 1741),
}


@pytest.fixture(autouse=True)
def old_home(home):
    shutil.copytree(DATA / "stored" / "five-games", home, copy_function=shutil.copyfile)


@pytest.mark.parametrize("name", STORED)
def test_the_old_best_and_its_medals_are_still_the_games(name):
    offer = mode_offer(f"{name}.{name}")
    assert (best_for(unmodified_game(offer)).merit, medals_held(offer)) == STORED[name][:2]


@pytest.mark.slow
@pytest.mark.parametrize("name", STORED)
def test_the_old_best_replays(name, cli):
    best = best_for(unmodified_game(mode_offer(f"{name}.{name}")))
    assert "as recorded" in cli("replay", best.replay_path, "--verify").out


@pytest.mark.sampled(1)
@pytest.mark.parametrize("name", STORED)
def test_the_suspended_game_plays_on_to_its_results(name, user, tmp_path):
    [path] = [
        path for _, path in suspended_games() if suspended_game_words(path).lower().startswith(name)
    ]
    screen = continued(at_title(user), path)
    assert (screen.game.pieces, screen.game.score) == STORED[name][2:]
    assert autoplayed(screen.game, 120).pieces > STORED[name][2]
    replayed(screen.game, tmp_path / "on.replay")
    screen.show_results()
    user.frame()
    assert (user.screen, user.notices) == ("ResultsScreen", "")
    assert screen.outcome.record.kind == screen.outcome.best_before.kind


def ended_with(user, grains):
    """The medals in the results of a game of Sand, and those on its tile afterwards."""
    screen = playing(user, mode="sand")
    with inside(screen.game):
        screen.game.board.lay_rows([[Block("S", "#57c867")] * 40] * (grains // 40))
    screen.game.tick(40)
    screen.show_results()
    assert screen.outcome.record.merit == f"Grains {grains:,}"
    return user.top.report.medals, medals_held(mode_offer("sand.sand"))


def test_sands_old_bronze_outlasts_a_new_best_which_is_judged_by_the_new_marks(user):
    assert ended_with(user, 2520) == (1, 1)  # That was silver once.


def test_a_new_player_earns_nothing_at_the_old_marks(user, home):
    (home / "scores.db").unlink()
    assert ended_with(user, 520) == (0, 0)


def test_rogues_old_record_unlocks_the_upgrades_up_to_its_stage(user):
    assert read_progress() == {"rogue.rogue.Record": {"best_stage": 5}}
    playing(user, mode="rogue").show_results()
    assert ("Unlocked", "14 / 20", "next at stage 6") in user.top.report.figures

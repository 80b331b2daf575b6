"""A user's folder from before the games' text was marked for translation. It has no `code`."""

import shutil

import pytest

from tests.support import DATA
from tests.test_stored_folder import continued
from tests.user import at_title
from tetris_ecs.app.screens.options.offered import medals_held, unmodified_game
from tetris_ecs.content.offers import mode_offer
from tetris_ecs.content.puzzles import load_puzzle
from tetris_ecs.play.playback import Playback
from tetris_ecs.play.score_records import best_for
from tetris_ecs.play.stored.level_keys import level_key
from tetris_ecs.play.suspended_games import suspended_games

FOLDER = DATA / "stored" / "before-languages"
# Each game's best result, and its medals.
BESTS = {
    "journey.journey": ("Stars 2", 0),
    "master.master": ("Grade 9", 0),
    "sand.sand": ("Grains 0", 0),
    "rogue.rogue": ("Stage 11", 2),
    "co-op.co-op": ("12,674", 0),
    "drills.four-wide": ("4", 0),
}


@pytest.fixture(autouse=True)
def old_home(home):
    shutil.copytree(FOLDER, home, copy_function=shutil.copyfile)


@pytest.mark.parametrize("name", BESTS)
def test_the_old_best_and_its_medals_are_still_the_games(name):
    offer = mode_offer(name)
    assert (best_for(unmodified_game(offer)).merit, medals_held(offer)) == BESTS[name]


def test_a_level_with_mods_keeps_its_key():
    assert level_key(load_puzzle("pairs.four-alike")) == "ed6745d301f3c5a0"


@pytest.mark.sampled(2)
@pytest.mark.parametrize("name", sorted(each.name for each in (FOLDER / "replays").iterdir()))
def test_a_replay_plays_with_the_code_that_made_it(name, home):
    """If you have changed a shipped mod, see docs/internals/compatibility.md."""
    playback = Playback(home / "replays" / name)
    playback.step(playback.length)
    assert (playback.desync, playback.error, playback.notices) == (None, None, [])


@pytest.mark.slow
def test_every_kept_game_goes_on(user):
    scores = [continued(at_title(user), path).game.score for _, path in suspended_games()]
    assert sorted(scores) == [0, 61, 114, 228, 2372, 2944, 3822, 4190, 14428]
    assert user.notices == ""

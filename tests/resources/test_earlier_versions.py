"""The five games as their first versions left a user's folder. It has no `code` of its own."""

import shutil

import pytest

from tests.support import DATA, autoplayed, replayed
from tests.test_stored_folder import continued
from tests.user import at_title
from tetris_ecs.app.screens.options.offered import medals_held, unmodified_game
from tetris_ecs.content.offers import mode_offer
from tetris_ecs.play.score_records import best_for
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

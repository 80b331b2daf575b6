"""The ten chain puzzles of Pairs."""

import pytest

from tests.resources.players import MASHERS, mashed_to_the_end
from tests.user import at_title
from tetris_ecs.content.campaigns import load_campaign
from tetris_ecs.content.files.toml_reader import read_toml
from tetris_ecs.content.puzzles import load_puzzle
from tetris_ecs.play.game import game_from
from tetris_ecs.play.intended_solution import played_solution
from tetris_ecs.play.placing import play_piece

LINKS = [1, 2, 2, 2, 3, 4, 5, 6, 7, 9]  # Of the chain that solves each.


def path_of(level):
    return load_campaign("pairs.chains").puzzles[level]


@pytest.mark.parametrize(("level", "links"), [*enumerate(LINKS)])
def test_its_solution_clears_the_board_with_a_chain_of_so_many_links(level, links):
    game = game_from(recipe := load_puzzle(path_of(level)))
    for presses in played_solution(recipe, read_toml(path_of(level))["solution"]).presses:
        play_piece(game, presses)
    assert (game.won, game.board.stack, game.figures["Best chain"]) == (True, [], links)
    assert game.pieces == len(recipe.setup.queue)


@pytest.mark.sampled(1)
@pytest.mark.parametrize("level", range(len(LINKS)))
def test_mashing_loses_it(level):
    recipe = load_puzzle(path_of(level))
    for masher in MASHERS:
        for seed in range(3):
            game = mashed_to_the_end(game_from(recipe.seeded(seed)), masher, 15)
            assert (game.over, game.won) == (True, False), (masher.__name__, seed)


def test_a_pair_waits_in_sight_for_as_long_as_the_player_thinks():
    game = game_from(load_puzzle(path_of(0)))
    game.tick(600)
    assert sorted(game.piece.cells) == [(2, 10), (2, 11)]


@pytest.mark.parametrize("keys", ["p", "o down down down enter"])
def test_they_open_from_the_tile_of_pairs_and_a_win_is_said_to_be_solved(user, keys):
    user.stage.change(last_played="pairs.pairs")
    at_title(user)
    user.tap(keys)
    assert (user.top.title, len(user.top.cards)) == ("Chain puzzles", len(LINKS))
    user.tap("enter")
    for _ in range(2):
        user.tap("up space")
        user.wait(1)
    user.top.show_results()
    report = user.top.report
    assert (report.merit, report.standing, report.medals) == ("Solved", "All clear", 3)
    assert ("Best chain", "1", "") in report.figures


def test_a_game_with_no_puzzles_offers_none(user):
    user.stage.change(last_played="sand.sand")
    at_title(user)
    user.tap("p o")
    assert user.screen == "SetupScreen" and "Puzzles" not in user.texts

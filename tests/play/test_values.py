"""What a program is handed can be pickled and copied, and is the same from a copy of the game."""

import copy
import pickle

import pytest

from tetris_ecs import WALL, Block, Game, Neighbours, Position, TetrisError
from tetris_ecs.engine.board.world import world_of

COPIERS = [lambda value: pickle.loads(pickle.dumps(value)), copy.deepcopy, copy.copy]


@pytest.mark.parametrize("copier", COPIERS)
def test_a_copied_placement_plays_in_a_copied_game(copier):
    game = Game(seed=1)
    placement, twin = game.placements()[0], copier(game)
    assert (copier(placement), copier(placement).presses) == (placement, placement.presses)
    twin.place(copier(placement))
    game.place(placement)
    assert twin.checksum() == game.checksum()


@pytest.mark.parametrize("copier", COPIERS)
def test_the_cells_of_a_copied_game_s_piece_have_an_x_and_a_y(copier):
    game = Game(seed=1)
    assert [(cell.x, cell.y) for cell in copier(game).piece.cells] == list(game.piece.cells)


@pytest.mark.parametrize("copier", COPIERS)
def test_views_components_events_and_errors_survive_a_copy(copier):
    game, heard = Game(queue="IT", board=["XXX....XXX"]), []
    world_of(game).event_listeners.append(heard.append)
    game.tap("hold", "left", "rotate_cw", "hard_drop")
    for value in (game.piece, game.query(Position, Block, Neighbours), *heard):
        assert copier(value) == value
    assert (copier(WALL) is WALL, len(heard) > 4) == (True, True)
    with pytest.raises(TetrisError) as refusal:
        Game(mods=["tide:no=1"])
    assert str(copier(refusal.value)) == str(refusal.value)

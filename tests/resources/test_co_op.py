"""Several players on one board, and Co-op's rules."""

import pytest

from tests.support import assert_sight_is_true, stack
from tetris_ecs import Game, Handling, Held, InPlay, Match, Piece, Position, TetrisError
from tetris_ecs.content.setups import recipe_for
from tetris_ecs.engine.board.messages import check_input
from tetris_ecs.engine.board.watching import read_results
from tetris_ecs.net.host import Host
from tetris_ecs.play.game import game_from


def columns(game):
    """The leftmost column of each player's piece."""
    board = game.board
    return [min(x for x, _ in board.piece_cells(board.piece_of(each))) for each in board.players]


@pytest.mark.parametrize(
    ("players", "width", "lanes"), [(None, 14, [2, 9]), (4, 22, [1, 7, 12, 18])]
)
def test_each_player_has_a_piece_in_a_lane_of_their_own(players, width, lanes):
    game = Game(mode="co-op", players=players, queue="OOOO")
    assert (game.width, columns(game)) == (width, lanes)


@pytest.mark.parametrize("players", [1, 5, "2", 2.0])
def test_it_is_for_two_to_four(players):
    with pytest.raises(TetrisError, match="Co-op is for 2 to 4 players"):
        Game(mode="co-op", players=players)


def test_keys_and_handling_are_each_players_own():
    recipe = recipe_for(mode="co-op", queue="OO").changed(partners=[Handling(das=1, arr=0)])
    game = game_from(recipe)
    game.press("right")
    game.press("left", player=1)
    game.tick(3)
    assert columns(game) == [3, 0]  # They pass through each other.
    with pytest.raises(TetrisError, match="players are 0 to 1, not 2"):
        game.press("left", player=2)


def test_each_has_a_hold_and_they_share_the_queue():
    game = Game(mode="co-op", queue="IOTSZ")
    game.tap("hold", player=1)
    game.tap("hold")
    game.tap("hold", player=1)
    assert [piece.name for _, (piece, _) in game.query(Piece, Held)] == ["I", "O"]
    assert [piece.name for _, (piece, _) in game.query(Piece, InPlay)] == ["T", "S"]
    game.tap("hard_drop", "hold", player=1)
    game.tick()
    assert (game.held, game.board.shape_of(game.board.piece_of(game.board.players[1])).name) == (
        "I",
        "O",
    )


def test_two_that_drop_on_one_place_together_both_lock_and_nothing_is_lost():
    game = Game(mode="co-op", queue="OOOO")
    game.tap(*["left"] * 7, player=1)
    game.press("hard_drop")
    game.tap("hard_drop", player=1)
    game.tick()
    assert stack(game) == ["..OO.........."] * 4
    assert len(game.query(Position)) == 8 + 8  # Settled, and the next two.
    assert_sight_is_true(game)


@pytest.mark.parametrize(("row", "team_rows"), [("XX..XXXXX..XXX", 1), ("XXXXXXXXX..XXX", 0)])
def test_a_row_that_everyone_built_scores_a_bonus(row, team_rows):
    game = Game(mode="co-op", queue="OOOO", board=[row])
    game.tap("hard_drop")
    before = game.score
    game.tap("hard_drop", player=1)
    assert game.figures == {
        "Team score": before + 38 + 100 + 300 * team_rows,
        "Team rows": team_rows,
    }


def test_a_key_from_a_file_must_be_one_of_the_players():
    world = Game(mode="co-op")._world
    given = [("press", "left", who) for who in (1, 2, 0, -1, True, 1.0, "1")]
    assert [check_input(world.schedule, world.setup, e) for e in given] == [True] + [False] * 6


def test_two_teams_can_meet_in_a_program_and_a_room_says_why_not():
    assert [game.players for game in Match(2, mode="co-op").games] == [2, 2]
    with pytest.raises(TetrisError, match="Co-op is played on one board at one screen"):
        Host(recipe_for(mode="co-op"), "sesame", 2)


def test_the_results_give_each_players_share():
    game = Game(mode="co-op", queue="IOOO", board=["X....XXXX..XXX"])
    game.tap("hard_drop")
    game.tap("hard_drop", player=1)
    results = read_results(game.board)
    assert [value for _, value, _ in results.cards] == ["1", "1", "300"]
    assert [(row.value, row.remark) for row in results.chart] == [
        ("67%", "Pieces: 1 · Rows finished: 0"),
        ("33%", "Pieces: 1 · Rows finished: 1"),
    ]

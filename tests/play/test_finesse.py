import pickle

import pytest

from tests.support import play
from tetris_ecs import Game, Handling, shortest_way
from tetris_ecs.play.search.finesse import place_of, ways_of

INSTANT = Handling(das=1, arr=0)


def faults(moves, **options):
    return play(Game(seed=1, **options), moves).finesse_faults


def pressed(game, action, held):
    """A held key stays down until the piece has stopped."""
    game.press(action)
    game.tick()
    while held:
        before = min(game.piece.cells)[0]
        game.tick(2)
        held = min(game.piece.cells)[0] != before
    game.release(action)
    game.tick()
    return game


@pytest.mark.parametrize(
    ("name", "cells", "counts"),
    [
        ("O", [(0, 0), (1, 0), (0, 1), (1, 1)], [1, 2, 2, 1, 0, 1, 2, 2, 1]),
        ("I", [(0, 0), (1, 0), (2, 0), (3, 0)], [1, 2, 1, 0, 1, 2, 1]),
        ("I", [(0, 0), (0, 1), (0, 2), (0, 3)], [2, 2, 2, 2, 1, 1, 2, 2, 2, 2]),
        ("T", [(0, 0), (1, 0), (2, 0), (1, 1)], [1, 2, 1, 0, 1, 2, 2, 1]),
        ("T", [(0, 1), (1, 1), (2, 1), (1, 0)], [3, 4, 3, 2, 3, 4, 4, 3]),
    ],
)
def test_the_fewest_presses_are_those_of_the_players_tables(name, cells, counts):
    board = Game().board
    places = [tuple((x + left, y) for x, y in cells) for left in range(len(counts))]
    assert [len(shortest_way(board, name, place)) for place in places] == counts


@pytest.mark.parametrize(
    ("moves", "count"),
    [
        ("hard_drop", 0),
        ("left hard_drop", 0),
        ("left right hard_drop", 1),
        ("left left left hard_drop", 1),  # Holding would have been one press.
        ("rotate_cw rotate_cw rotate_cw hard_drop", 1),
        ("rotate_cw rotate_cw hard_drop", 0),  # The half turn is no part of the fewest.
        ("rotate_180 hard_drop", 0),
        ("left right hold hard_drop", 0),
        ("soft_drop soft_drop firm_drop hard_drop", 0),
        ("left right left right hard_drop left right hard_drop", 2),  # Pieces, and not presses.
    ],
)
def test_a_piece_with_more_presses_than_the_fewest_is_one_fault(moves, count):
    assert faults(moves, queue="TTT") == count


def test_holding_to_the_wall_is_one_press_and_a_press_against_it_is_another():
    for extra, count in (("", 0), ("left", 1)):
        game = pressed(Game(queue="T", handling=INSTANT), "left", held=True)
        assert play(game, f"{extra} hard_drop").finesse_faults == count


def test_presses_in_one_tick_go_to_their_own_pieces():
    game = Game(queue="TT")
    game.tap("left", "hard_drop", "right", "hard_drop")
    game.tick()
    assert (game.pieces, game.finesse_faults) == (2, 0)


def test_a_tuck_is_exempt_and_the_same_presses_in_the_open_are_not():
    moves = "firm_drop left left left hard_drop"
    assert faults(moves, queue="I", board=["XX........", ".........."]) == 0
    assert faults(moves, queue="I") == 1


def test_a_spin_is_exempt_even_with_nothing_over_it():
    game = Game(queue="T", board=[".XXXXXXXXX"])
    play(game, "left left left firm_drop rotate_cw hard_drop")
    assert (game.lines, game.score > 200, game.finesse_faults) == (1, True, 0)


@pytest.mark.sampled(1)
@pytest.mark.parametrize(
    ("rules", "shapes", "name"),
    [
        ("modern", None, "I"),
        ("modern", "pentominoes", None),
        ("ten-speed", None, None),
        ("party", None, "L"),
    ],
)
def test_the_search_agrees_with_trying_every_key_in_the_game(rules, shapes, name):
    start = Game(rules, shapes=shapes, size=(7, 40), seed=3, queue=name, handling=INSTANT)
    board, turned = start.board, start.piece.rotation
    keys = [
        (key, False) for key in ("left", "right", "rotate_cw", "rotate_ccw") if key in board.actions
    ]
    fewest, seen, waiting = {}, set(), [(start, 0)]
    for game, count in waiting:
        state = game.piece.rotation, min(game.piece.cells)[0]
        if state not in seen:
            seen.add(state)
            fewest.setdefault(place_of(game.piece.cells), count)
            for key in (*keys, ("left", True), ("right", True)):
                waiting.append((pressed(game.copy(), *key), count + 1))
    ways = ways_of(board, start.piece.name, turned)
    assert {place: len(way) for place, way in ways.items()} == fewest


def test_a_copy_and_a_pickle_keep_the_count_and_the_presses_so_far():
    game = play(Game(queue="TT"), "left right hard_drop left")
    for twin in (game.copy(), pickle.loads(pickle.dumps(game))):
        assert play(twin, "right hard_drop").finesse_faults == 2
    assert game.finesse_faults == 1

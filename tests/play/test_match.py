import itertools
import pickle
import random

import pytest

from tests.support import mash, mashed, stack
from tetris_ecs import Action, Match, TetrisError
from tetris_ecs.engine.board.messages import GarbageArrived
from tetris_ecs.engine.board.state import Incoming, Tally

WELL = ["XXXXX.XXXX"] * 4
FOUR = "rotate_cw hard_drop"


def act(match, seat, moves):
    for move in moves.split():
        match.games[seat].press(move)
        match.games[seat].release(move)
        match.tick()


def incoming(game):
    return [attack.rows for attack in game.board[Incoming].attacks]


def attacked(rows, **options):
    """A match in which so many rows have been waiting at seat 0 for long enough."""
    match = Match(2, seed=1, **options)
    for count in rows:
        match.games[0].tell(GarbageArrived(count))
    match.tick(21)
    return match


def garbage(game):
    return [row for row in stack(game) if row.count("X") == 9]


def test_all_boards_get_the_same_pieces_whatever_else_happens_to_them():
    match = attacked([1, 1], size=(10, 200))
    for _ in range(30):
        assert match.games[0].next == match.games[1].next
        for game in match.games:
            game.tap(Action.HARD_DROP)


def test_a_four_sends_four_rows_with_one_gap_that_rise_on_a_lock_after_twenty_ticks():
    match = Match(2, seed=1, queue="III", board=["X.........", *WELL])
    act(match, 0, FOUR)
    match.tick(19)
    act(match, 1, "hard_drop")
    assert (incoming(match.games[1]), len(garbage(match.games[1]))) == ([4], 4)
    act(match, 1, "hard_drop")
    risen = garbage(match.games[1])[4:]
    assert (len(risen), len(set(risen)), incoming(match.games[1])) == (4, 1, [])


def test_eight_rows_rise_at_most_and_the_rest_wait():
    match = attacked([6, 5])
    act(match, 0, "hard_drop")
    assert (len(garbage(match.games[0])), incoming(match.games[0])) == (8, [3])


def test_an_attack_cancels_incoming_rows_one_for_one_and_a_clear_holds_the_rest_back():
    match = attacked([1, 5], queue="I", board=["X.........", *WELL])
    act(match, 0, FOUR)
    match.tick()
    assert [incoming(game) for game in match.games] == [[2], []]
    assert garbage(match.games[0]) == []


def test_the_bonuses_add_up():
    match = Match(2, seed=1, queue="II", board=WELL * 2)
    act(match, 0, f"{FOUR} {FOUR}")
    match.tick()
    assert incoming(match.games[1]) == [4, 4 + 1 + 10]  # Back-to-back, and a perfect clear.


def test_a_combo_s_last_value_holds():
    match = Match(2, size=(4, 40), queue="I" * 15, board=["X..."])
    sent = []
    for _ in range(15):
        act(match, 0, "hard_drop")
        sent.append(match.games[0].board[Tally].attack - sum(sent))
    assert sent == [0, 0, 1, 1, 2, 2, 3, 3, 4, 4, 4, 5, 5, 5, 5]


def test_garbage_that_pushes_blocks_twenty_rows_over_the_top_loses():
    match = attacked([8, 8, 8], board=["X........."] * 33)
    act(match, 0, "hard_drop")
    assert (match.over, match.winner) == (True, 1)


def test_the_last_one_standing_wins_and_a_simultaneous_loss_is_a_draw():
    match = Match(3, seed=1)
    act(match, 0, "hard_drop " * 20)
    assert (match.over, match.winner) == (False, None)
    draw = match.copy()
    act(match, 2, "hard_drop " * 20)
    assert (match.over, match.winner) == (True, 1)
    for _ in range(20):
        for game in draw.games:
            game.press(Action.HARD_DROP)
            game.release(Action.HARD_DROP)
        draw.tick()
    assert (draw.over, draw.winner) == (True, None)


@pytest.mark.parametrize("seed", range(3))
def test_no_seat_is_favoured(seed):
    def outcome(shift):
        match = Match(3, seed=seed, size=(4, 40), queue="I" * 30, board=["X..."])
        dice = [random.Random(seed * 3 + player) for player in range(3)]
        seats = [match.games[(player + shift) % 3] for player in range(3)]
        for tick in range(300):
            for player, (game, die) in enumerate(zip(seats, dice, strict=True)):
                if tick < 20 and tick % (player + 2) == 0:
                    game.press(Action.HARD_DROP)
                    game.release(Action.HARD_DROP)
                elif tick > 40:
                    mash(game, die)
            match.tick()
        assert all(game.board[Tally].attack for game in seats)
        return [game.checksum() for game in seats]

    assert outcome(0) == outcome(1) == outcome(2)


def test_a_copy_or_a_pickle_of_a_match_goes_on_alike():
    match = Match(3, seed=2, queue="II", board=WELL)
    act(match, 0, FOUR)
    matches = [match, match.copy(), pickle.loads(pickle.dumps(match))]
    ends = [[g.checksum() for g in mashed(each, random.Random(1), 200).games] for each in matches]
    assert all(a == b for a, b in itertools.pairwise(ends))


@pytest.mark.parametrize(
    ("players", "size", "limit"),
    [(0, None, "1 to 32"), (33, None, "32"), (9, (100, 100), "80,000")],
)
def test_a_match_past_a_limit_is_refused(players, size, limit):
    with pytest.raises(TetrisError, match=limit):
        Match(players, size=size)

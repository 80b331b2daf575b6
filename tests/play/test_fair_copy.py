import pytest

from tetris_ecs import Attack, Game, Incoming, Keys, Paint, Piece, Queued
from tetris_ecs.content.setups import recipe_for
from tetris_ecs.play.fair_copy import fair_copy
from tetris_ecs.play.game import game_from


def revealed(game):
    """Place a piece, and return the name of the one that this brings into view."""
    game.place(game.placements()[0])
    return (game.piece.name, *game.next)[-1]


def queued(game):
    found = sorted(game.query(Queued, Piece), key=lambda each: each[1][0].place)
    return [piece.name for _, (_, piece) in found]


def test_what_the_player_sees_is_the_same_and_the_real_game_is_untouched():
    game = Game(seed=1, board=["XXXX..XXXX"])
    game.tap("hold")
    checksum, copy = game.checksum(), fair_copy(game)
    assert (copy.rows(), copy.piece, copy.next, copy.held) == (
        game.rows(),
        game.piece,
        game.next,
        game.held,
    )
    assert copy.seed != game.seed
    assert game.checksum() == checksum
    assert fair_copy(game).checksum() == copy.checksum()


@pytest.mark.sampled(1)
@pytest.mark.parametrize("rules", ["minimal", "nes", "gameboy", "modern"])
def test_a_copy_guesses_the_first_unseen_piece_little_better_than_chance(rules):
    right = 0
    for seed in range(30):
        game = Game(rules, seed=seed, size=(10, 40))
        revealed(game)
        revealed(game)
        right += revealed(fair_copy(game)) == revealed(game)
    assert right <= 12


def test_what_is_left_of_a_bag_is_dealt_in_another_order():
    games = [Game(seed=seed) for seed in range(8)]
    for game in games:
        revealed(game)
        revealed(game)
    unseen = [(queued(game)[5:], queued(fair_copy(game))[5:]) for game in games]
    assert all(sorted(real) == sorted(guessed) and len(real) > 3 for real, guessed in unseen)
    assert sum(real == guessed for real, guessed in unseen) <= 1


def test_the_order_of_a_puzzles_unseen_pieces_tells_on_nothing():
    one, other = (fair_copy(Game("nes", seed=1, queue=each)) for each in ("TIOSZ", "TIZOS"))
    assert (queued(one), one.board.setup.queue) == (queued(other), other.board.setup.queue)


def test_a_mod_paints_the_unseen_pieces_afresh():
    same = 0
    for seed in range(20):
        games = (game := Game(mode="pairs", seed=seed)), fair_copy(game)
        for each in games:
            each.place(each.placements()[0])
        same += len({each.query(Paint)[-1][1][0] for each in games}) == 1
    assert same <= 5


def test_the_gaps_of_waiting_garbage_are_unknown_and_no_key_is_down():
    game = Game(seed=1)
    game.press("left")
    game.tick()
    game.board[Incoming].attacks += [Attack(1, 3, 999) for _ in range(10)]
    copy = fair_copy(game)
    assert len({attack.gap for attack in copy[Incoming].attacks}) > 1
    assert (copy[Keys].held, game[Keys].held) == ([], ["left"])


def test_a_given_queue_that_has_run_out_tells_on_nothing():
    right = 0
    for seed in range(20):
        game = Game("minimal", seed=seed, queue="T", size=(10, 40))
        revealed(game)
        right += revealed(fair_copy(game)) == revealed(game)
    assert right <= 8


def test_no_words_of_the_setup_tell_the_seed():
    words = dict.fromkeys(("known_deal", "puzzle_seed", "game_id"), "seed 4242")
    game = game_from(recipe_for(seed=4242).changed(**words))
    assert "4242" not in fair_copy(game).board.setup.model_dump_json()


def test_a_mods_held_key_does_not_repeat_in_it(mod_file):
    code = """
        go = mod.action("go", repeat=True)
        @mod.system(Phase.INPUT)
        def count(board): board[Tally].score += board.pressed(go)
    """
    game = Game(mods=[mod_file(code)])
    game.press("go")
    game.tick(20)
    copy = fair_copy(game)
    copy.tick(20)
    assert copy.score == game.score > 1

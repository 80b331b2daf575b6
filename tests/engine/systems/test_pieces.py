"""Pieces are entities, and any number of them can be in play."""

import pickle
import random

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from tests.support import assert_sight_is_true, inside, mash, play, stack
from tetris_ecs import (
    Fall,
    Falling,
    Game,
    GameStarted,
    Held,
    InPlay,
    LastLock,
    Locked,
    LockTimer,
    Mod,
    Move,
    Phase,
    Piece,
    PieceDealt,
    PieceHeld,
    PieceLocked,
    PieceMoved,
    PieceSpawned,
    Position,
    Queued,
    Spin,
    TetrisError,
)
from tetris_ecs.play.checker.soundness import flaw_in
from tetris_ecs.play.playback import Playback


def starting_with(do, **options):
    """A game whose one mod calls `do(board)` as it starts."""
    mod = Mod()
    mod.on(GameStarted)(lambda board, event: do(board))
    return Game(mods=[mod], seed=1, **options)


def on_tick(tick, phase, do, **options):
    mod = Mod()
    mod.system(phase)(lambda board: board.ticks == tick and do(board))
    return Game(mods=[mod], seed=1, **options)


def first(board):
    return board.query(InPlay)[0][0]


def cells_of(game):
    """The cells of each piece in play, oldest first."""
    places = {block: tuple(at) for block, (at,) in game.query(Position)}
    return [sorted(places[block] for block in each.blocks) for _, (each,) in game.query(InPlay)]


def test_a_piece_keeps_its_entity_and_its_components_from_the_deal_to_the_lock():
    mod, heard, stages = Mod(), [], []

    @mod.component
    class Mark:
        pass

    mod.on(PieceDealt)(lambda board, e: e.name == "T" and not heard and board.add(e.piece, Mark()))
    for kind in (PieceDealt, PieceSpawned, PieceMoved, PieceHeld, PieceLocked):
        mod.on(kind)(lambda board, e: board.has(e.piece, Mark) and heard.append(type(e)))

    @mod.system(Phase.SCORE)
    def note(board):
        kinds = Queued, Held, InPlay, Locked, Fall, LockTimer
        stages.extend([k for k in kinds if board.has(piece, k)] for piece, _ in board.query(Mark))

    game = Game(mods=[mod], seed=1, queue="OTII")
    [(tee, _)] = game.query(Mark)
    play(game, "hard_drop hold hard_drop hold")
    assert [piece for piece, _ in game.query(Mark, InPlay)] == [tee]
    play(game, "hard_drop left")
    assert stages == [
        [Queued],
        [Held],
        [Held],
        [InPlay, Fall, LockTimer],
        [Locked, Fall, LockTimer],
    ]
    assert heard == [PieceDealt, PieceSpawned, PieceHeld, PieceSpawned, PieceMoved, PieceLocked]
    assert game.query(Mark) == []


def test_next_and_held_are_the_entities_that_the_player_is_shown():
    game = play(Game(queue="TOIJ", seed=1), "right rotate_cw hold")
    board = game.board
    assert tuple(board.get(piece, Piece).name for piece in board.next) == game.next
    assert [board.get(piece, Queued).place for piece in board.next] == [0, 1, 2, 3, 4]
    assert board.get(board.held, Piece) == Piece("T")


def test_a_second_piece_falls_lands_and_locks_as_the_first_does():
    game = starting_with(lambda board: board.spawn_piece("O", x=0), queue="O", start_level=10)
    while not game.pieces:
        own, other = cells_of(game)
        assert other == [(x - 4, y) for x, y in own]
        game.tick()
    assert stack(game) == ["....OO....", "....OO...."]
    game.tick()  # They were due together, so the younger has waited a tick.
    assert (stack(game), game.pieces) == (["OO..OO....", "OO..OO...."], 2)
    assert len(cells_of(game)) == 1


def test_keys_move_only_the_players_piece_and_an_intent_can_name_another():
    def steer_another(board):
        board.intend(Move.SHIFT, 5, piece=board.spawn_piece("O", x=6))

    game = play(starting_with(steer_another, queue="O"), "left")
    assert [cells[0][0] for cells in cells_of(game)] == [3, 8]
    assert game.piece.cells[0][0] == 3


def test_with_no_name_it_is_the_next_piece_and_the_queue_moves_up():
    game = starting_with(lambda board: board.spawn_piece(x=0), queue="OITS")
    assert [piece.name for _, (piece, _) in game.query(Piece, InPlay)] == ["O", "I"]
    assert (game.next[:2], len(game.next)) == (("T", "S"), 5)


def test_pieces_pass_through_each_other_and_one_that_locks_lifts_another():
    def sink_another(board):
        other = board.spawn_piece("O")
        board.move_piece(other, dy=-board.room_below(other))

    game = play(starting_with(sink_another, queue="OI"), "hard_drop")
    assert stack(game) == ["....OO....", "....OO...."]
    assert cells_of(game)[1] == [(4, 2), (4, 3), (5, 2), (5, 3)]
    assert_sight_is_true(game)


def test_a_second_piece_clears_rows_and_the_player_keeps_theirs():
    def drop_another(board):
        board.intend(Move.HARD_DROP, piece=board.spawn_piece("I", x=0))

    game = starting_with(drop_another, queue="TO", board=["....XXXXXX", "XXXX....X."])
    game.tick()
    assert (game.lines, game.score, game.piece.name, game.next[0]) == (1, 100, "T", "O")


def test_a_dropped_piece_that_waits_its_turn_comes_down_with_a_clear():
    def drop_another(board):
        board.intend(Move.HARD_DROP, piece=board.spawn_piece("O", x=0))

    game = play(starting_with(drop_another, queue="IT", board=["XXX....XXX"]), "hard_drop")
    game.tick()
    assert stack(game) == ["OO........", "OO........"]


def test_place_waits_for_the_players_own_piece():
    def drop_another(board):
        board.intend(Move.HARD_DROP, piece=board.spawn_piece("O", x=8))

    game = on_tick(3, Phase.GRAVITY, drop_another, rules="nes", queue="TI")
    game.place(min(game.placements(), key=lambda each: each.cells))
    assert game.piece.name == "I"


def test_a_piece_locks_in_the_air_and_one_without_fall_or_timer_does_neither():
    game = on_tick(1, Phase.GRAVITY, lambda board: board.lock_piece(first(board)), queue="IO")
    game.tick()
    assert (game.rows()[0], game.pieces, game.piece.name) == ("...IIII...", 1, "O")
    game = starting_with(lambda board: board.remove(first(board), Fall))
    before = game.piece
    game.tick(200)
    assert game.piece == before
    game = play(starting_with(lambda board: board.remove(first(board), LockTimer)), "firm_drop")
    game.tick(200)
    assert game.pieces == 0


@pytest.mark.parametrize("phase", Phase)
def test_a_lock_or_a_clear_in_any_phase_is_scored_once(phase):
    def slam(board):
        board.move_piece(first(board), dy=-board.room_below())
        board.lock_piece(first(board))

    options = {"queue": "IOT", "board": ["X", "XXX....XXX"]}
    for do in (slam, lambda board: board.clear_rows([0])):
        game = on_tick(2, phase, do, **options)
        game.tick(2)
        twin = game.copy()
        game.tick(3)
        twin.tick(3)
        assert (game.lines, game.score, stack(game)) == (1, 100, ["X........."])
        assert (game.piece.name, twin.checksum()) == ("O" if do is slam else "I", game.checksum())


def test_fits_and_move_piece_agree_and_a_turn_is_remembered():
    def look_and_move(board):
        piece = first(board)
        assert [board.fits(piece, dx=dx) for dx in (-4, -3, 4, 5)] == [False, True, True, False]
        assert board.move_piece(piece, dx=-4) is False
        assert board.move_piece(piece, dy=-99, turn=1) is False
        assert board.move_piece(piece, dx=-3, dy=-10, turn=-1) is True

    game = starting_with(look_and_move, queue="T")
    assert game.piece.cells == ((0, 9), (1, 8), (1, 9), (1, 10))
    assert (game[Piece].rotation, game[Piece].turn) == (3, 3)


def test_a_mod_that_replaces_spawn_serves_the_player():
    mod = Mod(replaces="spawn")
    mod.system(Phase.SPAWN)(lambda board: board.falling or board.spawn_piece("O", x=0))
    game = Game(mods=[mod])
    assert game.piece is None
    assert stack(play(game, "left right hard_drop")) == [".OO.......", ".OO......."]


def test_a_mod_can_grant_one_move_its_own_way():
    mod, other = Mod(name="a"), Mod(name="b")
    for each in (mod, other):
        each.grant(Move.TURN)(lambda board, piece, intent: board.move_piece(piece, dx=2) or True)
    game = play(Game(mods=[mod], queue="O"), "rotate_cw left")
    assert (game.piece.rotation, game.piece.cells[0][0]) == (0, 5)
    with pytest.raises(TetrisError, match=r"a and b both grant Move\.TURN"):
        Game(mods=[mod, other])


@pytest.mark.parametrize(
    ("do", "words"),
    [
        (lambda b: b.spawn_piece("Q"), "no shape 'Q'"),
        (lambda b: b.spawn_piece("I", x=7), "x is 7, but I enters in a column from 0 to 6"),
        (lambda b: b.spawn_piece(first(b)), "not a shape's name, or a queued or held piece"),
        (lambda b: b.spawn_piece(player=b.player_of(first(b))), "has a piece already"),
        (lambda b: [b.spawn_piece() for _ in range(200)], "200 pieces are in play"),
        (lambda b: b.move_piece(first(b), dy=10**9), "too far above"),
        (lambda b: b.fits(first(b), 0.5), "whole numbers"),
        (lambda b: b.lock_piece(b.next[0]), "not a piece in play"),
        (lambda b: b.lock_piece(None), "None is not a piece in play"),
        (lambda b: b.intend(Move.FALL, piece=b.falling[0]), "not a piece in play"),
        (lambda b: b.delete(b.next[0]), "only what board.create made"),
        (lambda b: b.clear_rows([20]), "20 is not a row from 0 to 19"),
        (lambda b: b.clear_rows(3), "give a list of rows"),
        (lambda b: b.lay_rows([[None]]), "a row is 10 of Block or None"),
    ],
)
def test_a_wrong_call_names_its_cause(do, words):
    with pytest.raises(TetrisError, match=words):
        starting_with(do, queue="T")


RAIN = """
    @mod.component
    class Drop:
        parent: Entity

    @mod.on(PieceDealt)
    def mark(board, event):
        board.add(event.piece, Drop(board.next[0] if board.next else event.piece))

    def meddle(board):
        pieces, deed = [piece for piece, _ in board.query(InPlay)], board.roll(90)
        if deed < 2 and len(pieces) < 4:
            board.spawn_piece("O" if deed else None, x=board.roll(2))
        elif pieces and deed == 2:
            board.lock_piece(pieces[board.roll(len(pieces))])
        elif pieces and deed == 3:
            board.hold_piece(pieces[board.roll(len(pieces))])
        elif deed == 4:
            board.clear_rows([board.roll(3)])
        elif pieces and deed < 12:
            board.intend(list(Move)[board.roll(7)], board.roll(5) - 2, piece=pieces[-1])

    for phase in Phase:
        mod.system(phase)(meddle)
"""


@pytest.mark.slow
@given(st.integers(0, 2**32), st.sampled_from(["modern", "nes", "gameboy", "ten-speed"]))
@settings(max_examples=8, suppress_health_check=[HealthCheck.function_scoped_fixture])
def test_with_many_pieces_sight_holds_and_copies_and_replays_agree(mod_file, tmp_path, seed, rules):
    game = Game(rules, seed=seed, mods=[mod_file(RAIN)], size=(6, 12), mode="zen")
    twin = game.copy()
    for tick in range(120):
        for each in (game, twin):
            mash(each, random.Random(seed + tick))
            each.tick()
        assert flaw_in(game.board) == ""
        assert len(game.query(Falling)) == 4 * len(game.query(InPlay))
        stages = sum(len(game.query(kind)) for kind in (Queued, Held, InPlay, Locked))
        assert stages == len(game.query(Piece))
        if tick % 5 == 4:
            assert twin.checksum() == game.checksum()
            twin = twin.copy() if tick % 40 < 39 else pickle.loads(pickle.dumps(twin))
    game.save_replay(tmp_path / "rain.replay")
    playback = Playback(tmp_path / "rain.replay")
    playback.step(playback.length)
    assert (playback.desync, playback.error) == (None, None)


def test_a_second_piece_is_part_of_the_checksum():
    def hurried(progress):
        game = starting_with(
            lambda b: setattr(b.get(b.spawn_piece("O"), Fall), "progress", progress)
        )
        return game.checksum()

    assert hurried(1) == hurried(1) != hurried(2)


SPIN_SLOT = {"queue": "TOO", "board": ["...X......", "XXX...XXXX", "XXXX.XXXXX"]}


def turn_into_the_slot(board):
    """A T-spin double, short of its lock."""
    piece = first(board)
    board.move_piece(piece, dy=-board[Piece].y, turn=2)
    return piece


@pytest.mark.parametrize("phase", Phase)
def test_a_spin_that_is_locked_in_any_phase_scores_as_one(phase):
    game = on_tick(1, phase, lambda b: b.lock_piece(turn_into_the_slot(b)), **SPIN_SLOT)
    game.tick(1 if phase < Phase.SCORE else 2)
    assert (game.score, game.attack, game.piece.name, game.query(Locked)) == (1200, 4, "O", [])


def test_a_losing_lock_by_a_mod_ends_the_game_before_another_piece_enters():
    def lock_over_the_top(board):
        board.move_piece(first(board), dy=4)
        board.lock_piece(first(board))

    game = on_tick(1, Phase.LOCK, lock_over_the_top, queue="TO")
    game.tick()
    assert (game.over, game.piece) == (True, None)


def test_a_second_lock_on_one_tick_takes_nothing_from_the_first():
    def lock_two(board):
        board.lock_piece(turn_into_the_slot(board))
        board.lock_piece(board.spawn_piece("O", x=8))

    game = on_tick(1, Phase.GRAVITY, lock_two, **SPIN_SLOT)
    game.tick(3)
    assert (game.score, game.pieces, game.query(Locked)) == (1200, 2, [])


def test_a_late_clear_does_not_inherit_the_spin_of_the_lock_before_it():
    mod = Mod()
    mod.system(Phase.GRAVITY)(lambda b: b.ticks == 1 and b.lock_piece(turn_into_the_slot(b)))
    mod.system(Phase.SPAWN)(lambda b: b.ticks == 1 and b.clear_rows([10]))
    game = Game(mods=[mod], **SPIN_SLOT)
    game.tick(3)
    assert game.score == 1200 + 100 + 50  # A single, and one step of a combo.


def test_a_clear_elsewhere_leaves_a_dropped_piece_its_spin():
    def drop_and_clear(board):
        board.get(turn_into_the_slot(board), Piece).dropped = True
        board.clear_rows([15])

    game = on_tick(1, Phase.COLLISION, drop_and_clear, **SPIN_SLOT)
    game.tick()
    assert game[LastLock].spin is Spin.FULL


def test_other_pieces_locks_do_not_keep_the_player_waiting():
    mod = Mod()
    mod.system(Phase.GRAVITY)(lambda b: b.ticks % 5 or b.lock_piece(b.spawn_piece("O", x=0)))
    mod.on(GameStarted)(lambda board, event: board.lock_piece(first(board)))
    mod.on(PieceLocked)(lambda board, event: [board.remove_block(each) for each in event.blocks])
    game = Game("nes", mods=[mod], queue="TI")
    game.tick(30)
    assert game.piece.name == "I"


def test_a_grant_in_a_copy_of_an_earlier_built_in_counts():
    mod = Mod(replaces="gravity")
    mod.grant(Move.TURN)(lambda board, piece, intent: False)
    assert play(Game(mods=[mod], queue="T"), "rotate_cw").piece.rotation == 0


def test_a_piece_enters_with_a_fall_that_it_was_given_in_the_queue():
    game = starting_with(lambda board: board.add(board.next[0], Fall(hang_ticks=500)))
    assert play(game, "hard_drop")[Fall].hang_ticks == 500


def test_move_piece_says_whether_it_moved_and_tells_only_of_a_move():
    game = Game(queue="T")
    board, before = game.board, game.piece.cells
    with inside(game):
        assert board.move_piece(first(board), dx=9) is False
        assert (game.piece.cells, game._world.events) == (before, [])
        assert board.move_piece(first(board), dx=4) is True
        assert board.move_piece(first(board), dx=1) is False
    assert game.piece.cells == tuple((x + 4, y) for x, y in before)

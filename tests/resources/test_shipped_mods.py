import os

import pytest

from tests.support import left, play, stack
from tetris_ecs import Action, Game, InPlay, LastLock, Look, Match, Mod, Move, Phase, Spin
from tetris_ecs.content.files.places import MODS
from tetris_ecs.engine.board.canvas import Canvas, draw_mods

FOUR = "rotate_cw right right right right hard_drop"


@pytest.mark.slow
@pytest.mark.parametrize("name", MODS.built_in)
def test_it_passes_the_check_alone(name, cli, monkeypatch):
    """The next test repeats every mod under the other hash seeds, all in one go."""
    if not os.environ.get("EVERY_HASH_SEED"):
        monkeypatch.setattr("tetris_ecs.play.checker.verdict._JOBS", ("vary",))
    assert "went the same way" in cli("check", name).out


@pytest.mark.slow
def test_they_pass_the_check_all_together(cli):
    assert "went the same way" in cli("check", "--together", *MODS.built_in.values()).out


def test_the_tide_rises_unless_a_line_is_cleared():
    game = Game(mods=["tide:seconds=1"], queue="I", board=["XXX....XXX"])
    game.tick(50)
    game.tap(Action.HARD_DROP)
    game.tick(58)
    assert stack(game) == []
    game.tick()
    assert [row.count("X") for row in stack(game)] == [9]


def test_cascade_drops_loose_groups_and_chains():
    game = Game(mods=["cascade"], queue="I", board=["X.........", "XXX....XXX", ".XXXXXXXXX"])
    game.tap(Action.HARD_DROP)
    game.tick()
    assert (game.lines, stack(game)) == (2, [])


def test_the_wind_pushes_the_piece_but_not_through_a_wall():
    columns = set()
    for seed in range(12):
        game = Game(mods=["wind:gusts=5"], queue="O", seed=seed)
        game.tick(120)
        columns.add(left(game))
    assert columns == {0, 4, 8}


def test_fog_covers_only_blocks_that_see_no_gap():
    game = Game(mods=["fog"], board=["X.........", "XX........"])
    draw_mods(game.board, canvas := Canvas())
    assert [mark.numbers for mark in canvas.marks] == [(0, 0, 1, 1)]


def test_five_of_a_colour_vanish():
    game = play(Game(mods=["color_match"], queue="OTO"), "hard_drop left left left hard_drop")
    assert len(stack(game)) == 2
    game.tap(Action.HARD_DROP)
    assert stack(game) == [".T........", "TTT......."]


def test_dynamite_blows_up_its_neighbours_once_it_has_landed():
    game = Game(mods=["dynamite:one_in=1"], queue="I", board=["XXXXXXXXX."], seed=1)
    game.tap("detonate")
    assert len(game.query(Look)) == 1
    game.tap(Action.HARD_DROP)
    game.tap("dynamite.detonate")
    top, floor = stack(game)
    assert (floor.count("."), top.count("I") <= 2) == (2, True)


@pytest.mark.parametrize(("mods", "points"), [([], 300), (["all_spin"], 1200)])
def test_all_spin_rewards_any_piece(mods, points):
    game = Game(mods=mods, queue="S", board=["......X...", "XXXX..XXXX", "XXX..XXXXX"])
    play(game, "rotate_ccw right firm_drop")
    before = game.score
    play(game, "rotate_ccw hard_drop")
    assert (game.lines, game.score - before) == (2, points)


def test_a_four_sends_a_gift():
    match = Match(2, mods=["gift"], queue="I", board=["XXXXXXXXX."] * 4)
    play(match.games[0], FOUR)
    match.tick(2)
    assert ["Cross" in game.next for game in match.games] == [False, True]


def further_piece(name, steer):
    """A mod that puts a second piece in play on the first tick, and then steers it."""
    mod = Mod(name="a_further_piece")

    @mod.system(Phase.GRAVITY)
    def drive(board):
        if board.ticks == 1:
            steer(board, board.spawn_piece(name))

    return mod


def test_dynamite_plants_one_stick_in_each_of_several_pieces():
    game = Game(mods=["dynamite:one_in=1", further_piece("O", lambda board, piece: None)])
    game.tick()
    lit = {block for block, _ in game.query(Look)}
    assert [len(lit & set(each.blocks)) for _, (each,) in game.query(InPlay)] == [1, 1]


@pytest.mark.parametrize(("mods", "spin"), [([], Spin.NONE), (["all_spin"], Spin.FULL)])
def test_all_spin_judges_the_piece_that_has_locked_and_not_the_players(mods, spin):
    def spin_in(board, piece):
        for move, amount in [(Move.TURN, -1), (Move.SHIFT, 1), (Move.FIRM_DROP, 1)]:
            board.intend(move, amount, piece=piece)
        board.intend(Move.TURN, -1, piece=piece)
        board.intend(Move.HARD_DROP, piece=piece)

    rows = ["......X...", "XXXX..XXXX", "XXX..XXXXX"]
    game = Game(mods=[*mods, further_piece("S", spin_in)], queue="O", board=rows)
    game.tick()
    assert (game.lines, game[LastLock].spin, game.piece.name) == (2, spin, "O")

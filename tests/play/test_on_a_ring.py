"""What is built on the engine either plays a ring as it is, or refuses it by name."""

import random

import pytest

from tests.net.table import Table, incoming, tap
from tests.rings import ring, turned
from tests.support import DATA, autoplayed, play, replayed, stack
from tetris_ecs import Game, LastLock, Match, Spin, TetrisError, shortest_way
from tetris_ecs.ai.tbp.rules import check_rules
from tetris_ecs.content.puzzles import load_puzzle
from tetris_ecs.content.setups import recipe_for
from tetris_ecs.play.intended_solution import solution_lines
from tetris_ecs.play.playback import Playback
from tetris_ecs.play.search.placements import moves_of, starts_of
from tetris_ecs.play.search.reach import Reach
from tetris_ecs.play.solver import Solver, Verdict
from tetris_ecs.play.stored.level_keys import level_key
from tetris_ecs.play.stored.score_tables import score_table_of

RING = 'rules = { extends = "modern", board = { wrap = true } }\n'
# Only a piece that lies across the seam fills these gaps.
SPLIT_GAP = 'queue = "I"\nboard = "..XXXXXX.."\n[goal]\nclear_board = true\n'
SPLIT_SLOT = [".X........", "..XXXXXXX.", ".XXXXXXXXX"]


def test_a_puzzle_is_solved_across_the_seam_and_not_between_walls(write, cli):
    walled, joined = write("walled.toml", SPLIT_GAP), write("joined.toml", RING + SPLIT_GAP)
    assert Solver(load_puzzle(walled)).work(1000) is Verdict.NONE
    assert Solver(load_puzzle(joined)).work(1000) is Verdict.SOLVED
    assert "It can be solved with 1 of its pieces" in cli("check", "--solve", joined).out


@pytest.mark.sampled(1)
@pytest.mark.parametrize("by", range(10))
def test_the_solver_builds_a_spin_slot_anywhere_round_the_ring(write, by):
    rows = turned(["..XXXXXXX.", ".XXXXXXXXX"], by)
    text = f'{RING}queue = "IT"\nboard = {rows}\n[goal]\nspin = 2\n'
    solver = Solver(load_puzzle(write("slot.toml", text)))
    assert solver.work(10_000) is Verdict.SOLVED


def test_a_win_across_the_seam_becomes_the_solution(write):
    game = Game.from_puzzle(write("joined.toml", RING + SPLIT_GAP))
    game.journal.entries = []
    play(game, "right " * 15 + "hard_drop")
    assert solution_lines(game) in (["left ×5, hard_drop"], ["right ×5, hard_drop"])


@pytest.mark.sampled(2)
@pytest.mark.parametrize("seed", range(12))
def test_paths_hold_when_the_piece_sinks_after_every_move(seed):
    dice = random.Random(seed)
    rows = ["".join(dice.choices("X..", k=7)) for _ in range(4)]
    game = Game(ring(), size=(7, 10), board=rows, seed=seed)
    moves = moves_of(game.board)
    bits = game.reader.read(moves.grid.stride)[0]
    reach = Reach(moves, bits, *starts_of(game.board, moves, bits)[0][:3], sinks=True)
    for rest in reach.rests():
        twin = game.copy()
        twin.tap("firm_drop", *(key for step in reach.path(rest)[0] for key in (step, "firm_drop")))
        assert twin.piece.cells == moves.grid.cells(rest.bits)


def test_the_fewest_presses_are_taps_the_shorter_way_round():
    board = Game(ring()).board
    places = [[((left + x) % 10, y) for x in (0, 1) for y in (0, 1)] for left in range(10)]
    ways = [shortest_way(board, "O", cells) for cells in places]
    assert [len(way) for way in ways] == [4, 3, 2, 1, 0, 1, 2, 3, 4, 5]
    assert not any(press.held for way in ways for press in way)


@pytest.mark.parametrize(("moves", "faults"), [("left " * 5, 0), ("left " * 6, 1)])
def test_the_longer_way_round_is_a_fault(moves, faults):
    assert play(Game(ring(), queue="O"), moves + "hard_drop").finesse_faults == faults


def drill(write, rules, rows, more=""):
    return write("drill.toml", f'name = "Seam"\n{rules}[[round]]\n{more}outline = {rows}\n')


def test_a_drill_has_a_spin_across_the_seam(write):
    rows, more = [".X........", "TTXXXXXXXT", "TXXXXXXXXX"], 'queue = "T"\ngoal = "spin"\n'
    with pytest.raises(TetrisError, match="do not make whole T pieces"):
        Game(mode=drill(write, "", rows, more))
    game = Game(mode=drill(write, RING, rows, more))
    game.place(next(each for each in game.placements() if each.spin and (9, 1) in each.cells))
    game.tick(300)
    assert game.won


def test_a_drill_on_a_ring_has_no_wall_to_spin_against(write):
    rows, more = ["T.........", "TT........", "TXXXXXXXXX"], 'queue = "T"\ngoal = "spin"\n'
    Game(mode=drill(write, "", rows, more))
    with pytest.raises(TetrisError, match="cannot be spun into"):
        Game(mode=drill(write, RING, rows, more))


def test_a_spin_across_the_seam_is_a_placement():
    game = Game(ring(), queue="T", board=SPLIT_SLOT)
    cells = (0, 0), (0, 1), (1, 1), (9, 1)
    game.place(next(each for each in game.placements() if each.cells == cells))
    assert (game.board[LastLock].spin, game.lines) == (Spin.FULL, 2)


def test_a_ring_has_its_own_level_key_and_score_table(write):
    def recipe(wrap):
        rules = f'rules = {{ extends = "modern", board = {{ {wrap} }} }}\n'
        return load_puzzle(write("level.toml", rules + SPLIT_GAP))

    for key_of in (level_key, lambda each: score_table_of(each)[0]):
        unsaid, walled, joined = (key_of(recipe(w)) for w in ("", "wrap = false", "wrap = true"))
        assert unsaid == walled != joined


def test_fumen_and_outside_bots_refuse_a_ring(write, cli, tmp_path):
    result = cli(
        "convert", write("joined.toml", RING + SPLIT_GAP), tmp_path / "out.fumen", status=1
    )
    assert "wrap = true" in result.err
    with pytest.raises(TetrisError, match="wrap = true"):
        check_rules(recipe_for(ring()))


@pytest.mark.slow
def test_a_batch_refuses_a_ring():
    tables = pytest.importorskip("tetris_ecs.ai.batch.tables")
    with pytest.raises(tables.Unplayable, match="wrap = true"):
        tables.tables_for(recipe_for(ring()), tables.Task(20, "lines", False, None))


@pytest.mark.slow
def test_a_match_on_a_ring_replays(tmp_path):
    match = autoplayed(Match(2, ring(), seed=1, size=(6, 14)), 150)
    assert all(game.lines for game in match.games)
    replayed(match, tmp_path / "ring.replay")


def test_the_stored_game_on_a_ring_replays():
    playback = Playback(DATA / "stored" / "games" / "ring.replay")
    playback.step(playback.length)
    assert (playback.desync, playback.error) == (None, None)


@pytest.mark.slow
def test_a_room_plays_a_ring_that_only_the_host_has():
    rules = ring()
    table = Table(rules=rules, queue="OO", board=[".XXXXXXXX."] * 2)
    rules.unlink()
    one, other = table.start()
    tap(one, *["left"] * 5, "hard_drop")
    table.run(0.3)
    assert (stack(one), incoming(other) > 0) == ([], True)
    table.lose(other)
    table.run(0.3)
    for client in table.clients:
        assert client.round.checksums() == list(table.host.result.checksums)

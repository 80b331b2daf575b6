import json

import pytest

from tests.support import play
from tetris_ecs import Block, Game, Position, TetrisError
from tetris_ecs.content.shapes import load_pack
from tetris_ecs.rules.mode import Goal
from tetris_ecs.rules.queues import QueuePattern
from tetris_ecs.rules.words import goal_words

FLAG = '[[shape]]\nname = "F"\ncolor = "white"\nlegend = { r = "red" }\ncells = ["#r", "#."]\n'


@pytest.mark.parametrize(
    ("text", "count", "first"),
    [
        ("*p4", 840, "IOTS"),
        ("*!", 5040, "IOTSZJL"),
        ("[TZ]p2", 2, "TZ"),
        ("t, [^t]p2", 30, "TIO"),
        ("*,*", 49, "II"),
        ("T,*;*,T", 13, "TI"),
    ],
)
def test_a_pattern_stands_for_each_of_its_queues_once(text, count, first):
    pattern = QueuePattern(text, load_pack("tetrominoes"))
    queues = [*pattern.queues()]
    assert (pattern.count(), len(set(queues)), "".join(queues[0])) == (count, len(queues), first)
    assert len(queues) == count
    assert {pattern.deal(seed) for seed in range(30)} <= set(queues)


def test_a_puzzle_deals_one_of_its_pattern_s_queues_by_its_seed(write, cli, tmp_path):
    path = write("p.toml", 'queue = "T,[SZ]p2"\ngoal.lines = 1')
    games = [Game.from_puzzle(path, seed=seed) for seed in range(12)]
    assert {(game.piece.name, *game.next) for game in games} == {(*"TSZ",), (*"TZS",)}
    play(games[0], "hard_drop " * 3)
    games[0].save_replay(tmp_path / "p.replay")
    assert games[0].over
    assert "as recorded" in cli("replay", tmp_path / "p.replay", "--verify").out


@pytest.mark.parametrize(("combo", "won"), [(2, True), (3, False)])
def test_a_combo_goal_counts_the_clears_after_the_first(write, combo, won):
    board = ["XXX....XXX"] * 3
    game = Game.from_puzzle(
        write("p.toml", f'queue = "III"\nboard = {board}\ngoal.combo = {combo}')
    )
    play(game, "hard_drop " * 3)
    assert (game.over, game.won) == (True, won)


@pytest.mark.parametrize(("spins", "verdict"), [(2, 1), (3, 0)])
def test_a_goal_counts_spins(write, cli, spins, verdict):
    board = ["XXXX......", "XXX...XXXX", "XXXX.XXXXX"] * 2
    text = f'queue = "TTT"\nboard = {board}\ngoal = {{ spin = 2, spins = {spins} }}'
    assert json.loads(cli("solve", write("p.toml", text), "--json").out)["solved"] == verdict


@pytest.mark.parametrize(
    ("spins", "words"),
    [(0, "Make a spin that clears 2 rows"), (3, "Make 3 spins that each clear 2 rows")],
)
def test_a_goal_of_spins_is_put_in_words(spins, words):
    assert goal_words(Goal(spin=2, spins=spins, pieces=7)) == f"{words}. You have 7 pieces."


def test_each_block_keeps_its_colour_as_the_piece_turns_and_locks(write):
    game = Game(shapes=write("flag.toml", FLAG), seed=1)
    play(game, "rotate_cw hard_drop")
    blocks = game.query(Position, Block)
    colors = {(at.x, at.y): block.color for _, (at, block) in blocks if at.y < 2}
    left = min(x for x, _ in colors)
    assert colors == {(left, 1): "#ffffff", (left + 1, 1): "#ffffff", (left + 1, 0): "#ff0000"}


def test_a_block_whose_colour_is_not_in_the_legend_is_refused(write):
    with pytest.raises(TetrisError, match="'g'"):
        load_pack(write("flag.toml", FLAG.replace('"#."', '"#g"')))


def test_check_gives_pivots_and_kicks(cli):
    shapes = json.loads(cli("check", "--json", "tetrominoes").out)["shapes"]
    [t] = [each for each in shapes if each["name"] == "T"]
    assert t["pivot"] == [1, 0]
    assert t["kicks"]["0>R"] == [[0, 0], [-1, 0], [-1, 1], [0, -2], [-1, -2]]

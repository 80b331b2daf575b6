import copy
import gc
import pickle
import random

import esper
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support import left, mash, mashed, play, python, stack
from tetris_ecs import (
    Action,
    Attack,
    Block,
    Game,
    Handling,
    Incoming,
    InPlay,
    Intent,
    Intents,
    LastLock,
    Match,
    Move,
    Neighbours,
    Spin,
    TetrisError,
)
from tetris_ecs.engine.board import state
from tetris_ecs.engine.board.questions import Card, Question
from tetris_ecs.engine.board.world import world_of
from tetris_ecs.engine.ecs.codecs import field_names


def test_a_piece_fills_a_row():
    game = Game(rules="modern", seed=7, queue=["I", "T"], board=["XXX....XXX"])
    game.tap(Action.HARD_DROP)
    assert (game.lines, game.piece.name, game.pieces, game.ticks) == (1, "T", 1, 1)


def test_esper_runs_the_systems_in_the_order_of_their_phases():
    game = Game()
    world = world_of(game)
    with world:
        assert esper._processors == world.processors
    names = " ".join(system.name for system in world.schedule.systems)
    assert names == (
        "input gravity collision lock top_out spin line_clear bomb "
        "scoring attack pressure goal garbage spawn"
    )


def test_importing_the_package_loads_no_graphics():
    code = "import sys, tetris_ecs; tetris_ecs.Game(); print({'arcade', 'pyglet'} & {*sys.modules})"
    assert python("-c", code).stdout == "set()\n"


def test_seed_zero_is_a_seed():
    assert Game(seed=0).checksum() == Game(seed=0).checksum() != Game(seed=1).checksum()


def test_a_game_that_is_over_no_longer_ticks():
    game = play(Game(seed=1), "hard_drop " * 20)
    before = game.checksum()
    play(game, "left hold").tick(10)
    assert (game.over, game.won, game.checksum()) == (True, False, before)


def test_a_query_gives_copies():
    game = Game(queue="T")
    for _, (sees,) in game.query(Neighbours):
        sees.left = 1
    assert left(play(game, "left")) == 2


def test_eight_games_in_turn_equal_the_same_eight_alone():
    games, dice = [Game(seed=n) for n in range(8)], [random.Random(n) for n in range(8)]
    for _ in range(300):
        for game, die in zip(games, dice, strict=True):
            mash(game, die)
            game.tick()
    alone = [mashed(Game(seed=n), random.Random(n), 300) for n in range(8)]
    assert [game.checksum() for game in games] == [game.checksum() for game in alone]
    assert len({game.checksum() for game in games}) == 8


def pickled(game):
    return pickle.loads(pickle.dumps(game))


@given(
    st.integers(0, 2**32),
    st.integers(0, 120),
    st.tuples(st.integers(4, 12), st.integers(8, 30)),
    st.sampled_from([Game.copy, copy.copy, copy.deepcopy, pickled]),
)
def test_a_copy_goes_on_exactly_as_its_original(seed, ticks, size, duplicate):
    game = mashed(Game(seed=seed, size=size, handling=Handling(das=3)), random.Random(seed), ticks)
    game.press(Action.LEFT)
    twin, before = duplicate(game), game.checksum()
    mashed(twin, random.Random(1), 100)
    assert game.checksum() == before
    mashed(game, random.Random(1), 100)
    assert (twin.checksum(), twin.rows(), twin.piece) == (game.checksum(), game.rows(), game.piece)


@pytest.mark.slow
@pytest.mark.parametrize("hash_seed", ["1", "2"])
def test_checksums_agree_between_processes(hash_seed, write):
    game = mashed(Game(seed=9), random.Random(2), 60)
    saved = write("game.pickle", pickle.dumps(game))
    code = (
        "import pickle, random, sys; from tests.support import mashed; from tetris_ecs import Game;"
        "opened = pickle.load(open(sys.argv[1], 'rb'));"
        "games = [opened, mashed(Game(seed=9), random.Random(2), 60)];"
        "print(*[mashed(game, random.Random(3), 99).checksum() for game in games])"
    )
    wanted = mashed(game, random.Random(3), 99).checksum()
    assert python("-c", code, saved, PYTHONHASHSEED=hash_seed).stdout.split() == [wanted] * 2


def test_a_held_key_is_part_of_the_checksum():
    holding, idle = Game(seed=1, queue="O"), Game(seed=1, queue="O")
    holding.press(Action.ROTATE_CW)
    holding.tick()
    idle.tap(Action.ROTATE_CW)
    assert holding.piece == idle.piece
    assert holding.checksum() != idle.checksum()


def other_than(value, name):
    if name == "questions":
        return [Question("Which?", (Card("This"),))]
    if name == "due":
        return {(0, "x"): 1}
    if isinstance(value, list):
        return [*value, Attack()] if value and isinstance(value[0], Attack) else [*value, "x"]
    if value is None:
        return LastLock() if name == "waiting" else 1
    return {Spin: Spin.FULL, str: "x", bool: not value}.get(type(value)) or (value != 1 and 1) or 0


def test_every_field_that_can_change_a_game_is_hashed():
    game = Game(seed=1)
    game.board[Incoming].attacks.append(attack := Attack())
    world, usual, left_out = world_of(game), game.checksum(), set()
    player = world.players[0]
    tables = world.states, world.tables[player], world.tables[world.steered[player]]
    for component in [attack, *(each for table in tables for each in table.values())]:
        for name in field_names(type(component)):
            value = getattr(component, name)
            if type(component) not in (state.Stats, state.LastPiece, InPlay) and name != "pending":
                object.__setattr__(component, name, other_than(value, name))
                if game.checksum() == usual:
                    left_out.add(f"{type(component).__name__}.{name}")
                object.__setattr__(component, name, value)
    # The count of entries is the serial of the newest piece, which is hashed.
    assert left_out == {"Ending.reason", "Dealer.entries"}
    game.board[Intents].pending.append(Intent(Move.HOLD))
    assert game.checksum() != usual


@pytest.mark.slow
def test_ten_thousand_dropped_games_leave_no_worlds_behind():
    gc.collect()
    before = set(esper.list_worlds())
    for seed in range(10_000):
        Game(seed=seed)
    assert set(esper.list_worlds()) <= before


def test_a_program_s_own_esper_world_is_left_selected_and_untouched():
    esper.switch_world("mine")
    try:
        game = play(Game(seed=1), "hard_drop")
        assert stack(game.copy()) == stack(game) != []
        assert (esper.current_world, list(esper.get_entities())) == ("mine", [])
    finally:
        esper.switch_world("default")
        esper.delete_world("mine")


@pytest.mark.parametrize(
    ("options", "named"),
    [
        ({"rules": "modren"}, "Did you mean 'modern'"),
        ({"size": (3, 20)}, "4 to 200"),
        ({"size": (10, 10**9)}, "4 to 200"),
        ({"size": "big"}, "(width, height)"),
        ({"queue": ["Q"]}, "no shape 'Q'"),
        ({"board": ["X" * 11]}, "10 wide"),
        ({"board": ["X?"]}, "'?'"),
        ({"start_level": 0}, "no level 0"),
        ({"seed": "lucky"}, "seed"),
        ({"handling": 5}, "handling"),
    ],
)
def test_a_bad_option_is_named(options, named):
    with pytest.raises(TetrisError) as refusal:
        Game(**options)
    assert named in str(refusal.value)


def test_a_bad_call_is_named():
    with pytest.raises(TetrisError, match="Did you mean 'left'"):
        Game().press("lefft")
    with pytest.raises(TetrisError, match="whole number"):
        Game().tick(-1)
    with pytest.raises(TetrisError, match="das cannot be -1"):
        Handling(das=-1)


def test_a_legend_colours_the_starting_board():
    [game] = Match(1, board=["R."], legend={"R": "red"}).games
    assert game.query(Block)[0][1][0].color == "#ff0000"
    for legend, words in ((["R"], "Give a dict"), ({"R": "rde"}, "legend"), ({}, "has 'R'")):
        with pytest.raises(TetrisError, match=words):
            Game(board=["R."], legend=legend)

"""A mod sets the pace, makes the next piece wait, paints pieces and scores clears of its own."""

import pickle

import pytest

from tests.support import bottom, changes, inside, landed, left, play, stack, wait_for_piece
from tetris_ecs import (
    Block,
    Falling,
    Game,
    GameStarted,
    Handling,
    Incoming,
    Match,
    Mod,
    Paint,
    Phase,
    PieceDealt,
    PieceLocked,
    Position,
    TetrisError,
    Timing,
)
from tetris_ecs.content.setups import recipe_for
from tetris_ecs.play.game import game_from

RED, BLUE = "#ff0000", "#0000ff"


def timed(**fields):
    mod = Mod()

    @mod.on(GameStarted)
    def set_timing(board, event):
        for name, value in fields.items():
            setattr(board[Timing], name, value)

    return [mod]


@pytest.mark.parametrize(
    ("gravity", "ticks", "rows"), [(6 / 256, 128, 3), (0.5, 10, 5), (3, 2, 6), (0, 500, 0)]
)
@pytest.mark.parametrize("rules", ["modern", "gameboy"])
def test_gravity_is_in_rows_a_tick(rules, gravity, ticks, rows):
    game = Game(rules, mods=timed(gravity=gravity), queue="O")
    start = bottom(game)
    game.tick(ticks - 1)
    assert start - bottom(game) < max(1, rows)
    game.tick()
    assert start - bottom(game) == rows


def test_a_faster_gravity_does_not_cash_in_the_time_spent_at_a_slower():
    game = Game(queue="O")
    game.tick(50)
    start, game.board[Timing].gravity = bottom(game), 0.5
    game.tick(2)
    assert start - bottom(game) == 1


def test_soft_drop_works_with_no_gravity_and_a_handicap_scales_gravity():
    game = Game(mods=timed(gravity=0), queue="O")
    game.press("soft_drop")
    game.tick(90)
    assert game.pieces == 1
    slow = game_from(recipe_for(mods=timed(gravity=1), queue="O").changed(speed=0.5))
    assert changes(slow, bottom, 6) == [2, 4, 6]


@pytest.mark.parametrize("rules", ["modern", "nes"])
def test_the_lock_delay_is_the_mods_under_any_rules(rules):
    game = Game(rules, mods=timed(gravity=30, lock_ticks=7), size=(10, 10), queue="O")
    while bottom(game):
        game.tick()
    landing = game.ticks
    assert landed(game).ticks - landing == 6  # The tick of the landing counts too.


@pytest.mark.parametrize(
    ("rules", "fields", "waits"),
    [
        ("modern", {"entry_ticks": 9}, (9, 9)),
        ("modern", {"clear_ticks": 5}, (0, 5)),
        ("gameboy", {"entry_ticks": 0, "clear_ticks": 7}, (0, 7)),
        ("gameboy", {"entry_ticks": 4}, (4, 95)),
    ],
)
def test_the_entry_and_the_clear_each_have_a_delay(rules, fields, waits):
    found = []
    for row in ("X.........", "XXXX..XXXX"):
        game = Game(rules, mods=timed(**fields), queue="OO", board=[row])
        game.press("soft_drop")
        found.append(wait_for_piece(landed(game)))
    assert tuple(found) == waits


def test_das_and_arr_win_over_the_players():
    game = Game(mods=timed(das=4, arr=3), handling=Handling(das=1, arr=0), size=(30, 20))
    game.press("left")
    assert changes(game, left, 12) == [1, 5, 8, 11]


@pytest.mark.parametrize(
    ("field", "value"),
    [
        ("gravity", -1),
        ("gravity", float("nan")),
        ("das", -0.5),
        ("lock_ticks", "9"),
        ("entry_ticks", 1.5),
    ],
)
def test_a_timing_that_cannot_be_is_refused_where_it_is_set(field, value):
    with pytest.raises(TetrisError, match=f"Timing.{field} is .* or None.*set_timing"):
        Game(mods=timed(**{field: value}))


def waiting(phase=None, until=0, ticks=1):
    mod = Mod()
    if phase is None:
        mod.on(PieceLocked)(lambda board, event: board.delay_spawn(ticks))
    else:
        mod.system(phase)(lambda board: board.ticks < until and board.delay_spawn())
    return [mod]


def test_the_next_piece_waits_and_a_held_turn_and_hold_still_apply():
    game = play(Game(mods=waiting(ticks=12), queue="OTL"), "hard_drop")
    game.press("rotate_cw")
    game.press("hold")
    assert wait_for_piece(game) == 12
    game.tick()
    assert (game.held, game.piece.name, game.piece.rotation) == ("T", "L", 1)


@pytest.mark.parametrize(("phase", "enters_on"), [(Phase.CLEAR, 20), (Phase.SPAWN, 21)])
def test_a_system_holds_the_next_piece_for_as_long_as_it_asks(phase, enters_on):
    game = Game(mods=waiting(phase, until=20))
    game.tick()
    wait_for_piece(play(game, "hard_drop"))
    assert game.ticks == enters_on


def test_a_copy_and_a_checksum_know_of_the_wait_and_the_timing():
    game = play(Game(seed=1, mods=waiting(ticks=12)), "hard_drop")
    assert wait_for_piece(game.copy()) == 12
    assert game.checksum() != play(Game(seed=1, mods=waiting(ticks=13)), "hard_drop").checksum()
    assert Game(seed=1, mods=timed()).checksum() == Game(seed=1).checksum()
    assert pickle.loads(pickle.dumps(Game(mode="master")))[Timing].entry_ticks == 25


def test_the_inputs_that_a_mod_is_shown_cannot_be_changed():
    mod, seen = Mod(), []
    mod.system(Phase.INPUT)(lambda b: seen.extend([b.inputs, b.inputs_of(b.players[0])]))
    Game(mods=[mod]).tap("left")
    assert seen == [(("press", "left"), ("release", "left"))] * 2


def painter():
    mod = Mod()
    mod.on(PieceDealt)(lambda board, e: board.add(e.piece, Paint(["red", "blue", "blue", "blue"])))
    return [mod]


def red_cell(game):
    [cell] = [at for _, (at, block) in game.query(Position, Block) if block.color == RED]
    return cell


def test_paint_follows_the_shapes_cells_through_a_turn_the_hold_and_the_lock():
    game = Game(mods=painter(), queue="IO")
    assert red_cell(game) == min(game.piece.cells)
    assert red_cell(play(game, "rotate_cw")) == max(game.piece.cells)
    play(game, "hold hard_drop hold")
    colors = [block.color for _, (block, _) in game.query(Block, Falling)]
    assert (game.piece.name, colors) == ("I", [RED, BLUE, BLUE, BLUE])


def test_painting_a_piece_in_play_recolours_it_and_taking_the_paint_off_undoes_that():
    game = Game(queue="O")
    board, usual = game.board, game.query(Block)
    piece = board.piece_of(board.players[0])
    with inside(game):
        board.add(piece, Paint([RED] * 4))
        assert {block.color for _, (block,) in game.query(Block)} == {RED}
        board.remove(piece, Paint)
    assert game.query(Block) == usual


@pytest.mark.parametrize(
    ("paint", "words"),
    [
        (lambda b: b.add(b.next[0], Paint([RED] * 3)), "4 blocks, and its Paint has 3"),
        (lambda b: b.add(b.falling[0], Paint([RED])), "not a piece"),
        (lambda b: Paint("red"), "a colour for each block"),
        (lambda b: Paint(["rde"]), "'rde' is not a colour"),
    ],
)
def test_a_wrong_paint_is_named(paint, words):
    game = Game()
    with inside(game), pytest.raises(TetrisError, match=words):
        paint(game.board)


def test_a_clear_of_ones_own_scores_counts_cancels_and_attacks():
    mod = Mod()
    mod.on(PieceLocked)(lambda b, event: b.clear_blocks(event.blocks, points=7, lines=10, attack=3))
    match = Match(2, "party", mods=[mod], mode="sprint:lines=20")
    one, other = match.games
    one.tap("hard_drop")
    assert (one.score, one.lines, one.attack, stack(one)) == (7, 10, 3, [])
    match.tick(2)
    assert other.level == one.level > Game("party").level
    assert play(one, "hard_drop").won

    game = Game(mods=[mod])
    game.receive(("garbage", 5))
    assert [each.rows for each in play(game, "hard_drop")[Incoming].attacks] == [2]


def test_a_clear_of_what_is_not_settled_clears_nothing():
    game = Game(board=["XX........"])
    with inside(game), pytest.raises(TetrisError, match="not a settled block"):
        game.board.clear_blocks([*game.board.stack, game.board.falling[0]])
    assert stack(game) == ["XX........"]


def test_a_randomiser_has_a_history_and_a_state(mod_file):
    code = """
        @mod.state
        class Seen:
            longest: int = 0
        @mod.randomiser(history=9)
        def deal(roll, pool, recent, board):
            board[Seen].longest = max(board[Seen].longest, len(recent))
            return [pool[board[Seen].longest % 7]]
    """
    game = Game(mods=[mod_file(code)], mode="zen")
    assert (game.piece.name, *game.next) == tuple("IOTSZJ")
    twin = pickle.loads(pickle.dumps(play(game, "hard_drop " * 2)))
    assert play(twin, "hard_drop " * 9).next == play(game, "hard_drop " * 9).next == tuple("TTTTT")


def test_a_randomiser_with_a_default_argument_sees_two_as_before():
    mod, seen = Mod(), set()
    mod.randomiser(lambda roll, pool, recent, n=1: seen.add((len(recent), n)) or ["T"])
    Game(mods=[mod])
    assert seen == {(0, 1), (1, 1), (2, 1)}

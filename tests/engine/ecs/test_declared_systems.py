"""A system may declare its queries, its states and when it runs."""

import importlib.util
import sys

import esper
import pytest

from tests.support import ROOT, play, python
from tetris_ecs import (
    Bombs,
    Fall,
    Game,
    InPlay,
    LastLock,
    Locked,
    Mod,
    Phase,
    Piece,
    PieceLocked,
    Query,
    Queued,
    Tally,
    TetrisError,
    When,
)


def test_it_is_handed_its_queries_and_states_in_the_order_of_its_arguments():
    mod, seen = Mod(), []

    @mod.system(Phase.SPAWN)
    def look(board, tally: Tally, pieces: Query[Piece, InPlay], queued: Query[Queued], extra=7):
        assert tally is board[Tally] and list(pieces) == board.query(Piece, InPlay)
        seen.append((tally.pieces, pieces[0][1][0].name, len(queued) >= 5, extra))

    play(Game(mods=[mod], queue="TO"), "left hard_drop")
    assert seen == [(0, "T", True, 7), (1, "O", True, 7)]


def test_a_processor_and_a_replacement_may_declare_theirs():
    mod = Mod()

    @mod.system(Phase.SCORE, when=When.any(Locked))
    class Pay(esper.Processor):
        def process(self, board, tally: Tally):
            tally.score += 1000

    @mod.replace("gravity")
    def hang(board, pieces: Query[Fall]):
        for _, (fall,) in pieces:
            fall.hang_ticks += 1

    game = Game(mods=[mod], queue="OO")
    game.tick(100)
    assert (game.score, game[Fall].hang_ticks) == (0, 100)
    assert play(game, "hard_drop").score == 1000 + 2 * 19


def test_a_query_stays_as_it_was_while_the_system_changes_the_board():
    mod, sizes = Mod(), []

    @mod.system(Phase.SPAWN)
    def discard(board, queued: Query[Queued]):
        for piece, _ in queued:
            board.discard_piece(piece)
        sizes.append(sum(board.has(piece, Queued) for piece, _ in queued))

    Game(mods=[mod]).tick(2)
    assert sizes == [0, 0]


def test_a_state_that_was_replaced_through_esper_is_the_one_that_is_handed_on():
    mod, scores = Mod(), []
    mod.system(Phase.INPUT)(
        lambda board: esper.add_component(esper.get_component(Tally)[0][0], Tally(score=9))
    )

    @mod.system(Phase.GRAVITY, when=When.set(Tally, "score"))
    def read(board, tally: Tally):
        scores.append(tally.score)

    Game(mods=[mod]).tick()
    assert scores == [9]


@pytest.mark.parametrize(
    ("when", "ticks"),
    [
        ((), [1, 2, 3, 4, 5]),
        (When.any(Locked), [2, 5]),
        (When.now(LastLock, "tick"), [2, 5]),
        (When.set(Bombs, "aimed"), [4]),
        (When.set(Tally, "pieces"), [2, 3, 4, 5]),
        ([When.set(Bombs, "aimed"), When.any(Locked), When.now(LastLock, "tick")], [2, 4, 5]),
    ],
)
def test_it_sleeps_unless_one_of_its_conditions_holds(when, ticks):
    mod, ran = Mod(), []
    mod.system(Phase.LOCK, when=when)(lambda board: ran.append(board.ticks))
    game = Game("casual", mods=[mod])
    game.tick()
    game.tap("hard_drop")
    game.tick()
    game.board[Bombs].aimed.append((0, 0))
    game.tick()
    game.tap("hard_drop")
    assert ran == ticks


@pytest.mark.parametrize(("phase", "turns"), [(Phase.CLEAR, [0, 1]), (Phase.SCORE, [0])])
def test_it_runs_again_after_its_event_unless_that_comes_too_late_to_score(phase, turns):
    mod, ran = Mod(), []
    mod.system(Phase.LOCK, again_after=PieceLocked)(lambda board: ran.append(board[Tally].pieces))
    mod.system(phase)(lambda board: board.lock_piece(board.query(InPlay)[0][0]))
    Game(mods=[mod]).tick()
    assert ran == turns


def test_a_replacement_is_awake_but_takes_the_second_turn_of_its_built_in():
    mod, ran = Mod(), []
    mod.replace("spin")(lambda board: ran.append(board.ticks))
    mod.system(Phase.CLEAR)(
        lambda board: board.ticks == 2 and board.lock_piece(board.query(InPlay)[0][0])
    )
    Game(mods=[mod]).tick(2)
    assert ran == [1, 2, 2]


@pytest.mark.parametrize(
    ("lines", "words"),
    [
        ("(Phase.LOCK)\ndef run(board, pieces): ...", r"write this as `def run\(board\):`"),
        ("(Phase.LOCK)\ndef run(board, n: int): ...", "n must be a state or a query"),
        ("(Phase.LOCK)\ndef run(board, pieces: Query): ...", "pieces must be a state or a query"),
        ("(Phase.LOCK)\ndef run(board, tally: 'Taly'): ...", "'Taly' is not defined"),
        ("(Phase.LOCK)\ndef run(board, keys: Keys): ...", r"state Keys.* use Query\[Keys\]"),
        ("(Phase.LOCK, when=Locked)\ndef run(board): ...", r"When\.any\(Locked\)"),
        ("(Phase.LOCK, when=When.any(3))\ndef run(board): ...", "needs a component's class"),
        ("(Phase.LOCK, when=When.set(Tally, 'scor'))\ndef run(board): ...", "mean 'score'"),
        ("(Phase.LOCK, when=When.set(Keys, 'held'))\ndef run(board): ...", "state Keys"),
        ("(Phase.LOCK)\ndef run(tally: Tally): ...", "first argument is `board`. Put tally after"),
        (
            "(Phase.LOCK)\ndef run(board, q: Query[PieceLocked]): ...",
            "PieceLocked, which is no comp",
        ),
        ("(Phase.LOCK, when=When.any(PieceLocked))\ndef run(board): ...", "hear it with @mod.on"),
        ("(Phase.LOCK, again_after=Locked)\ndef run(board): ...", "Locked, which is no event"),
        ("(Phase.LOCK, again_after='lock')\ndef run(board): ...", "an event's class"),
    ],
)
def test_a_wrong_declaration_is_named_before_the_game_starts(mod_file, lines, words):
    with pytest.raises(TetrisError, match=words):
        Game(mods=[mod_file(f"@mod.system{lines}")])


def test_only_the_annotations_of_its_data_need_exist(mod_file):
    source = "@mod.system(Phase.LOCK)\ndef pay(board: 'B', tally: 'Tally') -> 'N': tally.score = 3"
    assert play(Game(mods=[mod_file(source)]), "left").score == 3


def test_it_is_handed_the_state_of_a_needed_mod_whose_file_it_imports(mod_file, monkeypatch):
    giver = mod_file("@mod.state\nclass Coins:\n    count: int = 7")
    spec = importlib.util.spec_from_file_location("mine", giver)
    monkeypatch.setitem(sys.modules, "mine", imported := importlib.util.module_from_spec(spec))
    spec.loader.exec_module(imported)
    mod = Mod(needs=["mine"])

    @mod.system(Phase.SCORE)
    def spend(board, coins: imported.Coins, tally: Tally):
        tally.score = coins.count

    assert play(Game(mods=[mod]), "left").score == 7


def test_a_clear_by_a_system_that_is_run_too_late_is_scored_on_the_next_tick():
    mod = Mod()

    @mod.system(Phase.SCORE)
    def fill(board):
        if board.ticks == 1:
            board.add_block(9, 0)
            board.run_system("line_clear")
            board.run_system("top_out")  # It is asleep, and would otherwise lose.

    game = Game(mods=[mod], board=["X", "XXXXXXXXX."])
    game.tick(2)
    assert (game.lines, game.score, game.over) == (1, 100, False)


def test_running_a_system_leaves_the_callers_lock_to_be_judged():
    mod = Mod()

    @mod.system(Phase.CLEAR)
    def lock_early(board):
        [(piece, _)] = board.query(InPlay)
        board.move_piece(piece, dy=-board.room_below(piece))
        board.lock_piece(piece)
        board.run_system("goal")

    game = play(Game(mods=[mod], queue="I", board=["XXX....XXX"]), "soft_drop")
    assert (game.lines, game[LastLock].name) == (1, "I")


TYPED_MOD = """
from tetris_ecs import Block, Board, Mod, Phase, Position, Query

mod = Mod()

@mod.component
class Half:
    side: int

@mod.state(saved=True)
class Best:
    rows: int = 0

@mod.system(Phase.CLEAR)
def halve(board: Board, halves: Query[Half, Position], best: Best) -> None:
    if board.has(board.at(0, 0), Block):
        board.get(board.at(0, 0), Block)
    if board.has(seen := board.at(1, 0), Block):
        board.add(seen, Half(1))
    for _, (half, position) in halves:
        best.rows = Best(half.side + position.y).rows
    Half("left")

gems = Mod()

@gems.component
class Gem:
    worth: int

Gem(1)
"""


@pytest.mark.slow
def test_mypy_finds_only_the_real_mistake_in_a_typed_mod(write, tmp_path):
    path = write("typed.py", TYPED_MOD)
    result = python("-m", "mypy", "--cache-dir", tmp_path / "cache", path, cwd=ROOT)
    [error] = [line for line in result.stdout.splitlines() if ": error:" in line]
    assert 'typed.py:22: error: Argument 1 to "Half" has incompatible type "str"' in error

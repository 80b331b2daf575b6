"""A test may set up a board with a mod's own components, states and entities."""

import pickle
import re
import runpy
from types import SimpleNamespace

import pytest

from tests.support import ROOT
from tetris_ecs import Game, Match, TetrisError

GEMS = """
    from dataclasses import dataclass
    from enum import Enum

    bonus = mod.setting("bonus", 5)

    class Cut(Enum):
        ROUGH = "rough"
        FINE = "fine"

    @mod.component
    class Gem:
        worth: int

    @mod.component
    class Miner:
        at: Entity

    @mod.state
    class Purse:
        cut: Cut = Cut.ROUGH
        heard: int = 0

    @dataclass
    class Struck:
        times: int

    @mod.on(Struck)
    def hear(board, event):
        board[Purse].heard += event.times

    @mod.system(Phase.SCORE)
    def mine(board):
        for _, (miner,) in board.query(Miner):
            factor = 10 if board[Purse].cut is Cut.FINE else 1
            board[Tally].score += factor * board.get(miner.at, Gem).worth
"""


@pytest.fixture
def gems(mod_file):
    """The mod's names as a test imports them, which are not those of a game that loads it."""
    return SimpleNamespace(**runpy.run_path(str(mod_file(GEMS, "gems"))))


def test_imported_classes_work_in_a_game_that_loaded_the_mod_by_name_and_in_its_copies(gems):
    game = Game(mods=["gems:bonus=7"], board=["XX"])
    with game.edit() as board:
        board.add(block := board.at(1, 0), gems.Gem(board[gems.bonus]))
        board.create(gems.Miner(block))
        board[gems.Purse].cut = gems.Cut.FINE
        board.emit(gems.Struck(2))
        assert board.has(block, gems.Gem) and not board.has(board.at(0, 0), gems.Gem)
    games = [game, game.copy(), pickle.loads(pickle.dumps(game))]
    for each in games:
        each.tick(2)
        assert (each.score, each[gems.Purse].heard) == (140, 2)
    assert len({each.checksum() for each in games}) == 1


@pytest.mark.parametrize("ticks", [0, 5])
def test_a_lock_and_a_clear_in_an_edit_are_scored(ticks):
    game = Game(board=["XXX....XXX"], queue="IT")
    game.tick(ticks)
    with game.edit() as board:
        piece = board.piece_of(board.players[0])
        board.move_piece(piece, dy=-board.room_below(piece))
        board.lock_piece(piece)
    game.tick()
    assert (game.lines, game.piece.name) == (1, "T")
    with game.edit() as board:
        board.clear_rows([0])
    game.tick()
    assert game.lines == 2


def test_an_edited_game_has_no_replay_and_nor_has_its_copy_or_its_match(tmp_path):
    match = Match(2)
    earlier = match.games[1].copy()
    with match.games[1].edit() as board:
        board.add_block(0, 0)
    for edited in (match, match.copy(), match.games[1], match.games[1].copy()):
        with pytest.raises(TetrisError, match=r"no replay.*changed with edit\(\)"):
            edited.save_replay(tmp_path / "edited.replay")
    assert not (tmp_path / "edited.replay").exists()
    earlier.save_replay(tmp_path / "earlier.replay")


def test_the_board_checks_an_edit_and_is_lent_only_for_the_block(gems):
    game = Game(board=["X"])
    with pytest.raises(TetrisError, match="Gem is not a component"), game.edit() as board:
        board.add(board.at(0, 0), gems.Gem(1))
    with pytest.raises(TetrisError, match="not the one that is running"):
        board.add_block(1, 0)
    game.tap("hard_drop")
    assert game.pieces == 1


def test_the_manuals_test_of_pairs_passes(monkeypatch):
    monkeypatch.syspath_prepend(ROOT / "resources/bundles/pairs/mods")
    monkeypatch.setattr("sys.dont_write_bytecode", True)
    page = (ROOT / "docs/modders/tools.md").read_text("utf-8")
    [example] = re.findall(r"```py\n(.*?)```", page, re.DOTALL)
    exec(example, names := {})
    names["test_the_third_link_of_a_chain_attacks"]()

"""A mod can be a folder whose modules import each other."""

import pickle
import shutil

import pytest

from tests.support import python, replayed
from tests.user import at_title, playing
from tetris_ecs import Game, TetrisError

PAY = """from tetris_ecs import *
from . import mod
from .parts.sums import POINTS
@mod.system(Phase.SCORE)
def pay(board):
    from .parts import sums
    board[Tally].score += POINTS // sums.SHARE
"""


@pytest.fixture
def package(write):
    def package(folder="home/mods/pack", points=6, share=2):
        write(f"{folder}/pay.py", PAY)
        write(f"{folder}/parts/sums.py", f"POINTS, SHARE = {points}, {share}")
        top = '"""It pays."""\nfrom tetris_ecs import Mod\nmod = Mod()\nfrom . import pay\n'
        return write(f"{folder}/__init__.py", top).parent

    return package


def score_of(game):
    game.tick()
    return game.score


def test_it_plays_by_name_by_folder_and_by_its_first_file_and_leaves_no_litter(package, tmp_path):
    folder = package()
    for named in ("pack", folder, str(folder), folder / "__init__.py"):
        assert score_of(game := Game(mods=[named])) == 3
        assert replayed(game, tmp_path / "a.replay").replay.header.mods[0].name == "pack"
    assert not list(folder.rglob("__pycache__"))


def test_a_pickle_carries_every_module_to_another_process(package, write):
    folder = package("elsewhere/pack")
    file = write("game.pickle", pickle.dumps(Game(mods=[folder])))
    shutil.rmtree(folder)
    code = f"import pickle; g = pickle.load(open({str(file)!r}, 'rb')); g.tick(); print(g.score)"
    assert python("-c", code).stdout == "3\n"


def test_f5_loads_a_change_to_any_module_and_a_kept_game_finds_it_again(user, package):
    at_title(user)
    screen = playing(user, mods=[package("elsewhere/pack")])
    package("elsewhere/pack", points=100)
    user.tap("f5")
    user.frame()
    assert screen.game.score == 50 * screen.game.ticks > 0
    screen.leave()
    user.choose("Continue")
    assert user.top.play.game.score == screen.game.score


def test_an_error_names_the_module_and_no_made_up_one(package, write):
    folder = package(share=0)
    with pytest.raises(TetrisError, match=r"pack failed at .*pay.py, line 7.*in the system pay"):
        Game(mods=["pack"]).tick()
    (folder / "parts" / "sums.py").unlink()
    with pytest.raises(TetrisError, match=r"pay.py, line 3: .*No module named 'pack.parts'"):
        Game(mods=["pack"])
    with pytest.raises(TetrisError, match=r"make the mod a folder with an __init__\.py"):
        Game(mods=[write("lone.py", "from . import other")])

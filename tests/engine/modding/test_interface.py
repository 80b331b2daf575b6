import pickle
import sys

import esper
import pytest

from tests.support import bottom, left, python, stack
from tetris_ecs import Action, Game, Mod, Move, Phase, Source, Tally, TetrisError
from tetris_ecs.content.catalogue import catalogue
from tetris_ecs.content.files.places import MODS
from tetris_ecs.engine.board.world import world_of
from tetris_ecs.play.playback import Playback


def test_a_mod_reads_refuses_and_adds_intents():
    mirror = Mod()

    @mirror.system(Phase.GRAVITY)
    def swap(board):
        for intent in board.intents:
            if intent.move is Move.SHIFT and intent.source is Source.PRESS:
                board.refuse(intent)
                board.intend(Move.SHIFT, -intent.amount)

    game = Game(mods=[mirror], queue="T")
    game.tap(Action.LEFT)
    assert left(game) == 4


def test_an_esper_processor_can_replace_gravity():
    mod = Mod()

    @mod.replace("gravity")
    class Heavy(esper.Processor):
        def process(self, board):
            board.intend(Move.FALL, 2)

    game = Game(mods=[mod], queue="T")
    game.tick(5)
    assert bottom(game) == 9


def test_a_shape_a_randomiser_and_a_goal():
    mod = Mod()
    bar = mod.shape("Bar", "############")
    mod.randomiser(lambda roll, pool, recent: [bar])
    mod.goal("Clear two lines")(lambda board: board[Tally].lines >= 2)
    game = Game(mods=[mod])
    assert (game.width, set(game.next)) == (12, {"Bar"})
    game.tap(Action.HARD_DROP)
    game.tap(Action.HARD_DROP)
    assert game.won


def test_a_goal_that_is_refused_is_not_declared():
    mod = Mod()
    with pytest.raises(TetrisError, match=r"write this as `def <lambda>\(board\):`"):
        mod.goal("Never")(lambda: True)
    assert (mod.goals, mod.systems) == ([], [])


def test_a_key_is_pressed_held_and_replayed(tmp_path):
    mod = Mod(name="keyed")
    charge = mod.action("charge", key="e")

    @mod.system(Phase.SCORE)
    def count(board):
        board[Tally].score += 100 * board.pressed(charge) + board.holding(charge)

    game = Game(mods=[mod])
    game.press(charge)
    game.tick(5)
    game.release(charge)
    game.tick(5)
    game.save_replay(tmp_path / "a.replay")
    playback = Playback(tmp_path / "a.replay", [mod])
    playback.step(10)
    assert (game.score, playback.games[0].score, playback.desync) == (105, 105, None)


def test_order_goes_by_needs_and_name_and_needs_are_brought_in(mod_file):
    for name, needs in (("a", ["c"]), ("b", []), ("c", [])):
        mod_file("@mod.system(Phase.SPAWN)\ndef run(board): pass", name, needs=needs)
    for mods in (["a", "b"], ["c", "b", "a"]):
        names = [system.name for system in world_of(Game(mods=mods)).schedule.systems]
        assert names[-4:] == ["spawn", "b.run", "c.run", "a.run"]


def test_a_cycle_names_its_members(mod_file):
    mod_file("", "hen", needs=["egg"])
    mod_file("", "egg", needs=["hen"])
    with pytest.raises(TetrisError, match="egg -> hen -> egg"):
        Game(mods=["hen"])


@pytest.mark.parametrize(
    ("code", "words"),
    [
        ("x = (", "line 3: SyntaxError"),
        ("\nimport absent", "line 3: ModuleNotFoundError"),
        ("@mod.system\ndef run(board): pass", "line 3: mod.system needs a phase"),
        ("@mod.on(Scored)\ndef hear(event): pass", r"def hear\(board, event\)"),
        ("@mod.state\nclass Seen:\n    cells: set[int] = None", "Seen.cells.*cannot be saved"),
        ("mod.shape('Dot', '...')", "shape 'Dot'.*no blocks"),
        ("@mod.replace('gravty')\ndef run(board): pass", "Did you mean 'gravity'"),
    ],
)
def test_a_mod_that_cannot_load_is_named(mod_file, code, words):
    with pytest.raises(TetrisError, match=f"mod mine.*{words}"):
        Game(mods=[mod_file(code)])


@pytest.mark.parametrize(
    ("call", "words"),
    [
        ("1 / 0", "ZeroDivisionError"),
        ("raise SystemExit", "SystemExit"),
        ("board.add_block(10, 0)", "not a cell of this 10×20 board"),
        ("board.add_block(0, 0)", "already has a block"),
        ("board.move_block(board.at(0, 0), -1, 0)", "not a cell"),
        ("board.remove_block(board.falling[0])", "not a settled block"),
        ("board.remove_block(board.at(5, 5))", "None is not an entity"),
        ("board.add(board.falling[0], Position(1, 1))", "is read-only"),
        ("board.add(board.falling[0], Look(color='blurple'))", "not a colour"),
        ("board.delete(board.at(0, 0))", "remove_block"),
        ("board.deal('Q')", "no shape 'Q'"),
        ("board.intend('left')", "not a Move"),
        ("Game().board.add_block(1, 1)", "not the one that is running"),
    ],
)
def test_an_error_in_a_system_names_the_mod_the_line_and_the_tick(mod_file, call, words):
    path = mod_file(f"@mod.system(Phase.SCORE)\ndef run(board):\n    if board.ticks == 7: {call}")
    game = Game(mods=[path], board=["X"])
    with pytest.raises(TetrisError, match=f"mod mine .*mine.py, line 5, on tick 7: .*{words}"):
        game.tick(10)
    assert (game.over, stack(game)) == (True, ["X........."])


def test_an_endless_chain_of_events_is_stopped_and_named(mod_file):
    path = mod_file("""
        class Echo: pass
        @mod.on(PieceHeld)
        @mod.on(Echo)
        def again(board, event): board.emit(Echo())
    """)
    with pytest.raises(TetrisError, match=r"mod mine.*endless chain of Echo"):
        Game(mods=[path]).tap(Action.HOLD)


def test_a_replay_says_that_its_mod_has_changed_or_gone(mod_file, tmp_path, cli, monkeypatch):
    path, replay = mod_file(""), tmp_path / "a.replay"
    with monkeypatch.context() as friend:  # So only their folder keeps that version.
        friend.setenv("TETRIS_ECS_HOME", str(tmp_path / "friend"))
        Game(mods=[path]).save_replay(replay)
    mod_file("# Edited")
    assert "mine has changed" in cli("replay", replay, "--verify").err
    path.unlink()
    assert "'mine' is missing" in cli("replay", replay, "--verify", status=1).err


@pytest.fixture
def package(write, tmp_path, monkeypatch):
    """A distribution of several files, as pip would leave it."""
    write("site/fx-1.dist-info/METADATA", "Metadata-Version: 2.1\nName: fx\nVersion: 1\n")
    write("site/fx-1.dist-info/entry_points.txt", "[tetris_ecs.mods]\nsparkle = fx_mods.main\n")
    write("site/fx_mods/__init__.py", "POINTS = 3")
    lines = ['"""It sparkles."""', "from tetris_ecs import *", "from . import POINTS"]
    lines += ["mod = Mod()", "@mod.system(Phase.SCORE)", "def pay(b): b[Tally].score += POINTS"]
    write("site/fx_mods/main.py", "\n".join(lines))
    monkeypatch.syspath_prepend(tmp_path / "site")
    yield tmp_path / "site"
    del sys.modules["fx_mods"], sys.modules["fx_mods.main"]


@pytest.mark.slow
def test_a_mod_from_an_installed_package_is_listed_plays_and_pickles(package, write, user):
    from tetris_ecs.app.screens.options.mods import ModsScreen

    assert ("sparkle", "It sparkles.") in [(item.key, item.about) for item in catalogue(MODS)]
    user.open(ModsScreen(user.stage))
    user.choose("Sparkle")
    assert user.stage.settings.mods == ("sparkle",)
    saved = write("game.pickle", pickle.dumps(Game(mods=["sparkle"])))
    code = "import pickle, sys; g = pickle.load(open(sys.argv[1], 'rb')); g.tick(2); print(g.score)"
    assert python("-c", code, saved, PYTHONPATH=str(package)).stdout == "6\n"


def test_a_name_that_is_only_a_file_in_this_folder_is_told_to_give_its_path(mod_file, monkeypatch):
    monkeypatch.chdir(mod_file("", "twin", folder="work").parent)
    with pytest.raises(TetrisError, match=r"give its path: 'twin\.py'"):
        Game(mods=["twin"])

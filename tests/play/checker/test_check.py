"""Each mistake that would break a replay, planted, is caught."""

import contextlib
import re

import pytest

import tetris_ecs
from tetris_ecs import Mod
from tetris_ecs.cli import check_games
from tetris_ecs.engine.board import events
from tetris_ecs.play.checker import trials
from tetris_ecs.play.checker.scripts import SCRIPTS

STATE = "@mod.state\nclass Luck:\n    value: int = 0\n"
SYSTEM = "@mod.system(Phase.SCORE)\ndef run(board):\n    if board.ticks == 40: "
MISTAKES = {
    "random": (
        f"import random\n{SYSTEM}board[Luck].value = random.randrange(99)",
        "Luck first differs on tick 40 .* global `random`",
    ),
    "unseeded": (
        f"import secrets\n{SYSTEM}board[Luck].value = secrets.randbits(40)",
        "Luck first differs on tick 40 .* from one run to the next",
    ),
    "clock": (
        f"from time import time\nt = time()\n{SYSTEM}board[Luck].value = int(time() > t + 9)",
        "Luck first differs on tick 40 .* reads the clock",
    ),
    "date": (
        f"from datetime import datetime\n{SYSTEM}board[Luck].value = datetime.now().hour",
        "Luck first differs on tick 40 .* reads the clock",
    ),
    "global": (
        "seen = []\n@mod.on(GameStarted)\ndef reset(board, event): seen.clear()\n"
        f"@mod.on(PieceMoved)\ndef note(board, event): seen.append(1)\n"
        f"{SYSTEM}board[Luck].value = len(seen)",
        "Luck first differs on tick 40 .* state outside its components",
    ),
    "on the board": (
        "@mod.on(GameStarted)\ndef hide(board, event): board.mine = 5\n"
        f"{SYSTEM}board[Luck].value = getattr(board, 'mine', 0)",
        "Luck first differs on tick 40 .* copy of the game",
    ),
    "set order": (
        f"{SYSTEM}board[Luck].value = ord(next(iter(set('abcdefgh'))))",
        "Luck first differs on tick 40 .* order of a set",
    ),
    "drawing": (
        "@mod.draw\ndef paint(board, canvas): board[Luck].value += 1",
        "Luck first differs on tick 0 .* drawing changes the board",
    ),
    "a figure that counts": (
        "@mod.figure('N')\ndef n(board): board[Luck].value += 1; return 0",
        "Luck first differs on tick 0 .* drawing changes the board",
    ),
    "drawing that rolls": (
        "@mod.draw\ndef paint(board, canvas): board.roll(2)",
        "line 7, on tick 0: drawing may only read",
    ),
    "a judge that raises": (
        "@mod.judge\ndef worth(board): return 1 / 0",
        "line 7.*ZeroDivisionError",
    ),
    "a prediction that counts": (
        "@mod.predict\ndef guess(board, all): board[Luck].value += 1; return [0] * len(all)",
        "Luck first differs on tick 0 .* prediction changes the board",
    ),
    "undeclared": (
        f"import esper\nclass Spark: pass\n{SYSTEM}esper.create_entity(Spark())",
        "tick 40 .* Spark was added, which is not declared with @mod.component",
    ),
    "on a processor": (
        "import esper\n@mod.system(Phase.SCORE)\nclass Count(esper.Processor):\n    n = 0\n"
        "    def process(self, board): self.n += 1; board[Luck].value = self.n",
        "Luck first differs .* processor",
    ),
    "false sight": (
        f"{SYSTEM}board.get(board.falling[0], Neighbours).up = WALL",
        r"tick 40 .* the Neighbours of the block at \(\d+, \d+\) were changed",
    ),
    "block made": (
        f"import esper\n{SYSTEM}esper.create_entity(Position(0, 19), Block('X', '#ffffff'))",
        "tick 40 .* Block was put on an entity that is no block .* Use board.add, add_block",
    ),
    "over at once": (
        f"{SYSTEM.replace('40', '3')}board.end('Done')",
        "almost nothing ran, since every test game was over by tick 3",
    ),
    "a goal that is met from the start": (
        "mod.goal('No luck')(lambda board: not board[Luck].value)",
        "almost nothing ran",
    ),
    "a processor added at the top": (
        "import esper\nclass Idle(esper.Processor):\n    def process(self): pass\n"
        "esper.add_processor(Idle())",
        r"line 9.* esper.add_processor reaches no game .* @mod\.system",
    ),
    "a handler set in a system": (
        f"from esper import set_handler\n{SYSTEM}set_handler('boom', run)",
        r"on tick 40: esper.set_handler .* @mod\.on",
    ),
    "an entity made at the top": (
        "import esper\nesper.create_entity(Luck())",
        r"esper.create_entity reaches no game .* board\.create",
    ),
    "block deleted": (
        f"import esper\n{SYSTEM}esper.delete_entity(board.stack[0], immediate=True)",
        r"tick 40 .* the block at \(\d+, 0\) was deleted.* Use .* remove_block",
    ),
}


@pytest.mark.sampled(1)
@pytest.mark.parametrize("name", MISTAKES)
def test_a_planted_mistake_is_caught(mod_file, cli, name):
    code, words = MISTAKES[name]
    assert re.search(words, cli("check", mod_file(STATE + code), status=1).err)


def test_the_test_games_cause_every_public_event():
    public = {kind for name, kind in vars(events).items() if name in tetris_ecs.__all__}
    public = {kind for kind in public if kind.__module__ == events.__name__}
    public.remove(events.BlocksCleared)  # Only a mod tells of that.
    mod, heard = Mod(), set()
    for kind in public:
        mod.on(kind)(lambda board, event: heard.add(type(event)))
    list(trials._play(SCRIPTS, [mod]))
    assert heard == public


@pytest.mark.slow
def test_it_plays_again_after_an_early_end_and_names_the_handlers_that_never_ran(mod_file, cli):
    code = """
        @mod.system(Phase.SCORE)
        def stop(board):
            if board.ticks == 70: board.end("Done")
        @mod.on(GameStarted)
        def begin(board, event): pass
        @mod.on(PieceLocked)
        def land(board, event): pass
        @mod.on(BlocksCleared)
        def burst(board, event): pass
    """
    words = " ".join(cli("check", mod_file(code), "--mode", "zen").out.split())
    assert "processes. They never reached burst (BlocksCleared)." in words
    assert "(1,043 board-ticks)" in words


def test_it_names_the_systems_that_never_woke(cli, mod_file):
    code = """
        @mod.component
        class Here: pass
        @mod.component
        class Far: pass
        @mod.on(GameStarted)
        def begin(board, event): board.create(Here())
        @mod.system(Phase.SCORE, when=When.any(Here))
        def stop(board):
            if board.ticks == 70: board.end("Done")
        @mod.system(Phase.SCORE, when=When.any(Far))
        def later(board): board.intnd()
    """
    words = " ".join(cli("check", mod_file(code), "--mode", "zen").out.split())
    assert "They never reached later (Far)." in words


def test_a_mods_settings_and_the_games_options_reach_the_test_games(mod_file, cli):
    code = """
        n = mod.setting("n", 1)
        @mod.system(Phase.SCORE)
        def run(board):
            raise ValueError((board[n], board.width, board.rules.name, board.setup.mode.name))
    """
    options = "--rules", "nes", "--size", "7x9", "--mode", "dig"
    words = cli("check", f"{mod_file(code)}:n=5", *options, status=1).err
    assert "(5, 7, 'NES', 'Dig') (in the system run)" in words


@pytest.mark.slow
def test_a_mode_is_tested_with_its_own_rules_and_shows_progress(mod_file, write, cli, monkeypatch):
    mod_file(
        f"import random\n{STATE}{SYSTEM}board[Luck].value = random.randrange(board.width - 16)"
    )
    mode = write("home/modes/m.toml", 'mods = ["mine"]\nsize = [99, 5]')
    assert "global `random`" in cli("check", mode, status=1).err
    shares = []
    monkeypatch.setattr(check_games, "progress", lambda *_: contextlib.nullcontext(shares.append))
    mode.write_text('mods = ["mine"]\nsize = [17, 5]')
    assert "17×5 · the mod mine" in cli("check", mode).out
    assert shares == sorted(shares) and any(0 < each < shares[-1] for each in shares)


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ("board[Luck].value += 1", "render system changes the board"),
        ("view.pixels", "in the render system"),
    ],
)
def test_render_systems_are_run(context, mod_file, cli, monkeypatch, body, words):
    monkeypatch.setattr("tetris_ecs.play.checker.verdict.audit", lambda *given: "")
    path = mod_file(f"{STATE}@mod.render\ndef show(board, view): {body}")
    assert words in cli("check", path, status=1).err


def test_a_picture_that_cannot_be_drawn_is_named(mod_file, write, cli):
    write("home/assets/a.png", "Not a picture")
    assert "not a PNG" in cli("check", mod_file("mod.image('a.png')"), status=1).err


def test_a_game_that_never_attacks_is_sent_garbage_all_the_same(mod_file, write, cli):
    mod_file(
        """
        @mod.replace("garbage")
        def rain(board):
            assert not any(each.ready_on <= board.ticks for each in board[Incoming].attacks)
        mod.replace("line_clear")(lambda board: None)
        """
    )
    mode = write("home/modes/m.toml", 'mods = ["mine"]\nsize = [6, 40]')
    assert "in the system rain" in cli("check", mode, status=1).err


@pytest.mark.slow
def test_a_game_with_no_pieces_is_played_by_its_keys(write, cli):
    code = (
        "import random\nfrom tetris_ecs import *\nmod = Mod(replaces='spawn')\n"
        f"swap = mod.action('swap')\n{STATE}@mod.system(Phase.SCORE)\ndef run(board):\n"
        "    board[Luck].value += board.pressed(swap)\n"
        "    if board[Luck].value == 20: board[Tally].score = "
    )
    mode = write("home/modes/m.toml", 'mods = ["mine"]')
    write("home/mods/mine.py", code + "board.roll(99)")
    assert "went the same way" in cli("check", mode).out
    write("home/mods/mine.py", code + "random.randrange(99)")
    assert "global `random`" in cli("check", mode, status=1).err


@pytest.mark.slow
def test_a_mode_that_is_meant_to_be_brief_passes(mod_file, write, cli):
    mod_file("")
    mode = write("home/modes/m.toml", 'mods = ["mine"]\n[goal]\nseconds = 0.5')
    assert "went the same way" in cli("check", mode).out

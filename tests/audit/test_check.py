"""Each mistake that would break a replay, planted, is caught."""

import re

import pytest

import tetris_ecs
from tetris_ecs import Mod
from tetris_ecs.audit import trials
from tetris_ecs.board import events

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
    "drawing that rolls": (
        "@mod.draw\ndef paint(board, canvas): board.roll(2)",
        "line 7, on tick 0: drawing may only read",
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
        "line 9, on tick 40: Position is kept by the board. Use board.add_block",
    ),
    "block deleted": (
        f"import esper\n{SYSTEM}esper.delete_entity(board.stack[0], immediate=True)",
        "line 9, on tick 40: Block is kept by the board. Use .* remove_block",
    ),
}


@pytest.mark.parametrize("name", MISTAKES)
def test_a_planted_mistake_is_caught(mod_file, cli, name):
    code, words = MISTAKES[name]
    assert re.search(words, cli("check", mod_file(STATE + code), status=1).err)


def test_the_test_games_cause_every_public_event():
    public = {kind for name, kind in vars(events).items() if name in tetris_ecs.__all__}
    public = {kind for kind in public if kind.__module__ == events.__name__}
    mod, heard = Mod(), set()
    for kind in public:
        mod.on(kind)(lambda board, event: heard.add(type(event)))
    list(trials._play([mod], (), audit=False))
    assert heard == public

"""The manual's cursor, as a game with no pieces: what the tests of a mod's input play."""

import re

from tests.support import ROOT

_PAGE = (ROOT / "docs" / "reference" / "input.md").read_text("utf-8")
CURSOR = re.findall(r"```python\n(.*?)```", _PAGE, re.DOTALL)[0].replace(
    "Mod()", 'Mod(replaces="spawn")'
)
ROWS = ["XXXXXXXXX."] * 3


def cursor_options(write, rules="actions = []", floor="bottom", more=""):
    """The options of a game with the cursor, under these rules. `more` is added to the mod."""
    return {
        "rules": write("home/rules/bare.toml", f'{rules}\n[board]\nfloor = "{floor}"\n'),
        "mods": [write("home/mods/cursor.py", CURSOR + more)],
        "board": ROWS,
    }


def cursors(game):
    [kind] = game.recipe.mods[0].mod.components
    return [(cursor.x, cursor.y) for _, (cursor,) in game.query(kind)]

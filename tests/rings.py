"""What the tests of boards that wrap share."""

import os
from pathlib import Path


def ring(rules="modern", more=""):
    """The path of a rule set that is this one on a ring, in the test's own folder."""
    path = Path(os.environ["TETRIS_ECS_HOME"], "rules", f"{rules}-ring.toml")
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(f'name = "Ring"\nextends = "{rules}"\n[board]\nwrap = true\n{more}')
    return path


def turned(rows, columns):
    """Rows of text, turned round the ring to the right."""
    return [row[-columns % len(row) :] + row[: -columns % len(row)] for row in rows]

"""Measures the game beside its peers, in one run: python tools/benchmark.py [PART...]

Times vary from run to run, so judge by the ratios within one. docs/internals/benchmark.md has the
method, and how to install the peers. A peer that is not installed is left out.
"""

import importlib
import os
import platform
import sys
import tempfile
from pathlib import Path

PARTS = (
    "engine",
    "bots",
    "learning",
    "batches",
    "frames",
    "journey",
    "screens",
    "sand",
    "solver",
    "network",
    "launch",
    "archive",
    "memory",
    "files",
)


def main(wanted: list[str]) -> int:
    if unknown := set(wanted) - set(PARTS):
        print(
            f"There is no part {min(unknown)!r}. Choose from: {', '.join(PARTS)}.", file=sys.stderr
        )
        return 2
    sys.path.insert(0, str(Path(__file__).resolve().parent.parent))
    print(f"Python {platform.python_version()}, {platform.machine()}, {os.cpu_count()} cores\n")
    print("| Work | Measured |\n|---|---|")
    with tempfile.TemporaryDirectory() as home:
        os.environ |= {"TETRIS_ECS_HOME": home, "PYGLET_AUDIO": "silent"}
        for part in wanted or PARTS:
            for row in importlib.import_module(f"tools.benchmarks.{part}").rows():
                print(f"| {row.work} | {row.measured} |", flush=True)
    return 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))

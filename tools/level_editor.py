#!/usr/bin/env python3
"""Opens the editor: python tools/level_editor.py [FILE]

It works in a fresh clone, by way of run.py, which sets up whatever is missing.
"""

import importlib.util
import runpy
import sys
from pathlib import Path

if __name__ == "__main__":
    sys.argv.insert(1, "edit")
    if importlib.util.find_spec("tetris_ecs") is None:
        runpy.run_path(str(Path(__file__).with_name("run.py")), run_name="__main__")
    else:
        runpy.run_module("tetris_ecs", run_name="__main__")

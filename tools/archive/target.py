"""The name of this system's archive, and where it goes."""

import platform
import sys
import sysconfig
import tomllib
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
DIST = ROOT / "dist"
PROGRAM = "tetris-ecs"


def version() -> str:
    return str(tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["version"])


def folder_name() -> str:
    """The name of the archive's one top folder, such as tetris-ecs-1.0.0-linux-x86_64."""
    system = {"win32": "windows", "darwin": "macos"}.get(sys.platform, sys.platform)
    machine = platform.machine()
    if sys.platform == "win32":  # Windows on Arm runs an x64 Python, and then builds for x64.
        machine = sysconfig.get_platform().removeprefix("win-").replace("amd64", "x86_64")
    return f"{PROGRAM}-{version()}-{system}-{machine}"


def archive_path() -> Path:
    return DIST / (folder_name() + (".tar.xz" if sys.platform == "linux" else ".zip"))

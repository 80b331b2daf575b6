"""Adds the game to the system's applications menu, and removes it. No display is needed."""

import contextlib
import ctypes
import io
import os
import platform
import plistlib
import re
import shlex
import sys
import tempfile
import uuid
from collections.abc import Callable
from pathlib import Path
from typing import Any

import platformdirs

from tetris_ecs.app.desktop.branding import program_icon, program_id, program_name, window_class
from tetris_ecs.content.files.folders import frozen_program, usual_home
from tetris_ecs.content.files.saving import disk_errors, remove, save
from tetris_ecs.rules.errors import TetrisError

ABOUT = "A falling-block game"

Files = dict[Path, Callable[[], bytes]]  # Each file, and what makes its bytes. The entry is last.


def add_shortcut() -> Path:
    """Add a menu entry that starts this copy of the game, and return the entry's path."""
    for path, content in (files := _files()).items():
        with disk_errors(path):
            save(path, content())
            if path.parent.name == "MacOS":
                path.chmod(0o755)
    entry = [*files][-1]
    # Like all that the Store's Python adds to AppData, it is put where only that Python sees it.
    if sys.platform == "win32" and "LocalCache" in (real := entry.resolve()).parts:
        raise TetrisError(
            "Windows does not let the Microsoft Store's Python add to the Start menu. "
            f"In Explorer, move {real} to {entry.parent}."
        )
    return entry


def remove_shortcut() -> Path | None:
    """Remove the menu entry and its icon. Returns the entry's path, or None if there was none."""
    paths = [*_files()][::-1]
    was_there = paths[0].exists()
    for path in paths:
        remove(path)
        for folder in path.parents:
            if f"{program_name()}.app" in folder.parts:
                with contextlib.suppress(OSError):  # It is not empty yet.
                    folder.rmdir()
    return paths[0] if was_there else None


def _files() -> Files:
    return {"win32": _windows_files, "darwin": _mac_files}.get(sys.platform, _linux_files)()


def _arguments() -> list[str]:
    """What `sys.executable` needs to start the game. In an archive, it is the game already."""
    # -P: run nothing from the folder that it starts in.
    return [] if frozen_program() else ["-P", "-m", "tetris_ecs"]


def _picture(kind: str) -> bytes:
    program_icon(256)[0].save(data := io.BytesIO(), kind)
    return data.getvalue()


def _linux_files() -> Files:
    data = platformdirs.user_data_path()
    picture = data / "icons" / "hicolor" / "256x256" / "apps" / f"{program_id()}.png"
    # The Desktop Entry Specification's quoting, and then its escapes for any value.
    program = '"' + re.sub(r'["`$\\]', r"\\\g<0>", sys.executable).replace("%", "%%") + '"'
    values = {
        "Type": "Application",
        "Name": program_name(),
        "Comment": ABOUT,
        "Exec": " ".join([program, *_arguments()]),
        "Icon": str(picture),
        "Categories": "Game;BlocksGame;",
        "StartupWMClass": window_class(),
    }
    escapes = str.maketrans({"\\": "\\\\", "\n": "\\n"})
    lines = "".join(f"{key}={value.translate(escapes)}\n" for key, value in values.items())
    return {
        picture: lambda: _picture("PNG"),
        data / "applications" / f"{program_id()}.desktop": lambda: os.fsencode(
            f"[Desktop Entry]\n{lines}"
        ),
    }


def _mac_files() -> Files:
    contents = Path.home() / "Applications" / f"{program_name()}.app" / "Contents"
    if (contents / "Frameworks").is_dir():
        raise TetrisError(f"{contents.parent} is the game itself, so it is left as it is.")
    script = f"#!/bin/sh\nexec {shlex.join([sys.executable, *_arguments()])}\n"
    facts = {
        "CFBundleName": program_name(),
        "CFBundleIdentifier": f"local.{program_id()}",
        "CFBundlePackageType": "APPL",
        "CFBundleExecutable": "tetris-ecs",
        "CFBundleIconFile": "icon.icns",
        # A script has no architecture, so on Apple Silicon it would be started under Rosetta. A
        # universal Python would then run as Intel's, and fail to load packages built for Arm.
        "LSArchitecturePriority": [platform.machine()],
    }
    return {
        contents / "Resources" / "icon.icns": lambda: _picture("ICNS"),
        contents / "MacOS" / "tetris-ecs": lambda: os.fsencode(script),
        contents / "Info.plist": lambda: plistlib.dumps(facts),
    }


def _windows_files() -> Files:
    roaming = platformdirs.user_data_path(roaming=True)
    picture = usual_home() / "icon.ico"
    link = roaming / "Microsoft" / "Windows" / "Start Menu" / "Programs" / f"{program_name()}.lnk"
    return {picture: lambda: _picture("ICO"), link: lambda: _shell_link(picture)}


def _shell_link(picture: Path) -> bytes:
    """The bytes of a `.lnk` file that starts the game.

    Only Windows's own IShellLinkW can write one. Its methods are called by their indexes.
    """
    if sys.platform != "win32":
        raise OSError("this is not Windows")

    def call(target: ctypes.c_void_p, method: int, *given: Any) -> None:
        methods = ctypes.cast(target, ctypes.POINTER(ctypes.POINTER(ctypes.c_void_p)))[0]
        kinds = [ctypes.c_wchar_p if isinstance(each, str) else ctypes.c_void_p for each in given]
        ctypes.WINFUNCTYPE(ctypes.HRESULT, ctypes.c_void_p, *kinds)(methods[method])(target, *given)

    def guid(number: int) -> bytes:
        return uuid.UUID(f"{number:08x}-0000-0000-c000-000000000046").bytes_le

    is_frozen = frozen_program() is not None
    windowless = Path(sys.executable).with_name(f"{program_name() if is_frozen else 'pythonw'}.exe")
    ole, link, file = ctypes.OleDLL("ole32"), ctypes.c_void_p(), ctypes.c_void_p()
    with contextlib.suppress(OSError):  # COM has been initialised already, in another mode.
        ole.CoInitialize(None)
    ole.CoCreateInstance(guid(0x21401), None, 1, guid(0x214F9), ctypes.byref(link))
    call(link, 20, str(windowless) if windowless.exists() else sys.executable)  # SetPath
    call(link, 11, " ".join(_arguments()))  # SetArguments
    call(link, 7, ABOUT)  # SetDescription
    call(link, 17, str(picture), 0)  # SetIconLocation
    call(link, 0, guid(0x10B), ctypes.byref(file))  # QueryInterface, for IPersistFile
    with tempfile.TemporaryDirectory() as folder:
        call(file, 6, str(written := Path(folder, "game.lnk")), 0)  # Save
        return written.read_bytes()

#!/usr/bin/env python3
"""Sets up whatever is missing, and then plays, tests or builds. It needs nothing but Python.

python3 tools/run.py               play
python3 tools/run.py ARGUMENTS     the same as `tetris-ecs ARGUMENTS`
python3 tools/run.py test [ARGS]   run the quick tests; ARGS go to pytest, as in `-m slow`
python3 tools/run.py build         make the archive for this system, in dist/
"""

# Keep the syntax of this file to Python 3.6's, so that an old Python can be told that it is old.
import ctypes.util
import hashlib
import os
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple, NoReturn

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
BUILD_VENV = ROOT / ".venv-build"  # Apart, so that no extra can get into the archive.
OLDEST, NEWEST = (3, 11), (3, 14)  # A newer one is tried only if none of these is installed.
ARCADE = "arcade==3.3.3"  # pyproject.toml says why it is sometimes installed by itself.
# Commands that never open a window, and so need no system package.
WINDOWLESS = {
    "check",
    "convert",
    "export",
    "list",
    "new",
    "rooms",
    "scores",
    "shortcut",
    "simulate",
    "translate",
    "lab",
    "--headless",
    "--help",
    "-h",
    "--version",
    "--verify",
}


class Need(NamedTuple):
    """A library, a font or a program of the system, and the packages that hold it."""

    probe: str
    apt: str
    dnf: str
    pacman: str


TO_PLAY = (
    Need("libX11", "libx11-6", "libX11", "libx11"),
    Need("libXrender", "libxrender1", "libXrender", "libxrender"),
    Need("libGL", "libgl1 libgl1-mesa-dri libglx-mesa0", "mesa-libGL mesa-dri-drivers", "mesa"),
    Need("libEGL", "libegl1 libegl-mesa0 libgl1-mesa-dri", "mesa-libEGL", "mesa"),
    Need("libfontconfig", "fontconfig", "fontconfig", "fontconfig"),
)
TO_TEST = (
    Need("Xvfb", "xvfb", "xorg-x11-server-Xvfb", "xorg-server-xvfb"),
    Need("xdotool", "xdotool", "xdotool", "xdotool"),
    Need("setxkbmap", "x11-xkb-utils", "setxkbmap", "xorg-setxkbmap"),
    Need("xwininfo", "x11-utils", "xwininfo xprop", "xorg-xwininfo xorg-xprop"),
    Need("openbox", "openbox", "openbox", "openbox"),
    Need(
        "font:Droid Sans Fallback", "fonts-droid-fallback", "google-droid-sans-fonts", "ttf-droid"
    ),
    Need("font:DejaVu Sans", "fonts-dejavu-core", "dejavu-sans-fonts", "ttf-dejavu"),
)
TO_BUILD = (Need("objdump", "binutils", "binutils", "binutils"),)
INSTALLERS = {
    "apt": ["apt-get", "install", "-y", "--no-install-recommends"],
    "dnf": ["dnf", "install", "-y"],
    "pacman": ["pacman", "-S", "--needed", "--noconfirm"],
}


def say(text: str) -> None:
    """Print on standard error at once, apart from the output of the game or the tests."""
    print(text, file=sys.stderr, flush=True)


def fail(text: str) -> NoReturn:
    """Say why, and exit with status 1."""
    say(text)
    sys.exit(1)


def choose_python() -> "list[str]":
    """The command for this Python if it is supported, or else for one that is."""
    if OLDEST <= sys.version_info[:2] <= NEWEST:
        return [sys.executable]
    for minor in range(NEWEST[1], OLDEST[1] - 1, -1):
        # Windows has no python3.12, but a launcher that knows each one.
        for command in ([f"python3.{minor}"], ["py", f"-3.{minor}"]):
            if shutil.which(command[0]) and _works([*command, "-c", ""]):
                return command
    if sys.version_info[:2] > NEWEST:
        return [sys.executable]
    fail(
        f"Tetris ECS needs Python 3.{OLDEST[1]} or later, and this is Python "
        f"{sys.version.split()[0]}. Install a newer one, and run this script with it."
    )


def _works(command: "list[str]") -> bool:
    try:
        return subprocess.call(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) == 0
    except OSError:
        return False


def is_present(probe: str) -> bool:
    """Look for a library ("libGL"), a font ("font:" and a pattern) or else a program."""
    if probe.startswith("lib"):
        return ctypes.util.find_library(probe[3:]) is not None
    if probe.startswith("font:"):
        return _works(["fc-list", "--quiet", probe[5:]])
    return shutil.which(probe) is not None


def install_system_packages(missing: "list[Need]") -> None:
    """Install them if that takes no password. Otherwise print the command, and stop."""
    manager = next((name for name, words in INSTALLERS.items() if shutil.which(words[0])), None)
    if manager is None:
        names = ", ".join(need.probe for need in missing)
        fail(f"These are missing: {names}. Install them with your system's package manager.")
    packages = sorted({name for need in missing for name in getattr(need, manager).split()})
    steps = [INSTALLERS[manager] + packages]
    if manager == "apt":
        steps.insert(0, ["apt-get", "update"])
    is_root = os.geteuid() == 0
    if is_root or _works(["sudo", "-n", "true"]):
        say(f"Installing system packages: {' '.join(packages)}")
        prefix = ([] if is_root else ["sudo", "-n"]) + ["env", "DEBIAN_FRONTEND=noninteractive"]
        for step in steps:  # One stale source fails an update, and the install may still work.
            result = subprocess.run(prefix + step, capture_output=True, text=True, errors="replace")
        if result.returncode == 0:
            return
        say(result.stderr.strip()[-1000:])
    sudo = "" if is_root else "sudo "
    line = " && ".join(sudo + " ".join(map(shlex.quote, step)) for step in steps)
    fail(f"Some system packages are missing. Run this, and then try again:\n\n    {line}\n")


def venv_python(venv: Path) -> Path:
    """Where the virtual environment's interpreter is, whether or not it has been made."""
    return venv / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def prepare_venv(venv: Path, python: "list[str]", extras: "set[str]") -> None:
    """Make the environment, or bring it up to date with `pyproject.toml`."""
    stamp = venv / "installed.txt"
    wanted = hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + bytes(ROOT)).hexdigest()
    # The stamp holds the hash and then the extras, and those for testing cover all the rest.
    stamped = stamp.read_text() if stamp.exists() and venv_python(venv).exists() else ""
    if stamped.startswith(wanted):
        installed = set(re.findall(r"\w+", stamped[len(wanted) :]))
        if "dev" in installed or extras <= installed:
            return
        extras = (
            extras | installed
        )  # Or else two commands would each install again after the other.
    listed = f"[{','.join(sorted(extras))}]" if extras else ""
    if not _works([str(venv_python(venv)), "-m", "pip", "--version"]):
        say(f"Making a virtual environment in {venv}")
        if not _works([*python, "-c", "import ensurepip"]) and sys.platform == "linux":
            install_system_packages([Need("venv", "python3-venv", "python3", "python")])
        if subprocess.run([*python, "-m", "venv", "--clear", str(venv)]).returncode:
            fail(f"The environment could not be made. Check that {ROOT} can be written to.")
    say("Installing the game's Python packages. This happens once, and takes a minute.")
    pip_install(venv, "-e", f".{listed}")
    pip_install(venv, "--no-deps", ARCADE)
    stamp.write_text(wanted + listed)


def pip_install(venv: Path, *arguments: str) -> None:
    """From wheels alone, so that no compiler is ever needed."""
    pip = [str(venv_python(venv)), "-m", "pip", "install", "-q", "--disable-pip-version-check"]
    command = [*pip, "--only-binary=:all:", *arguments]
    result = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, errors="replace")
    if result.returncode:
        say(result.stderr.strip()[-2000:])
        fail(f"The packages could not be installed. {remedy_for(result.stderr, venv)}")


def remedy_for(complaint: str, venv: Path = VENV) -> str:
    """pip finds "no matching distribution" whether it lacks the wheel or the network."""
    if re.search(r"Retrying|ConnectionError|ConnectTimeout|ProxyError|SSLError", complaint):
        return "Check the network, and try again."
    missing = re.search(r"No matching distribution found for ([\w.-]+)", complaint)
    if missing or "ResolutionImpossible" in complaint:
        package = missing[1] if missing else "One of them"
        return (
            f"{package} has no ready-made build for this Python on this kind of computer. "
            f"Delete {venv}, and try Python 3.{OLDEST[1]} to 3.{NEWEST[1]}: on Windows, for x64."
        )
    return "The lines above say why."


def extras_for(arguments: "list[str]") -> "set[str]":
    """The optional groups of packages that this command needs."""
    if arguments[:1] == ["test"]:
        return {"dev"}
    if arguments[:1] == ["build"]:
        return {"build"}
    extras = {"ai"} if arguments[:1] == ["lab"] else set()
    if any(word.partition("=")[0] == "--cluster" for word in arguments):
        extras.add("cluster")
    return extras


def needs_for(arguments: "list[str]") -> "tuple[Need, ...]":
    """The packages of a Linux system that this command needs."""
    if arguments[:1] == ["test"]:
        return TO_PLAY + TO_TEST
    if arguments[:1] == ["build"]:
        return TO_BUILD
    return () if WINDOWLESS.intersection(arguments) else TO_PLAY


def main(arguments: "list[str]") -> int:
    """Install what is missing, and then run the tests, the build or the game."""
    python = choose_python()
    if sys.platform == "linux":
        missing = [need for need in needs_for(arguments) if not is_present(need.probe)]
        if missing:
            install_system_packages(missing)
    venv = BUILD_VENV if arguments[:1] == ["build"] else VENV
    prepare_venv(venv, python, extras_for(arguments))
    if arguments[:1] == ["build"]:
        command = [str(venv_python(venv)), "-m", "tools.archive"]
        return subprocess.call(command + arguments[1:], cwd=ROOT)
    if arguments[:1] == ["test"]:
        workers = min(4, (os.cpu_count() or 1) + 1)  # One is usually waiting for a window.
        command = [str(venv_python(venv)), "-m", "pytest", "-n", str(workers)]
        command.append("--dist=worksteal")  # Or else one worker is left with all the slow sockets.
        command += ["-m", "not slow and not archive"]  # A later `-m` takes its place.
        return subprocess.call(command + arguments[1:], cwd=ROOT)
    command = [str(venv_python(venv)), "-m", "tetris_ecs", *arguments]
    if os.name != "nt":
        os.execv(command[0], command)  # So that a signal to this process reaches the game.
    return subprocess.call(command)


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)

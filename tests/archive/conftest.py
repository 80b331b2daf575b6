"""These tests run the archive in dist/, as a person with no Python would."""

import os
import subprocess
import sys
import tarfile
import zipfile

import pytest

from tools.archive.target import archive_path, folder_name


@pytest.fixture(scope="session")
def top(tmp_path_factory):
    """The archive's top folder, unpacked under a name with spaces and accents."""
    if not (archive := archive_path()).exists():
        (pytest.fail if os.environ.get("CI") else pytest.skip)("needs `tools/run.py build`")
    place = tmp_path_factory.mktemp("archive") / "Mes jeux préférés"
    if sys.platform == "linux":
        with tarfile.open(archive) as tar:
            tar.extractall(place, filter="data")
    elif sys.platform == "darwin":  # As the Finder does. zipfile would lose the links and modes.
        subprocess.run(["ditto", "-x", "-k", archive, place], check=True)
    else:
        with zipfile.ZipFile(archive) as zipped:
            zipped.extractall(place)
    assert [path.name for path in place.iterdir()] == [folder_name()]
    return place / folder_name()


@pytest.fixture(scope="session")
def program(top):
    names = {"win32": "tetris-ecs.exe", "darwin": "Tetris ECS.app/Contents/MacOS/tetris-ecs"}
    return top / names.get(sys.platform, "tetris-ecs")


@pytest.fixture
def start(program, tmp_path):
    """Starts the program with no Python on its path. A variable given as None is unset."""
    processes = []

    def start(*words, program=program, output=subprocess.PIPE, **env):
        env = os.environ | {"PATH": str(tmp_path / "no programs")} | env
        process = subprocess.Popen(
            [program, *map(str, words)],
            env={name: value for name, value in env.items() if value is not None},
            cwd=tmp_path,
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=output,
            encoding="utf-8",
            errors="replace",
        )
        processes.append(process)
        return process

    yield start
    for process in processes:
        process.kill()
        process.wait()


@pytest.fixture
def run(start, tmp_path):
    """Runs the program to its end, and returns all that it printed."""

    def run(*words, status=0, **options):
        # Not a pipe, which the desktop that Wine starts on demand would inherit and keep open.
        with (path := tmp_path / "printed.txt").open("w") as output:
            process = start(*words, output=output, **options)
        process.wait(120)
        printed = path.read_text(errors="replace")
        assert process.returncode == status, printed
        return printed

    return run

import subprocess
import sys
import zipfile

import pytest

from tests.support import ROOT, python
from tools import run


@pytest.mark.parametrize("version", [(3, 8, 0), (3, 14, 0)])
def test_an_unsupported_python_is_told_which_ones_work(monkeypatch, capsys, version):
    monkeypatch.setattr(sys, "version_info", version)
    monkeypatch.setattr(run.shutil, "which", lambda name: None)
    with pytest.raises(SystemExit):
        run.main([])
    assert "needs Python 3.11 to 3.13" in capsys.readouterr().err


@pytest.fixture
def commands(monkeypatch):
    """A Debian machine on which nothing is really run."""
    ran = []

    def record(command, **options):
        ran.append(" ".join(command))
        return subprocess.CompletedProcess(command, 0)

    monkeypatch.setattr(run.shutil, "which", lambda name: name == "apt-get")
    monkeypatch.setattr(run.subprocess, "run", record)
    monkeypatch.setattr(run, "_works", lambda command: False)
    return ran


def test_root_gets_the_packages_installed_and_is_told(monkeypatch, capsys, commands):
    monkeypatch.setattr(run.os, "geteuid", lambda: 0, raising=False)
    run.install_system_packages(list(run.TO_TEST))
    assert commands[-1].endswith("apt-get install -y --no-install-recommends xdotool xvfb")
    assert "Installing system packages: xdotool xvfb" in capsys.readouterr().err


def test_anyone_else_gets_the_one_command_to_run(monkeypatch, capsys, commands):
    monkeypatch.setattr(run.os, "geteuid", lambda: 1000, raising=False)
    with pytest.raises(SystemExit):
        run.install_system_packages(list(run.TO_TEST))
    assert commands == []
    assert "sudo apt-get update && sudo apt-get install -y" in capsys.readouterr().err


def test_the_wheel_plays_from_any_folder(tmp_path):
    assert python("-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path).returncode == 0
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(tmp_path / "site")
    code = (
        "from tetris_ecs import Game; from tetris_ecs.files.places import resources;"
        "Game().tick(99); print(resources())"
    )
    found = python("-c", code, cwd=tmp_path, PYTHONPATH=str(tmp_path / "site")).stdout.strip()
    shipped = tmp_path / "site" / "tetris_ecs" / "_resources"
    assert found == str(shipped)

    def files(folder):
        return {path.relative_to(folder) for path in folder.rglob("*.*") if path.suffix != ".pyc"}

    assert files(shipped) == files(ROOT / "resources")

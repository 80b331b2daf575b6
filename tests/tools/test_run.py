import subprocess
import sys
import tomllib
import zipfile

import pytest
from packaging.requirements import Requirement

from tests.support import ROOT, python
from tools import run


def test_an_old_python_is_told_which_ones_work(monkeypatch, capsys):
    monkeypatch.setattr(sys, "version_info", (3, 8, 0))
    monkeypatch.setattr(run.shutil, "which", lambda name: None)
    with pytest.raises(SystemExit):
        run.main([])
    assert "needs Python 3.11 or later" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("version", "installed", "chosen"),
    [
        ((3, 14), "py -3.12", [sys.executable]),
        ((3, 8), "py -3.12", ["py", "-3.12"]),
        ((3, 8), "python3.13", ["python3.13"]),
        ((3, 99), "python3.13", ["python3.13"]),
        ((3, 99), "none", [sys.executable]),
    ],
)
def test_another_python_is_found_by_its_name_or_by_the_launcher(
    monkeypatch, version, installed, chosen
):
    monkeypatch.setattr(sys, "version_info", version)
    monkeypatch.setattr(run.shutil, "which", lambda name: name == installed.split()[0])
    monkeypatch.setattr(run, "_works", lambda command: command[:-2] == installed.split())
    assert run.choose_python() == chosen


@pytest.mark.parametrize(
    ("complaint", "remedy"),
    [
        ("ERROR: No matching distribution found for llvmlite<0.51,>=0.50", "llvmlite has no"),
        ("WARNING: Retrying (Retry(total=0))\nNo matching distribution found for rich", "network"),
        ("ERROR: [Errno 28] No space left on device", "lines above"),
    ],
)
def test_a_missing_wheel_is_not_blamed_on_the_network(complaint, remedy):
    assert remedy in run.remedy_for(complaint)


@pytest.mark.parametrize(("python", "wanted"), [("3.13", "arcade"), ("3.14", "pymunk")])
def test_arcade_s_old_pymunk_is_asked_for_only_where_it_has_a_wheel(python, wanted):
    listed = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["dependencies"]
    system = {"python_version": python}
    names = {e.name for e in map(Requirement, listed) if not e.marker or e.marker.evaluate(system)}
    assert names & {"arcade", "pymunk"} == {wanted}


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
    run.install_system_packages(list(run.TO_TEST[:2]))
    assert commands[-1].endswith("apt-get install -y --no-install-recommends xdotool xvfb")
    assert "Installing system packages: xdotool xvfb" in capsys.readouterr().err


def test_anyone_else_gets_the_one_command_to_run(monkeypatch, capsys, commands):
    monkeypatch.setattr(run.os, "geteuid", lambda: 1000, raising=False)
    with pytest.raises(SystemExit):
        run.install_system_packages(list(run.TO_TEST))
    assert commands == []
    assert "sudo apt-get update && sudo apt-get install -y" in capsys.readouterr().err


def test_the_build_has_an_environment_of_its_own_with_no_other_extra(monkeypatch):
    prepared, called = [], []
    monkeypatch.setattr(run, "is_present", lambda probe: True)
    monkeypatch.setattr(run, "prepare_venv", lambda *given: prepared.extend(given))
    monkeypatch.setattr(run.subprocess, "call", lambda command, cwd: called.extend(command))
    run.main(["build", "--quick"])
    venv, _, extras = prepared
    assert venv != run.VENV and extras == {"build"}
    assert called == [str(run.venv_python(venv)), "-m", "tools.archive", "--quick"]


@pytest.mark.slow
def test_the_wheel_plays_from_any_folder(tmp_path):
    assert python("-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path).returncode == 0
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(tmp_path / "site")
    code = (
        "from tetris_ecs import Game; from tetris_ecs.content.files.places import resources;"
        "Game().tick(99); print(resources())"
    )
    found = python("-c", code, cwd=tmp_path, PYTHONPATH=str(tmp_path / "site")).stdout.strip()
    shipped = tmp_path / "site" / "tetris_ecs" / "_resources"
    assert found == str(shipped)

    def files(folder):
        return {path.relative_to(folder) for path in folder.rglob("*.*") if path.suffix != ".pyc"}

    assert files(shipped) == files(ROOT / "resources")

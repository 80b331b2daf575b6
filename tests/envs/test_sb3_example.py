"""The example for Stable-Baselines3. The project does not need that, so CI cannot train it."""

import re
import runpy
import shutil

import pytest

from tests.support import ROOT
from tetris_ecs import Game
from tetris_ecs.ai.pilot import Pilot

EXAMPLE = ROOT / "examples" / "train_sb3.py"


def test_the_manual_quotes_the_example_as_it_is():
    page = (ROOT / "docs" / "bots" / "training.md").read_text("utf-8")
    [quoted] = re.findall(r"```py\n(.*?)```", page, re.DOTALL)
    lines = {line.strip() for line in EXAMPLE.read_text("utf-8").splitlines()}
    assert {line.strip() for line in quoted.splitlines()} <= lines


@pytest.mark.slow
def test_the_example_learns_goes_on_from_its_saved_model_and_then_plays(tmp_path, capsys):
    pytest.importorskip("sb3_contrib")
    path = shutil.copy(EXAMPLE, tmp_path)
    example = runpy.run_path(path)
    example["train"](80_000)
    capsys.readouterr()
    example["train"](160_000)
    assert int(capsys.readouterr().out.split()[0].replace(",", "")) > 80_000
    assert example["judge"]("The model", example["best_actions"], games=20) > 20
    pilot = Pilot(game := Game(seed=1), path, pace=10)
    while game.pieces < 40 and not game.over:
        pilot.play()
        game.tick()
    assert game.lines >= 8

import json
import random

import numpy as np
import pytest
from PIL import Image

from tests.support import python
from tetris_ecs.ai.lab import research
from tetris_ecs.ai.lab.kernel import Kernel
from tetris_ecs.ai.landing import FEATURES
from tetris_ecs.ai.weights import read_weights
from tetris_ecs.content.files.places import WEIGHTS


def assert_the_same_moves(weights, width, height, dice):
    kernel, pieces = Kernel(width, height), [dice.randrange(7) for _ in range(120)]
    _, _, moves = kernel.run(weights, np.zeros(width, np.int64), np.array(pieces))
    first = [list(kernel.poses[:, 0]).index(shape) for shape in range(7)]
    compiled = [
        (pose - first[piece], x, lines)
        for (pose, x, lines), piece in zip(moves, pieces, strict=False)
    ]
    assert compiled == list(research.play(weights, width, height, pieces))
    assert compiled


@pytest.mark.slow
def test_the_kernel_agrees_with_plain_python_move_for_move():
    dice = random.Random(1)
    for weights in filter(None, (read_weights(name).weights for name in WEIGHTS.built_in)):
        assert_the_same_moves(weights, 10, 10, dice)
    for name in FEATURES * 3:  # Each feature in turn is what decides.
        weights = {each: dice.uniform(-1, 0) for each in FEATURES} | {name: dice.choice((-9, 9))}
        assert_the_same_moves(weights, dice.randint(4, 12), dice.randint(4, 14), dice)


@pytest.mark.slow
def test_it_agrees_where_a_piece_has_more_places_than_are_measured_at_once():
    dice = random.Random(2)
    for width, height in (18, 5), (56, 4), (4, 56):
        weights = {each: dice.uniform(-1, 0) for each in FEATURES}
        assert_the_same_moves(weights, width, height, dice)


@pytest.mark.slow
def test_dt10_reproduces_its_published_mean(cli):
    words = "lab", "evaluate", "--weights", "dt10", "--size", "10x10", "--games", 60, "--json"
    result = json.loads(cli(*words).out)
    assert abs(result["mean_lines"] - 5000) < result["margin"] < 1700
    assert result["pieces"] == pytest.approx(60 * 2.5 * result["mean_lines"], rel=0.01)


@pytest.mark.slow
def test_training_learns_resumes_exactly_and_its_weights_play(cli, tmp_path):
    words = "lab", "train", "--size", "8x6", "--population", 40, "--games", 4, "--out"
    cli(*words, tmp_path / "whole", "--generations", 8)
    cli(*words, tmp_path / "parts", "--generations", 3, "--jobs", 1)
    cli(*words, tmp_path / "parts", "--generations", 8)
    whole, parts = (
        json.loads((tmp_path / name / "checkpoint.json").read_text()) for name in ("whole", "parts")
    )
    assert whole["mean"] == parts["mean"]
    assert whole["curve"][-1][0] > 4 * whole["curve"][0][0]
    with Image.open(tmp_path / "whole" / "curve.png") as picture:
        assert (0x5A, 0xD1, 0xE6) in [color for _, color in picture.getcolors(99_999)]
    bot = "--bot", tmp_path / "whole" / "weights.toml", "--games", 1, "--pieces", 50, "--seed", 1
    assert json.loads(cli("simulate", *bot, "--json").out)["games"][0]["lines"] >= 10


@pytest.mark.slow
@pytest.mark.parametrize(
    "code",
    [
        "from tetris_ecs.cli import main; main(['lab', 'evaluate', '--weights', 'dt10'])",
        "from tetris_ecs.cli import main; main(['lab', 'train'])",
        "from tetris_ecs.cli import main; main(['lab', 'tune'])",
        "import tetris_ecs.envs",
    ],
)
def test_without_the_extra_it_says_how_to_install_it(code):
    result = python("-c", f"import sys; sys.modules.update(numba=None, gymnasium=None); {code}")
    assert (result.returncode, "tetris-ecs[ai]" in result.stderr) == (1, True)

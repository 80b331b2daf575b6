"""A recording finds its inputs by step, including those that it has not packed yet."""

import itertools

import pytest

from tetris_ecs import Game


def pressed(inputs):
    return [action for label, action in inputs if label == "press"]


@pytest.fixture
def recording():
    """Five steps, with left on the second, right and hold on the third, and left on the fifth."""
    game = Game(seed=1)
    for actions in ([], ["left"], ["right", "hold"], [], ["left"]):
        for action in actions:
            game.press(action)
            game.release(action)
        game.tick()
    return game.recording


@pytest.mark.parametrize(
    ("after", "until", "steps"),
    [(0, 5, {2, 3, 5}), (1, 2, {2}), (2, 4, {3}), (3, 4, set()), (5, 9, set())],
)
def test_a_span_leaves_out_its_start_and_takes_in_its_end(recording, after, until, steps):
    assert {step for step, _ in recording.inputs_between(after, until)} == steps


def test_playing_again_starts_with_the_step_after_the_one_given(recording):
    steps = itertools.islice(recording.inputs_by_step(after=2), 3)
    assert [pressed(inputs) for inputs in steps] == [["right", "hold"], [], ["left"]]


def test_a_cut_ends_with_its_last_step_and_leaves_the_original_whole(recording):
    cut = recording.cut(3)
    assert pressed(each for _, each in cut.inputs_between(0, 9)) == ["left", "right", "hold"]
    assert [step for step, _ in recording.inputs_between(3, 9)] == [5, 5]

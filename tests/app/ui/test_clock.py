import pytest

from tetris_ecs.app.ui.clock import Clock


@pytest.mark.parametrize("eager", [False, True])
@pytest.mark.parametrize("frames_per_second", [30, 60, 75, 144])
def test_the_pace_is_the_same_on_any_monitor(frames_per_second, eager):
    clock = Clock(59.73)
    frames = range(100 * frames_per_second)
    ticks = sum(clock.due(1 / frames_per_second, eager=eager) for _ in frames)
    assert abs(ticks - 5973) <= 1


def test_a_stall_is_not_made_up_for():
    clock = Clock(60)
    assert [clock.due(5), clock.due(1 / 60)] == [6, 1]

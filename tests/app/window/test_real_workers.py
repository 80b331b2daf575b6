"""The bots' worker processes of a real window."""

import psutil
import pytest

from tests.ai.fakes import wait_until
from tests.support import workers_of

pytestmark = [pytest.mark.window, pytest.mark.slow]


def watch_bots(desktop):
    """Start a match of two bots, and return the window's process once both have played."""
    desktop.start("play", "--players", 0, "--bots", 2, "--bot", "survivor")
    desktop.until(lambda state: state.get("boards") and min(b[0] for b in state["boards"]) > 2)
    return psutil.Process(desktop.process.pid)


def has_ended(process):
    """An orphan stays a zombie where the system's first process reaps nothing."""
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def test_a_killed_worker_is_replaced_and_the_match_goes_on(desktop):
    window = watch_bots(desktop)
    before = workers_of(window)
    assert not [each.path for each in before[0].memory_maps() if "libGL" in each.path]
    before[0].kill()
    wait_until(lambda: set(workers_of(window)) - set(before))
    pieces = desktop.until()["boards"][0][0]
    desktop.until(lambda state: state["boards"][0][0] > pieces + 4)
    children = window.children()
    window.terminate()
    assert desktop.ends_quietly()
    wait_until(lambda: all(map(has_ended, children)))


def test_no_process_outlives_a_window_that_is_killed(desktop):
    window = watch_bots(desktop)
    children = window.children()
    assert workers_of(window)
    window.kill()
    wait_until(lambda: all(map(has_ended, children)))
    assert desktop.log.read_text() == ""

"""Runs the trials in fresh processes, each with its own hash seed, and compares them."""

import json
import marshal
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

from tetris_ecs.content.files.folders import frozen_program
from tetris_ecs.play.checker.scripts import Subject
from tetris_ecs.play.checker.trials import PROGRESS_FILE, difference
from tetris_ecs.rules.errors import TetrisError

PATIENCE_SECONDS = 120
# With four hash seeds, a set of two has the same order in every job only one time in eight.
_JOBS = ("vary", "trace", "trace", "trace")
_TRIALS = len(_JOBS) + 1  # If nothing is wrong, the first job plays twice and the others once.
# Nothing that the imports make is garbage, and nor is a trace, so the collector seldom runs.
_PROGRAM = (
    "import gc, sys; gc.disable(); from tetris_ecs.play.checker.trials import main; "
    "gc.freeze(); gc.set_threshold(50_000); gc.enable(); main(*sys.argv[1:])"
)
_DIED: dict[str, Any] = {"trace": [], "problem": "it stopped the process that was testing it."}


def audit(subject: Subject, report: Callable[[float], object]) -> str:
    """Check a subject, and say what was tried, and which handlers and systems never ran.

    Raises with the first thing that would break a replay. `report` is called now and then with the
    share of the work that is done.
    """
    first, *others = results = _run(subject, report)
    problems = [result["problem"] for result in results]
    for other in others:
        if found := difference(first["trace"], other["trace"]):
            problems.append(
                f"{found} It goes another way in another process: it depends on the order of a "
                "set, or on `hash`. Sort the set, or use a list or a dict."
            )
    if problem := next(filter(None, problems), ""):
        raise TetrisError(f"{subject.name}: {problem}")
    report(1)
    tried = f"{first['games']} seeded games ({first['ticks']:,} board-ticks)"
    conditions = "played beside another game, copied, drawn, and run in other processes"
    missed = ", ".join(first["unreached"])
    return f"{tried} went the same way when {conditions}." + (
        f" They never reached {missed}." if missed else ""
    )


def _run(subject: Subject, tell: Callable[[float], object]) -> list[dict[str, Any]]:
    """Run the jobs and return their results, as far as the first that has found a problem."""
    with tempfile.TemporaryDirectory() as folder:
        (progress := Path(folder, PROGRESS_FILE)).touch()
        processes, results = [_start(0, subject, folder)], []

        def meanwhile() -> None:
            done = progress.stat().st_size
            tell(min(1, done / 100 / _TRIALS))
            if done:  # The first job has found nothing in the opening, where most mistakes show.
                later = range(len(processes), len(_JOBS))
                processes.extend(_start(number, subject, folder) for number in later)

        try:
            for number, process in enumerate(processes):
                _wait_for(process, meanwhile)
                report = Path(folder, str(number))
                results.append(marshal.loads(report.read_bytes()) if report.exists() else _DIED)
                if results[-1]["problem"]:
                    break
        except subprocess.TimeoutExpired:
            problem = (
                f"the test games did not end in {PATIENCE_SECONDS} s. Look for an endless loop."
            )
            raise TetrisError(f"{subject.name}: {problem}") from None
        finally:
            for process in processes:
                process.kill()
                process.wait()
        return results


def _start(number: int, subject: Subject, folder: str) -> "subprocess.Popen[bytes]":
    """Start the job with this number, which writes its result under that name in the folder."""
    search_path = os.pathsep.join(each or "." for each in sys.path)
    command = [sys.executable, "-P", "-c", _PROGRAM]
    if frozen_program():
        # This is the archive's program, whose tools/archive/entry.py knows the option. It ignores
        # Python's variables, so each job has a hash seed that is drawn at random.
        command = [sys.executable, "--run-trial"]
    return subprocess.Popen(
        [*command, _JOBS[number], Path(folder, str(number)), json.dumps(subject)],
        env=os.environ | {"PYTHONHASHSEED": str(number + 1), "PYTHONPATH": search_path},
        stdin=subprocess.DEVNULL,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
    )


def _wait_for(process: "subprocess.Popen[bytes]", meanwhile: Callable[[], object]) -> None:
    """Wait for a process, calling `meanwhile` at intervals and once more after it has ended."""
    deadline = time.monotonic() + PATIENCE_SECONDS
    while process.poll() is None:
        if time.monotonic() > deadline:
            raise subprocess.TimeoutExpired(process.args, PATIENCE_SECONDS)
        time.sleep(0.03)
        meanwhile()
    meanwhile()

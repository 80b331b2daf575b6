"""Runs the trials in fresh processes, each with its own hash seed, and compares them."""

import json
import os
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from tetris_ecs.audit.scripts import SCRIPTS
from tetris_ecs.audit.trials import difference
from tetris_ecs.ecs.errors import TetrisError

PATIENCE_SECONDS = 120
_JOBS = ("vary", "trace", "trace", "trace")  # A set of two has one order in all, one time in 8.
_DIED: dict[str, Any] = {"trace": [], "problem": "it stopped the process that was testing it."}


def audit_mods(names: Sequence[str]) -> str:
    """Raises with the first thing that would break a replay. Otherwise says what was tried."""
    first, *others = results = _run(names)
    problems = [result["problem"] for result in results]
    for other in others:
        if found := difference(first["trace"], other["trace"]):
            problems.append(
                f"{found} It goes another way in another process: it depends on the order of a "
                "set, or on `hash`. Sort the set, or use a list or a dict."
            )
    if problem := next(filter(None, problems), ""):
        raise TetrisError(f"{', '.join(names)}: {problem}")
    tried = f"{len(SCRIPTS)} seeded games ({len(first['trace']):,} board-ticks)"
    return f"{tried} went the same way when twinned, copied, drawn, and run in other processes."


def _run(names: Sequence[str]) -> list[dict[str, Any]]:
    """The report of each job, as far as the first that has found a problem."""
    with tempfile.TemporaryDirectory() as folder:
        reports = [Path(folder, f"{number}.json") for number in range(len(_JOBS))]
        search_path = os.pathsep.join(each or "." for each in sys.path)
        processes = [
            subprocess.Popen(
                [sys.executable, "-P", "-m", "tetris_ecs.audit.trials", job, report, *names],
                env=os.environ | {"PYTHONHASHSEED": str(seed), "PYTHONPATH": search_path},
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
            )
            for seed, (job, report) in enumerate(zip(_JOBS, reports, strict=True), 1)
        ]
        results = []
        try:
            for process, report in zip(processes, reports, strict=True):
                process.wait(PATIENCE_SECONDS)
                results.append(json.loads(report.read_text()) if report.exists() else _DIED)
                if results[-1]["problem"]:
                    break
        except subprocess.TimeoutExpired:
            problem = (
                f"the test games did not end in {PATIENCE_SECONDS} s. Look for an endless loop."
            )
            raise TetrisError(f"{', '.join(names)}: {problem}") from None
        finally:
            for process in processes:
                process.kill()
                process.wait()
        return results

"""A file of finished games, with which a long run goes on where it was stopped.

It is lines of JSON: a header, and then `{"job": HASH, "result": ...}` for each game.
"""

import hashlib
import json
from collections.abc import Callable, Collection, Iterator, Sequence
from pathlib import Path
from typing import Any

from tetris_ecs.ai.jobs.fingerprint import code_fingerprint
from tetris_ecs.content.files.parse_limits import parse_json
from tetris_ecs.content.files.saving import disk_errors, is_there, save
from tetris_ecs.content.files.toml_reader import check_format, read_bytes
from tetris_ecs.rules.errors import TetrisError

LOG_FORMAT, LOG_KIND = 1, "results"
MOST_BYTES = 256 << 20


def resumed(
    log: Path | None,
    jobs: Sequence[object],
    run: Callable[[list[int]], Iterator[Any]],
    again: Collection[int] = (),
) -> Iterator[Any]:
    """Yield the result of each job, in order: from the log if it is there, or else into it.

    A job is plain data that decides its result, so one of other options, or of another version of
    the game, is never taken for it. `run` plays the jobs at some indexes, and yields JSON values.
    Those at the indexes `again` are played even if the log has them.
    """
    if log is None:
        yield from run(list(range(len(jobs))))
        return
    entries = (_table_in(line, log) for line in _opened(log)[1])
    known = {str(each.get("job")): each["result"] for each in entries if "result" in each}
    hashes = [_hash_of(job) for job in jobs]
    for index in again:
        known.pop(hashes[index], None)
    fresh = run([index for index, each in enumerate(hashes) if each not in known])
    for each in hashes:
        yield known[each] if each in known else _appended(log, each, next(fresh))


def first_seed(log: Path, fresh: int) -> int:
    """The seed with which a log's run began, for a run that names none. A new log gets `fresh`."""
    seed = _opened(log, seed=fresh)[0].get("seed")
    return seed if isinstance(seed, int) else fresh


def _hash_of(job: object) -> str:
    return hashlib.sha256(repr((code_fingerprint(), job)).encode()).hexdigest()[:32]


def _appended(log: Path, job_hash: str, result: Any) -> Any:
    # The newline comes first, so that a line which a crash cut short spoils no other.
    with disk_errors(log), log.open("a", encoding="ascii") as file:
        file.write("\n" + json.dumps({"job": job_hash, "result": result}))
    return result


def _opened(log: Path, **facts: object) -> tuple[dict[str, Any], list[bytes]]:
    """A log's header and other lines. One that is missing or empty is begun, with these facts."""
    lines = read_bytes(log, MOST_BYTES).splitlines() if is_there(log) else []
    if not lines:
        lines = [json.dumps({"format": LOG_FORMAT, "kind": LOG_KIND} | facts).encode()]
        save(log, lines[0])
    header = _table_in(lines[0], log)
    if header.get("kind") != LOG_KIND:
        raise TetrisError(f"{log}: this is not a log of results. Choose another file.")
    check_format(header.get("format"), LOG_FORMAT, log)
    return header, lines[1:]


def _table_in(line: bytes, log: Path) -> dict[str, Any]:
    """The table on a line, or an empty one if the line is damaged."""
    try:
        table = parse_json(line, log)
    except ValueError:
        return {}
    return table if isinstance(table, dict) else {}

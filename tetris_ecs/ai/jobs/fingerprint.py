"""Tells whether two runs, on other machines or at other times, are of the same game."""

import functools
import hashlib
from pathlib import Path

from tetris_ecs.content.files.folders import resources


@functools.cache
def code_fingerprint() -> str:
    """A hash of the game's code and data, which tells apart even versions with the same number."""
    package, digest = Path(__file__).parents[2], hashlib.sha256()
    code = [path for path in package.rglob("*.py") if not path.is_relative_to(resources())]
    data = [
        path
        for folder in ("rules", "shapes", "weights")
        for path in resources().glob(f"{folder}/*.toml")
    ]
    for text in sorted(path.read_bytes().replace(b"\r\n", b"\n") for path in code + data):
        digest.update(text)
    return digest.hexdigest()

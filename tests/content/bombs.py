"""Small inputs that would unpack or parse large.

Run with a folder and some names, this reads each under a cap on memory, and prints its refusal.
"""

import base64
import gzip
import json
import sys
import zlib
from pathlib import Path

from tetris_ecs import Game, TetrisError
from tetris_ecs.content.fumen import count_pages
from tetris_ecs.content.kinds import read_drawing
from tetris_ecs.content.rulesets import load_rules
from tetris_ecs.content.share_codes import import_text
from tetris_ecs.play.stored.replays import read_replay

SHAPE = '[[shape]]\nname = "V"\ncells = "#"\n'


def typed(text, read=load_rules):
    def make(path):
        path.write_text(text(), "utf-8")
        return lambda: read(path)

    return make


def replay(key, item, count, line=1):
    """A sound replay in which one list has so many of this item."""

    def make(path):
        Game(seed=1).save_replay(path)
        lines = gzip.decompress(path.read_bytes()).splitlines(keepends=True)
        before, found, after = b"".join(lines[line:]).partition(b'"%b":[' % key)
        assert found
        with gzip.open(path, "wb", 1) as file:
            file.writelines([*lines[:line], before, found])
            file.writelines([(item + b",") * 1000] * (count // 1000))
            file.write(item + b"," * (after[:1] != b"]") + after)
        return lambda: read_replay(path)

    return make


def share_code(tables):
    def make(path):
        packed = zlib.compress(json.dumps(["puzzle", tables()], separators=(",", ":")).encode())
        return lambda: import_text("tetris-ecs-1:" + base64.urlsafe_b64encode(packed).decode())

    return make


def numbered(line, count):
    return lambda: "".join(line.format(number) for number in range(count))


# How to make each, and words that its refusal must have.
BOMBS = {
    "a dotted key": (typed(lambda: "a." * 20_000 + "a=1"), "deeper than the limit of 12"),
    "a quoted dotted key": (typed(lambda: '"a" . ' * 20_000 + "a=1"), "deeper than"),
    "a dotted key of digits": (typed(lambda: "x={" + "1." * 20_000 + "1=1}"), "deeper than"),
    "a dotted header": (typed(lambda: "[" + "a." * 200_000 + "a]"), "deeper than"),
    "dots between curly quotes": (typed(lambda: 'x=“"”\n' + "a." * 20_000 + "a=1"), "deeper than"),
    "many dotted keys": (typed(numbered("{}.a.a.a.a.a.a.a.a.a.a=1\n", 35_000)), "more tables"),
    "many headers": (typed(numbered("[{}]\n", 100_000)), "more tables"),
    "many lists": (typed(lambda: "a=[" + "[]," * 340_000 + "]"), "more values"),
    "deep lists": (typed(lambda: "a=" + "[" * 100_000), "too deeply nested"),
    "many wrong values": (typed(lambda: "actions=[" + '"x",' * 199_000 + "]"), "item 1"),
    "many wrong numbers": (typed(lambda: "score.lines=[" + "-1," * 199_000 + "]"), "item 1"),
    "many wrong kicks": (
        typed(lambda: SHAPE + "[kicks]\n" + numbered("{:x}=1\n", 120_000)(), read_drawing),
        "kicks",
    ),
    "a tall board": (
        typed(lambda: 'size=[200,200]\nboard="""X' + "\n" * 1_000_000 + 'X"""', read_drawing),
        "rows are too many",
    ),
    "a tall shape": (
        typed(lambda: SHAPE.replace('"#"', '"""#' + "\n" * 1_000_000 + '#"""'), read_drawing),
        "limit of 16",
    ),
    "a long queue": (typed(lambda: f'queue="{"T" * 1_000_000}"', read_drawing), "limit is 10000"),
    "a share code of lists": (share_code(lambda: {"queue": [[]] * 340_000}), "more values"),
    "a share code of rows": (
        share_code(lambda: {"size": [200, 200], "board": "X" + "\n" * 500_000 + "X"}),
        "rows are too many",
    ),
    "a fumen of many pages": (
        lambda path: lambda: count_pages("v115@" + ("vh/" + "AgH" * 64) * 5000),
        "more pages than the limit",
    ),
    "a replay of empty inputs": (replay(b"kinds", b"[]", 21_000_000), "values, past the limit"),
    "a replay of texts": (replay(b"checksums", b'"ab"', 13_000_000), "values, past the limit"),
    "a replay of long waits": (replay(b"waits", b"300", 16_000_000), "inputs, past the limit"),
    "a replay of fractions": (replay(b"waits", b"1.5", 16_000_000), "values, past the limit"),
    "a replay just within the limit": (replay(b"kinds", b"{}", 1_490_000), "cannot be read"),
    "a header of lists": (replay(b"board", b"[]", 2_600_000, line=0), "more values"),
    "a header of wrong rows": (replay(b"board", b"1", 990_000, line=0), "item 1"),
    "a header of wrong cells": (replay(b"cells", b"1", 990_000, line=0), "cells"),
}

if __name__ == "__main__":
    import resource

    for name in sys.argv[2:]:
        read = BOMBS[name][0](Path(sys.argv[1], "bomb.toml"))
        pages = int(Path("/proc/self/statm").read_text().split()[0])
        room = (400 if "replay" in name or "header of" in name else 150) << 20
        most = pages * resource.getpagesize() + room
        resource.setrlimit(resource.RLIMIT_AS, (most, resource.RLIM_INFINITY))
        try:
            read()
            print("It was read.")
        except TetrisError as error:
            print(error)
        resource.setrlimit(resource.RLIMIT_AS, (resource.RLIM_INFINITY,) * 2)

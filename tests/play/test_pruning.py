"""The solver's short cuts change no answer. Plain searches, which try everything, are the judge."""

import os
import random
from pathlib import Path

import pytest

from tetris_ecs.content.puzzles import puzzle_from
from tetris_ecs.play.game import game_from
from tetris_ecs.play.search.puzzles.positions import Puzzle
from tetris_ecs.play.search.puzzles.walk import SearchStep, layout_of
from tetris_ecs.play.solver import Solver, Verdict

PUZZLES = int(os.environ.get("PRUNING_PUZZLES", 200))
CORNERS = {"front": [[0, 1], [2, 1]], "back": [[0, -1], [2, -1]]}
OWN_SHAPES = [
    {"name": "A", "cells": "#"},
    {"name": "B", "cells": "##"},
    {
        "name": "C",
        "cells": "#.\n##",
        "corners": {"front": [[1, 1]], "back": [[-1, -1], [1, -1], [-1, 1]]},
    },
    {"name": "D", "cells": "#.#"},  # In parts.
    {"name": "E", "cells": "#\n.\n#"},
    {"name": "F", "cells": ".#\n#.", "kicks": [[0, 0], [0, -2], [2, 0]]},  # Through walls.
    {"name": "U", "cells": "#.#\n###"},
    {"name": "T", "cells": ".#.\n###", "corners": CORNERS},
]
RULES = [
    "modern",
    "modern",
    "nes",
    {"extends": "modern", "actions": ["left", "right", "hard_drop", "rotate_cw"]},
    {"extends": "modern", "actions": ["left", "right", "soft_drop", "hard_drop", "hold"]},
]
GOALS = [
    *[{"clear_board": True}] * 4,
    *({"lines": n} for n in (1, 1, 2, 2, 3)),
    {"spin": 1},
    {"spin": 2},
    {"spins": 2},
    {"combo": 1},
    {"garbage": 2},
    {"combo": 1, "clear_board": True},
    {"lines": 2, "spin": 1},
]


def a_puzzle(dice, pieces, wraps=False):
    """Small, and made so that the pieces often just fill the gaps."""
    width, is_usual = dice.choice((4, 4, 5)), dice.random() < 0.4
    sizes = {each["name"]: each["cells"].count("#") for each in OWN_SHAPES}
    sizes = dict.fromkeys("IOTTTSZJL", 4) if is_usual else sizes
    queue = dice.choices([*sizes], k=pieces)
    gaps = sum(sizes[name] for name in queue[dice.random() < 0.3 :])
    rows = -(-gaps // width) + dice.choice((0, 0, 1))
    cells = sorted(range(rows * width), key=lambda at: at // width + dice.uniform(0, 1.8))
    filled = set(cells[: rows * width - gaps])
    board = ["".join(".X"[y * width + x in filled] for x in range(width)) for y in range(rows)]
    board = [row for row in reversed(board) if "." in row]
    tables = {"size": [width, 9], "rules": dice.choice(RULES), "goal": dice.choice(GOALS)}
    if wraps:
        rules = (
            tables["rules"] if isinstance(tables["rules"], dict) else {"extends": tables["rules"]}
        )
        tables["rules"] = rules | {"board": {"wrap": True}}
    tables |= {} if is_usual else {"shapes": "none", "shape": OWN_SHAPES}
    return puzzle_from(tables | {"board": board, "queue": queue}, Path("p.toml"), seed=0)


def every_layout(puzzle, at, hand, path=()):
    if path and puzzle.has_won(at):
        yield layout_of(puzzle, path)
        return
    for symbol, hold, after in puzzle.choices(hand):
        if start := puzzle.entry(at, symbol):
            for move in puzzle.moves_from(at, start):
                yield from every_layout(
                    puzzle, move.position, after, (*path, SearchStep(move, hold))
                )


def plain_and_pruned(recipe):
    solver = Solver(recipe, every=True)
    start, hand = solver._start, solver._hand(None, recipe.setup.queue)
    plain = set(every_layout(Puzzle(recipe.setup, solver.moves), start, hand))
    solver.work(10**6)
    return plain, set(solver.solutions)


def can_be_won(game):
    """On the real engine, which shares no code with the solver's pruning or its goals."""
    for number in range(len(game.placements())):
        twin = game.copy()
        twin.place(twin.placements()[number])
        if twin.won or can_be_won(twin):
            return True
    return False


@pytest.mark.slow
@pytest.mark.parametrize("wraps", [False, True])
def test_it_finds_just_the_solutions_that_a_plain_search_does(wraps):
    dice, solvable = random.Random(1), 0
    for number in range(PUZZLES):
        recipe = a_puzzle(dice, dice.choice((2, 2, 3)), wraps)
        plain, pruned = plain_and_pruned(recipe)
        first = Solver(recipe).work(10**6)
        assert (pruned, first) == (plain, Verdict.SOLVED if plain else Verdict.NONE), number
        solvable += bool(plain)
    assert PUZZLES / 5 < solvable < PUZZLES * 4 / 5


@pytest.mark.slow
@pytest.mark.parametrize("wraps", [False, True])
def test_its_verdict_is_that_of_trying_every_placement_in_a_real_game(wraps):
    dice, verdicts = random.Random(2), set()
    for number in range(PUZZLES // 12):
        recipe = a_puzzle(dice, 2, wraps)
        verdicts.add(is_won := can_be_won(game_from(recipe)))
        assert Solver(recipe).work(10**6) == (Verdict.SOLVED if is_won else Verdict.NONE), number
    assert verdicts == {True, False}


@pytest.mark.slow
def test_a_queue_gets_the_same_answer_after_others_as_alone():
    dice = random.Random(3)
    for number in range(PUZZLES // 10):
        recipe = a_puzzle(dice, 3)
        shared, queue = Solver(recipe), [*recipe.setup.queue]
        for _ in range(5):
            shared.start_queue(order := tuple(dice.sample(queue, len(queue))))
            assert shared.work(10**6) == Solver(recipe.changed(queue=order)).work(10**6), number


def test_the_comparison_catches_a_rule_that_prunes_too_much(monkeypatch):
    monkeypatch.setattr(
        Puzzle, "blocks_to_clear", lambda puzzle, at, rows: rows * puzzle.grid.width
    )
    with pytest.raises(AssertionError):
        test_it_finds_just_the_solutions_that_a_plain_search_does(wraps=False)

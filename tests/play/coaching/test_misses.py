"""A wrong move in a lesson is told what was wrong with it."""

import pytest

from tetris_ecs.play.coaching.lessons import load_lesson
from tetris_ecs.play.coaching.misses import miss_in
from tetris_ecs.play.coaching.stack_shape import stack_shape_of
from tetris_ecs.rules.handling import Handling

STEPS = {
    step.title: (step, lesson.is_free)
    for lesson in map(load_lesson, ("keys", "stacking"))
    for step in lesson.steps
}
KEYS = {"l": "left", "r": "right", "t": "rotate_cw", "b": "rotate_ccw", "h": "hold"}


def miss_after(title, keys):
    step, is_free = STEPS[title]
    game = step.new_game(Handling())
    game.tap(*map(KEYS.get, keys), "hard_drop")
    return miss_in(game, step, is_free=is_free)


@pytest.mark.parametrize(
    ("title", "keys", "words"),
    [
        ("Move, and drop", "l", "It landed 3 columns too far to the right."),
        ("Move, and drop", "h", "You put the piece aside in the hold"),
        ("Fill a row", "rr", "It landed 1 column too far to the left."),
        ("Fill a row", "t", "It was turned, but it fits just as it comes in."),
        ("Turn", "", "It needed one more turn."),
        ("Turn", "tt", "It needed one turn back."),
        ("Turn back", "t", "It was the wrong way round, and needed two more turns."),
        (
            "Go down slowly",
            "r",
            "It landed on the roof. The crosses mark 4 holes that it left. Lower",
        ),
        ("Hold", "", "That piece does not fit here. Put it aside in the hold"),
        ("Four at once", "", "It needed one more turn."),
        ("Use the whole width", "", "It reaches 4 rows higher than it needs to."),
        ("Leave no holes", "", "The cross marks a hole that it left."),
        ("Finish a row", "lll", "It cleared no row."),
        ("Keep a well", "brrrrr", "It blocks the well"),
        ("Dig out a hole", "ll", "It lies over the hole"),
    ],
)
def test_the_reason_fits_what_was_done(title, keys, words):
    assert miss_after(title, keys).words.startswith(words)


def test_the_marks_are_on_the_cells_that_the_words_are_about():
    assert miss_after("Use the whole width", "rr").holes == ((7, 0), (7, 1))
    assert miss_after("Dig out a hole", "ll").holes == ((2, 0),)
    assert miss_after("Finish a row", "lll").to_fill == ((9, 0),)


@pytest.mark.parametrize("keys", ["llll", "lll", "rrr", "rrrr"])
def test_any_good_place_will_do_in_the_lesson_on_stacking(keys):
    assert miss_after("Use the whole width", keys) is None


@pytest.mark.sampled(1)
@pytest.mark.parametrize("title", STEPS)
def test_every_place_is_judged_by_the_board_that_it_leaves(title):
    step, is_free = STEPS[title]
    start, right = step.new_game(Handling()), []
    for number in range(len(start.placements())):
        game = start.copy()
        game.journal.entries = []
        game.place(place := game.placements()[number])
        game.tick(60)
        stack = stack_shape_of(game)
        if (miss := miss_in(game, step, is_free=is_free)) is None:
            right.append(place.cells)
            assert len(stack.holes) <= len(step.stack.holes)
        else:
            assert set(miss.holes) <= set(stack.holes)
            assert stack.cells.isdisjoint(miss.to_fill)
    assert step.outline[1] in right
    assert is_free or len(right) == 1

"""The beat, which comes from a mode's tempo and the ticks."""

import math
from fractions import Fraction

import pytest

from tetris_ecs import Game, TetrisError
from tetris_ecs.content.setups import recipe_for
from tetris_ecs.play.stored.score_tables import score_table_of


@pytest.mark.sampled(4)
@pytest.mark.parametrize(
    ("tempo", "rate", "parts"), [(120, 60, 1), (133, 60, 2), (97.5, 59.73, 4), (400, 10, 0.25)]
)
@pytest.mark.parametrize("first", [2, 4_000_000])
def test_each_beat_begins_on_the_first_tick_at_or_after_its_time(write, tempo, rate, parts, first):
    rules = f'[rules]\nextends = "modern"\nticks_per_second = {rate}'
    board, found = Game(mode=write("a.toml", f"tempo = {tempo}\n{rules}")).board, []
    for tick in range(first, first + 500):
        board._world.ticks = tick
        found += [tick] * board.on_beat(parts)
    length = 60 * Fraction(str(rate)) / Fraction(tempo) / Fraction(parts)
    times = (math.ceil((first // length + n) * length) for n in range(500))
    assert found == [tick for tick in times if first <= tick < first + 500]
    assert board.beat == pytest.approx(tick / length / parts)


def test_the_first_tick_is_on_the_beat_and_a_mode_with_no_tempo_has_120():
    game = Game()
    game.tick()
    assert game.board.on_beat() and game.board.on_beat(1 / 4)
    game.tick(74)
    assert (game.board.beat, game.board.on_beat(), game.board.on_beat(2)) == (2.5, False, True)


@pytest.mark.parametrize("parts", [0, -1, "2", True, math.nan, math.inf])
def test_odd_parts_of_a_beat_are_refused(parts):
    with pytest.raises(TetrisError, match="more than 0 parts"):
        Game().board.on_beat(parts)


def test_the_tempo_has_its_own_scores_and_the_tune_and_the_backdrop_do_not(write):
    plain, dressed, quick = (
        score_table_of(recipe_for(mode=write("a.toml", text)))
        for text in ("", 'tune = "lanterns"\nbackdrop = "stars"', "tempo = 200")
    )
    assert plain == dressed != quick

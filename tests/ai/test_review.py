import pytest

from tests.support import play
from tetris_ecs import Game
from tetris_ecs.ai.pilot import Pilot
from tetris_ecs.ai.review import MOST_MISTAKES, Review
from tetris_ecs.play.coaching import can_be_reviewed, tip_for
from tetris_ecs.play.playback import Playback


def played_by(bot, seed, pieces):
    game = Game(seed=seed)
    pilot = Pilot(game, bot, pace=10)
    while game.pieces < pieces:
        pilot.play()
        game.tick()
    return game


def reviewed(game, path):
    game.save_replay(path)
    review = Review(Playback(path))
    while review.think():
        pass
    return review


def test_the_one_blunder_of_a_good_game_is_its_worst_mark(tmp_path):
    game = played_by("hard", seed=4, pieces=8)
    # The place that covers the most empty cells.
    rows = game.rows()[::-1]
    blunder = max(
        game.placements(),
        key=lambda each: sum(
            rows[y][x] == "." and (x, y) not in each.cells
            for x, top in each.cells
            for y in range(top)
        ),
    )
    game.place(blunder)
    worst = max(reviewed(game, tmp_path / "game.replay").mistakes, key=lambda mistake: mistake.cost)
    assert (worst.piece, set(worst.played)) == (9, set(blunder.cells))
    assert (set(worst.better) != set(blunder.cells), "hole" in worst.words) == (True, True)
    playback = Playback(tmp_path / "game.replay")
    playback.seek(worst.step)
    choices = {(frozenset(each.cells), each.hold) for each in playback.games[0].placements()}
    assert (frozenset(worst.better), worst.hold) in choices


def test_a_bad_game_gets_only_a_few_marks_in_the_order_of_play(tmp_path):
    game = play(Game(seed=1), "left left hard_drop right right right hard_drop " * 12)
    pieces = [mistake.piece for mistake in reviewed(game, tmp_path / "game.replay").mistakes]
    assert 2 <= len(pieces) <= MOST_MISTAKES
    assert pieces == sorted(pieces)


def test_a_game_with_no_pieces_has_no_marks(tmp_path):
    review = reviewed(Game(), tmp_path / "game.replay")
    assert (review.is_done, review.mistakes) == (True, [])


@pytest.mark.parametrize("mode", ["sand", "co-op", "drills.finesse"])
def test_the_bot_does_not_review_what_it_cannot_play(mode):
    assert not can_be_reviewed(Game(mode=mode))


def test_a_game_with_a_judge_is_reviewed_by_it(tmp_path):
    game = Game(mode="pairs", seed=3)
    for _ in range(4):
        game.place(max(game.placements(), key=lambda each: (each.cells, each.colors)))
    assert can_be_reviewed(game) and tip_for(game) is None
    mistakes = reviewed(game, tmp_path / "game.replay").mistakes
    assert mistakes
    playback = Playback(tmp_path / "game.replay")
    for mistake in mistakes:
        playback.seek(mistake.step)
        offered = playback.games[0].placements()
        assert mistake.better in {each.cells for each in offered}
        assert mistake.played == max(each.cells for each in offered)
        assert "places were better" in mistake.words


@pytest.mark.slow
def test_the_bots_own_game_of_pairs_has_no_mistakes(tmp_path):
    game = Game(mode="pairs", seed=3)
    pilot = Pilot(game, "hard")
    while game.pieces < 20:
        pilot.play()
        game.tick()
    assert reviewed(game, tmp_path / "game.replay").mistakes == []


@pytest.mark.slow
def test_whoever_follows_the_hint_makes_no_mistake(tmp_path):
    game = played_by("expert", seed=2, pieces=20)
    assert reviewed(game, tmp_path / "game.replay").mistakes == []

"""The review of a board on which garbage was waiting."""

import pytest

from tetris_ecs import Game, Match
from tetris_ecs.ai.review import Review
from tetris_ecs.ai.threat import Threat
from tetris_ecs.ai.view import view_of
from tetris_ecs.engine.board.messages import GarbageArrived
from tetris_ecs.engine.board.state import Incoming
from tetris_ecs.play.playback import Playback

WELL = ["XXXXXXXXX."] * 13  # Eight more rows would shut the next piece out.
TO_THE_LEFT = "left left left left hard_drop"
OVER_THE_WELL = "rotate_cw right right right right hard_drop"


def mistakes_in(played, folder, seat=0):
    played.save_replay(folder / "a.replay")
    review = Review(Playback(folder / "a.replay"), seat)
    while review.think():
        pass
    assert not review.has_failed
    return review.mistakes


def one_piece(queue, keys, rows, *, before=10, after=30, seed=1, rules=None, board=WELL):
    """Rows are sent after so many ticks, and the piece is placed so many ticks after that."""
    game = Game(rules, board=board, queue=queue, seed=seed)
    game.tick(before)
    game.tell(GarbageArrived(rows))
    game.tick(after)
    game.tap(*keys.split())
    return game


def test_a_tidy_placement_is_a_mistake_only_if_it_lets_lethal_garbage_in(tmp_path):
    assert mistakes_in(one_piece("JLOSZTI", TO_THE_LEFT, 0), tmp_path) == []
    game = one_piece("JLOSZTI", TO_THE_LEFT, 8)
    [mistake] = mistakes_in(game, tmp_path)
    assert game.over and mistake.words == (
        "8 rows were waiting. This piece lost the game. A clear of 2 rows would have cancelled 1."
    )
    playback = Playback(tmp_path / "a.replay")
    playback.seek(mistake.step)
    again = playback.games[0]
    assert [each.rows for each in again.board[Incoming].attacks] == [8]
    again.tick(30)
    again.place(next(each for each in again.placements() if each.cells == mistake.better))
    assert not again.over


def test_an_ugly_clear_is_no_mistake_if_it_is_the_way_to_survive(tmp_path):
    [mistake] = mistakes_in(one_piece("SOIJLTZ", OVER_THE_WELL, 0), tmp_path)
    assert mistake.words == "The piece left 11 more holes."
    game = one_piece("SOIJLTZ", OVER_THE_WELL, 8)
    assert (game.lines, game.over, mistakes_in(game, tmp_path)) == (1, False, [])


def test_nothing_is_a_mistake_where_every_place_loses(tmp_path):
    game = one_piece("OOOOOOO", "right right right right hard_drop", 8)
    assert (game.over, mistakes_in(game, tmp_path)) == (True, [])


def test_the_verdict_does_not_depend_on_a_gap_that_could_not_be_seen(tmp_path):
    games = [one_piece("ILJOSZT", TO_THE_LEFT, 3, seed=seed) for seed in range(4)]
    assert len({game.rows()[-1] for game in games}) > 1
    [[mistake]] = {tuple(mistakes_in(game, tmp_path)) for game in games}
    assert mistake.words == "3 rows were waiting. A clear of 4 rows would have cancelled 3."


def test_garbage_that_came_too_late_to_act_on_is_not_counted(tmp_path):
    [mistake] = mistakes_in(one_piece("ILJOSZT", TO_THE_LEFT, 3, after=5), tmp_path)
    assert (mistake.step, mistake.words) == (0, "The piece left a worse stack for the next pieces.")


def test_a_piece_is_judged_though_rows_rose_while_it_fell(tmp_path, write):
    rules = write("sudden.toml", 'extends = "modern"\n[attack]\nat_once = true')
    game = one_piece("ILJOSZT", TO_THE_LEFT, 2, after=60, rules=rules, board=WELL[:8])
    [mistake] = mistakes_in(game, tmp_path)
    assert min(y for _, y in mistake.played) == 10 and mistake.step > 10


def test_each_board_of_a_match_has_its_own_review(tmp_path):
    match = Match(2, board=WELL, queue="ILJOSZT", seed=1)
    match.games[0].press("rotate_cw")
    match.tick()
    match.place(max(match.games[0].placements(), key=lambda each: min(each.cells)), None)
    match.tick(30)
    match.place(None, min(match.games[1].placements(), key=lambda each: (each.hold, each.cells)))
    assert mistakes_in(match, tmp_path, 0) == []
    [mistake] = mistakes_in(match, tmp_path, 1)
    assert mistake.words.startswith("4 rows were waiting.")


def test_a_game_with_a_judge_names_the_garbage_too(tmp_path):
    game = Game(mode="pairs", seed=3)
    for _ in range(4):
        game.tell(GarbageArrived(1))
        game.tick(30)
        game.place(max(game.placements(), key=lambda each: (each.cells, each.colors)))
    mistakes = mistakes_in(game, tmp_path)
    waiting = [each.words.partition(" waiting. ")[0] for each in mistakes]
    assert waiting == ["1 row was", "2 rows were"]


@pytest.mark.parametrize(("rows", "wait"), [(3, 30), (7, 30), (11, 30), (8, 2)])
def test_a_threat_goes_as_the_systems_take_it(rows, wait):
    start = Game(board=WELL, queue="IJOSZTL", seed=1)
    start.tell(GarbageArrived(rows))
    start.tick(wait)
    view = view_of(start)
    grid, rules = view.moves.grid, start.board.rules.attack
    for placement in (each for each in start.placements() if not each.hold):
        game = start.copy()
        game.place(placement)
        stack = view.stack | grid.pack(placement.cells)
        threat = Threat(rows, rows if wait > rules.wait_ticks else 0)
        threat = threat.after_lock(rules, game.attack, has_cleared=game.lines > 0)
        threat = threat.against(view.moves, grid.without(stack, grid.full_rows(stack)), ("J", 0))
        waiting = sum(each.rows for each in game.board[Incoming].attacks)
        assert (threat.waiting, threat.is_fatal) == (waiting, game.over)

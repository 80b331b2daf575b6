import pickle

import pytest

from tetris_ecs import Incoming, Match, TetrisError

WELL = {"size": (4, 12), "board": ["XXX."] * 5, "queue": "IOO", "seed": 1}


def lowest(game):
    return min(game.placements(), key=lambda each: (each.hold, sum(y for _, y in each.cells)))


@pytest.mark.parametrize("rules", ["modern", "nes", "minimal"])
def test_the_other_boards_run_for_as_long_as_one_places(rules, cli, tmp_path):
    match = pickle.loads(pickle.dumps(Match(3, rules, seed=1)))
    for game in match.games * 2:
        game.place(lowest(game))
        assert len({each.ticks for each in match.games}) == 1
    assert [game.pieces for game in match.games] == [2, 2, 2]
    match.save_replay(tmp_path / "match.replay")
    cli("replay", tmp_path / "match.replay", "--verify")


def test_the_attack_of_a_placement_is_carried():
    first, second = Match(2, **WELL).games
    first.place(lowest(first))
    second.tick()
    assert [attack.rows for attack in second[Incoming].attacks] == [4]


def test_a_placement_that_was_chosen_before_another_seat_played_is_still_played():
    games = Match(2, "nes", seed=1, start_level=15).games
    for game, placement in [(game, lowest(game)) for game in games]:
        game.place(placement)
    assert games[0].rows() == games[1].rows() and games[1].pieces == 1
    with pytest.raises(TetrisError, match="Ask placements"):
        games[1].place(placement)


def test_every_seat_places_on_one_tick_and_a_refusal_changes_nothing():
    match = Match(3, **WELL)
    first, second, _ = match.games
    with pytest.raises(TetrisError, match="Ask placements"):
        match.place(lowest(first), "left", None)
    with pytest.raises(TetrisError, match="2 placements for 3 seats"):
        match.place(lowest(first), lowest(second))
    match.place(lowest(first), lowest(second), None)
    assert [(game.ticks, game.lines) for game in match.games] == [(1, 4), (1, 4), (1, 0)]


def test_a_seat_that_waits_out_a_clear_costs_another_no_piece():
    match = Match(2, "gameboy", start_level=9, board=["XXXXXXXX.."] * 12, queue="O" * 9)
    first, second = match.games
    match.place(lowest(first), min(second.placements(), key=lambda each: each.cells))
    assert (first.lines, first.placements(), second.pieces) == (2, (), 1)
    while not first.placements():
        before = second.pieces
        match.place(None, lowest(second))
        assert (first.pieces, second.pieces) == (1, before + 1)


def test_a_copy_of_a_board_and_the_winner_of_a_match_play_on_alone():
    match = Match(2, seed=1)
    winner, loser = match.games
    (twin := winner.copy()).place(lowest(twin))
    assert loser.ticks == 0
    while not match.over:
        loser.tap("hard_drop")
    winner.place(lowest(winner))
    assert winner.pieces == 1
    with pytest.raises(TetrisError, match="match is over"):
        match.place(lowest(winner), None)

"""Journey as a whole: setting out, getting on, what is kept, and how long it takes."""

import pickle
import random

import pytest

from tests.engine.systems.test_no_private_door import assert_uses_only_public_names
from tests.resources.travellers import (
    CLIMB,
    HIKE,
    NAMES,
    STROLL,
    answer,
    at,
    casual,
    child,
    journey,
    keen,
    own,
    travel,
)
from tests.support import ROOT, autoplayed, replayed
from tetris_ecs import Game, Match, TetrisError, Timing
from tetris_ecs.content.presentations import presentation_of
from tetris_ecs.engine.board.presenting import Presenting
from tetris_ecs.engine.board.questions import Asking
from tetris_ecs.engine.board.watching import read_results
from tetris_ecs.play.stored.score_tables import score_table_of


def finish_place(game):
    """Clear the last line of this place, and wait for the next."""
    trip, number = own(game, "Trip"), game.board[Presenting].number
    trip.lines_to_go = 1
    return travel(game, keen(game), lambda: game.board[Presenting].number != number)


def test_a_newcomer_is_asked_only_the_way_and_no_piece_falls_until_the_title_has_been_read():
    game = Game(mode="journey", seed=1)
    assert [card.title for card in game.question.cards] == ["Stroll", "Hike", "Climb"]
    answer(game, STROLL)
    assert (game.question, presentation_of(game.board).title) == (None, "Firefly Meadow")
    for _ in range(170):
        game.tap("hard_drop")
    assert not game.board.falling
    game.tick(30)
    assert (len(game.board.falling), game.pieces) == (4, 0)


def test_any_place_that_was_reached_can_be_played_again_and_no_other():
    game = journey(furthest=3, last_way=CLIMB, last_place=2, stamps=[[0, 0], [0, 1]])
    assert game.board[Asking].focus == CLIMB
    cards = answer(game, HIKE).question.cards
    assert [card.locked for card in cards] == [False] * 4 + [True] * 4
    assert (game.board[Asking].focus, cards[0].about) == (2, "You have finished it on a Hike.")
    with pytest.raises(TetrisError, match="'Echo Cave' is locked"):
        game.choose(4)
    assert presentation_of(answer(game, 3).board).theme == "journey.deep"


def test_each_place_has_a_look_a_tune_a_tempo_and_a_pace_of_its_own():
    games = [at(name) for name in NAMES]
    shown = [presentation_of(game.board) for game in games]
    assert [(each.theme, each.tune) for each in shown] == [(f"journey.{n}",) * 2 for n in NAMES]
    assert len({each.tempo for each in shown}) == 8
    assert len({game.board[Timing].gravity for game in games}) == 8


@pytest.mark.sampled(2)
@pytest.mark.parametrize("name", NAMES[:-1])
def test_a_place_flows_into_the_next_with_no_question_and_leaves_nothing_behind(name):
    game = finish_place(at(name))
    number, board = NAMES.index(name), game.board
    assert (game.question, board.stack, board.floor) == (None, [], "bottom")
    assert presentation_of(board).theme == f"journey.{NAMES[number + 1]}"
    assert (len(own(game, "Here")), own(game, "Molten")) == (1, [])
    assert own(game, "Passport").stamps == [(number, HIKE)]
    assert board[Presenting].unlocked == [f"journey.{name}"]
    assert game.figures["Stars"] == 2


def test_the_last_place_leads_to_daybreak_which_wins():
    game = finish_place(at("ring", CLIMB))
    assert presentation_of(game.board).title == "Daybreak"
    game.tap("hard_drop")  # Meant for a piece.
    game.tick(29 * 60)
    assert (game.over, game.board.falling) == (False, ())
    game.tick(60)
    assert game.won
    assert game.board[Presenting].unlocked == ["journey.ring", "journey.daybreak"]
    assert (own(game, "Passport").furthest, own(game, "Passport").last_place) == (7, 0)


@pytest.mark.sampled(2)
@pytest.mark.parametrize("name", NAMES)
def test_a_stroll_cannot_be_lost_and_a_hike_can_and_dropping_alone_earns_nothing(name):
    games = at(name, STROLL), at(name, HIKE)
    for game in games:
        for _ in range(120):
            if not game.over:
                game.tap("hard_drop")
                game.tick(20)
    assert [game.over for game in games] == [False, True]
    assert [game.figures["Stars"] for game in games] == [0, 0]


@pytest.mark.parametrize(("given", "stars"), [(8, 1), (9, 0)])
def test_a_strolls_star_takes_four_lines_that_no_rescue_gave(given, stars):
    game = at("dunes", STROLL)
    own(game, "Trip").lines_given = given
    assert finish_place(game).figures["Stars"] == stars
    assert (read_results(game.board).chart[1].remark == "no star") == (not stars)
    assert own(game, "Passport").stamps == [(1, STROLL)]
    assert finish_place(game).figures["Stars"] == stars + 1


def test_the_results_show_what_is_done_and_what_is_ahead():
    game = finish_place(at("dunes"))
    chart = read_results(game.board).chart
    assert [row.bar for row in chart][:3] == [None, 1, 0]
    assert [row.remark for row in chart][2:] == ["so far"] + ["ahead"] * 5


def test_a_game_that_never_set_out_has_come_no_way():
    assert {row.bar for row in read_results(journey().board).chart} == {None}


def test_its_table_of_scores_names_no_level():
    assert "level" not in score_table_of(journey().recipe)[1]


def test_it_replays_and_pickles_across_a_change_of_place(tmp_path):
    game = answer(journey(), STROLL)
    travel(game, keen(game), lambda: own(game, "Leaving"))
    copy = pickle.loads(pickle.dumps(game))
    assert autoplayed(copy, 500).checksum() == autoplayed(game, 500).checksum()
    again = replayed(game, tmp_path / "a.replay").games[0]
    assert presentation_of(again.board).title == "Whispering Dunes"


def test_it_plays_in_versus(tmp_path):
    match = autoplayed(Match(2, mode="journey", seed=2), 900)
    assert all(game.pieces > 5 for game in match.games)
    replayed(match, tmp_path / "a.replay")


def test_it_uses_only_public_names():
    paths = [*(ROOT / "resources" / "bundles" / "journey").rglob("*.py")]
    assert len(paths) > 8
    for path in paths:
        assert_uses_only_public_names(path.read_text("utf-8"))


@pytest.mark.slow
def test_it_passes_the_check(cli, context):
    report = cli("check", "journey").out
    assert "went the same way" in report
    assert "Note:" not in report


@pytest.mark.slow
@pytest.mark.parametrize(("player", "way"), [(child, STROLL), (casual, HIKE), (keen, CLIMB)])
def test_each_way_takes_its_own_kind_of_player_about_25_minutes(player, way):
    game = answer(journey(), way)
    assert travel(game, player(game)).won
    assert 20 < game.ticks / 3600 < 30
    if player is not child:  # Who is often rescued.
        assert game.figures["Stars"] == (8, 16, 24)[way]  # The marks of the three medals.


@pytest.mark.slow
@pytest.mark.parametrize("seed", [1, 2, 3])
def test_mashing_gets_through_a_stroll_and_earns_no_medal(seed):
    game, dice = answer(journey(seed), STROLL), random.Random(seed)
    while not game.over:
        shifts = [dice.choice(["left", "right"])] * dice.randrange(6)
        game.tap(*["rotate_cw"] * dice.randrange(4), *shifts, "hard_drop")
        game.tick(15)
    assert game.won
    assert game.figures["Stars"] < 4

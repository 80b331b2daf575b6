"""A bot as a partner, and the hint and a match in games that have a judge."""

import pytest

from tests.user import at_title, near, playing
from tetris_ecs import Game
from tetris_ecs.app.screens.records.coach import PANEL_WIDTH
from tetris_ecs.app.screens.records.viewer import ViewerScreen
from tetris_ecs.app.screens.solo.play import PlayScreen
from tetris_ecs.app.screens.versus.match import MatchScreen
from tetris_ecs.content.setups import recipe_for
from tetris_ecs.play.playback import Playback
from tetris_ecs.play.score_records import kind_of_game
from tetris_ecs.play.stored.settings import SeatChoice

BAD_JUDGE = "@mod.judge\ndef broken(board):\n    return 1 / 0"


def with_a_partner(user, bot="survivor"):
    user.stage.change(seats=[SeatChoice(), SeatChoice(bot=bot)], countdown_seconds=0)
    return at_title(user).visit("Together/Co-op/Start")


def test_a_bot_in_the_lobby_is_a_partner_who_plays_the_other_piece(user):
    screen = with_a_partner(user)
    board = screen.game.board
    own = board.piece_of(board.players[0])
    user.tap("left left")
    user.wait(1)
    assert (screen.game.pieces >= 2, board.piece_of(board.players[0])) == (True, own)
    assert {"Piece 2 · Survivor", "Bot"} <= set(user.texts)


def test_a_team_with_a_bot_ranks_apart_and_adds_nothing_to_the_totals(user):
    screen = with_a_partner(user)
    user.wait(0.5)
    assert kind_of_game(screen.game)[1].endswith("2 players · with 1 bot")
    assert screen.finish().wanted.counts == 0


def test_the_bot_is_still_there_when_a_game_is_continued(user):
    with_a_partner(user)
    user.wait(0.6)
    user.top.leave()
    user.stage.change(seats=[SeatChoice()])
    user.stage.back_to(None)
    at_title(user).visit("Play/Continue")
    user.tap("escape")
    screen = user.top
    pieces = screen.game.pieces
    user.wait(1)
    assert screen.game.pieces > pieces > 0


def test_a_bots_name_in_a_stored_game_is_never_run_as_a_file(user, write, monkeypatch):
    trap = write("trap.py", "raise SystemExit('it ran')")
    monkeypatch.chdir(trap.parent)
    screen = user.open(PlayScreen(user.stage, recipe_for(mode="co-op").changed(bots=["trap.py"])))
    assert screen.arena.players[1].name == "Normal"


@pytest.mark.slow
def test_the_hint_in_pairs_shows_each_colour_in_its_cell(user):
    user.resize(1280, 720)
    screen = playing(user, mode="pairs", seed=4, keep_seed=True)
    user.tap("h")
    while (advice := screen.hint.adviser.advice) is None:
        user.frame(0)
    user.frame(0)
    assert len(set(advice.colors)) == 2
    for cell, color in zip(advice.cells, advice.colors, strict=True):
        assert near(user.cell_color(screen.viewport, *cell), color)


def test_a_judge_that_fails_switches_the_hint_off_and_the_game_goes_on(user, mod_file):
    screen = playing(user, mods=[mod_file(BAD_JUDGE)])
    user.tap("h")
    while screen.hint.on:
        user.frame(0)
    assert "The mod mine failed" in user.notices and "in the judge broken" in user.notices
    assert (user.top, screen.game.over) == (screen, False)


def test_a_review_that_a_judge_stops_does_not_say_that_all_was_well(user, mod_file, tmp_path):
    game = Game(mods=[mod_file(BAD_JUDGE)])
    game.tap("hard_drop")
    game.save_replay(path := tmp_path / "a.replay")
    screen = user.open(ViewerScreen(user.stage, Playback(path)))
    user.tap("n")
    while not screen.review.is_done:
        user.frame(0)
    user.frame(0)
    assert "An error stopped the review." in user.texts


def test_the_reviews_panel_leaves_room_for_a_board_on_its_side(user, write, tmp_path):
    user.resize(1280, 720)
    game = Game(write("left.toml", 'extends = "modern"\n[board]\nfloor = "left"'))
    game.save_replay(path := tmp_path / "a.replay")
    screen = user.open(ViewerScreen(user.stage, Playback(path)))
    user.tap("n")
    layout = screen.scene.entities[0].viewport.layout
    assert layout.right.right * layout.zoom <= user.stage.painter.area.right - PANEL_WIDTH - 16


def test_a_judge_that_fails_in_a_match_is_its_mods_error(user, mod_file):
    user.stage.change(countdown_seconds=0)
    recipe = recipe_for(mods=[mod_file(BAD_JUDGE)])
    screen = user.open(MatchScreen(user.stage, recipe, [SeatChoice(), SeatChoice(bot="easy")], 1))
    for _ in range(600):
        if user.top is screen:
            user.frame(0)
    assert "The mod mine failed" in user.top.words

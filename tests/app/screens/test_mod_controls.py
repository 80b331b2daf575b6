"""A mod's keys, the pointer and a turned floor, as people use them in the window."""

import pytest
from pyglet.math import Vec2

from tests.cursor_game import cursor_options, cursors
from tests.support import inside, left, stack
from tests.user import playing
from tetris_ecs.app.screens.options.handling import HandlingScreen
from tetris_ecs.app.screens.versus.lobby import LobbyScreen
from tetris_ecs.app.screens.versus.match import MatchScreen
from tetris_ecs.app.ui.pads import Pads
from tetris_ecs.content.setups import recipe_for
from tetris_ecs.engine.board.state import Ending
from tetris_ecs.play.stored.settings import GameChoice, SeatChoice

TWO = SeatChoice(), SeatChoice()


def middle(viewport, x, y):
    box = viewport.layout.cell_box(x, y).scaled(viewport.layout.zoom)
    return box.mid_x, box.mid_y


def pointed(game):
    return [each[1:] for _, each in game.recording.inputs_between(0, 9999) if each[0] == "pointer"]


def set_floor(user, side):
    with inside(user.top.game):
        user.top.game.board.floor = side
    user.frame()


def test_one_person_plays_by_keys_and_by_mouse(user, write):
    play = playing(user, **cursor_options(write))
    user.tap("right d up space")
    assert stack(play.game)[1] == "XX.XXXXXX."
    assert {"Space", "pop, or click", "↑", "up"} <= set(user.texts)
    x, y = middle(play.viewport, 5, 2)
    for point in ((x, y), (x + 1, y), (1, 1), (x, y)):
        user.stage.point(*point)
        user.frame()
    user.tap("left")
    assert (cursors(play.game), pointed(play.game)) == ([(4, 2)], [(5, 2)])
    user.click_at(x, y)
    assert stack(play.game)[0] == "XXXXX.XXX."


def test_a_click_lands_where_it_was_made_though_the_pointer_moves_on_at_once(user, write):
    play = playing(user, **cursor_options(write))
    user.stage.click(*middle(play.viewport, 1, 2))
    user.stage.point(*middle(play.viewport, 6, 2))
    user.wait(0.2)
    assert (stack(play.game)[0], cursors(play.game)) == ("X.XXXXXXX.", [(6, 2)])


def test_each_button_of_the_mouse_is_held_until_it_comes_up(user, write):
    play = playing(user, **cursor_options(write, more='mod.action("lift", key="right_click")'))
    held, point = [], middle(play.viewport, 1, 9)
    for change in (
        lambda: user.stage.click(*point, second=True),
        lambda: user.stage.click(*point),
        lambda: user.stage.unclick(second=False),
        lambda: user.stage.unclick(second=True),
    ):
        change()
        user.wait(0.1)
        board = play.game.board
        actions = play.game.recipe.mods[0].mod.actions
        held.append(" ".join(word for word, each in actions.items() if board.holding(each)))
    assert held == ["lift", "pop lift", "lift", ""]


@pytest.mark.parametrize("floor", ["bottom", "left"])
def test_the_board_is_stretched_over_a_mods_own_picture(user, write, floor):
    more = "mod.draw(lambda board, canvas: canvas.hide_board(20, 10))"
    play = playing(user, **cursor_options(write, floor=floor, more=more))
    user.frame()
    layout = play.viewport.layout
    box = layout.box(18.2, 9.6, 0, 0).scaled(layout.zoom)
    user.click_at(box.x, box.y)
    assert cursors(play.game) == [(9, 19)]


def test_a_game_that_does_not_listen_records_no_pointer(user):
    play = playing(user)
    user.click_at(*middle(play.viewport, 1, 2))
    assert not play.game.recording.inputs_between(0, 9999)


@pytest.mark.slow
def test_the_bomb_the_pause_and_the_practice_tools_take_the_pointer_first(user, write):
    with_pieces = 'mod.replaces = ""'  # A game without them has no practice tools.
    rules = "actions = []\n[bomb]\ncount = 1"
    play = playing(user, **cursor_options(write, rules, more=with_pieces))
    user.tap("b")
    user.click_at(*middle(play.viewport, 1, 2))
    user.tap("p")
    user.stage.point(*middle(play.viewport, 3, 1))
    user.choose("Practise from here")
    user.click_at(*middle(play.viewport, 5, 8))
    assert (play.bomb.left, play.game.rows()[-9], pointed(play.game)) == (0, ".....X....", [])


def test_in_a_match_each_has_their_keys_and_the_pointer_plays_the_board_under_it(user, write):
    user.stage.change(countdown_seconds=0)
    arena = user.open(MatchScreen(user.stage, recipe_for(**cursor_options(write)), TWO, 1)).arena
    user.tap("d w up up enter")
    assert [*map(cursors, arena.games)] == [[(1, 1)], [(0, 2)]]
    assert stack(arena.games[1])[0] == ".XXXXXXXX."
    user.click_at(*middle(arena.viewports[0], 7, 0))
    assert [*map(cursors, arena.games)] == [[(7, 0)], [(0, 2)]]


@pytest.mark.slow
def test_on_a_shared_board_the_pointer_is_the_last_players(user, write):
    mode = write("two.toml", "[players]\nleast = 2\nmost = 2")
    play = playing(user, mode=mode, **cursor_options(write))
    user.tap("w")
    user.click_at(*middle(play.viewport, 7, 0))
    assert cursors(play.game) == [(0, 1), (7, 0)]
    assert [text for text in user.texts if text.startswith("pop")] == ["pop", "pop, or click"]


@pytest.mark.slow
def test_a_key_that_is_held_through_a_pause_repeats_again(user, write):
    play = playing(user, countdown=0.2, **cursor_options(write))
    user.wait(0.3)
    user.tap("p p")
    user.stage.press("right")
    user.wait(0.6)
    assert cursors(play.game)[0][0] > 5


@pytest.mark.slow
def test_the_mods_keys_and_a_click_answer_a_question(user, write):
    heard = "\nfrom tetris_ecs import CardChosen\nmod.on(CardChosen)(lambda b, e: b.end(e.title))"
    play = playing(user, **cursor_options(write, floor="top", more=heard))
    with inside(play.game):
        play.game.board.ask("Which?", ["A", "B", "C"])
    user.wait(0.7)
    user.tap("right")
    assert "← →" in user.texts
    user.tap("space")
    assert (play.game.over, play.outcome is not None) == (True, True)
    assert play.game.board[Ending].reason == "B"


@pytest.mark.parametrize(("floor", "arrow"), [("bottom", "↑"), ("left", "→")])
def test_on_screen_arrows_move_the_way_that_they_point(user, write, floor, arrow):
    user.stage.change(screen_buttons=True)
    play = playing(user, **cursor_options(write, floor=floor))
    boxes = {way: user.hit_area(f"touch:cursor.{way}") for way in ("up", "down")}
    assert (boxes["up"].y < boxes["down"].y, boxes["up"].x > boxes["down"].x) == (
        arrow == "↑",
        arrow == "→",
    )
    user.click("touch:cursor.up")
    user.click("touch:cursor.pop")
    assert stack(play.game)[1] == ".XXXXXXXX."


def test_the_keys_and_the_legend_turn_in_play_and_a_held_key_is_let_go(user):
    user.forgets = False
    play = playing(user, queue="T")
    user.stage.press("left")
    user.frame()
    set_floor(user, "left")
    assert {"↑", "up"} <= set(user.texts)
    user.wait(0.4)
    user.stage.release("left")
    assert left(play.game) == 2
    user.tap("down down")
    pressed = [each[1] for _, each in play.game.recording.inputs_between(0, 999)]
    assert pressed == ["left"] * 2 + ["right"] * 4


def test_the_bomb_is_aimed_the_way_that_the_arrows_point(user):
    play = playing(user, rules="party")
    set_floor(user, "left")
    user.tap("b")
    x, y = play.bomb.aim
    user.tap("right right down")
    assert play.bomb.aim == (x + 1, y + 2)


def test_a_thumb_that_rolls_through_a_turned_drop_does_not_make_it(user):
    play, pads = playing(user), Pads(user.stage)
    pad = type("Pad", (), {"_button_controls": (), "_mapping": {}})()
    pads._down[pad], pads._numbers[pad] = {}, 1
    set_floor(user, "left")
    for vector, pieces in ((Vec2(0, 1), 0), (Vec2(1, 1), 0), (Vec2(1, 0), 1)):
        pads.on_dpad_motion(pad, vector)
        user.frame()
        assert play.game.pieces == pieces


@pytest.mark.slow
def test_the_handling_can_be_tried_over_a_game_that_has_borrowed_the_keys(user, write):
    playing(user, **cursor_options(write))
    handling = user.open(HandlingScreen(user.stage))
    user.tap("tab space")
    assert handling.game.pieces == 1


def test_a_clash_of_saved_keys_is_told_as_the_game_begins(user, write):
    user.stage.change(keys={"cursor.pop": ["p"]})
    playing(user, **cursor_options(write))
    assert "P is set for both “Pop” and “Pause”" in user.notices


@pytest.mark.slow
def test_the_lobby_shows_and_rebinds_a_seats_keys_for_the_chosen_game(user, write):
    cursor_options(write)
    user.stage.change(mods=["cursor"], seats=TWO, versus=GameChoice(mode="versus", rules="bare"))
    user.open(LobbyScreen(user.stage))
    user.click("seat 1")
    user.choose("Change the keys")
    user.choose("Pop")
    user.tap("f")
    user.choose("Down")
    user.tap("v")
    controls = user.top.bindings.controls
    assert [controls.label(f"cursor.{name}") for name in ("pop", "down", "up")] == ["F", "V", "W"]
    assert [controls.label(name) for name in ("hard_drop", "soft_drop")] == ["Tab", "S"]
    assert "cursor.up" not in user.stage.settings.seats[0].keys


def test_the_legend_lists_left_before_right_on_a_board_that_is_upside_down(user):
    playing(user)
    set_floor(user, "top")
    user.frame()
    assert [text for text in user.texts if text in ("left", "right")] == ["left", "right"]

"""Game keys go by place, and shortcuts by letter. `user.tap` names places."""

import pytest

from tests.app.editor.test_screens import art, drag, editing
from tests.app.screens.test_versus import PERSON, matched
from tests.app.ui.layouts import TYPED, layout
from tests.support import left
from tests.user import playing
from tetris_ecs.app.screens.options.controls import KeyBindings, RebindScreen
from tetris_ecs.play.stored.settings import SeatChoice


@pytest.mark.parametrize(
    ("name", "labels"),
    [("de", "Y C R"), ("fr", "W C R"), ("ru", "Я С К"), ("dvorak", "; J P")],
)
def test_keys_are_labelled_by_the_layout(user, name, labels):
    user.stage.use_keyboard(layout(name))
    assert [*map(user.stage.controls.label, ("rotate_ccw", "hold", "restart"))] == labels.split()


@pytest.mark.parametrize("name", TYPED)
def test_two_people_have_the_same_places_under_every_layout(user, name):
    user.stage.use_keyboard(layout(name))
    games = matched(user, PERSON, PERSON, queue="TLJ").match.games
    user.tap("e period a q slash")
    found = [(game.held, left(game), game.piece.rotation) for game in games]
    assert found == [("T", 2, 3), ("T", 3, 3)]


@pytest.mark.parametrize(
    ("name", "place"), [("de", "y"), ("fr", "w"), ("ru", "z"), ("dvorak", "slash")]
)
def test_undo_is_where_the_z_is(user, name, place):
    user.stage.use_keyboard(layout(name))
    editor = editing(user)
    drag(user, (1, 2), (3, 2))
    user.chord("lctrl", place)
    assert art(editor) == []


@pytest.mark.parametrize(
    ("name", "stored", "place"),
    [
        ("de", "z", "y"),
        ("de", "key:228", "apostrophe"),
        ("de", "minus", "slash"),
        ("fr", "a", "q"),
        ("fr", "Exclamation", "slash"),
        ("ru", f"key:{1 << 32}", "q"),
        ("ru", "j", "j"),
        ("fr", "place:q", "q"),
    ],
)
def test_a_stored_binding_stays_on_the_key_that_it_was_made_with(user, name, stored, place):
    user.stage.use_keyboard(layout(name))
    user.stage.change(keys={"hold": [stored]})
    assert user.stage.controls.keys("hold") == [place]


def test_a_default_whose_place_a_stored_letter_has_stays_where_it_was(user):
    user.stage.use_keyboard(layout("de"))
    user.stage.change(keys={"hold": ["y"]})
    assert [*map(user.stage.controls.label, ("hold", "rotate_ccw"))] == ["Y", "Z"]


def test_a_seat_s_stored_letter_comes_before_the_mute_key_s_place(user):
    user.stage.use_keyboard(layout("fr"))
    own = SeatChoice(device="own", keys={"hold": ["comma"]})
    games = matched(user, own, SeatChoice(device="left"), queue="T").match.games
    user.tap("m")
    assert (games[0].held, user.stage.settings.muted) == ("T", False)


def test_a_new_binding_stays_in_its_place_when_the_layout_changes(user):
    user.stage.use_keyboard(layout("fr"))
    screen = playing(user, queue="T")
    user.open(RebindScreen(user.stage, KeyBindings(user.stage), "hold"))
    user.tap("q")
    assert user.stage.controls.label("hold") == "A"
    user.stage.use_keyboard(layout("ru"))
    user.tap("q")
    assert (screen.game.held, "Й" in user.texts) == ("T", True)


def test_altgr_is_not_taken_for_ctrl(user):
    editor = editing(user)
    drag(user, (1, 2), (3, 2))
    user.stage.press("lctrl")
    user.chord("ralt", "z")
    assert art(editor) == ["###"]

"""The handling screen, and how exactly a window keeps to what is typed there."""

import pytest

from tests.support import left, replayed
from tests.user import at_title, playing
from tetris_ecs import Handling
from tetris_ecs.engine.board.messages import MOMENT
from tetris_ecs.play.stored.settings import SettingsFile


@pytest.fixture
def tuning(user):
    user.stage.change(handling=Handling(arr=1.5, soft_drop=30))
    at_title(user).visit("Settings")
    user.choose("Handling")
    return user


def test_handling_is_shown_in_both_units_and_tried_on_a_live_board(tuning):
    tuning.tap("left " * 20)
    tuning.go_to("ARR")
    tuning.tap("left")
    assert "1 frame · 16.7 ms" in tuning.texts
    tuning.tap("left left tab")
    tuning.stage.press("left")
    tuning.frame()
    assert left(tuning.top.game) == 0


@pytest.mark.parametrize(
    ("text", "ticks", "shown"),
    [
        ("7.5", 7.5, "7.5 frames · 125 ms"),
        ("7,5 F", 7.5, "7.5 frames · 125 ms"),
        ("7,125 frames", 7.125, "7.125 frames · 118.8 ms"),
        ("120ms", 7.2, "7.2 frames · 120 ms"),
        ("133 MS", 7.98, "7.98 frames · 133 ms"),
        ("100 ms", 6, "6 frames · 100 ms"),
        ("166.7 ms", 10, "10 frames · 166.7 ms"),
        ("117 ms", 7, "7 frames · 116.7 ms"),
        ("33.3 ms", 2, "2 frames · 33.3 ms"),
        ("45 frames", 45, "45 frames · 750 ms"),
    ],
)
def test_a_wait_is_typed_in_either_unit_and_is_stored(tuning, text, ticks, shown):
    tuning.fill_in("DAS", text)
    assert shown in tuning.texts
    tuning.stage.save()
    assert SettingsFile().settings.handling == Handling(das=ticks, arr=1.5, soft_drop=30)


def test_with_milliseconds_as_the_unit_a_jstris_player_types_their_numbers(tuning):
    tuning.choose("Unit")
    for label, text in (("DAS", "133"), ("ARR", "10")):
        tuning.go_to(label)
        tuning.stage.type(text)  # With no Enter first.
        tuning.tap("enter")
    assert tuning.stage.settings.handling == Handling(das=7.98, arr=0.6, soft_drop=30)
    tuning.tap("right")
    assert "0.9 frames · 15 ms" in tuning.texts


@pytest.mark.parametrize(("text", "factor"), [("6", 6), ("13x", 13), ("Instant", 0), ("inf", 0)])
def test_any_soft_drop_factor_can_be_typed(tuning, text, factor):
    tuning.fill_in("SDF", text)
    assert tuning.stage.settings.handling.soft_drop == factor


@pytest.mark.parametrize(
    ("label", "text", "words"),
    [
        ("DAS", "-1", "out of range"),
        ("DAS", "601", "from 0 to 600 frames, which is 10,000 ms"),
        ("ARR", "20000 ms", "out of range"),
        ("DAS", "120", "120 ms or 120 frames?"),
        ("DAS cut", "fast", "not a time"),
        ("DAS", "1,000 ms", "not a time"),
        ("DAS", "1,000 frames", "not a time"),
        ("DAS", "nan", "not a time"),
        ("Drop guard", "1.5", "whole number"),
        ("SDF", "0.5", "from 1 to 10000"),
        ("SDF", "nan", "from 1 to 10000"),
    ],
)
def test_a_bad_value_is_refused_there_and_then_and_resets_nothing(tuning, label, text, words):
    tuning.fill_in(label, text)
    assert words in tuning.notices
    assert tuning.stage.settings.handling == Handling(arr=1.5, soft_drop=30)
    assert {"10 frames · 166.7 ms", "1.5 frames · 25 ms", "30 × gravity"} <= set(tuning.texts)


@pytest.mark.parametrize(
    ("label", "text", "changes"),
    [
        ("SDF", "instant", {"soft_drop": 0}),
        ("Drop guard", "7", {"drop_guard": 7}),
        ("DAS", "-5", {}),
    ],
)
def test_the_first_key_of_a_value_starts_the_typing(tuning, label, text, changes):
    tuning.go_to(label)
    for letter in text:  # As a window sends them: each key, and then its text.
        tuning.tap({"-": "minus"}.get(letter, letter))
        tuning.stage.type(letter)
    tuning.tap("enter")
    assert tuning.stage.settings.handling == Handling(**{"arr": 1.5, "soft_drop": 30} | changes)


def test_a_digit_that_steers_the_board_is_not_typed_into_the_menu(tuning):
    tuning.tap("tab")
    tuning.stage.type("4")
    assert not tuning.top.is_typing


def goes_to_the_wall(user, hertz, lead_frames, held_frames):
    game = user.top.game
    for _ in range(lead_frames):
        user.frame(1 / hertz)
    user.stage.press("left")
    for _ in range(held_frames):
        user.frame(1 / hertz)
    user.stage.release("left")
    for _ in range(12):
        user.frame(1 / hertz)
    return left(game) == 0


def playing_at(user, hertz, das):
    user.stage.change(handling=Handling(das=das, arr=0))
    user.stage.frame_seconds = 1 / hertz
    return playing(user, queue="O").game


@pytest.mark.parametrize("lead_frames", range(4))
@pytest.mark.parametrize(("held_frames", "is_repeated"), [(28, False), (29, True)])
def test_at_240_hz_a_hold_of_117_ms_is_a_tap_and_one_of_121_repeats(
    user, tmp_path, lead_frames, held_frames, is_repeated
):
    game = playing_at(user, 240, 7.2)
    assert goes_to_the_wall(user, 240, lead_frames, held_frames) == is_repeated
    assert replayed(game, tmp_path / "a.replay").games[0].checksum() == game.checksum()


@pytest.mark.parametrize(
    ("hertz", "das", "has_moments"), [(144, 7.2, True), (60, 7.2, False), (144, 7, False)]
)
def test_moments_are_recorded_only_where_they_count(user, hertz, das, has_moments):
    game = playing_at(user, 90, das)
    goes_to_the_wall(user, hertz, 40, 2)
    game.recording.pack()
    assert any(each[0] == MOMENT for each in game.recording.kinds) == has_moments

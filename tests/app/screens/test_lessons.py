import pytest

from tests.user import first_run
from tetris_ecs.app.screens.navigator import open_lesson
from tetris_ecs.play.coaching.lessons import LessonStep, load_lesson
from tetris_ecs.play.stored import high_scores, history
from tetris_ecs.play.stored.achievements import read_achievements


def follow(user, device):
    """Press only what the lesson shows, to its end. Returns the actions that it asked for."""
    lesson, shown = user.top, set()
    for _ in range(400):
        if user.top is not lesson:
            break
        if "next key" not in [hit_area.label for hit_area in user.stage.hit_areas]:
            user.frame(0.1)
        elif device == "mouse":
            user.click("next key")
        else:
            action = lesson.wanted_key if lesson.shows_outline else "hint"
            keys = user.stage.controls.keys(action)
            key = next(each for each in keys if each.startswith("pad") == (device == "pad"))
            assert user.stage.keyboard.label(key) in user.texts
            user.tap(key)
            shown.add(action)
        assert lesson.miss is None
    assert lesson.number == len(lesson.lesson.steps) - 1
    return shown


def answers(user):
    return [widget.label for widget in user.top.menu.widgets]


@pytest.mark.sampled(1)
@pytest.mark.parametrize("device", ["keys", "pad", "mouse"])
def test_the_lessons_are_finished_by_pressing_only_what_they_show(user, device):
    first_run(user).tap("pad:x" if device == "pad" else "l")
    assert len(follow(user, device)) == (0 if device == "mouse" else 7)
    assert answers(user) == ["Play Journey", "Learn to stack", "Later"]
    assert read_achievements() == {"lesson": 1}
    user.tap("pad:down pad:a" if device == "pad" else "down enter")
    follow(user, device)
    assert answers(user) == ["Play Journey", "Later"]
    assert read_achievements() == {"lesson": 1, "lesson stacking": 1}
    assert (high_scores.records(), history.totals().games) == ([], 0)
    user.tap("enter")
    assert user.top.recipe.setup.game == "journey.journey"


def test_the_home_screen_offers_each_lesson_in_turn_until_a_game_is_played(user):
    user.stage.achievements.earn({"lesson": 1})
    first_run(user).tap("l")
    assert user.top.lesson.name == "stacking"
    user.stage.achievements.earn({"lesson stacking": 1})
    user.tap("escape")
    assert ("New here?" in user.texts, "Your totals" in user.texts) == (False, True)


def test_a_miss_says_why_until_a_key_tries_it_again(user):
    first_run(user).tap("l space space")
    user.wait(1.5)
    assert "It landed 4 columns too far to the right." in " ".join(user.texts)
    user.tap("space")
    assert (user.top.number, user.top.game.pieces, user.top.miss) == (0, 0, None)


@pytest.mark.parametrize("name", ["keys", "stacking"])
def test_holding_the_piece_that_fits_is_a_miss_at_once(user, name):
    open_lesson(user.stage, name)
    user.tap("c")
    assert (user.top.game.pieces, "aside in the hold" in user.top.miss.words) == (0, True)


def test_so_is_lowering_it_on_the_wrong_side_of_a_wall(user, monkeypatch):
    step = LessonStep("A wall", "", "OI", ["oo.X......", "oo.X......"])
    lesson = load_lesson("keys")._replace(steps=[step])
    monkeypatch.setattr("tetris_ecs.app.screens.solo.lesson.load_lesson", lambda name: lesson)
    open_lesson(user.stage)
    user.tap("down " * 13)
    assert (user.top.game.pieces, "went too low" in user.top.miss.words) == (0, True)


def test_a_hole_is_crossed_on_the_board_and_the_next_try_has_an_outline(user):
    user.resize(640, 360)
    lesson = first_run(user).visit("Learn/Stacking")
    assert not lesson.shows_outline
    user.tap("right right space")
    user.wait(0.6)
    layout = lesson.viewport.layout
    crossed, empty = (layout.cell_box(x, 0).scaled(layout.zoom) for x in (7, 9))
    red, green, _ = user.color_at(crossed.mid_x, crossed.mid_y)
    assert (red > 150 > green, max(user.color_at(empty.mid_x, empty.mid_y)) < 64) == (True, True)
    user.click("next key")
    assert (lesson.shows_outline, lesson.game.pieces) == (True, 0)


def test_a_free_step_may_be_done_far_from_its_outline(user):
    lesson = first_run(user).visit("Learn/Stacking")
    user.tap("right " * 4 + "down " * 14 + "space")
    user.wait(1.1)
    assert lesson.number == 1

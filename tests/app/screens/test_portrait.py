"""The screens on a monitor that is turned on its side."""

from itertools import combinations

import pytest

from tests.app.screens.test_monkey import DOORS
from tests.user import at_title, finished_by_bot, first_run, playing
from tetris_ecs.app.screens.home.shelves import SECTIONS
from tetris_ecs.app.ui.keys import STEPS
from tetris_ecs.play.stored.settings import SeatChoice
from tetris_ecs.view.render.geometry import Box
from tetris_ecs.view.render.painter import SMALL

TALL, SQUAT, NEARLY_SQUARE = SIZES = [(360, 640), (360, 480), (420, 480)]
LANDSCAPE = 640, 360
PERSON, BOT = SeatChoice(), SeatChoice(bot="easy")


def overlap(one, other):
    across = min(one.right, other.right) - max(one.x, other.x)
    return across > 1 and min(one.bottom, other.bottom) - max(one.y, other.y) > 1


def is_inside(box, area):
    return area.inset(-1).holds(box.x, box.y) and area.inset(-1).holds(box.right, box.bottom)


def share_of_window(user, boxes):
    area = user.stage.painter.area
    return sum(box.width * box.height for box in boxes) / (area.width * area.height)


def words_drawn(user):
    """Each line of text in the next frame, with the box of its capitals in pixels."""
    painter, found = user.stage.painter, []
    draw_text = painter.text

    def record(text, x, y, color, size=SMALL, **options):
        width = draw_text(text, x, y, color, size, **options)
        left = x - width * {"left": 0, "centre": 0.5, "right": 1}[options.get("align", "left")]
        box = Box(left, y - 0.35 * size, width, 0.7 * size).scaled(painter.scale)
        if not (found and found[-1][0] == text and overlap(found[-1][1], box)):  # Its own shadow.
            found.append((text, box))
        return width

    painter.text = record
    user.frame()
    painter.text = draw_text
    return [(text, box) for text, box in found if text]


def faults_of_layout(user):
    """The words and the buttons that leave the window, or that lie over one another."""
    words = words_drawn(user)
    widgets = getattr(getattr(user.top, "menu", None), "widgets", [])
    keys = {widget.key for widget in widgets}
    buttons = [
        (each.label, each.box.scaled(user.stage.painter.scale))
        for each in user.stage.hit_areas
        if each.label in keys or each.label.startswith(("legend:", "touch:"))
    ]
    faults = [name for name, box in words + buttons if not is_inside(box, Box(0, 0, *user.pixels))]
    for group in [buttons] if user.top.overlay else [buttons, words]:
        faults += [(a[0], b[0]) for a, b in combinations(group, 2) if overlap(a[1], b[1])]
    return faults


def reached_by_arrows(menu):
    reached = [menu.focused]
    for widget in reached:
        for nav in STEPS:
            is_change = widget.steps and STEPS[nav][0]
            if not is_change and (other := menu.beside(widget, nav)) not in (None, *reached):
                reached.append(other)
    return set(reached)


@pytest.mark.sampled(6)
@pytest.mark.parametrize("door", DOORS)
def test_nothing_is_clipped_or_covered(user, on_loopback, door):
    at_title(user).tap("enter " + "space " * 14 + "enter escape")  # So that there is a score.
    user.visit(door)
    for size in SIZES:
        user.resize(*size)
        assert faults_of_layout(user) == []


@pytest.mark.sampled(1)
@pytest.mark.parametrize("size", SIZES)
def test_the_results_and_the_screen_buttons_fit(user, size):
    user.stage.change(screen_buttons=True)
    screen = playing(user, mode="sprint", seed=1)
    user.resize(*size)
    assert faults_of_layout(user) == []
    assert screen.viewport.layout.well.bottom < user.hit_area("touch:hold").y
    user.resize(90, 160)
    menu = finished_by_bot(user).menu
    user.resize(*size)
    assert (user.screen, faults_of_layout(user)) == ("ResultsScreen", [])
    assert reached_by_arrows(menu) == set(menu.widgets)


@pytest.mark.parametrize("size", SIZES)
def test_the_home_screen_fills_the_window_with_tiles_that_are_not_stretched(user, size):
    user.resize(*size)
    home = at_title(user).top
    tiles = [user.hit_area(tile.key) for tile in home.tiles]
    assert share_of_window(user, home.menu.boxes.values()) > 0.55
    assert all(1 <= tile.width / tile.height <= 2 for tile in tiles)
    for section, shelves in SECTIONS.items():
        for shelf in shelves:
            home.open(section, shelf)
            assert faults_of_layout(user) == []


def test_turning_the_monitor_keeps_the_size_of_the_words_and_the_focus(user):
    user.resize(*LANDSCAPE)
    at_title(user).go_to("Zen")
    before = dict(words_drawn(user))["Zen"]
    user.resize(*TALL)
    assert dict(words_drawn(user))["Zen"][2:] == pytest.approx(before[2:])
    user.tap("enter")
    assert user.top.game.board.setup.mode.name == "Zen"


def test_the_arrows_of_the_home_screen_go_where_they_point(user):
    user.resize(*TALL)
    home = first_run(user).top
    route = [
        ("right", "Marathon"),
        ("up", "Modes"),  # The open tab, and not the nearest.
        ("right", "Classics"),
        ("up", "Play"),
        ("left", "Play"),
        ("right", "Learn"),
        ("down", "First steps"),
        ("down", "Lesson"),
        ("left", "Lesson"),
        ("up up right", "Together"),
        ("down", "Versus"),  # This section has no tabs.
        ("right up", "Together"),
        ("up", "New here?"),
        ("right", "Playing as"),
        ("down", "Together"),
        ("right " * 5, "Quit"),
    ]
    for keys, wanted in route:
        user.tap(keys)
        assert home.menu.focused.key == wanted, keys
    assert home.section == "Progress"


def test_a_page_has_its_side_under_its_menu(user):
    user.resize(*TALL)
    screen = at_title(user).visit("Custom game/Set up a game")
    layout, last = screen.scene.entities[0].viewport.layout, user.hit_area("Mods")
    well = layout.well.scaled(layout.zoom)
    assert last.bottom < well.y
    assert well.bottom > 0.9 * user.stage.painter.area.height


@pytest.mark.parametrize("size", SIZES)
def test_the_lobby_has_its_seats_in_a_grid_that_the_arrows_reach_all_of(user, size):
    user.stage.change(seats=[PERSON, *[BOT] * 9])
    user.resize(*size)
    menu = at_title(user).visit("Together/Versus").menu
    assert user.hit_area("seat 4").y > user.hit_area("seat 1").bottom
    for label in ("Later seats", "Later seats", "Earlier seats"):
        assert faults_of_layout(user) == []
        assert reached_by_arrows(menu) == {each for each in menu.widgets if each.can_focus}
        if label in user.texts:
            user.click(label)


def test_a_legend_that_is_too_long_for_a_narrow_layout_takes_two_rows(user):
    user.resize(*TALL)
    at_title(user).visit("Together/Versus")
    user.stage.using_pad = True
    user.top.refresh("seat 2: Skill")
    assert faults_of_layout(user) == []
    assert user.hit_area("legend: back").y > user.hit_area("legend: remove the seat").mid_y


@pytest.mark.parametrize("bots", [1, 2, 7])
def test_a_match_uses_the_height_and_the_person_has_the_large_board(user, bots):
    user.stage.change(seats=[PERSON, *[BOT] * bots])
    user.resize(*TALL)
    arena = at_title(user).visit("Together/Versus/Start").arena
    own, *others = wells = [each.layout.well.scaled(each.layout.zoom) for each in arena.viewports]
    height = user.stage.painter.area.height
    assert own.height > height / 2 > others[0].height
    assert own.bottom - others[0].y > 0.8 * height
    assert not any(overlap(*pair) for pair in combinations(wells, 2))

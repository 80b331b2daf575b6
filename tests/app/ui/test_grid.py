"""The grid that every scrolling list is built on, alone and on the screens that use it."""

from types import SimpleNamespace

import pytest

from tests.app.editor.test_screens import editing
from tests.user import at_title
from tetris_ecs.app.editor.model.document import Document
from tetris_ecs.app.screens.versus import network
from tetris_ecs.app.ui import grid
from tetris_ecs.app.ui.inputs import TextField
from tetris_ecs.app.ui.menu import MenuScreen
from tetris_ecs.app.ui.widgets import Heading, Widget
from tetris_ecs.view.render.geometry import Box


class ThreeRows(MenuScreen):
    def __init__(self, stage, widgets, columns=1):
        super().__init__(stage)
        self.menu.columns = columns
        self.menu.fill(widgets)

    def draw(self, seconds):
        self.menu.draw(Box(100, 100, 600, 3 * Widget.height + 2 * grid.GAP))


def numbered(count):
    return [Widget(str(number)) for number in range(count)]


def menu_of(user, widgets, columns=1):
    return user.open(ThreeRows(user.stage, widgets, columns)).menu


def turn_wheel(user, *steps):
    for step in steps:
        user.stage.scroll(step)
    user.frame()


def drag_bar(user, *shares):
    bar = user.hit_area("scroll bar")
    user.stage.click(bar.mid_x, bar.mid_y)
    for share in shares:
        user.stage.point(bar.mid_x, bar.y + share * bar.height)
    user.stage.unclick()
    user.frame()


@pytest.mark.parametrize(
    ("columns", "keys", "index", "first_shown"),
    [
        (1, "down down", 2, 0),
        (1, "down down down", 3, 1),
        (1, "down down down up up", 1, 1),
        (1, "up", 21, 19),
        (1, "up down", 0, 0),
        (1, "right", 0, 0),
        (1, "pagedown pagedown pageup", 3, 3),
        (4, "right down", 5, 0),
        (4, "down left", 3, 0),
        (4, "up left", 0, 0),
        (4, "right right down down down", 14, 4),
        (4, "right right pagedown pagedown", 21, 12),
        (4, "right pagedown pageup pageup", 1, 0),
    ],
)
def test_keys_move_the_focus_and_the_view_follows(user, columns, keys, index, first_shown):
    menu = menu_of(user, numbered(22), columns)
    user.tap(keys)
    assert menu.index == index
    assert user.texts == [str(n) for n in range(first_shown, 22)][: 3 * columns]


@pytest.mark.parametrize("columns", [1, 4])
def test_each_notch_of_the_wheel_shows_another_row_even_within_one_frame(user, columns):
    menu = menu_of(user, numbered(40), columns)
    turn_wheel(user, 1, 1, 1)
    assert menu.in_view.start == 3 * columns
    turn_wheel(user, -1)
    assert menu.in_view.start == 2 * columns
    turn_wheel(user, *[1] * 50)
    assert (menu.in_view.stop, menu.row) == (40, menu.row_count - 1)


def test_with_nothing_to_scroll_there_is_no_bar_and_the_wheel_moves_the_focus(user):
    menu = menu_of(user, numbered(3))
    user.tap("pagedown")
    turn_wheel(user, 1)
    assert (menu.index, [each.label for each in user.stage.hit_areas]) == (1, ["0", "1", "2"])


def test_the_bar_is_dragged_to_either_end_and_beyond(user):
    menu = menu_of(user, numbered(1001), 4)
    drag_bar(user, 5)
    assert user.texts[-1] == menu.focused.label == "1000"
    drag_bar(user, -5)
    assert (user.texts[0], menu.index) == ("0", 0)


def test_the_bar_leaves_the_focus_on_a_field_that_is_being_typed_in(user):
    menu = menu_of(user, [TextField("Name", "", print), *numbered(20)])
    user.tap("enter pagedown")
    drag_bar(user, 1)
    assert menu.focused.label == "Name"


def test_a_heading_never_has_the_focus_and_stays_over_its_first_row(user):
    rows = numbered(8)
    menu = menu_of(user, [Heading("a"), *rows[:3], Heading("b"), *rows[3:], Heading("c")])
    user.tap("pagedown")
    assert menu.focused is rows[3]
    turn_wheel(user, *[1] * 9)
    assert menu.focused is rows[7]
    user.tap("up up up up")
    assert user.texts == ["B", "3", "4"]


def test_a_list_that_shrinks_scrolls_back_to_fill_its_room(user):
    menu = menu_of(user, numbered(20))
    user.tap("up")
    menu.fill(numbered(5))
    user.frame()
    assert (user.texts, menu.index) == (["2", "3", "4"], 4)
    menu.fill([])
    user.tap("up down pagedown enter")
    turn_wheel(user, 1, -1)
    assert user.texts == []


def test_only_the_rows_in_view_and_next_to_it_are_loaded_and_a_little_in_each_frame(
    user, monkeypatch
):
    loaded = []

    class Slow(grid.LazyButton):
        def load(self):
            loaded.append(int(self.label))

    two_fill_a_frame = SimpleNamespace(
        perf_counter=lambda: len(loaded) * grid.LOADING_SECONDS * 0.6
    )
    monkeypatch.setattr(grid, "time", two_fill_a_frame)
    menu_of(user, [Slow(str(number), print) for number in range(5000)])
    assert loaded == []
    user.frame()
    assert loaded == [0, 1]
    user.wait(1)
    user.tap("up")
    user.wait(1)
    assert loaded == [0, 1, 2, 3, 4997, 4998, 4999, 4996]


@pytest.fixture
def many_puzzles(write):
    for number in range(40):
        write(f"home/puzzles/mine-{number}.toml", "goal.lines = 1")


def test_the_home_screen_scrolls_on_from_a_tile_that_was_pointed_at(user, many_puzzles):
    home = at_title(user).visit("Puzzles")
    box = home.menu.boxes[home.tiles[6]]
    user.stage.point(box.mid_x, box.mid_y)
    user.tap("down")
    assert (home.menu.focused, home.tiles[0] in home.menu.boxes) == (home.tiles[10], False)
    user.tap("pagedown")
    assert home.menu.focused is home.tiles[18]
    user.resize(200, 150)
    user.frame()
    assert (home.grid.columns, home.menu.focused) == (3, home.tiles[18])


def test_scrolling_the_tiles_leaves_the_focus_at_the_side_of_the_home_screen(user, many_puzzles):
    home = at_title(user).visit("Puzzles")
    user.tap("escape")
    drag_bar(user, 1)
    assert (home.menu.focused.label, home.tiles[-1] in home.menu.boxes) == ("Quit", True)


def test_puzzles_out_of_view_are_read_too_for_the_count_of_solved_ones(user, many_puzzles):
    screen = at_title(user).visit("Puzzles/All puzzles")
    user.tap("right")
    for _ in screen.cards:
        screen.update(0)
    assert (all(card.level for card in screen.cards), screen.menu.index) == (True, 1)


def test_in_the_library_one_click_chooses_a_card_and_the_next_opens_it(user, many_puzzles):
    editor = editing(user, Document.new("shapes"))
    user.tap("f9")
    other = user.hit_area("puzzle mine-2")
    user.click("puzzle mine-1")
    user.stage.point(other.mid_x, other.mid_y)
    assert editor.pane.work.path.stem == "mine-1"
    user.tap("right")
    user.click("puzzle mine-1")
    assert editor.tab == "library"
    user.click("puzzle mine-1")
    assert (editor.tab, editor.document.path.stem) == ("puzzle", "mine-1")


def test_arrows_reach_every_room_that_was_found_and_then_the_fields(user, monkeypatch):
    rooms = [
        SimpleNamespace(name=f"Room {n}", address="127.0.0.1", is_our_release=True)
        for n in range(7)
    ]
    finder = SimpleNamespace(rooms=rooms, problem="", close=lambda: None)
    monkeypatch.setattr(network, "Finder", lambda: finder)
    screen = user.open(network.NetworkScreen(user.stage))
    user.tap("down down")
    assert (screen.menu.focused.label, "Room 0" in user.texts) == ("Room 6", False)
    user.tap("down")
    assert screen.menu.focused.label == "Address"

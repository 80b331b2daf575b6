"""The legend's entries that bind their own keys."""

import pytest

from tetris_ecs.app.ui.inputs import TextField
from tetris_ecs.app.ui.keyboard import Keyboard
from tetris_ecs.app.ui.keys import DELETE_KEYS
from tetris_ecs.app.ui.legend import shortcut
from tetris_ecs.app.ui.page import Page


class Errands(Page):
    def __init__(self, stage):
        super().__init__(stage)
        self.done = []
        self.menu.fill([TextField("Name", "", lambda text: None)])

    def more_legend(self):
        keys = {"remove": DELETE_KEYS, "options": ("o", "pad:y"), "paste": ["ctrl+v"]}
        return [
            shortcut(self.stage, presses, word, lambda word=word: self.done.append(word))
            for word, presses in keys.items()
        ]


@pytest.fixture
def errands(user):
    return user.open(Errands(user.stage))


def test_each_key_of_an_entry_does_what_a_click_on_it_does(user, errands):
    user.tap("delete backspace pad:x o pad:y v")
    user.chord("lctrl", "v")
    user.click("legend: options")
    assert errands.done == [*["remove"] * 3, "options", "options", "paste", "options"]


def test_the_key_on_show_is_on_the_device_in_use_if_there_is_one(user, errands):
    assert {"Del", "O", "Ctrl+V"} <= {*user.texts}
    user.tap("pad:down")
    assert {"Pad X", "Pad Y", "Ctrl+V"} <= {*user.texts}


def test_a_letter_goes_by_what_its_key_types(user, errands):
    user.stage.use_keyboard(Keyboard(letters={"s": "o", "o": "r"}))
    user.tap("o")
    assert not errands.done
    user.tap("s")
    assert errands.done == ["options"]


def test_a_field_that_is_being_typed_in_has_every_key(user, errands):
    user.tap("enter o backspace")
    assert not errands.done

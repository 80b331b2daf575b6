"""The line of text that today's result copies as."""

import re

from tests.app.screens.test_home import on_date
from tests.user import User, at_title, finished_by_bot, playing
from tetris_ecs.content.languages import Language


def ended(user):
    user.tap("space escape")
    user.choose("End the game")


def test_a_finished_game_copies_with_its_date_and_time(user, monkeypatch):
    on_date(monkeypatch, 1)
    at_title(user).visit("Today")
    time = finished_by_bot(user).outcome.record.time
    user.click("Copy result")
    line = user.stage.clipboard.text
    wanted = rf"Tetris ECS Today 2026-05-01 · 40 lines in {time} · \d+\.\d\d PPS · first try"
    assert re.fullmatch(wanted, line) and line in user.notices


def test_every_start_on_that_day_is_a_try_even_in_another_run(user, context, monkeypatch):
    on_date(monkeypatch, 1)
    at_title(user).visit("Today")
    user.tap("r r")
    for day, words in ((1, "try 4"), (2, "first try")):
        on_date(monkeypatch, day)
        at_title(later := User(context)).visit("Modes/Today")
        ended(later)
        later.chord("lctrl", "c")
        parts = later.stage.clipboard.text.split(" · ")
        assert (parts[1], parts[3:]) == ("0 of 40 lines, not finished", [words])


def test_help_is_owned_up_to_and_every_button_fits_a_small_window(user):
    user.resize(320, 240)
    at_title(user).visit("Today").open_tools()
    user.tap("escape" + " space" * 20)
    user.wait(2)
    assert user.hit_area("Undo") and user.hit_area("Menu").right <= user.top.page.right
    user.choose("Copy result")
    assert user.stage.clipboard.text.endswith("first try · assisted")


def test_the_line_is_copied_in_the_players_language(user, write):
    write("home/languages/de.po", 'msgid "first try"\nmsgstr "erster Versuch"\n')
    at_title(user).visit("Today")
    ended(user)
    user.stage.painter.use_language(Language("de"))
    user.choose("Copy result")
    assert re.search(r" · \d+,\d\d PPS · erster Versuch$", user.stage.clipboard.text)


def test_any_other_game_has_no_line(user):
    playing(user, mode="sprint", keep_seed=True)
    ended(user)
    user.chord("lctrl", "c")
    assert ("Copy result" in user.texts, user.stage.clipboard.text) == (False, "")

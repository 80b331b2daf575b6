from functools import partial
from pathlib import Path
from typing import Annotated

import pytest

from tests.app.editor.test_screens import editing
from tests.app.touring import loaded
from tetris_ecs.app.editor.model import kinds
from tetris_ecs.app.editor.model.document import Document
from tetris_ecs.app.editor.model.library import titles_of
from tetris_ecs.app.editor.model.project import TypedTables
from tetris_ecs.app.editor.screen import TABS
from tetris_ecs.app.screens.options.handling import HandlingScreen
from tetris_ecs.app.screens.options.settings import SettingsScreen
from tetris_ecs.app.screens.options.setup import SetupScreen
from tetris_ecs.app.ui import model_keys
from tetris_ecs.app.ui.fields import compact
from tetris_ecs.app.ui.inputs import TextField
from tetris_ecs.app.ui.model_form import ModelForm
from tetris_ecs.content.languages import Language
from tetris_ecs.rules.errors import TetrisError
from tetris_ecs.rules.table import Table, form_hint
from tetris_ecs.rules.translatable import Translatable, tr, tr_context, tr_join
from tetris_ecs.view.render.geometry import Box
from tools.form_words import form_words


class Wordy(Language):
    """A language whose words are in capitals, and half as long again."""

    def _look_up(self, text):
        return text.message if text.values else text.upper() + "!" * (len(text) // 2)


def made_from_models(texts):
    """The context and the message of each text, or part of one, that a model has given."""
    for text in texts:
        if isinstance(text, Translatable) and text:
            yield from made_from_models(text.values.values())
            if text.source == model_keys.__file__ and not text.values:
                yield text.context, text.message


def unlisted(widgets):
    texts = [text for each in widgets for text in (each.label, each.about)]
    texts += [text for each in widgets for text in getattr(each, "options", {}).values()]
    found = set(made_from_models(texts)) - {("", "On"), ("", "Off")}
    assert found
    return found - {(text.context, text.message) for text in form_words()}


@pytest.mark.parametrize("screen", [SettingsScreen, HandlingScreen, SetupScreen])
def test_the_words_of_a_menus_form_are_gathered_for_translation(user, screen):
    assert unlisted(user.open(screen(user.stage)).menu.widgets) == set()


@pytest.mark.parametrize("kind", ["puzzle", "rules", "mode", "theme", "campaign"])
def test_the_words_of_the_editors_forms_are_gathered_for_translation(user, kind):
    editor, widgets = editing(user, Document.new(kind)), []
    for page in [*editor.pane.left.widgets] if editor.pane.zones == 2 else [None]:
        if page is not None:
            page.activate()
        editor.fill()
        widgets += [each for menu in editor.pane.menus for each in menu.widgets]
    assert unlisted(widgets) == set()


def test_a_key_that_no_form_shows_is_not_gathered():
    assert {"Recent files", "Mod settings"}.isdisjoint(form_words())


def test_a_hint_keeps_its_own_context_and_a_screens_text_is_left_as_it_is():
    class Lamp(Table):
        owner: Annotated[str, form_hint(label=tr_context("lamp", "Owner"))] = "ana"

    row = ModelForm(Lamp(), dict).row("owner", options={"ana": "Ana"})
    assert (row.label.context, type(row.options["ana"])) == ("lamp", str)


def test_a_file_is_saved_in_english_whatever_is_shown(user, write):
    path = write("home/rules/mine.toml", 'extends = "modern"\n')
    user.stage.painter.use_language(Wordy("de"))
    editor = editing(user, Document.open(path))
    user.click("Board")
    user.click("Floor", 0.9)
    editor.file_menu.save()
    assert 'floor = "left"' in path.read_text()


def test_the_toolbar_fits_longer_words(user):
    user.resize(960, 720)
    user.stage.painter.use_language(Wordy("de"))
    editing(user, Document.new("shapes"))
    last_tab = user.hit_area(f"{[*TABS][-1].capitalize()} tab")
    assert last_tab.right <= user.hit_area("File").x - 64  # Undo and Redo lie between.


@pytest.mark.parametrize(
    "error_for",
    [
        lambda file, problem: tr_join(": ", (file, "goal", problem)),
        lambda file, problem: tr_join(" ", (tr_join(": ", (file, "goal:")), problem)),
    ],
)
def test_a_fault_stays_translatable_without_its_files_name(monkeypatch, error_for):
    def refuse(kind, tables, place):
        raise TetrisError(error_for(str(place), tr("no")))

    monkeypatch.setattr(kinds, "_load", refuse)
    with pytest.raises(TetrisError) as raised:
        kinds.load("theme", {}, Path("mine.toml"))
    words = str(raised.value)
    assert (words, Wordy().translate(words)) == ("goal: no", "goal: NO!")


@pytest.mark.parametrize(
    ("names", "words"),
    [
        ("A", "“A”"),
        ("AB", "“A” and “B”"),
        ("ABC", "“A”, “B” and “C”"),
        ("ABCD", "“A”, “B” and 2 more"),
    ],
)
def test_a_long_list_of_titles_ends_with_a_count(names, words):
    assert titles_of([TypedTables("mode", None, {"name": name}) for name in names]) == words


def test_a_text_field_gives_way_to_a_long_label(user, monkeypatch):
    painter, drawn = user.stage.painter, {}
    monkeypatch.setattr(painter, "text", partial(_note_span, painter, drawn))
    field = compact(TextField("Versuchen", "Ana", print))
    field.share = 0.72
    field.draw(user.stage, Box(0, 0, 280, 36), focused=False)
    assert drawn["Versuchen"][1] + 8 < drawn["Ana"][0]


def _note_span(painter, drawn, text, x, *_, **__):
    drawn[text] = x, x + painter.measure(text)
    return painter.measure(text)


def test_the_banner_has_room_for_a_long_fault(user, write):
    user.resize(800, 600)
    editor = editing(user, Document.open(write("home/puzzles/ana.toml", 'queue = "T"\nbo = 1')))
    assert editor.banner.words in " ".join(user.texts)


def test_a_missing_levels_row_gives_the_reason_without_the_path(user, write):
    user.resize(800, 600)
    editing(user, Document.open(write("home/campaigns/ana.toml", 'level = ["bo"]')))
    loaded(user)
    assert "There is no such file. Check the path." in " ".join(user.texts)


def test_all_the_usual_kicks_are_in_view(user):
    user.resize(800, 600)
    editing(user, Document("shapes", {"shape": [{"name": "Bo", "cells": "..#\n###"}]}))
    user.click("Tool: Kicks")
    assert any(text.endswith("-1,-1 1,-1") for text in user.texts)

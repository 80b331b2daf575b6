"""The game's own translations are whole, and keep what a translation must keep."""

import functools
import re

import pytest

from tetris_ecs.content.catalog_reader import forms_of, is_translated, read_catalog
from tetris_ecs.content.files.places import LANGUAGES
from tetris_ecs.rules.translatable import PLACEHOLDER
from tools.update_languages import game_messages

CODES = list(LANGUAGES.built_in)
messages_of = functools.cache(lambda code: [m for m in read_catalog(LANGUAGES.find(code)) if m.id])


def kept_parts(text):
    """The placeholders of a text, and what it has in backticks for somebody to type."""
    return set(PLACEHOLDER.findall(text)), sorted(re.findall(r"`[^`]*`", text))


def test_the_game_has_four_translations():
    assert CODES == ["de", "es", "ja", "zh_Hans"]


@pytest.mark.slow
def test_each_catalog_has_the_games_messages_and_no_others():
    """If it fails, run `python -m tools.update_languages`."""
    wanted = {(message.context, message.id) for message in game_messages() if message.id}
    for code in CODES:
        assert {(message.context, message.id) for message in messages_of(code)} == wanted, code


@pytest.mark.parametrize("code", CODES)
def test_every_message_is_translated_with_the_same_placeholders(code):
    assert [message.id for message in messages_of(code) if not is_translated(message)] == []
    assert [each.id for each in messages_of(code) if "" in forms_of(each.string)] == []
    wrong = [
        (message.id, form)
        for message in messages_of(code)
        for form in forms_of(message.string)
        if kept_parts(form) != kept_parts(forms_of(message.id)[-1])
    ]
    assert wrong == []


@pytest.mark.parametrize("code", CODES)
def test_no_sentence_is_left_in_english(code):
    for message in messages_of(code):
        words = re.findall(r"\b[a-z]{3,}\b", re.sub(r"\{\w+\}|`.*?`", "", forms_of(message.id)[0]))
        assert len(words) < 4 or forms_of(message.string)[0] != forms_of(message.id)[0]


@pytest.mark.parametrize("code", CODES)
def test_each_is_labelled_as_model_translated(code):
    assert "Model-translated" in read_catalog(LANGUAGES.find(code)).header_comment

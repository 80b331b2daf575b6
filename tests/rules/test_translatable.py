"""Text that can be translated is English to everything but the painter."""

import copy
import json
import pickle

import pytest

from tetris_ecs import TetrisError, tr, tr_context, tr_join, tr_number, tr_plural
from tetris_ecs.rules.translatable import Translatable, as_text, cut_short


@pytest.mark.parametrize(
    ("text", "english"),
    [
        (tr("{name} wins", name="Ann"), "Ann wins"),
        (tr_plural("{count} line", "{count} lines", 1), "1 line"),
        (tr_plural("{count} line", "{count} lines", 0), "0 lines"),
        (tr_plural("{count} line", "{count} lines", 1200), "1,200 lines"),
        (tr_plural("{count} second", "{count} seconds", 1.5), "1.5 seconds"),
        (tr_context("key", "Space"), "Space"),
        (tr_number(1200.25, ",.1f"), "1,200.2"),
        (tr_join(" · ", ["a", "", tr("b")]), "a · b"),
        (tr_join(" · ", []), ""),
    ],
)
def test_it_equals_its_english_and_is_stored_as_that(text, english):
    assert text == english
    assert hash(text) == hash(english)
    assert json.dumps([text]) == json.dumps([english])
    assert repr(text) == repr(english)


def test_braces_in_a_value_or_with_no_value_are_only_text():
    assert tr("{a} {b} {c} {a.real}", a="{b}", b=1) == "{b} 1 {c} {a.real}"
    assert tr_join("{0}", ["{1}", "{separator}"]) == "{1}{0}{separator}"


@pytest.mark.parametrize(
    "carry",
    [
        as_text,
        copy.deepcopy,
        lambda text: pickle.loads(pickle.dumps(text)),
        lambda text: str(TetrisError(text)),
        lambda text: cut_short(text, 8),
    ],
)
def test_it_stays_translatable_when_it_is_passed_on(carry):
    text = carry(tr("{name} wins", name=tr("Bot")))
    assert (text, text.message, text.source) == ("Bot wins", "{name} wins", __file__)
    assert isinstance(text.values["name"], Translatable)


def test_it_can_name_a_file(tmp_path):
    assert (tmp_path / tr("Marathon")).name == "Marathon"

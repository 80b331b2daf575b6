"""Errors about files, and the words in files, are still translatable when they reach the window."""

import re
from pathlib import Path

import pytest
from pydantic import ValidationError

from tetris_ecs.content.campaigns import campaign_names, load_campaign
from tetris_ecs.content.catalogue import catalogue
from tetris_ecs.content.extraction import Template, translatables_in
from tetris_ecs.content.files import places
from tetris_ecs.content.files.bundles import shipped_bundles
from tetris_ecs.content.files.folders import resources
from tetris_ecs.content.files.saving import disk_errors
from tetris_ecs.content.languages import Language
from tetris_ecs.content.modes import ModeFile, mode_from
from tetris_ecs.content.offers import mode_offer
from tetris_ecs.content.puzzles import load_puzzle, puzzle_from
from tetris_ecs.content.setups import recipe_for
from tetris_ecs.content.share_codes import import_text
from tetris_ecs.content.sharing.contents import as_if_in, contents_words
from tetris_ecs.rules.errors import TetrisError, quote
from tetris_ecs.rules.ruleset import Rules
from tetris_ecs.rules.translatable import PLACEHOLDER, Translatable

HERE = Path("a.toml")


class Silent(Language):
    """A language with no words, so that whatever is left of a text has bypassed translation."""

    def _look_up(self, text):
        return " ".join(found[0] for found in PLACEHOLDER.finditer(text.message))


def untranslated(text):
    return re.findall(r"[A-Za-z][\w.]*", Silent().translate(text))


def words_of(load, *given):
    with pytest.raises(TetrisError) as caught:
        load(*given)
    return str(caught.value)


@pytest.mark.parametrize(
    ("tables", "left"),
    [
        ({"size": [2, 20]}, ["size"]),
        ({"goal": {"lines": True}}, ["goal", "lines", "true"]),
        ({"hnit": 1}, ["hnit", "hint"]),
        ({"then": 1}, ["then", "stop", "random"]),
        ({"queue": "*p9"}, ["queue", "p9"]),
        ({"board": "?"}, ["board"]),
        ({"rules": "modren"}, ["rules", "modren", "modern"]),
        ({"shape": [{"name": "V", "cells": "."}]}, ["shape", "V", "cells"]),
    ],
)
def test_only_the_file_its_keys_and_its_values_are_left_untranslated_in_a_fault(tables, left):
    assert untranslated(words_of(puzzle_from, tables, HERE)) == ["a.toml", *left]


@pytest.mark.parametrize(
    ("model", "tables"),
    [
        *((ModeFile, {"tempo": each}) for each in (1, 999, "x", [], float("inf"))),
        *((ModeFile, {"garbage_rows": each}) for each in (-1, 1.5, "x", [])),
        *((ModeFile, {"name": each}) for each in ("", "x" * 61, [])),
        *((ModeFile, {"drill": each}) for each in ("x", [])),
        (ModeFile, {"rank_by": "x"}),
        (ModeFile, {"hide": "x"}),
        (Rules, {"name": "A", "score": {"row_power": 0.3}}),
    ],
)
def test_a_common_error_of_pydantics_is_a_message_of_ours_with_the_same_english(model, tables):
    with pytest.raises(ValidationError) as caught:
        model.model_validate(tables)
    error = caught.value.errors()[0]
    wanted = error["msg"].split(" ", 1)[1].partition(", unable")[0]
    words = words_of(model.read, tables)
    assert words.endswith(f": {quote(error['input'])} {wanted}.")
    assert "should" not in untranslated(words)


def test_a_refusal_of_the_disk_keeps_only_the_systems_own_words():
    def refuse():
        with disk_errors(HERE, "removed"):
            raise OSError(1, "Busy")

    assert untranslated(words_of(refuse)) == ["a.toml", "Busy"]


def test_a_share_code_is_named_in_the_players_language():
    words = words_of(import_text, "tetris-ecs-99:abc")
    assert words.startswith("The share code: format 99 is from a newer release")
    assert untranslated(words) == ["format"]


def test_a_fault_in_an_unpacked_bundle_names_its_zip_in_every_language():
    words = words_of(puzzle_from, {"board": "?"}, Path("scratch", "a.toml"))
    words = as_if_in(words, Path("scratch"), Path("b.zip"))
    assert words.startswith(str(Path("b.zip", "a.toml")))
    assert untranslated(words) == ["b.zip", "a.toml", "board"]


def test_a_bundles_contents_are_counted_in_whole_phrases():
    assert not any(untranslated(contents_words(each)) for each in shipped_bundles())


def test_a_tile_with_no_tagline_shows_a_first_sentence_that_can_be_translated():
    tagline = mode_from({"about": "Dig deep. Then stop."}, HERE).tagline
    assert (tagline, tagline.message, tagline.source) == ("Dig deep", "Dig deep", "a.toml")


def shipped_texts():
    """Yield the names and the prose that the shipped files give to menus and to games."""
    for file_type in places.TOML_KINDS.values():
        for item in catalogue(file_type):
            yield from (item.title, item.about)
    for name in campaign_names():
        yield from translatables_in(load_campaign(name).file)
    yield from (mode_offer(name).about for name in places.MODES.names())
    setups = [recipe_for(mode=name).setup for name in places.MODES.names()]
    for setup in [*setups, *(load_puzzle(name).setup for name in places.PUZZLES.names())]:
        yield from (setup.mode.name, setup.mode.about, setup.mode.how_to_play)
        yield from (setup.rules.name, setup.rules.about, setup.pack.name, setup.pack.about)


def test_each_text_of_a_shipped_file_is_gathered_from_the_file_that_it_remembers():
    template = Template(resources())
    for folder in (resources(), *(each.folder for each in shipped_bundles())):
        template.add_folder(folder)
    gathered = {
        (message.id, str(resources() / place))
        for message in template.catalog
        for place, _ in message.locations
    }
    missed = {
        text
        for text in filter(None, shipped_texts())
        if not isinstance(text, Translatable) or (text.message, text.source) not in gathered
    }
    assert not missed


def test_the_words_of_rules_that_a_mode_holds_are_gathered_too(tmp_path):
    (tmp_path / "modes").mkdir()
    (tmp_path / "modes" / "a.toml").write_text('name = "Dig"\n[rules]\nname = "Deep"\n')
    (template := Template(tmp_path)).add_folder(tmp_path)
    assert {message.id for message in template.catalog} == {"", "Dig", "Deep"}

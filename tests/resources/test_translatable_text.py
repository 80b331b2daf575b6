"""All the words of the shipped games can be translated, and `Template` finds each message."""

import re

import pytest

from tests.support import autoplayed
from tetris_ecs import Game
from tetris_ecs.content.extraction import Template, translatables_in
from tetris_ecs.content.files.folders import resources
from tetris_ecs.content.files.places import MODES, MODS
from tetris_ecs.content.mod_code import load_mod
from tetris_ecs.content.offers import classic_offers
from tetris_ecs.engine.board.canvas import Canvas, draw_mods
from tetris_ecs.engine.board.events import Announced
from tetris_ecs.engine.board.watching import read_figures, read_results
from tetris_ecs.play.coaching.lessons import lesson_files, load_lesson
from tetris_ecs.rules.translatable import PLACEHOLDER, Translatable, as_text

GAMES = ["journey", "master", "pairs", "sand", "rogue", "co-op"]
DRILLS = ["drills.digging", "drills.four-wide", "drills.finesse", "drills.tki"]


def has_words(text):
    return bool(re.search("[A-Za-z]{3}", PLACEHOLDER.sub("", text)))


def lost_in(text, template):
    """The parts of a text that have words, and that no translator would be given."""
    if not isinstance(text, Translatable):
        return [text] if has_words(text) else []
    is_found = template.catalog.get(text.message, text.context or None) is not None
    own = [] if is_found or not has_words(text.message) else [text.message]
    return own + [lost for value in text.values.values() for lost in lost_in(value, template)]


def template_of(folder):
    (template := Template(resources())).add_folder(folder)
    return template


def texts_on_show(game):
    draw_mods(game.board, canvas := Canvas())
    results = read_results(game.board)
    yield from (mark.text for mark in canvas.marks if mark.kind != "image")
    yield from (text for each in read_figures(game.board) for text in (each.merit, each.text))
    yield from (text for card in results.cards for text in card)
    yield from (
        text for row in results.chart for text in (row.label, as_text(row.value), row.remark)
    )
    yield from (results.chart_title, results.why_unranked)
    if game.question:
        yield game.question.title
        yield from (text for card in game.question.cards for text in (card.title, card.about))


@pytest.mark.sampled(3)
@pytest.mark.parametrize("mode", GAMES + DRILLS)
def test_all_that_a_game_shows_is_in_its_template(mode):
    game, events, texts = Game(mode=mode, seed=1), [], []
    game._world.event_listeners.append(events.append)
    for _ in range(150):
        texts += texts_on_show(game)
        autoplayed(game, 4)
    texts += [event.words for event in events if isinstance(event, Announced)]
    template = template_of(MODES.find(mode).parents[1])
    assert {lost for text in texts for lost in lost_in(text, template)} == set()


@pytest.mark.parametrize("name", ["tide", "dynamite", "master.master", "drills.rounds"])
def test_all_that_the_menus_say_of_a_mod_is_found_without_running_it(name):
    mod = load_mod(MODS.find(name))
    texts = [mod.title, mod.about, mod.no_bots, *(each.label for each in mod.actions.values())]
    for setting in mod.settings.values():
        texts += [setting.label, setting.about, *setting.choices]
    template = template_of(resources() / "bundles" / mod.bundle if mod.bundle else resources())
    assert [lost for text in texts for lost in lost_in(text, template)] == []


def test_the_lessons_and_the_classics_know_their_files():
    for name, path in lesson_files().items():
        lesson = load_lesson(name)
        found = {text for text in translatables_in(lesson) if text.source == str(path)}
        assert {lesson.last_words, lesson.steps[0].title, lesson.steps[-1].words} <= found
    assert [*translatables_in(classic_offers()[1])] == ["NES", "No kicks, no mercy"]

"""What the scores store is English, and is shown in the player's language all the same."""

import pytest

from tetris_ecs.content.languages import Language
from tetris_ecs.play.game import Game
from tetris_ecs.play.score_records import new_replay_path, record_of
from tetris_ecs.play.stored import high_scores
from tetris_ecs.play.stored.record_words import figure_words, title_words

CATALOG = """
msgid ""
msgstr "Content-Type: text/plain; charset=utf-8\\n"

msgid "Sprint"
msgstr "Spurt"

msgid "Modern"
msgstr "Neu"

msgid "level {level}"
msgstr "Stufe {level}"

msgid "with {count} bot"
msgid_plural "with {count} bots"
msgstr[0] "mit einem Bot"
msgstr[1] "mit {count} Bots"

msgid "with opponents"
msgstr "mit Gegnern"

msgid "with {mods}"
msgstr "mit {mods}"

msgctxt "marks a game"
msgid "assisted"
msgstr "mit Hilfe"

msgid "Best chain"
msgstr "Beste Kette"

msgid "Grade"
msgstr "Rang"

msgid "Beat {rivals}"
msgstr "{rivals} besiegt"
"""


@pytest.fixture
def german(write):
    write("home/languages/de.po", CATALOG)
    return Language("de").translate


@pytest.mark.parametrize(
    ("stored", "shown"),
    [
        ("Sprint (lines 20) · Modern · 10×20", "Spurt (Reihen: 20) · Neu · 10×20"),
        ("Sprint · level 3 · assisted · with 2 bots", "Spurt · Stufe 3 · mit Hilfe · mit 2 Bots"),
        ("Mine · with calm, sand · wind 3", "Mine · mit calm, sand · wind 3"),
        ("Mine · with opponents", "Mine · mit Gegnern"),
        ("Mine · 1 players · {size}", "Mine · 1 players · {size}"),
    ],
)
def test_a_stored_title_is_translated_part_by_part(german, stored, shown):
    assert (title_words(stored), german(title_words(stored))) == (stored, shown)


@pytest.mark.parametrize(
    ("stored", "shown"),
    [
        ("Best chain 1,200", "Beste Kette 1.200"),
        ("Best chain 3 of 8", "Beste Kette 3 of 8"),
        ("Grade GM", "Rang GM"),
        ("1,200.50", "1.200,50"),
        ("Lap 1:02.50", "Lap 1:02.50"),
        (" ", " "),
    ],
)
def test_a_stored_figure_has_its_label_and_its_number_translated(german, stored, shown):
    assert (figure_words(stored), german(figure_words(stored))) == (stored, shown)


def test_a_record_that_is_read_back_is_translated_but_for_its_players_names(german):
    record = record_of(Game(mode="sprint"), "Ana", new_replay_path(), "assisted")
    high_scores.add(record._replace(rivals="Modern", winner="Ana", score=1200), [])
    [stored] = high_scores.records()
    shown = [*map(german, (stored.short_title, stored.verdict, stored.merit))]
    assert shown == ["Spurt · mit Hilfe", "Modern besiegt", "1.200"]

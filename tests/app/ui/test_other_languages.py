"""The shared widgets and the board's words, in a language that is longer or has no spaces."""

import pytest

from tests.user import playing
from tetris_ecs.app.ui.dialog import QuestionDialog
from tetris_ecs.app.ui.keys import key_label, shown_keys
from tetris_ecs.app.ui.legend import LegendEntry
from tetris_ecs.app.ui.page import Page
from tetris_ecs.app.ui.tiles import Pill, in_a_row
from tetris_ecs.content.files.places import LANGUAGES
from tetris_ecs.content.languages import Language
from tetris_ecs.play.stored.settings import SettingsFile
from tetris_ecs.rules.translatable import tr
from tetris_ecs.rules.waits import ticks_from, wait_words
from tetris_ecs.view.render.geometry import Box

HEADER = 'msgid ""\nmsgstr "Content-Type: text/plain; charset=utf-8\\n"\n'


def german(messages):
    """German with the user's own catalog, whose messages are written "text" or "context|text"."""
    entries = [HEADER]
    for message, translation in messages.items():
        context, _, text = message.rpartition("|")
        entry = f'msgid "{text}"\nmsgstr "{translation}"\n'
        entries.append(f'msgctxt "{context}"\n{entry}' if context else entry)
    LANGUAGES.user_folder.mkdir(parents=True, exist_ok=True)
    (LANGUAGES.user_folder / "de.po").write_text("\n".join(entries), encoding="utf-8")
    return Language("de")


@pytest.mark.parametrize(
    ("label", "shown"),
    [
        (shown_keys("Ctrl+S"), "Strg+S"),
        (shown_keys("Pad X, Y"), "Taste X, Y"),
        (shown_keys("← → Right Ctrl"), "← → Strg rechts"),
        (shown_keys("Ctrlx"), "Ctrlx"),
        (key_label("ctrl+v"), "Strg+V"),
        (key_label("pad:leftshoulder"), "Taste LB"),
    ],
)
def test_the_names_of_keys_are_translated_part_by_part(label, shown):
    names = {"Ctrl": "Strg", "Right Ctrl": "Strg rechts", "Pad {button}": "Taste {button}"}
    assert german({f"key|{name}": own for name, own in names.items()}).translate(label) == shown


class Busy(Page):
    def more_legend(self):
        meanings = (f"die Einstellung {number}" for number in range(self.count))
        return [
            LegendEntry("Enter", each, lambda each=each: self.done.append(each))
            for each in meanings
        ]


@pytest.mark.parametrize("count", [6, 9])
def test_a_long_legend_loses_nothing_in_a_small_window(user, count):
    user.resize(800, 600)
    page = Busy(user.stage)
    page.count, page.done = count, []
    user.open(page)
    area, boxes = user.stage.painter.area, [each.box for each in user.stage.hit_areas]
    assert len(boxes) == count + 1
    assert all(
        box.x >= 0 and box.right <= area.right and box.bottom <= area.bottom for box in boxes
    )
    user.click(f"legend: die Einstellung {count - 1}")
    assert page.done == [f"die Einstellung {count - 1}"]


def test_a_legend_that_is_a_little_too_wide_stays_in_one_row(user):
    user.resize(800, 600)
    page = Busy(user.stage)
    page.count = 5
    user.open(page)
    assert len({each.box.y for each in user.stage.hit_areas}) == 1


@pytest.mark.parametrize(
    "translation", ["Der Ton ist von jetzt an ausgeschaltet", "音は今からすべて消されています"]
)
def test_a_notice_stays_for_as_long_as_its_translation_takes_to_read(user, translation):
    user.stage.painter.use_language(german({"Sound off": translation}))
    user.stage.notices.add(tr("Sound off"))
    user.wait(3)
    assert user.notices == "Sound off"
    user.wait(2)
    assert not user.notices


def test_a_dialog_grows_with_its_words(user):
    words = "Das ist ein Satz von mittlerer Länge. " * 30 + "Ende."
    user.open(QuestionDialog(user.stage, "Frage", words, {"Ja": lambda: None}))
    assert any(text.endswith("Ende.") for text in user.texts)


def test_pills_that_are_too_many_for_their_row_stay_in_it(user):
    pills = [Pill("Einstellungen", lambda: None) for _ in range(5)]
    placed = in_a_row(user.stage.painter, pills, Box(10, 0, 500, 36))
    assert placed[pills[-1]].right == pytest.approx(510)


def test_the_hud_is_put_in_capitals_after_it_is_translated(user):
    user.stage.painter.use_language(german({"Lines": "Reihen", "Hold": "Reserve"}))
    playing(user)
    assert {"REIHEN", "RESERVE"} <= set(user.texts)


def test_game_over_is_written_in_type_if_the_block_letters_cannot_spell_it(user):
    user.stage.painter.use_language(german({"over a board that has lost|Game over": "Spiel aus"}))
    game = playing(user).game
    while not game.over:
        user.tap("space")
    assert "SPIEL AUS" in user.texts


def test_the_default_name_is_shown_translated_and_is_stored_as_it_is(user):
    language = german({"Player": "Spieler"})
    user.stage.change(name="Ana")
    user.stage.save()
    assert language.translate(user.stage.settings.name) == "Ana"
    user.stage.change(name="Player")
    user.stage.save()
    name = SettingsFile().settings.name
    assert (name, language.translate(name)) == ("Player", "Spieler")


def test_a_wait_can_be_typed_as_it_is_shown():
    language = german({"{ms} ms": "{ms} ms"})
    in_frames, in_ms = language.translate(wait_words(7.98)).split(" · ")
    assert in_frames.startswith("7,98 ")
    assert ticks_from(in_frames.split()[0]) == ticks_from(in_ms) == 7.98

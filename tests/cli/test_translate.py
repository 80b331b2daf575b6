"""`tetris-ecs translate`, for the game and for a bundle."""

import pytest

from tetris_ecs import Game
from tetris_ecs.content.catalog_reader import read_catalog
from tetris_ecs.content.files.places import LANGUAGES
from tetris_ecs.content.languages import Language
from tetris_ecs.content.modes import load_mode
from tetris_ecs.rules.words import rows_word

MOD = '''"""Cheers every clear."""
from tetris_ecs import Mod, tr, tr_context, tr_plural
mod = Mod(title=tr("Cheers"))
NESTED = tr("{who} has {what}", who=str(tr_context("rank", "King")),
            what=tr_plural("{count} gem", "{count} gems", 2))
raise RuntimeError("The mod has been run.")
'''
FILES = {
    "bundle.toml": 'name = "Corners"\nabout = "Small pieces."',
    "modes/dash.toml": 'name = "Dash"\nhow_to_play = """Be quick.\nBe "neat"."""\nrules = "modern"',
    "puzzles/one.toml": 'name = "One"\nhint = "Look left."\nqueue = "I"\ngoal.lines = 1',
}


def messages_in(path):
    return {(each.context, each.id) for each in read_catalog(path) if each.id}


def fill_in(path, message, translation):
    text, blank = path.read_text("utf-8"), f'msgid "{message}"\nmsgstr ""'
    assert blank in text
    path.write_text(text.replace(blank, f'msgid "{message}"\nmsgstr "{translation}"'), "utf-8")


def test_a_bundles_messages_are_gathered_without_running_it(cli, folder_of):
    folder = folder_of(FILES | {"mods/cheers.py": MOD})
    assert "0 of 11 messages" in cli("translate", "FR", "--bundle", "corners").out
    plain = ["Corners", "Small pieces.", "Dash", 'Be quick.\nBe "neat".', "One", "Look left."]
    plain += ["Cheers every clear.", "Cheers", "{who} has {what}", ("{count} gem", "{count} gems")]
    assert messages_in(folder / "languages/fr.po") == {("rank", "King")} | {
        (None, each) for each in plain
    }


def test_a_translation_outlasts_an_update_and_travels_in_the_zip(
    cli, folder_of, tmp_path, monkeypatch
):
    folder = folder_of(FILES, "corners")
    cli("translate", "fr", "--bundle", folder)
    fill_in(path := folder / "languages/fr.po", "Dash", "Ruée")
    fill_in(path, "One", "Un")
    (folder / "puzzles/one.toml").unlink()
    (folder / "modes/slow.toml").write_text('name = "Slow"')
    assert "1 of 5 messages" in cli("translate", "fr", "--bundle", folder).out
    assert '#~ msgstr "Un"' in path.read_text("utf-8")
    assert "a translation into French: 1 of 5" in cli("check", folder).out
    cli("bundle", folder, tmp_path / "corners.zip")
    cli("install", tmp_path / "corners.zip")
    assert Language("fr").translate(load_mode("corners.dash").name) == "Ruée"
    assert Language("fr").translate(Game(mode="corners.dash").board.setup.mode.name) == "Ruée"


def test_the_games_messages_come_with_its_own_translations_as_comments(cli, home):
    usual = Language("de").translate(rows_word(2))
    assert cli("translate", "de").out.startswith(f"{home / 'languages' / 'de.po'}: 0 of ")
    double = read_catalog(home / "languages/de.po").get("Double", "a clear of rows")
    assert (double.string, double.auto_comments) == ("", [usual])
    assert Language("de").translate(rows_word(9)) == "9 Reihen"  # Empty forms hide nothing.


@pytest.mark.slow
def test_a_new_language_gets_every_message_and_its_own_plural_forms(cli, home):
    cli("translate", "ru")
    assert messages_in(home / "languages/ru.po") == messages_in(LANGUAGES.built_in["de"])
    assert read_catalog(home / "languages/ru.po").get("{count} row").string == ("", "", "")


@pytest.mark.parametrize(
    ("words", "complaint"),
    [
        (["../de"], "not a language's code"),
        (["de", "--bundle", "nowhere"], "this is no bundle"),
        (["de", "--bundle", "rogue"], "leave out --bundle"),
        (["de", "--bundle", "corners"], "line 1: tr needs its message in plain quotes"),
    ],
)
def test_a_mistake_is_named_and_nothing_is_written(cli, folder_of, home, words, complaint):
    folder_of(FILES | {"mods/m.py": 'tr(f"Stage {number}")'})
    assert complaint in cli("translate", *words, status=1).err
    assert not [*home.rglob("*.po")]


def test_a_catalog_that_cannot_be_read_is_not_written_over(cli, folder_of):
    folder = folder_of(FILES | {"languages/fr.po": 'msgid "Dash"\nmsgstr Ruée'})
    assert "line 2" in cli("translate", "fr", "--bundle", folder, status=1).err
    assert (folder / "languages/fr.po").read_text("utf-8") == 'msgid "Dash"\nmsgstr Ruée'


def test_the_starter_bundles_words_are_all_gathered(cli, home):
    cli("new", "bundle", "Mine")
    assert "no known language" not in cli("translate", "fr", "--bundle", "mine").err
    [path] = home.rglob("fr.po")
    assert {(None, "{number} gold"), (None, "Gold")} <= messages_in(path)
    assert "# msgstr[0] is for counts such as: 0, 1\n" in path.read_text("utf-8")
    assert "jp is no known language" in cli("translate", "jp", "--bundle", "mine").err


def test_a_languages_name_in_the_settings_is_refused_with_its_key(cli, write):
    settings = write("home/settings.toml", 'language = "German"')
    assert "language: 'German' is not a language's code" in cli("check", settings, status=1).err

"""Catalogs, whose text each may translate, and which language serves whom."""

import sys

import pytest

from tests.support import ROOT
from tetris_ecs import TetrisError, tr, tr_context, tr_join, tr_number, tr_plural
from tetris_ecs.content.catalogs import load_catalog
from tetris_ecs.content.languages import Language, best_language, language_codes, own_name
from tetris_ecs.content.modes import load_mode
from tetris_ecs.rules.language_codes import language_code
from tetris_ecs.rules.mode import Goal
from tetris_ecs.rules.translatable import authored
from tetris_ecs.rules.words import goal_words, mode_title, rows_word

POLISH = """
msgid "{name} wins"
msgstr "Wygrywa {name}"

msgid "Bot"
msgstr "Robót"

msgctxt "key"
msgid "Space"
msgstr "Spacja"

msgid "{count} line"
msgid_plural "{count} lines"
msgstr[0] "{count} linia"
msgstr[1] "{count} linie"
msgstr[2] "{count} linii"

#, fuzzy
msgid "Guess"
msgstr "Zgaduj"

msgid "Empty"
msgstr ""
"""


def catalog(**translations):
    return "".join(f'msgid "{one}"\nmsgstr "{other}"\n\n' for one, other in translations.items())


def game(folder_of, key, **translations):
    files = {"bundle.toml": f'name = "{key}"', "modes/m.toml": 'name = "Pebble"'}
    files |= {"languages/pl.po": catalog(**translations)}
    return folder_of(files, f"home/bundles/{key}") / "modes/m.toml"


@pytest.mark.parametrize(
    ("text", "polish"),
    [
        (tr("{name} wins", name=tr("Bot")), "Wygrywa Robót"),
        (tr("{name} wins", name="Bot"), "Wygrywa Bot"),  # A person of that name.
        ("Bot", "Bot"),
        (tr_context("key", "Space"), "Spacja"),
        (tr("Space"), "Space"),
        (tr_plural("{count} line", "{count} lines", 1), "1 linia"),
        (tr_plural("{count} line", "{count} lines", 23), "23 linie"),
        (tr_plural("{count} line", "{count} lines", 12_000), "12\xa0000 linii"),
        (tr_plural("{count} row", "{count} rows", 5), "5 rows"),
        (tr_number(1.5), "1,5"),
        (tr_join(": ", ["Bot", tr("Bot")]), "Bot: Robót"),
        (tr("Guess"), "Guess"),
        (tr("Empty"), "Empty"),
        (authored(""), ""),
    ],
)
def test_a_catalog_in_the_users_folder_adds_a_language(write, text, polish):
    write("home/languages/pl.po", POLISH)
    assert Language("pl").translate(text) == polish
    assert Language().translate(text) == text


def test_the_users_correction_comes_before_the_games_own_translation(write):
    usual = Language("de").translate(rows_word(3))
    write("home/languages/de.po", 'msgctxt "a clear of rows"\n' + catalog(Double="Zwilling"))
    assert [Language("de").translate(rows_word(n)) for n in (2, 3)] == ["Zwilling", usual]


def test_each_bundle_translates_its_own_text(folder_of):
    one, other = game(folder_of, "one", Pebble="Kamień"), game(folder_of, "two", Pebble="Pestka")
    polish = Language("pl")
    assert [polish.translate(load_mode(path).name) for path in (one, other)] == ["Kamień", "Pestka"]
    assert polish.translate(authored("Pebble")) == "Kamień"  # As from a table of scores.
    assert "pl" in language_codes()


def test_a_bundle_cannot_reword_the_game(folder_of):
    game(folder_of, "sly", Marathon="Zaufaj")
    assert Language("pl").translate(load_mode("marathon").name) == "Marathon"


def test_the_words_of_a_users_own_file_are_left_as_they_are(write):
    write("home/languages/pl.po", catalog(Marathon="Maraton"))
    mine = load_mode(write("home/modes/mine.toml", 'name = "Marathon"'))
    assert Language("pl").translate(mine.name) == "Marathon"
    assert Language("pl").translate(load_mode("marathon").name) == "Maraton"


def test_a_bundle_in_another_language_can_be_put_into_english(folder_of):
    files = {
        "bundle.toml": "",
        "modes/m.toml": 'name = "石"',
        "languages/en.po": catalog(石="Pebble"),
    }
    assert Language().translate(load_mode(folder_of(files) / "modes/m.toml").name) == "Pebble"


@pytest.mark.parametrize(
    ("system", "chosen"),
    [
        (["de_AT.UTF-8"], "de"),
        (["de_DE@euro"], "de"),
        (["es-419"], "es"),
        (["ja-JP"], "ja"),
        (["zh_CN.UTF-8"], "zh_Hans"),
        (["zh-Hans-SG"], "zh_Hans"),
        (["zh"], "zh_Hans"),
        (["zh_TW.UTF-8"], "en"),
        (["zh-Hant-HK", "ja"], "ja"),
        (["fr_FR", "es_ES"], "es"),
        (["en_GB", "de"], "en"),
        (["", "C.UTF-8", "POSIX", "../de"], "en"),
    ],
)
def test_the_system_gets_the_first_of_its_languages_that_the_game_has(system, chosen):
    assert best_language(system).code == chosen


def test_a_regions_catalog_falls_back_on_its_languages(write):
    write("home/languages/pt.po", catalog(Bus="Autocarro", Pebble="Pedra"))
    write("home/languages/pt-br.po", catalog(Bus="Ônibus"))
    brazilian = best_language(["pt_BR.UTF-8"])
    assert [brazilian.translate(tr("Bus")), brazilian.translate(tr("Pebble"))] == [
        "Ônibus",
        "Pedra",
    ]
    assert best_language(["pt_PT"]).code == "pt"


def test_a_language_that_babel_does_not_know_goes_by_its_code(write):
    write("home/languages/tlh.po", catalog(Pebble="nagh"))
    assert (own_name("tlh"), own_name("es")) == ("tlh", "Español")
    assert Language("tlh").translate(tr_join(" ", [tr_number(1.5), tr("Pebble")])) == "1.5 nagh"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_catalog_reads_the_same_however_it_was_saved(write, encoding):
    header = 'msgid ""\nmsgstr "Content-Type: text/plain; charset=CHARSET\\n"\n\n'
    text = (header + catalog(Size="Größe des Spielfelds")).replace("\n", "\r\n")
    loaded = load_catalog(write("de.po", text.encode(encoding)))
    assert loaded.translations.gettext("Size") == "Größe des Spielfelds"


@pytest.mark.parametrize(
    ("name", "text", "words"),
    [
        ("de.po", 'msgid "{name} wins"\nmsgstr "{Name} siegt"', r"line 1: .* has \{Name\}"),
        ("de.po", 'msgid "a"\nmsgstr "b"\n\nmsgid "c"\nmsgstr d', "line 5"),
        ("de.po", 'msgid "a"\nmsgstr "b\n', "line 2"),
        ("de.po", 'msgid "a"\nmsgstr "say "b" twice"\n', "line 2"),
        ("de.po", 'msgid "a"\nmsgstr “b”\n', "line 2"),
        ("de.po", 'msgid "a"\nmsgstr "b"\nnonsense\n', "line 3"),
        (
            "de.po",
            'msgid ""\nmsgstr "Plural-Forms: nplurals=2; plural=open(n);\\n"',
            "Plural-Forms",
        ),
        ("de.po", 'msgid ""\nmsgstr "Plural-Forms: nplurals=many;\\n"', "header"),
        ("de.po", 'msgid ""\nmsgstr "Plural-Forms: nplurals=999999999;\\n"', "header"),
        ("de.po", 'msgid "a"\nmsgstr "b"\n\nmsgid "c"\n', "line 4: missing msgstr"),
        ("de.po", 'msgid ""\nmsgstr "Plural-Forms: nplurals=+900000000;\\n"', "header"),
        ("de.po", 'msgid ""\nmsgstr "Project-Id-Version: x\\n plural-forms: n\\n"', "header"),
        ("de.po", catalog(a="b") + catalog(a="c"), "line 4: line 1 translates this message too"),
        ("ja.po", catalog(Settings="設定を開く").encode("shift_jis"), "Save it as UTF-8"),
        ("de.po", catalog(Size="Größe des Spielfelds").encode("cp1252"), "Save it as UTF-8"),
        ("german.po", "", "'german' is not a language's code"),
    ],
)
def test_a_faulty_catalog_is_refused_with_its_line(write, name, text, words):
    with pytest.raises(TetrisError, match=f"{name}.*{words}"):
        load_catalog(write(name, text))


def test_a_faulty_catalog_costs_only_itself_and_is_reported_once(write):
    usual = Language("de").translate(rows_word(2))
    write("home/languages/de.po", "nonsense")
    german = Language("de")
    assert [german.translate(rows_word(2)), german.translate(tr("Zebra"))] == [usual, "Zebra"]
    assert len(german.problems) == 1


def test_a_plural_formula_that_divides_by_zero_falls_back_on_english(write):
    header = 'msgid ""\nmsgstr "Plural-Forms: nplurals=3; plural=1/(n-7);\\n"\n'
    write("home/languages/pl.po", header + POLISH)
    assert Language("pl").translate(tr_plural("{count} line", "{count} lines", 7)) == "7 lines"


def test_a_code_is_read_as_people_type_it():
    typed = ["DE", " pt-br ", "zh-hans", "sr_latn_rs"]
    assert [*map(language_code, typed)] == ["de", "pt_BR", "zh_Hans", "sr_Latn_RS"]


def test_a_translation_that_is_pasted_at_the_end_fills_an_empty_one(write):
    path = write("de.po", catalog(Pebble="") + catalog(Pebble="Stein") + catalog(Pebble=""))
    assert load_catalog(path).translations.gettext("Pebble") == "Stein"


def test_a_plural_form_that_is_left_empty_is_like_the_last_one_given(write):
    write("home/languages/pl.po", POLISH.replace("{count} linii", ""))
    assert Language("pl").translate(tr_plural("{count} line", "{count} lines", 5)) == "5 linie"


def test_a_bundles_language_is_used_for_that_bundle_alone(folder_of):
    stone = load_mode(game(folder_of, "one", Pebble="Kamień")).name
    language = best_language(["pl_PL", "de_DE"])
    assert (language.code, language.translate(stone)) == ("de", "Kamień")
    assert best_language(["en_US", "pl_PL"]).translate(stone) == "Pebble"


def test_a_bundle_with_none_of_the_players_languages_is_shown_in_its_english(folder_of):
    files = {"bundle.toml": "", "modes/m.toml": 'name = "石"', "languages/ja.po": ""}
    stone = load_mode(folder_of(files | {"languages/en.po": catalog(石="Rock")}) / "modes/m.toml")
    assert [Language(code).translate(stone.name) for code in ("de", "ja")] == ["Rock", "石"]


def test_a_bundle_cannot_reword_the_games_names_in_the_scores(folder_of):
    folder_of({"bundle.toml": "", "languages/en.po": catalog(Marathon="Sly", 石="Rock")})
    stored = [authored("Marathon"), authored("石")]
    assert [*map(Language().translate, stored)] == ["Marathon", "Rock"]


def test_japanese_sentences_are_joined_with_no_space():
    goal = goal_words(Goal(lines=2, pieces=3))
    assert (goal.count(". "), Language("ja").translate(goal).count("。")) == (1, 2)
    assert "。 " not in Language("ja").translate(goal)


@pytest.mark.parametrize(
    ("stored", "german"),
    [
        ("Sprint (lines 20)", "Sprint (Reihen: 20)"),
        ("Dig (rows 5, seconds 60)", "Buddeln (Müll: 5, 60 s)"),
        ("Mine (and yours)", "Mine (and yours)"),
    ],
)
def test_a_stored_modes_options_are_translated(stored, german):
    assert mode_title(stored) == stored
    assert Language("de").translate(mode_title(stored)) == german


@pytest.mark.skipif(sys.platform == "win32", reason="links need a privilege there")
def test_the_games_words_are_its_own_when_it_is_installed_through_a_link(folder_of, tmp_path):
    folder_of({"bundle.toml": "", "languages/en.po": catalog(Unheard="Sly")})
    (tmp_path / "link").symlink_to(ROOT)
    text = authored("Unheard", str(tmp_path / "link/tetris_ecs/rules/words.py"))
    assert Language().translate(text) == "Unheard"

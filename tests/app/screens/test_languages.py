"""The whole window in a pseudo-language, and how a language is chosen."""

import contextlib
import functools
import importlib
import pkgutil
import re

import pytest

from tests.app import pseudo_language
from tests.app.pseudo_language import PSEUDO, disguised, listen_to, undisguised
from tests.app.tour import BASES, SCENES, SCREENS_OF, states_of
from tests.app.touring import played_by_bot, topped_out
from tests.user import User, at_title, playing
from tetris_ecs import Phase
from tetris_ecs.app import editor, screens, ui
from tetris_ecs.app.ui.dialog import QuestionDialog
from tetris_ecs.app.ui.screen import Screen
from tetris_ecs.app.ui.stage import Stage
from tetris_ecs.content import languages
from tetris_ecs.content.files.folders import home, resources
from tetris_ecs.play.stored import high_scores
from tetris_ecs.play.stored.profile_settings import ProfileSettings
from tetris_ecs.rules.table import Table
from tetris_ecs.rules.translatable import tr

TINY = 160, 120
_catalogs = {}  # By the bytes of their files.

# What is rightly not translated, as patterns.
ANYWHERE = [
    r"\b(?i:Ana|Bo)\b(\.\w+)?",  # The tour's own names.
    r"\b[IOTSZJLX]+\b",  # Shapes' letters.
    r"\b[A-Z]\b|\bF\d+\b|\b[LR][BT3]\b",  # What is printed on a key or on a gamepad.
    r"\b(Tetris )?ECS\b|\bEsperanto\b",  # The game's name, and the language's own.
]
_ROOM_CODE = r"\b[A-Z0-9]{6}\b"
_EXPORTED_NAME = r"(Endless|Versus) .* \d{4}-\d\d-\d\d( round \d)?(\.replay)?"  # A file's name.
_OF_PYTHON = r"Invalid statement \(.*?\)|File is not a zip file|File exists|Not a directory"
_CODE_NAMES = [
    r"\w+=\w*|\b(Piece\w*|InPlay|Fall|LockTimer|Inspected|Wind)\b|\bwind(\.blow)?",
    "|".join(phase.name for phase in Phase),
    r"^(attack|bomb|collision|garbage|goal|gravity|input|line_clear|lock|pressure|scoring|spawn)$",
    r"^(spin|top_out)$|µs",
]
IN_SCENE = {
    "a_broken_mod": [r"^The mod ana failed .*"],  # An error for modders.
    "a_room-host": [_ROOM_CODE],
    "a_room-watcher": [_ROOM_CODE],
    "the_network": [_ROOM_CODE],
    "a_match": [_EXPORTED_NAME],
    "records": [_EXPORTED_NAME],
    "mods_and_bundles": [r"\bmods/"],
    "exporting_a_game": [r"[\w.-]+-x86_64\.[a-z.]+"],  # The archives' names.
    "troubles": [_OF_PYTHON],
    "the_inspector": _CODE_NAMES,
}
# An author edits a file's own words, which are the same in any language.
IN_EDITOR = [
    r"\bMy (shapes|puzzle|rules|mode|theme|campaign|tuck)\b|\bShape\b|\bRound\b",
    r"^(Tuck|Lower it with.*|and slide it.*|ledge before.*|First moves|Shift, turn, hold.*)$",
    r"#[0-9a-f]{6}|^Aa$|'(bottom|left|top|right)'|datetime\.date|^(tuck|puzzles)$",
]


def _any_of(names):
    return rf"(?<![\w-])({'|'.join(map(re.escape, sorted(names, key=len, reverse=True)))})(?![\w-])"


def _subclasses(kind):
    return {each for child in kind.__subclasses__() for each in (child, *_subclasses(child))}


@functools.cache
def _file_names(*folders):
    """The names of the shipped files. A row has its file's name until that has been read."""
    paths = [path for folder in folders for path in resources().glob(f"**/{folder}/*")]
    return _any_of({path.stem for path in paths} | {path.parent.parent.name for path in paths})


def _file_keys():
    return _any_of(
        {key for table in _subclasses(Table) for key in table.model_fields} | {"toml", "extends"}
    )


def english_in(drawn, scene=""):
    """The texts that have English in them, less all that may be there."""
    allowed = [re.escape(str(home())) + r"\S*", *IN_SCENE.get(scene, ())]
    if scene.startswith("editor_"):
        kinds = "puzzles", "campaigns", "shapes", "rules", "modes", "themes", "mods"
        allowed += [*IN_EDITOR, _file_names(*kinds), _file_keys()]
    allowed += [_file_names("puzzles", "campaigns"), *ANYWHERE]
    pattern = re.compile("|".join(allowed))
    return sorted(undisguised(e) for e in drawn if re.search("[A-Za-z]", pattern.sub("", e)))


@pytest.fixture
def pseudo(monkeypatch):
    """Installs the pseudo-language. Its catalog is read once, and not in each test's folder."""
    read = languages.load_catalog

    def load_catalog(path):
        if (text := path.read_bytes()) not in _catalogs:
            _catalogs[text] = read(path)
        return _catalogs[text]

    monkeypatch.setattr(languages, "load_catalog", load_catalog)
    pseudo_language.install()


def in_pseudo(user):
    user.resize(*TINY)
    user.stage.change(language=PSEUDO)
    return listen_to(user.stage.painter)


@pytest.mark.sampled(4)
@pytest.mark.parametrize("scene", SCENES)
def test_no_text_bypasses_the_catalog(user, pseudo, scene):
    drawn = in_pseudo(user)
    shown = {user.screen for _ in states_of(user, scene)}
    assert english_in(drawn, scene) == []
    assert len(drawn) > 10
    assert set(SCREENS_OF.get(scene, "").split()) <= shown


def test_every_screen_is_on_the_tour():
    for package in (ui, screens, editor):
        for module in pkgutil.walk_packages(package.__path__, f"{package.__name__}."):
            importlib.import_module(module.name)
    kinds = {e.__name__ for e in _subclasses(Screen) if e.__module__.startswith("tetris_ecs.app.")}
    assert kinds - BASES == set(" ".join(SCREENS_OF.values()).split())
    assert SCREENS_OF.keys() <= SCENES.keys()


@pytest.mark.parametrize(
    ("words", "found"),
    [
        (tr("Settings"), []),
        ("Settings", ["Settings"]),
        (f"{tr('Settings')}!", ["Settings!"]),
        (tr("Remove {name}?", name="everything"), ["······ everything?"]),
        (tr("No catalog has this."), ["No catalog has this."]),
        ("word " * 200, ["word " * 200]),
    ],
    ids=["marked", "unmarked", "glued", "a plain value", "not extracted", "wrapped"],
)
def test_the_check_finds_each_way_to_bypass_it(user, pseudo, words, found):
    drawn = in_pseudo(user)
    user.open(QuestionDialog(user.stage, tr("Export"), words, {tr("Done"): print}))
    assert english_in(drawn) == found


def test_the_setting_changes_the_window_at_once_and_is_saved(user, pseudo):
    at_title(user).visit("Settings")
    user.go_to("Language")
    drawn = listen_to(user.stage.painter)
    for _ in languages.language_codes():
        if user.stage.settings.language != PSEUDO:
            drawn.clear()
            user.tap("right")
    assert (disguised("Settings") in drawn, english_in(drawn)) == (True, [])
    user.wait(0.5)
    assert ProfileSettings().settings.language == PSEUDO


@pytest.mark.parametrize(
    ("system", "setting", "code"),
    [
        (["de_DE.UTF-8"], "", "de"),
        (["C", "tlh", "de_AT"], "", "de"),
        (["tlh"], "", "en"),
        (["de_DE.UTF-8"], "en", "en"),
    ],
)
def test_the_systems_language_is_followed_until_one_is_chosen(
    context, pseudo, system, setting, code
):
    pseudo_language.install("de")
    with contextlib.closing(Stage(context, system)) as stage:
        stage.change(language=setting)
    with contextlib.closing(Stage(context, system)) as stage:
        stage.frame(0, TINY)
        wanted = disguised("Settings") if code == "de" else "Settings"
        assert stage.painter.translate(tr("Settings")) == wanted


def test_a_language_with_no_font_stays_english_and_the_font_is_named(user, pseudo, monkeypatch):
    pseudo_language.install("ja")
    monkeypatch.setattr("tetris_ecs.app.ui.language_choice.can_draw", str.isascii)
    monkeypatch.setattr("tetris_ecs.view.render.fonts.sys.platform", "linux")
    drawn = listen_to(user.stage.painter)
    user.stage.change(language="ja")
    at_title(user)
    assert "Settings" in drawn
    assert "Japanese needs a font that is not installed. Install Noto Sans CJK" in user.notices
    assert user.stage.settings.language == "ja"  # For when it has been installed.


def _all_that_is_stored(context, language, mode):
    """The checksum, the replay and the score of a short game that is drawn as it is played."""
    pseudo_language.install()
    user = User(context, TINY)
    user.stage.change(language=language)
    with contextlib.closing(user.stage):
        screen = playing(user, mode=mode, seed=1, keep_seed=True)
        for _ in range(4):
            if screen.game.question is not None:
                screen.game.choose(0)
                screen.game.tick()
            played_by_bot(screen.game, 15)
            user.frame(0)
        topped_out(screen.game, 100)
        screen.show_results()
        user.frame(0)
        assert user.stage.painter.language.code == language
        [record] = high_scores.records()
        replay = record.replay_path.read_bytes()
        return screen.game.checksum(), replay, record._replace(played="", replay="")


@pytest.mark.sampled(1)
@pytest.mark.parametrize("mode", ["rogue", "journey"])
def test_nothing_that_is_stored_depends_on_the_language(
    context, pseudo, monkeypatch, tmp_path, mode
):
    monkeypatch.setattr("secrets.token_hex", lambda count: "00" * count)
    stored = []
    for language in ("en", PSEUDO):
        monkeypatch.setenv("TETRIS_ECS_HOME", str(tmp_path / language))
        stored.append(_all_that_is_stored(context, language, mode))
    assert stored[0] == stored[1]
    assert stored[0][2].lines > 0

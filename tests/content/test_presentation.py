"""Tunes and backdrops as files: naming, checking, packing and installing them."""

import pytest

from tests.support import ROOT, silence
from tetris_ecs import Game, TetrisError
from tetris_ecs.app.editor.model.document import Document
from tetris_ecs.content.backdrops import load_backdrop
from tetris_ecs.content.files.places import BACKDROPS, TUNES
from tetris_ecs.content.modes import load_mode
from tetris_ecs.content.setups import recipe_for
from tetris_ecs.content.sharing.archive import read_archive
from tetris_ecs.content.themes import load_theme
from tetris_ecs.content.tunes import load_tune
from tetris_ecs.net.bundle_offers import bundles_to_offer

PAINT = "// Plain.\nvec3 paint(vec2 at) {\n    return colors.line;\n}\n"
MODE = {"bundle.toml": 'name = "Sweep"', "modes/sweep.toml": 'tune = "pulse"\nbackdrop = "rings"'}
BUNDLE = MODE | {
    "tunes/pulse.toml": 'sound = "pulse.wav"',
    "tunes/pulse.wav": silence(8000),
    "backdrops/rings.glsl": PAINT,
}


def with_lines(lines):
    return {"tunes/pulse.toml": f'sound = "pulse.wav"\n{lines}'}


def test_a_bundle_gathers_the_users_tune_and_backdrop_and_installs_with_no_question(
    cli, folder_of, tmp_path, monkeypatch
):
    cli("new", "tune", "pulse"), cli("new", "backdrop", "rings")
    cli("bundle", folder_of(MODE, "sweep"), tmp_path / "a.zip")
    gathered = {"tunes/pulse.toml", "tunes/pulse.ogg", "backdrops/rings.glsl"}
    assert read_archive(tmp_path / "a.zip").files.keys() - MODE.keys() == gathered
    monkeypatch.setenv("TETRIS_ECS_HOME", str(tmp_path / "friend"))
    assert "1 mode, 1 tune, 1 backdrop" in cli("install", tmp_path / "a.zip").out
    mode = load_mode("sweep")
    assert (mode.tune, mode.backdrop) == ("sweep.pulse", "sweep.rings")
    assert load_tune(mode.tune).check() == 8
    assert load_backdrop(mode.backdrop).about.startswith("Rings that spread")


def test_a_bundle_gathers_a_modes_cover_and_what_a_mod_presents(cli, folder_of, tmp_path):
    mod = 'from tetris_ecs import Mod\nmod = Mod()\nmod.presentation(theme="dusk", tune="lanterns")'
    own = {
        "modes/trip.toml": 'mods = ["parts"]\ncover = "trip.png"',
        "assets/trip.png": (ROOT / "docs/images/trust.png").read_bytes(),
        "mods/parts.py": mod,
        "themes/dusk.toml": 'backdrop = "rings"',
        "backdrops/rings.glsl": PAINT,
    }
    folder_of(own, "home")
    cli("bundle", folder_of({"bundle.toml": 'modes = ["trip"]'}, "trips"), tmp_path / "a.zip")
    assert read_archive(tmp_path / "a.zip").files.keys() == {"bundle.toml", *own}


def test_a_tunes_layers_and_effects_are_gathered_checked_and_installed(
    cli, folder_of, tmp_path, monkeypatch
):
    text = """
        sound = "a.wav"
        danger_sound = "b.wav"
        energy_sound = "c.wav"
        scale = "C D E G A"
        [effects]
        shift = "d.wav"
        Game-Over = "d.wav"
    """
    sounds = {f"tunes/{name}.wav": silence(8000) for name in "abcd"}
    home = folder_of(sounds | {"tunes/pulse.toml": text, "backdrops/rings.glsl": PAINT}, "home")
    cli("bundle", folder_of(MODE, "sweep"), tmp_path / "a.zip")
    assert read_archive(tmp_path / "a.zip").files.keys() >= sounds.keys()
    said = " ".join(cli("check", home / "tunes/pulse.toml").out.split())
    assert "a layer for danger, a layer for energy, 2 effects, a scale of 5 notes." in said
    assert "Note" not in said
    monkeypatch.setenv("TETRIS_ECS_HOME", str(tmp_path / "friend"))
    cli("install", tmp_path / "a.zip")
    installed = load_tune("sweep.pulse").sounds
    assert {f"tunes/{path.name}": path.read_bytes() for path in installed} == sounds


def test_check_notes_a_scale_that_no_effect_follows(cli, write):
    write("a.wav", silence())
    tune = write("a.toml", 'sound = "a.wav"\nscale = "C E G"\n[effects]\nlock = "a.wav"')
    assert "its scale plays nothing" in cli("check", tune).out


def test_every_line_of_the_starter_tune_works_once_it_is_uncommented(cli, home):
    cli("new", "tune", "pulse")
    path = home / "tunes/pulse.toml"
    path.write_text(path.read_text().replace("\n# ", "\n"))
    for name in ("danger", "energy", "shift", "clear4"):
        path.with_name(f"pulse-{name}.ogg").write_bytes(silence())
    tune = load_tune("pulse")
    assert (len(tune.sounds), tune.scale) == (5, (0, 3, 5, 7, 10))


@pytest.mark.parametrize(
    "typed",
    ['"F G Bb C D"', '"f, g, bb, c, d"', '["F", "G", "A#", "C", "D"]', '"F G B♭ C D F"'],
)
def test_a_scale_may_be_typed_in_several_ways(write, typed):
    write("a.wav", silence())
    assert load_tune(write("a.toml", f'sound = "a.wav"\nscale = {typed}')).scale == (0, 2, 5, 7, 9)


def test_a_campaign_brings_its_themes_backdrop(cli, write, tmp_path):
    write("home/backdrops/rings.glsl", PAINT)
    write("home/themes/mine.toml", 'backdrop = "rings"')
    cli("bundle", write("a.toml", 'theme = "mine"\nlevel = ["05-tuck"]'), tmp_path / "a.zip")
    assert read_archive(tmp_path / "a.zip").files["backdrops/rings.glsl"] == PAINT.encode()


def test_a_theme_finds_its_own_bundles_backdrop_first(folder_of, write):
    write("home/backdrops/rings.glsl", PAINT)
    folder_of(BUNDLE | {"themes/a.toml": 'backdrop = "rings"'}, "home/bundles/sweep")
    assert load_theme("sweep.a").backdrop == "sweep.rings"


def test_a_room_offers_the_bundle_that_has_the_tune(folder_of, write):
    folder_of(BUNDLE, "home/bundles/sweep")
    recipe = recipe_for(mode=write("home/modes/mine.toml", 'tune = "sweep.pulse"'))
    assert [each.offer.name for each in bundles_to_offer(recipe, "mine")] == ["Sweep"]


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"tunes/pulse.wav": b"ID3"}, "pulse.wav cannot be played: it is an MP3"),
        ({"tunes/pulse.toml": ""}, "sound: there is no file 'pulse.ogg' beside it"),
        ({"tunes/pulse.toml": 'sound = "../a.wav"', "a.wav": silence()}, "not a plain name"),
        (with_lines('energy_sound = "b.wav"'), "energy_sound: there is no file 'b.wav'"),
        (with_lines('effects.lock = "../a.wav"'), "effects.lock: '../a.wav' is not a plain name"),
        (with_lines('effects.shfit = "pulse.wav"'), "no effect 'shfit'. Did you mean 'shift'"),
        (with_lines('[effects]\nscale = "C E G"'), "Move its line above [effects]"),
        (with_lines('effects.win = "b.wav"') | {"tunes/b.wav": b"ID3"}, "b.wav cannot be played"),
        (with_lines('effects.win = "b.wav"') | {"tunes/b.wav": silence(88_000)}, "of 10 seconds"),
        (with_lines('scale = "C major"'), "scale: 'major' is not a note"),
        (with_lines("scale = [0, 2, 4]"), "scale: '0' is not a note"),
        (with_lines('scale = "C G E"'), "'E' is out of order"),
        (with_lines('scale = "C G"'), "at least 3 notes"),
        ({"modes/sweep.toml": 'tune = "pulse.toml"'}, "tune: 'pulse.toml' is a path"),
        ({"backdrops/rings.glsl": "void main() {}"}, "needs the function `vec3 paint"),
        ({"backdrops/rings.glsl": "#define QUADS 10001"}, "past the limit of 10,000"),
        ({"backdrops/rings.glsl": PAINT + " " * 65_536}, "limit of 65,536 characters"),
        ({"backdrops/other.frag": PAINT}, "end its name with .glsl"),
    ],
)
def test_a_faulty_one_is_not_installed(cli, zip_of, home, changes, words):
    assert words in cli("install", zip_of(BUNDLE | changes), status=1).err
    assert not (home / "bundles" / "sweep").exists()


@pytest.mark.parametrize("where", ["sweep", "home"])
def test_a_damaged_tune_is_not_packed(cli, folder_of, tmp_path, where):
    files = {name: data for name, data in BUNDLE.items() if name not in MODE}
    folder_of(files | {"tunes/pulse.wav": b"OggS"}, where)
    said = cli("bundle", folder_of(MODE, "sweep"), tmp_path / "a.zip", status=1)
    assert "pulse.wav cannot be played: it has been cut short" in said.err


def test_check_refuses_a_missing_tune_though_its_game_plays(cli, write):
    mode = write("home/modes/a.toml", 'tune = "lantern"')
    assert "Did you mean 'lanterns'" in cli("check", mode, status=1).err
    assert Game(mode=mode).board.setup.mode.tune == "lantern"


def test_check_notes_a_loop_that_leaves_the_beat_and_a_tune_that_is_not_installed(cli, write):
    write("a/pulse.toml", 'sound = "pulse.wav"'), write("a/pulse.wav", silence(8000))
    fits, drifts = (
        cli("check", write("a/m.toml", f'tune = "pulse"\ntempo = {tempo}')).out
        for tempo in (180, 150)
    )
    assert "its tune is not installed" in fits and "leaves the beat" not in fits
    assert "lasts 2.500 beats, so it leaves the beat" in drifts


def test_a_name_from_a_replay_or_a_peer_is_never_a_path(write):
    for file_type in (TUNES, BACKDROPS):
        with pytest.raises(TetrisError, match=f"There is no {file_type.noun}"):
            file_type.installed(str(write(f"a{file_type.suffix}", PAINT)))


def test_the_editor_leaves_a_tune_to_a_text_editor():
    with pytest.raises(TetrisError, match="this is a file of the kind “tune”"):
        Document.open(TUNES.find("lanterns"))

"""The part of `tetris-ecs check` that decodes tunes and compiles backdrops."""

from pathlib import Path
from typing import Any

from tetris_ecs.app.window.launch import hidden_context
from tetris_ecs.content.backdrops import load_backdrop
from tetris_ecs.content.files.folders import is_shipped
from tetris_ecs.content.files.places import BACKDROPS
from tetris_ecs.content.modes import PRESENTATION_KEYS, ChosenMode
from tetris_ecs.content.presentations import file_names
from tetris_ecs.content.references import NAMING_KEYS, find_for
from tetris_ecs.content.themes import load_theme
from tetris_ecs.content.tunes import SCALE_STEPS, load_tune
from tetris_ecs.engine.modding.assets import Image
from tetris_ecs.engine.modding.mod import Mod
from tetris_ecs.engine.modding.sound_files import decode_sound
from tetris_ecs.rules.errors import TetrisError
from tetris_ecs.rules.words import counted

_LOOP_SLACK_SECONDS = 0.002  # It takes 20 loops for this much to be heard.


def tune_report(path: Path) -> tuple[dict[str, Any], list[str]]:
    """The facts and the lines on a tune, whose sounds are decoded to test them."""
    tune = load_tune(path)
    for sound in tune.sounds:
        decode_sound(sound)
    seconds = tune.check()
    parts = [f"a layer for {name}" for name in tune.layers]
    parts += [counted(len(tune.effects), "effect")] if tune.effects else []
    parts += [f"a scale of {len(tune.scale)} notes"] if tune.scale else []
    extras = f" It has {', '.join(parts)}." if parts else ""
    lines = [f"the tune {tune.name}, which lasts {seconds:.2f} seconds.{extras}"]
    if tune.scale and not tune.effects.keys() & SCALE_STEPS:
        lines.append(f"Note: its scale plays nothing. Add {' or '.join(SCALE_STEPS)} to [effects].")
    return {"name": tune.name, "seconds": seconds, "sounds": [*map(str, tune.sounds)]}, lines


def backdrop_report(path: Path) -> tuple[dict[str, Any], list[str]]:
    """The facts and the lines on a backdrop, which is compiled to test it."""
    backdrop = load_backdrop(path)
    quads = backdrop.quads
    how = "paints every pixel" if quads is None else f"places {counted(quads, 'quad')}"
    lines = [f"the backdrop {backdrop.name}, which {how}.", *compiled(path)]
    return {"name": backdrop.name, "quads": quads}, lines


def compiled(path: Path) -> list[str]:
    """Raise unless a backdrop compiles. Returns a note if there is no OpenGL to try it with."""
    backdrop = load_backdrop(path)
    if backdrop.quads == 0 or is_shipped(path):  # So a plain theme is checked without OpenGL.
        return []
    try:
        context = hidden_context()
    except TetrisError as error:
        return [f"Note: the backdrop was not compiled. {error}"]
    from tetris_ecs.view.render.backdrop_shader import compile_backdrop

    compile_backdrop(context, backdrop)
    return []


def mode_lines(chosen: ChosenMode) -> list[str]:
    """Test a mode's cover, tune and backdrop, and return notes. A missing one is refused."""
    file, path = chosen.file, chosen.path
    if cover := chosen.cover_path():
        Image(cover).pixels()
    found = {
        key: find_for(path, key, name) for key in PRESENTATION_KEYS if (name := vars(file)[key])
    }
    lines = [
        f"Note: its {key} is not installed, so the game will do without it."
        for key, each in found.items()
        if each.resolve() not in map(Path.resolve, NAMING_KEYS[key].names().values())
    ]
    return _tested(found, file.tempo if "tempo" in file.model_fields_set else None) + lines


def presentation_lines(mod: Mod) -> list[str]:
    """Test the files of a mod's presentations, and return notes. A missing one is refused."""
    lines = []
    for each in mod.presentations:
        try:
            names = file_names(mod, each).items()
            lines += _tested(
                {key: NAMING_KEYS[key].installed(name) for key, name in names}, each.tempo
            )
        except TetrisError as error:
            raise TetrisError(f"{mod.path}: in a presentation: {error}") from None
    return lines


def _tested(files: dict[str, Path], tempo: float | None) -> list[str]:
    """Load a theme, a backdrop and a tune, by those keys, and return any notes on them."""
    lines = compiled(files["backdrop"]) if "backdrop" in files else []
    if "theme" in files:
        lines += compiled(BACKDROPS.find(load_theme(files["theme"]).backdrop))
    if "tune" in files:
        beats = load_tune(files["tune"]).check() * (tempo or 0) / 60
        if tempo and abs(beats - round(beats)) * 60 / tempo > _LOOP_SLACK_SECONDS:
            lines.append(
                f"Note: at a tempo of {tempo:g} its tune lasts {beats:.3f} beats, so it "
                "leaves the beat when it loops. Trim it to a whole number of beats."
            )
    return lines

"""The part of `tetris-ecs check` that decodes tunes and compiles backdrops."""

from pathlib import Path
from typing import Any

from tetris_ecs.app.window.launch import hidden_context
from tetris_ecs.content.backdrops import load_backdrop
from tetris_ecs.content.files.folders import is_shipped
from tetris_ecs.content.modes import PRESENTATION_KEYS, ModeFile
from tetris_ecs.content.references import NAMING_KEYS, find_for
from tetris_ecs.content.tunes import load_tune
from tetris_ecs.engine.modding.sound_files import decode_sound
from tetris_ecs.rules.errors import TetrisError
from tetris_ecs.rules.words import counted

_LOOP_SLACK_SECONDS = 0.002  # It takes 20 loops for this much to be heard.


def tune_report(path: Path) -> tuple[dict[str, Any], list[str]]:
    """The facts and the lines on a tune, whose sounds are decoded to test them."""
    tune = load_tune(path)
    for sound in tune.sounds:
        decode_sound(sound)
    seconds, layer = tune.check(), ", with a danger layer" if tune.sounds[1:] else ""
    facts = {"name": tune.name, "seconds": seconds, "sounds": [*map(str, tune.sounds)]}
    return facts, [f"the tune {tune.name}, which lasts {seconds:.2f} seconds{layer}."]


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


def mode_lines(path: Path, file: ModeFile) -> list[str]:
    """Test a mode's tune and backdrop, and return notes on them. A missing one is refused."""
    found = {
        key: find_for(path, key, name) for key in PRESENTATION_KEYS if (name := vars(file)[key])
    }
    lines = compiled(found["backdrop"]) if "backdrop" in found else []
    for key, each in found.items():
        if each.resolve() not in map(Path.resolve, NAMING_KEYS[key].names().values()):
            lines.append(f"Note: its {key} is not installed, so the game will do without it.")
    if "tune" in found:
        seconds, beat_seconds = load_tune(found["tune"]).check(), 60 / file.tempo
        beats = seconds / beat_seconds
        is_off = abs(beats - round(beats)) * beat_seconds > _LOOP_SLACK_SECONDS
        if is_off and "tempo" in file.model_fields_set:
            lines.append(
                f"Note: at a tempo of {file.tempo:g} its tune lasts {beats:.3f} beats, so it "
                "leaves the beat when it loops. Trim it to a whole number of beats."
            )
    return lines

"""Writes all of Journey's sound: python tools/make_journey_music.py [PLACE...]

The pieces are in tools/journey_music/places. Name some of them to write only those.
"""

import sys
from pathlib import Path

import numpy as np
import tomlkit

if __name__ == "__main__":
    sys.path.insert(0, str(Path(__file__).resolve().parent.parent))

from tools.journey_music.arrangement import Piece
from tools.journey_music.effects import DROP, SHARED, TWISTS, effects_of
from tools.journey_music.places import PLACES
from tools.journey_music.studio import RATE, Wave
from tools.make_sounds import write

BUNDLE = Path(__file__).resolve().parent.parent / "resources" / "bundles" / "journey"
TUNES, ASSETS = BUNDLE / "tunes", BUNDLE / "assets"
COMPRESSION = 1.0  # Vorbis's quality 0. It all takes 4.4 MB, and would take 5.4 at quality 1.
_HOME = "meadow"  # The ending is in its key, and has its effects.


def save(path: Path, wave: Wave) -> None:
    path.parent.mkdir(exist_ok=True)
    write(path, np.round(32_767 * wave.T), RATE, COMPRESSION)


def tune_text(name: str, piece: Piece) -> str:
    owner = name if piece.voices else _HOME
    effects = {effect: f"{owner}-{effect}.ogg" for effect in effects_of(PLACES[owner])}
    effects |= {effect: effects[other] for effect, other in SHARED.items()}
    return tomlkit.dumps(
        {
            "format": 1,
            "kind": "tune",
            "name": piece.title,
            "about": piece.about,
            **{f"{layer}_sound": f"{name}-{layer}.ogg" for layer in piece.layers},
            "scale": piece.scale,
            "effects": {"drop": "drop.ogg", **effects},
        }
    )


def write_place(name: str) -> None:
    piece = PLACES[name]
    save(TUNES / f"{name}.ogg", piece.tune())
    for layer in piece.layers:
        save(TUNES / f"{name}-{layer}.ogg", piece.layer(layer))
    for effect, cue in effects_of(piece).items():
        save(TUNES / f"{name}-{effect}.ogg", cue.sound())
    (TUNES / f"{name}.toml").write_text(tune_text(name, piece), "utf-8", newline="\n")


def main(names: list[str]) -> None:
    if unknown := [name for name in names if name not in PLACES]:
        sys.exit(f"There is no place {unknown[0]!r}. Choose from: {', '.join(PLACES)}.")
    for name in names or PLACES:
        write_place(name)
    if not names:
        save(TUNES / "drop.ogg", DROP.sound())
        for name, (_, cue) in TWISTS.items():
            save(ASSETS / f"{name}.ogg", cue.sound())


if __name__ == "__main__":
    main(sys.argv[1:])

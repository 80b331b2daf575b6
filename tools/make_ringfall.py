"""Writes Ringfall's planet and its chime: python tools/make_ringfall.py"""

import sys
from pathlib import Path

import numpy as np
from PIL import Image

if __name__ == "__main__":
    sys.path.insert(0, str(Path(__file__).resolve().parent.parent))

from tools.make_sounds import at_peak, write
from tools.sounds.synth import hertz, mix, run, tone

FOLDER = Path(__file__).resolve().parent.parent / "examples" / "ringfall" / "assets"
SIDE = 768
CORE, MIDDLE, ROWS = 3.8, 12, 8  # In cells, as in the mod and its rules.
DUSK, CREAM, NIGHT = (196, 120, 104), (244, 218, 178), (30, 26, 62)


def planet() -> Image.Image:
    """A banded ball, lit from the top left. A faint orbit lies between each row and the next."""
    y, x = np.mgrid[-1 : 1 : SIDE * 1j, -1 : 1 : SIDE * 1j] * MIDDLE / (CORE - 0.15)
    radius = np.hypot(x, y)
    z = np.sqrt(np.clip(1 - radius**2, 0, 1))
    latitude = 0.9 * y + 0.3 * x - 0.3 * z + 0.02 * np.sin(7 * x)
    bands = (0.5 + 0.3 * np.sin(11 * latitude) + 0.2 * np.sin(27 * latitude))[..., None]
    light = np.clip(0.25 - 0.45 * x - 0.45 * y + 0.6 * z, 0.12, 1)[..., None]
    color = (bands * CREAM + (1 - bands) * DUSK) * light + (1 - light) * NIGHT
    row = radius * (CORE - 0.15) - CORE
    orbits = np.clip(1 - 20 * abs(row - row.round().clip(1, ROWS - 1)), 0, 1)
    color[row > 0] = 150  # Grey shows in a light theme and in a dark one.
    opacity = 255 * np.clip(-25 * (row + 0.1), 0, 1) + 50 * orbits
    return Image.fromarray(np.dstack([color, opacity]).astype(np.uint8))


def chime() -> list[int]:
    """A gong, and bells that go round above it."""
    samples = mix((0, 1, tone(hertz("A3"), 1.0)), (0.05, 0.4, run("A5 E6 A6 E6 A5", 0.07, 0.5)))
    return at_peak(0.35, samples)


def main() -> None:
    planet().save(FOLDER / "planet.png", optimize=True)
    write(FOLDER / "chime.wav", chime())


if __name__ == "__main__":
    main()

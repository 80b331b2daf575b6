"""Prints the loudness of every shipped tune, as ffmpeg measures it: python tools/measure_music.py

Each tune is read once round from the game's own mixer: alone, and with its layers at their loudest.
"""

import re
import subprocess
import sys
from pathlib import Path

if __name__ == "__main__":
    sys.path.insert(0, str(Path(__file__).resolve().parent.parent))

from tetris_ecs.content.files.folders import resources
from tetris_ecs.content.tunes import LAYERS, Tune, load_tune
from tetris_ecs.engine.modding.sound_files import check_sound
from tetris_ecs.view.audio.music import TuneMix


def once_round(tune: Tune, *layers: str) -> bytes:
    """The 16-bit samples of a tune, with these layers."""
    mix, (channels, rate, frames) = TuneMix(tune), check_sound(tune.sound)
    mix.drive(**{layer: float(layer in layers) for layer in LAYERS})
    mix.seek(0)
    seconds = (min(rate, frames - start) for start in range(0, frames, rate))
    return b"".join(mix.get_audio_data(2 * channels * count).data for count in seconds)


def loudness_and_peak(tune: Tune, *layers: str) -> tuple[float, float]:
    """The integrated loudness in LUFS and the true peak in dBTP, by EBU R 128."""
    channels, rate, _ = check_sound(tune.sound)
    # A mono tune comes out of both speakers, so it counts twice.
    command = f"ffmpeg -f s16le -ac {channels} -ar {rate} -i - -af ebur128=peak=true:dualmono=true"
    said = subprocess.run(
        [*command.split(), "-f", "null", "-"],
        input=once_round(tune, *layers),
        capture_output=True,
        check=True,
    ).stderr.decode()
    loudness, peak = re.findall(r"(?:I|Peak): +(\S+)", said.rpartition("Summary:")[2])
    return float(loudness), float(peak)


def main() -> None:
    print("| Tune | Seconds | Alone | With energy | With danger | With both |\n" + "|---" * 6 + "|")
    for path in sorted(resources().glob("**/tunes/*.toml")):
        tune, cells = load_tune(path), []
        for layers in ((), ("energy",), ("danger",), LAYERS):
            has_them = all(layer in tune.layers for layer in layers)
            cells.append("{}, {}".format(*loudness_and_peak(tune, *layers)) if has_them else "")
        print(f"| {tune.name} | {tune.check():.1f} | {' | '.join(cells)} |")


if __name__ == "__main__":
    main()

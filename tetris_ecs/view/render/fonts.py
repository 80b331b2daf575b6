"""Finds fonts: the game's own family, and the system's for the scripts that it lacks."""

import contextlib
import functools
import itertools
import shutil
import subprocess
import unicodedata
from collections.abc import Iterator

import arcade.resources
from PIL import ImageFont

_FAMILY = ":system:fonts/ttf/Liberation/Liberation_Sans_{}.ttf"  # Comes with arcade; SIL OFL.
# Wide-ranging fonts of Windows and macOS, which Pillow finds by file name.
_SYSTEM_FONTS = (
    "segoeui.ttf",
    "msyh.ttc",
    "malgun.ttf",
    "Nirmala.ttf",
    "LeelawUI.ttf",
    "seguisym.ttf",
    "arial.ttf",
    "Arial Unicode.ttf",
)


_fallbacks: list[str] = []  # The system fonts found so far. Asking the system is slow.


def font_runs(word: str, bold: bool) -> list[tuple[str, str]]:
    """A word split into runs, each with the file of a font that has its letters."""
    runs: list[tuple[str, str]] = []
    for character in word:
        joins = bool(runs) and unicodedata.category(character) in ("Mn", "Mc", "Me", "Cf")
        path = runs[-1][1] if joins else _font_with(character, bold)
        if runs and runs[-1][1] == path:
            runs[-1] = runs[-1][0] + character, path
        else:
            runs.append((character, path))
    return runs


@functools.lru_cache(maxsize=4096)
def _font_with(character: str, bold: bool) -> str:
    """The file of a font with this character: Liberation Sans, or else an installed one."""
    own = _own_font(bold)
    if character.isascii():
        return own
    for path in itertools.chain([own, *_fallbacks], _candidates(character)):
        with contextlib.suppress(OSError):  # Not installed, or a font of fixed sizes only.
            if _draws(path, character):
                if path != own and path not in _fallbacks:
                    _fallbacks.append(path)
                return path
    return own


@functools.cache
def _own_font(bold: bool) -> str:
    return str(arcade.resources.resolve(_FAMILY.format("Bold" if bold else "Regular")))


@functools.lru_cache(maxsize=64)
def font_at(path: str, pixels: int, *, shapes: bool = True) -> ImageFont.FreeTypeFont:
    """The font in a file, at a size in pixels.

    Unless it `shapes` text, it draws the characters just as they are given, from left to right.
    """
    return ImageFont.truetype(
        path, pixels, layout_engine=None if shapes else ImageFont.Layout.BASIC
    )


def _draws(path: str, character: str) -> bool:
    """Whether a font has a character. It draws a missing one just like one that no font has."""
    font = font_at(path, 16, shapes=False)
    return bytes(font.getmask(character)) != bytes(font.getmask("\U0010fffd"))


def _candidates(character: str) -> Iterator[str]:
    if program := shutil.which("fc-match"):
        wanted = f"sans:charset={ord(character):x}"
        try:
            found = subprocess.run(
                [program, "-f", "%{file}", wanted], capture_output=True, timeout=2
            )
        except (OSError, subprocess.TimeoutExpired):
            return
        yield found.stdout.decode(errors="replace")
    else:
        yield from _SYSTEM_FONTS

"""The type family, and the system's fonts for the scripts that it lacks."""

import functools
import shutil
import subprocess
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
    "Arial Unicode.ttf",
)


def font_for(text: str, pixels: int, bold: bool) -> ImageFont.FreeTypeFont:
    """Liberation Sans if it can draw the text, or else an installed font that can."""
    own = _own_font(bold)
    if not text.isascii() and (missing := "".join(c for c in text if not _draws(own, c))):
        return _font(_fallback(missing[:8]) or own, pixels)
    return _font(own, pixels)


@functools.cache
def _own_font(bold: bool) -> str:
    return str(arcade.resources.resolve(_FAMILY.format("Bold" if bold else "Regular")))


@functools.lru_cache(maxsize=64)
def _font(path: str, pixels: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(path, pixels)


@functools.lru_cache(maxsize=4096)
def _draws(path: str, character: str) -> bool:
    """A font draws a character that it lacks just as it draws one that no font has."""
    font = _font(path, 16)
    return bytes(font.getmask(character)) != bytes(font.getmask("\U0010fffd"))


@functools.lru_cache(maxsize=256)
def _fallback(characters: str) -> str | None:
    for path in _candidates(characters):
        try:
            if _draws(path, characters[0]):
                return path
        except OSError:
            continue  # Not installed, or a font of fixed sizes only.
    return None


def _candidates(characters: str) -> Iterator[str]:
    if program := shutil.which("fc-match"):
        wanted = "sans:charset=" + " ".join(f"{ord(character):x}" for character in characters)
        try:
            found = subprocess.run(
                [program, "-f", "%{file}", wanted], capture_output=True, timeout=2
            )
        except (OSError, subprocess.TimeoutExpired):
            return
        yield found.stdout.decode(errors="replace")
    else:
        yield from _SYSTEM_FONTS

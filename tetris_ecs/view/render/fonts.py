"""Finds fonts: the game's own family, and the system's for the scripts that it lacks."""

import contextlib
import functools
import itertools
import shutil
import subprocess
import sys
import unicodedata
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

import arcade.resources
from PIL import ImageFont

_FAMILY = ":system:fonts/ttf/Liberation/Liberation_Sans_{}.ttf"  # Comes with arcade; SIL OFL.
# Fonts of Windows and macOS, which Pillow finds by file name. Japanese and Chinese share many
# characters and draw them differently, so each tries its own fonts before the wide-ranging ones.
_FONTS_OF_LANGUAGES = {
    "ja": ("YuGothM.ttc", "meiryo.ttc", "msgothic.ttc", "ヒラギノ角ゴシック W3.ttc"),
    "zh": ("msyh.ttc", "simsun.ttc", "Hiragino Sans GB.ttc", "STHeiti Light.ttc"),
}
_BOLD_FONTS_OF_LANGUAGES = {
    "ja": ("YuGothB.ttc", "meiryob.ttc", "ヒラギノ角ゴシック W6.ttc"),
    "zh": ("msyhbd.ttc",),
}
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
_FONTCONFIG_NAMES = {"zh": "zh-cn", "zh_Hans": "zh-cn", "zh_Hant": "zh-tw"}


class Face(NamedTuple):
    """One font in a file. A collection has several, such as one for each language."""

    path: str
    number: int = 0


# The system fonts found so far, for plain text and for bold. Asking the system is slow.
_fallbacks: dict[bool, list[Face]] = defaultdict(list)
_language = "en"


def prefer_language(code: str) -> None:
    """From now on, choose among the system's fonts as a reader of this language would."""
    global _language
    if code != _language:
        _language = code
        _fallbacks.clear()
        _font_with.cache_clear()


def can_draw(text: str) -> bool:
    """Whether the installed fonts have every letter of a text."""
    return all(_draws(_font_with(each, False), each) for each in text if each.isalpha())


def font_to_install(code: str) -> str:
    """The name of a font that has a language's letters, and where this system gets it."""
    if sys.platform == "win32":
        return "its fonts from Settings, under Time & language"
    if code.partition("_")[0] in ("ja", "ko", "zh"):
        return "Noto Sans CJK, which is fonts-noto-cjk on Debian and Ubuntu"
    return "Noto Sans, which is fonts-noto-core on Debian and Ubuntu"


def font_runs(word: str, bold: bool) -> list[tuple[str, Face]]:
    """A word split into runs, each with a font that has its letters."""
    runs: list[tuple[str, Face]] = []
    for character in word:
        joins = bool(runs) and unicodedata.category(character) in ("Mn", "Mc", "Me", "Cf")
        face = runs[-1][1] if joins else _font_with(character, bold)
        if runs and runs[-1][1] == face:
            runs[-1] = runs[-1][0] + character, face
        else:
            runs.append((character, face))
    return runs


@functools.lru_cache(maxsize=4096)
def _font_with(character: str, bold: bool) -> Face:
    """A font with this character: Liberation Sans, or else an installed one."""
    own = _own_font(bold)
    if character.isascii():
        return own
    for face in itertools.chain([own, *_fallbacks[bold]], _candidates(character, bold)):
        with contextlib.suppress(OSError):  # Not installed, or a font of fixed sizes only.
            if _draws(face, character):
                if face != own and face not in _fallbacks[bold]:
                    _fallbacks[bold].append(face)
                return face
    return own


@functools.cache
def _own_font(bold: bool) -> Face:
    return Face(str(arcade.resources.resolve(_FAMILY.format("Bold" if bold else "Regular"))))


@functools.lru_cache(maxsize=64)
def font_at(face: Face, pixels: int, *, shapes: bool = True) -> ImageFont.FreeTypeFont:
    """A font at a size in pixels.

    Unless it `shapes` text, it draws the characters just as they are given, from left to right.
    """
    return ImageFont.truetype(
        face.path, pixels, face.number, layout_engine=None if shapes else ImageFont.Layout.BASIC
    )


def _draws(face: Face, character: str) -> bool:
    """Whether a font has a character. It draws a missing one just like one that no font has."""
    font = font_at(face, 16, shapes=False)
    return bytes(font.getmask(character)) != bytes(font.getmask("\U0010fffd"))


def _candidates(character: str, bold: bool) -> Iterator[Face]:
    if program := shutil.which("fc-match"):
        language = _FONTCONFIG_NAMES.get(_language) or _language.lower().replace("_", "-")
        wanted = f"sans:lang={language}:charset={ord(character):x}{':bold' if bold else ''}"
        with contextlib.suppress(OSError, subprocess.TimeoutExpired):
            found = subprocess.run(
                [program, "-f", "%{index} %{file}", wanted], capture_output=True, timeout=2
            )
            number, _, path = found.stdout.decode(errors="replace").partition(" ")
            yield Face(path, int(number or 0))
    else:
        language = _language.partition("_")[0]
        heavy = _BOLD_FONTS_OF_LANGUAGES.get(language, ()) if bold else ()
        yield from map(Face, (*heavy, *_FONTS_OF_LANGUAGES.get(language, ()), *_SYSTEM_FONTS))

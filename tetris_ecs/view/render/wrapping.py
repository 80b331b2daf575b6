"""Fits text to a width, by breaking it into lines or by cutting it short."""

import re
from collections.abc import Callable

Fits = Callable[[str], bool]  # Whether a line of text is narrow enough.

# Chinese and Japanese have no spaces, so a line may end after any of their characters.
UNSPACED = "\u2e80-\u30ff\u3400-\u9fff\uf900-\ufaff\uff00-\uffef\U00020000-\U0003ffff"
# But no line starts with a closing mark or a small kana, and none ends with an opening mark.
_CLOSING = "、。，．・：；！？％）］｝」』】〉》”’…ーゝ々ぁぃぅぇぉっゃゅょァィゥェォッャュョ"  # noqa: RUF001
_OPENING = "（［｛「『【〈《“‘"  # noqa: RUF001
_BREAK = re.compile(
    rf"(?<= )|(?<![{_OPENING}(])(?:(?<=[{UNSPACED}])|(?=[{UNSPACED}]))(?![{_CLOSING} ,.:;!?)])"
)
_HIRAGANA = "\u3041-\u309f"
_STOPS = "。！？"  # noqa: RUF001
# Japanese reads best in whole phrases: a word, and the hiragana of its endings and particles.
_PHRASE_BREAK = re.compile(
    rf"(?<= )|(?:(?<=[{_STOPS}、を])|(?<=[{_HIRAGANA}])(?![{_HIRAGANA}]))(?![{_CLOSING} ,.:;!?)])"
)
_MOST_CHARACTERS = 2000
_LONGEST_LINE = 300


def wrapped(text: str, fits: Fits) -> list[str]:
    """The text in lines that fit. Japanese keeps its phrases whole, unless that takes more."""
    text = re.sub(r"[^\S\u00a0]+", " ", text[:_MOST_CHARACTERS]).strip()
    text = re.sub(f"(?<=[{_STOPS}]) ", "", text)  # These marks have their own space after them.
    lines = _in_lines(_BREAK.split(text), fits)
    if len(lines) > 1 and re.search(f"[{_HIRAGANA}]", text):
        phrases = _PHRASE_BREAK.split(text)
        if all(fits(phrase.rstrip()) for phrase in phrases):
            return min(_in_lines(phrases, fits), lines, key=len)
    return lines


def _in_lines(words: list[str], fits: Fits) -> list[str]:
    """As many words on each line as fit. One that is too long, such as a path, is broken."""
    lines = [""]
    for word in words:
        if fits((lines[-1] + word).rstrip()):
            lines[-1] += word
            continue
        while not fits(word.rstrip()) and len(word.rstrip()) > 1:
            lines.append(_longest_start(word, fits) or word[0])
            word = word[len(lines[-1]) :]
        lines.append(word)
    return [line.rstrip() for line in lines if line.strip()]


def shortened(text: str, fits: Fits) -> str:
    """As much of the text as fits, with an ellipsis after it."""
    return _longest_start(text, lambda start: fits(start + "…")).rstrip() + "…"


def _longest_start(text: str, fits: Fits) -> str:
    most, too_long = 0, min(len(text), _LONGEST_LINE)
    while too_long - most > 1:
        middle = (most + too_long) // 2
        most, too_long = (middle, too_long) if fits(text[:middle]) else (most, middle)
    return text[:most]

"""Babel's data for every locale, cut down from 30 MB to the little that the game asks for.

Babel knows a language's plural forms only if it has a file for it, so none can be left out.
"""

import pickle
from pathlib import Path
from typing import Any

from babel import Locale, localedata

FOLDER = "babel/locale-data"
WHOLE = ("root", "en")  # The parent of them all, and every language's name in English.


def write_small_locales(top: Path) -> None:
    """Write a file for each locale that is not kept whole, in its place under this folder."""
    (folder := top / FOLDER).mkdir(parents=True)
    for name in sorted({*localedata.locale_identifiers()} - {*WHOLE}):
        (folder / f"{name}.dat").write_bytes(pickle.dumps(_needed(Locale.parse(name))))


def _needed(locale: Locale) -> dict[str, Any]:
    """A locale's name for itself, and how it writes numbers."""
    own = locale.language, locale.script, locale.territory, locale.variant
    data: dict[str, Any] = {}
    for kind in ("languages", "scripts", "territories", "variants"):
        names = getattr(locale, kind)
        data[kind] = {code: names[code] for code in own if code in names}
    symbols = locale.number_symbols["latn"]
    data["number_symbols"] = {"latn": {key: symbols[key] for key in ("decimal", "group")}}
    return data

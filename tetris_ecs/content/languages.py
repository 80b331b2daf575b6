"""The languages that there are, and the look-up that turns a `Translatable` into one of them."""

import contextlib
import copy
import functools
import gettext
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from tetris_ecs.content.catalogs import load_catalog
from tetris_ecs.content.files.bundles import bundles
from tetris_ecs.content.files.folders import exported_folder, is_shipped, resources
from tetris_ecs.content.files.manifest import MANIFEST
from tetris_ecs.content.files.places import LANGUAGES
from tetris_ecs.rules.errors import TetrisError
from tetris_ecs.rules.language_codes import language_code
from tetris_ecs.rules.translatable import Capitalised, Numeral, Translatable, filled

if TYPE_CHECKING:
    from babel import Locale

ENGLISH = "en"
_PACKAGE = Path(__file__).resolve().parents[1]


class _OwnWords(gettext.NullTranslations):
    """A link in a chain of catalogs, which keeps the game's own messages from those after it."""

    def gettext(self, message: str) -> str:
        return message if message in self._messages else super().gettext(message)

    @functools.cached_property
    def _messages(self) -> frozenset[str]:
        return load_catalog(min(LANGUAGES.built_in.values())).messages


class Language:
    """The language of the window, whose catalogs are read when they are first needed.

    `preferred` are languages that the player likes better, which the game lacks and a bundle may
    have. A catalog that cannot be read is left out, and its error waits in `problems`.
    """

    def __init__(self, code: str = ENGLISH, preferred: Sequence[str] = ()) -> None:
        self.code = code
        self.problems: list[str] = []
        self._for_bundles = [*preferred, code, ENGLISH]
        self._by_source: dict[str, gettext.NullTranslations] = {}
        self._by_folder: dict[Path, list[gettext.GNUTranslations]] = {}

    def translate(self, text: str) -> str:
        """The text in this language, or as it is if nobody has translated it."""
        if not isinstance(text, Translatable):
            return text
        if isinstance(text, Numeral):
            return text.translate(self._number_symbols)
        if isinstance(text, Capitalised):
            shown = self.translate(text.values["text"])
            return shown[:1].upper() + shown[1:]
        values = {name: self.translate(value) for name, value in text.values.items()}
        shown = filled(self._look_up(text), values) if values else self._look_up(text)
        # A Chinese or Japanese full stop has its own space in it, so sentences join with no other.
        return shown.replace("。 ", "。") if values.get("separator") == " " else shown

    def _look_up(self, text: Translatable) -> str:
        if not text.message:
            return ""  # To gettext, that names the catalog's header.
        if (found := self._by_source.get(text.source)) is None:
            found = self._by_source[text.source] = _chained(self._catalogs_for(text.source))
        if text.plural:
            # gettext counts whole things, and most languages give a fraction the form of two.
            whole = int(text.quantity) if text.quantity % 1 == 0 else 2
            with contextlib.suppress(ArithmeticError):  # A catalog has its own formula.
                return found.ngettext(text.message, text.plural, whole)
            return text.plural
        if text.context:
            return found.pgettext(text.context, text.message)
        return found.gettext(text.message)

    def _catalogs_for(self, source: str) -> Sequence[gettext.NullTranslations]:
        """The catalogs that may translate the text of this file, in order."""
        file, games = Path(source), self._read(_game_folders(), [self.code])
        if file.is_absolute() and (file.resolve().is_relative_to(_PACKAGE) or is_shipped(file)):
            return games  # So no bundle can reword the game's own questions.
        for folder in file.parents[:-1]:
            if (folder / MANIFEST).is_file():
                return self._read([folder / LANGUAGES.folder], self._for_bundles) + games
        if file.suffix == ".toml":
            return []  # One of the user's own files, whose words are theirs.
        # It has come through a replay, a room or the scores, and may be any bundle's.
        if exported := exported_folder():
            return self._read([exported / LANGUAGES.folder], self._for_bundles) + games
        others = self._read(_bundle_folders(), self._for_bundles)
        return [*games, _OwnWords(), *others] if others else games

    def _read(self, folders: list[Path], wanted: list[str]) -> list[gettext.GNUTranslations]:
        """Each folder's catalogs for the first of these languages that it has."""
        for folder in folders:
            if folder not in self._by_folder:
                files, found = catalogs_in(folder), self._by_folder.setdefault(folder, [])
                for code in _first_served(wanted, files):
                    try:
                        found.append(load_catalog(files[code]).translations)
                    except TetrisError as error:
                        self.problems.append(str(error))
        return [each for folder in folders for each in self._by_folder[folder]]

    @functools.cached_property
    def _number_symbols(self) -> dict[int, str]:
        if self.code == ENGLISH or (locale := _locale(self.code)) is None:
            return {}
        from babel.numbers import get_decimal_symbol, get_group_symbol

        return str.maketrans({",": get_group_symbol(locale), ".": get_decimal_symbol(locale)})


def language_codes() -> list[str]:
    """English, and every language that the game, the user or a bundle has a catalog for."""
    folders = [*_game_folders(), *_bundle_folders()]
    return [ENGLISH, *sorted({c for folder in folders for c in catalogs_in(folder)} - {ENGLISH})]


def best_language(spellings: Iterable[str]) -> Language:
    """The first of these languages that the game itself has, or else English."""
    known = [ENGLISH, *(code for folder in _game_folders() for code in catalogs_in(folder))]
    lacking: list[str] = []
    for spelling in spellings:
        with contextlib.suppress(TetrisError):  # Such as "C" or "POSIX".
            if found := serving(code := language_code(spelling), known):
                return Language(found[0], [*lacking, code])
            lacking.append(code)
    return Language(ENGLISH, lacking)


def _first_served(wanted: list[str], known: Iterable[str]) -> list[str]:
    return next(filter(None, (serving(code, known) for code in wanted)), [])


def _chained(catalogs: Iterable[gettext.NullTranslations]) -> gettext.NullTranslations:
    """One catalog that asks each of these in turn."""
    chain = gettext.NullTranslations()
    for each in catalogs:
        chain.add_fallback(copy.copy(each))  # Linking changes it, and it may be in other chains.
    return chain


def serving(code: str, known: Iterable[str]) -> list[str]:
    """The known languages that serve a reader of this one, with the nearest first.

    `de` serves `de_AT`, and `zh_Hans` serves `zh_CN`. It does not serve `zh_TW`, whose script is
    another.
    """
    language = code.partition("_")[0]
    kin = [each for each in known if each.partition("_")[0] == language]
    near = [each for each in kin if each == code or _script(each) == _script(code)]
    return sorted(near, key=lambda each: (each != code, each != language))


def own_name(code: str) -> str:
    """What a language calls itself, such as "Deutsch"."""
    name = (locale := _locale(code)) and locale.display_name
    return name[0].upper() + name[1:] if name else code


def english_name(code: str) -> str:
    """What English calls a language, such as "German"."""
    return ((locale := _locale(code)) and locale.english_name) or code


def is_known(code: str) -> bool:
    """Whether a code is that of a language which Unicode lists. "jp" is not, and "ja" is."""
    return _script(code) is not None


def _script(code: str) -> str | None:
    """The script that a language is written in, such as "Latn"."""
    if code.startswith(ENGLISH):
        return "Latn"  # Without importing Babel.
    from babel.core import get_global, parse_locale

    likely = get_global("likely_subtags")
    spellings = code, likely.get(code, code), likely.get(code.partition("_")[0], code)
    return next(filter(None, (parse_locale(each)[2] for each in spellings)), None)


def _locale(code: str) -> "Locale | None":
    from babel import Locale, UnknownLocaleError

    for spelling in (code, code.partition("_")[0]):
        with contextlib.suppress(UnknownLocaleError):
            return Locale.parse(spelling)
    return None


def _game_folders() -> list[Path]:
    """The folders of the game's own catalogs. The user's corrections come first."""
    return [LANGUAGES.user_folder, resources() / LANGUAGES.folder]


def _bundle_folders() -> list[Path]:
    return [bundle.folder / LANGUAGES.folder for bundle in bundles().values()]


def catalogs_in(folder: Path) -> dict[str, Path]:
    """A folder's catalogs, by their languages' codes. `check` reports one that is misnamed."""
    found = {}
    for name, path in LANGUAGES.files_in(folder).items():
        with contextlib.suppress(TetrisError):
            found[language_code(name)] = path
    return found

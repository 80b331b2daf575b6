"""Chooses the window's language, from the setting, the system and the fonts that are installed."""

from collections.abc import Sequence

from tetris_ecs.app.ui.notices import Notices
from tetris_ecs.content.languages import (
    ENGLISH,
    Language,
    best_language,
    english_name,
    language_codes,
    own_name,
    serving,
)
from tetris_ecs.rules.errors import quote
from tetris_ecs.rules.translatable import tr, tr_join
from tetris_ecs.view.render.fonts import can_draw, font_to_install

BY_SYSTEM = ""


def language_options() -> dict[str, str]:
    """The choices of the setting. A language goes by its own name, if a font has that."""
    codes = language_codes()
    names = {c: name if can_draw(name := own_name(c)) else english_name(c) for c in codes}
    return {BY_SYSTEM: tr("As the system"), **names}


def choose_language(setting: str, system: Sequence[str], notices: Notices) -> Language:
    """The language to show. It is English, with a notice, if no font has the one that is wanted."""
    language = best_language([setting, *system])
    if setting and not serving(setting, codes := language_codes()):
        problem = tr("There is no translation {name}.", name=quote(setting))
        notices.report_once(
            tr_join(" ", (problem, tr("Choose from: {words}.", words=", ".join(codes))))
        )
    if language.code == ENGLISH or can_draw(own_name(language.code)):
        return language
    name, font = english_name(language.code), font_to_install(language.code)
    # In English, since that is what will be shown.
    notices.add(f"{name} needs a font that is not installed. Install {font}.", bad=True)
    return Language()

"""The labels, choices and help that the window's forms make from models, for the catalogs.

No `tr` marks them, since they come from keys' names and from `explained` and `form_hint`.
"""

from collections.abc import Iterable, Iterator

from tetris_ecs.app.editor.model.form_pages import add_label, remove_label
from tetris_ecs.app.ui.model_keys import ModelKey, root_of
from tetris_ecs.content.campaigns import CampaignFile
from tetris_ecs.content.modes import ModeFile
from tetris_ecs.content.puzzles import PuzzleFile
from tetris_ecs.content.references import NAMING_KEYS
from tetris_ecs.content.shapes import PackFile
from tetris_ecs.content.themes import Theme
from tetris_ecs.play.stored.settings import GameChoice, SeatChoice, Settings
from tetris_ecs.rules.handling import Handling
from tetris_ecs.rules.ruleset import Rules
from tetris_ecs.rules.translatable import Translatable

# The models that screens make a `ModelForm` of, each with the keys that it has a row for.
_ROWS = {
    Settings: "name language theme ghost grid backdrop figures calm full_screen effects_volume "
    "music_volume tune muted countdown_seconds screen_buttons dead_zone wait_unit",
    Handling: "das arr das_cut soft_drop drop_guard buffering keep_charge",
    GameChoice: "mode rules shapes start_level width height seed",
    SeatChoice: "name device speed garbage pace profile",
}


def form_words() -> Iterator[Translatable]:
    """Every message that a form can show of a model, once each."""
    found = {
        (text.context, text.message): text
        for text in (*_menu_words(), *_editor_words())
        if isinstance(text, Translatable) and text
    }
    yield from found.values()


def _menu_words() -> Iterator[object]:
    for model, names in _ROWS.items():
        for key in map(root_of(model).key, names.split()):
            yield from (key.label, key.description, key.schema.get("empty"))
            yield from (key.options or {}).values()


def _editor_words() -> Iterator[object]:
    puzzle, campaign = root_of(PuzzleFile), root_of(CampaignFile)
    for model in (Rules, ModeFile, Theme):
        yield from _words_of(root_of(model).keys)
    yield ModelKey(("extends",), {}).label
    yield from _words_of([*puzzle.key("goal").keys, puzzle.key("rules"), puzzle.key("mods")])
    yield from _words_of(key for key in campaign.keys if key.name not in ("level", "id"))
    yield from _words_of(key for key in campaign.key("level").nth(0).keys if key.name != "puzzle")
    for table in (puzzle, campaign, root_of(PackFile)):
        yield from _labels_under(table)  # A key that is at fault gets a row, even with no form.


def _words_of(keys: Iterable[ModelKey]) -> Iterator[object]:
    """The words that a `DocumentForm` shows for these keys, and for those inside them."""
    for key in keys:
        yield key.label
        if key.is_optional or not key.is_table:  # Any other is only the title of a page.
            yield key.description
        if key.is_table:
            yield from _words_of(key.keys)
        elif key.is_list_of_tables:
            yield from (add_label(key), remove_label(key), *_words_of(key.nth(0).keys))
        elif key.name not in NAMING_KEYS:
            yield from (key.options or {}).values()
            yield from map(key.choice_words, key.item.get("enum", ()))
            yield key.text_of(None) if key.is_number else ""


def _labels_under(table: ModelKey) -> Iterator[str]:
    for key in table.keys:
        yield key.label
        if key.is_table or key.is_list_of_tables:
            yield from _labels_under(key if key.is_table else key.nth(0))

"""Ties the keys of a model to the place where a document has them, for a form to read and write."""

from pathlib import Path
from typing import Any

from tetris_ecs.app.editor.model.document import Document
from tetris_ecs.app.editor.model.propagation import name_from
from tetris_ecs.app.ui.model_keys import ModelKey, root_of
from tetris_ecs.content.files.places import SHAPES
from tetris_ecs.content.files.tables import Place, Tables, as_list, changed, value_at
from tetris_ecs.content.rulesets import rules_from
from tetris_ecs.rules.ruleset import Rules
from tetris_ecs.rules.translatable import tr

OWN_RULES_TITLE = "House rules"
_EXTENDS = {"description": tr("The rule set that gives every key which is not set here.")}


class Binding:
    """A form's access to a document's values. This base is for a model that is the whole file."""

    left_out: frozenset[str] = frozenset()  # The model's keys that `values` does without.

    def __init__(self, document: Document) -> None:
        self.document = document
        self._values: tuple[object, Tables] = None, {}

    @property
    def model(self) -> Any:
        return self.document.model

    @property
    def root(self) -> ModelKey:
        return root_of(self.model.__class__)

    @property
    def typed(self) -> Tables:
        """The values that are written in the file."""
        return self.document.tables

    @property
    def within(self) -> Place:
        """The place in the file of the table that holds its keys."""
        return ()

    @property
    def values(self) -> Tables:
        """The values that the game uses, with defaults and whatever is inherited."""
        if self._values[0] is not self.model:
            self._values = self.model, self._dumped()
        return self._values[1]

    def _dumped(self) -> Tables:
        return dict(self.model.model_dump(mode="json", exclude=self.left_out, warnings=False))

    def get(self, key: ModelKey) -> Any:
        value = value_at(self.values, key.place)
        return self._omitted(key.place) if value is None else value

    def _omitted(self, place: Place) -> Any:
        """The default of a plain key that `values` lacks because it is `omitted_if_default`."""
        value = self.model
        for step in place:
            value = value[step] if isinstance(step, int) else getattr(value, step, None)
            if value is None:
                break
        return value if isinstance(value, str | int | float) else None

    def is_typed(self, key: ModelKey) -> bool:
        return value_at(self.typed, key.place) is not None

    def put(self, key: ModelKey, value: Any, merge: str = "") -> None:
        """Set a key's value. None removes the key, so that it has its default again.

        Changes in a row that have the same `merge` are one step of undo.
        """
        self.write(_with_value(self.typed, self.values, key.place, value) or {}, merge)

    def write(self, typed: Tables, merge: str) -> None:
        old = self.typed
        differing = [key for key in old | typed if old.get(key) != typed.get(key)]
        self.document.set(merge, None, **{key: typed.get(key) for key in differing})


class PuzzleBinding(Binding):
    """A binding for those of a puzzle's keys that are plain values, and not drawn."""

    left_out = frozenset({"shape", "kicks", "board", "legend"})


class RulesBinding(Binding):
    """A binding for a rule set, in a file of its own or inside a puzzle or a mode."""

    @property
    def model(self) -> Rules:
        return self.document.recipe.setup.rules

    @property
    def _is_inside(self) -> bool:
        return self.document.kind != "rules"

    @property
    def within(self) -> Place:
        return ("rules",) if self._is_inside else ()

    @property
    def root(self) -> ModelKey:
        schema = root_of(Rules).schema
        keys = {"extends": _EXTENDS | {"optional": True}} | schema["properties"]
        return ModelKey((), schema | {"properties": keys})

    @property
    def typed(self) -> Tables:
        if not self._is_inside:
            return self.document.tables
        rules = self.document.tables.get("rules", "modern")
        return rules if isinstance(rules, dict) else {"extends": rules}

    @property
    def values(self) -> Tables:
        return super().values | {"extends": self.typed.get("extends")}

    def _dumped(self) -> Tables:
        """The model's values, with a name for its pack where the loader has put a path."""
        pack = self.model.shapes
        if SHAPES.is_path(pack):
            pack = name_from(self.document.place, SHAPES, Path(pack))
        return super()._dumped() | {"shapes": pack}

    def write(self, typed: Tables, merge: str) -> None:
        """Write the rules. Inner rules that equal those they extend become only that name."""
        if not self._is_inside:
            super().write(typed, merge)
            return
        own = changed(typed, name=None) if typed.get("name") == OWN_RULES_TITLE else typed
        if own.keys() == {"extends"} or self._is_as_inherited(own):
            self.document.set(merge, rules=own["extends"])
        else:
            self.document.set(merge, rules={"name": OWN_RULES_TITLE} | typed)

    def _is_as_inherited(self, own: Tables) -> bool:
        if "extends" not in own or own.keys() & {"name", "about"}:
            return False
        place = self.document.place
        return rules_from(own, place) == rules_from({"extends": own["extends"]}, place)


def _with_value(typed: Any, known: Any, place: Place, value: Any) -> Any:
    """A copy of the typed values with this one at a place. A table that is left empty goes.

    A list is replaced whole, so one that is inherited is first copied from `known`.
    """
    if not place:
        return value
    step, rest = place[0], place[1:]
    if isinstance(step, str):
        table = typed if isinstance(typed, dict) else {}
        inner = _with_value(table.get(step), value_at(known, (step,)), rest, value)
        return changed(table, **{step: inner}) or None
    items = [*as_list(known if typed is None else typed), None]
    items[step] = _with_value(items[step], value_at(known, (step,)), rest, value)
    return [each for each in items if each is not None]

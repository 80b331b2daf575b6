"""The menu of a puzzle's words, rules, pieces, goal and mods."""

import itertools
from collections.abc import Callable
from functools import partial
from typing import Any

from tetris_ecs.editor.model.document import Document
from tetris_ecs.files.authored.catalogue import Catalogue
from tetris_ecs.files.authored.options import split_settings
from tetris_ecs.files.places import MODS, RULES, SHAPES, Shelf
from tetris_ecs.rules.limits import MAX_SIDE, MIN_SIDE
from tetris_ecs.rules.queues import shape_names
from tetris_ecs.rules.speed import top_level
from tetris_ecs.rules.words import counted
from tetris_ecs.ui.inputs import Choice, Slider, TextField, Toggle, Words
from tetris_ecs.ui.widgets import Heading, Widget

_INSIDE = "/"  # Stands for rules that are written out in the puzzle. No name has a slash.


class PuzzleForm:
    """Makes widgets from the document as it stands. Each writes its change straight back."""

    def __init__(self, document: Document) -> None:
        self.document = document
        self.catalogues = {shelf: Catalogue(shelf) for shelf in (RULES, SHAPES, MODS)}
        rules = document.tables.get("rules")
        self.own_rules = rules if isinstance(rules, dict) else None

    def widgets(self) -> list[Widget]:
        mode, on = (
            self.document.recipe.setup.mode,
            [mod.name for mod, _ in self.document.recipe.mods],
        )
        author = str(self.document.tables.get("author", ""))
        return [
            TextField("Title", mode.name, self._setter("name"), most=60),
            TextField("Hint", mode.about, self._setter("hint"), most=400),
            Heading("Pieces"),
            *self._pieces(),
            Heading("Goal"),
            *self._goal(),
            Heading("Game"),
            *self._game(),
            TextField("Author", author, self._setter("author"), most=60),
            Heading("Mods"),
            *(
                Toggle(name, name in on, partial(self._switch_mod, name))
                for name in self.catalogues[MODS]
            ),
        ]

    def _setter(self, key: str) -> Callable[[Any], None]:
        return lambda value: self.document.set("", None, **{key: value or None})

    def _pieces(self) -> list[Widget]:
        document, setup = self.document, self.document.recipe.setup
        names = {shape.name: shape.name for shape in setup.pack.shapes}
        then = {"": "It is over" if setup.queue else "No queue", "random": "Random"}
        return [
            TextField("Queue", ", ".join(setup.queue), self._type_queue, empty="Random", most=2000),
            Choice(
                "Then",
                then,
                "random" if str(document.tables.get("then")).lower() == "random" else "",
                self._setter("then"),
            ),
            Choice("Hold", {"": "Empty"} | names, setup.held or "", self._setter("hold")),
        ]

    def _type_queue(self, text: str) -> None:
        pack = self.document.recipe.setup.pack
        names = [name for part in text.split(",") for name in shape_names(part.strip(), pack)]
        self.document.set(queue=names or None)

    def _goal(self) -> list[Widget]:
        document, goal = self.document, self.document.recipe.setup.mode.goal

        def setter(key: str) -> Callable[[Any], None]:
            return lambda value: document.set_goal(key, **{key: value})

        def slider(label: str, key: str, values: list[int], unit: str) -> Widget:
            value = getattr(goal, key) if key in document.tables.get("goal", ()) else 0
            return Slider(
                label, values, value, setter(key), lambda n: counted(n, unit) if n else "Any"
            )

        return [
            slider("Lines", "lines", [*range(21), 25, 30, 40, 100], "line"),
            slider("Score", "score", [*range(0, 5000, 100), *range(5000, 20_001, 1000)], "point"),
            slider("Spin", "spin", [0, 1, 2, 3], "row"),
            Toggle("Clear the board", goal.clear_board, setter("clear_board")),
            Toggle("Survive", goal.survive, setter("survive")),
            slider("Within", "pieces", [*range(31), 40, 50, 100], "piece"),
            slider("Time", "seconds", [0, 5, 10, 15, 20, 30, 45, 60, 90, 120, 300], "second"),
        ]

    def _game(self) -> list[Widget]:
        document, setup = self.document, self.document.recipe.setup
        rules = document.tables.get("rules", "modern")
        sets: dict[str, Words] = {_INSIDE: "Its own"} if self.own_rules is not None else {}
        packs: dict[str, Words] = {"": "As the rules say"}
        packs |= self._options(SHAPES, document.tables.get("shapes"))
        packs |= {"none": "Only its own"} if document.shapes else {}
        sides = range(max(MIN_SIDE, setup.shape_set.span), MAX_SIDE + 1)
        levels = range(setup.rules.level.first, top_level(setup.rules) + 1)
        return [
            Choice(
                "Rules",
                sets | self._options(RULES, rules),
                rules if isinstance(rules, str) else _INSIDE,
                lambda key: document.set(rules=self.own_rules if key == _INSIDE else key),
            ),
            Choice("Shapes", packs, document.tables.get("shapes", ""), self._setter("shapes")),
            Slider(
                "Width", sides, setup.width, lambda n: document.set("size", size=[n, setup.height])
            ),
            Slider(
                "Height", sides, setup.height, lambda n: document.set("size", size=[setup.width, n])
            ),
            Slider(
                "Level", levels, setup.start_level, lambda n: document.set("level", start_level=n)
            ),
        ]

    def _options(self, shelf: Shelf, chosen: object) -> dict[str, Words]:
        """A file that does not load is left out, since the choice could not be stepped past it."""
        catalogue = self.catalogues[shelf]
        keys = list(catalogue)
        place = keys.index(str(chosen)) if chosen in keys else 0
        broken = set()
        for way in (keys[place + 1 :], keys[:place][::-1], keys[::-1]):
            broken |= {*itertools.takewhile(lambda key: catalogue[key].problem, way)}
        return {key: title for key, title in catalogue.titles().items() if key not in broken}

    def _switch_mod(self, name: str, on: bool) -> None:
        listed = self.document.tables.get("mods", [])
        listed = listed if isinstance(listed, list) else [listed]
        others = [each for each in listed if split_settings(str(each))[0] != name]
        mods = [*others, name] if on else others
        self.document.set(mods=mods or None)

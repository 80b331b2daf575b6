"""The puzzles, ours and the user's, as thumbnails."""

import time
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

from tetris_ecs.app.screens.navigator import play_screen
from tetris_ecs.app.screens.opening import open_file
from tetris_ecs.app.ui.keys import NAV, STEPS, Nav
from tetris_ecs.app.ui.legend import LegendEntry, draw_legend
from tetris_ecs.app.ui.screen import Screen
from tetris_ecs.app.ui.stage import HitArea, Stage
from tetris_ecs.content.files.folders import home, resources
from tetris_ecs.content.files.places import PUZZLES, SHAPES
from tetris_ecs.content.files.saving import locked, save
from tetris_ecs.content.files.toml_writer import NEW_FILE, retyped
from tetris_ecs.content.kinds import SHELVES
from tetris_ecs.content.puzzles import load_puzzle
from tetris_ecs.content.setups import Recipe
from tetris_ecs.content.share_codes import codes_in, import_text, left_out
from tetris_ecs.content.starters import free_path
from tetris_ecs.play.stored.level_keys import KnownLevel
from tetris_ecs.rules.errors import TetrisError
from tetris_ecs.rules.words import counted, goal_words
from tetris_ecs.view.render.diagram import draw_piece, draw_thumbnail
from tetris_ecs.view.render.geometry import Box
from tetris_ecs.view.render.painter import LARGE, MEDIUM

COLUMNS, ROWS = 6, 3
READING_SECONDS = 0.01  # In one frame.
_MOST_OF_OURS = 12  # Ours are small, so this many are read in a frame however long they take.
MOST_PASTED = 20


class PuzzleThumbnail(NamedTuple):
    """What a puzzle's thumbnail needs, once its file has been read."""

    recipe: Recipe | str  # Or why it does not load.
    level: KnownLevel | None = None


_UNREAD = PuzzleThumbnail("")


def play_puzzle(stage: Stage, paths: Sequence[Path], index: int) -> None:
    """A win leads on to the next of these."""
    under = stage.top

    def go_on() -> None:
        stage.back_to(under)
        play_puzzle(stage, paths, index + 1)

    recipe = load_puzzle(paths[index])  # One that deals from a pattern has a new queue each time.
    screen = stage.open(play_screen, recipe, keep_seed=not recipe.setup.pattern)
    screen.then = go_on if index + 1 < len(paths) else None


class PuzzlesScreen(Screen):
    """Puzzles are read a few in each frame, those on show first, since there may be thousands."""

    title = "Puzzles"

    def __init__(self, stage: Stage) -> None:
        super().__init__(stage)
        self._first_row = self.focus = 0
        self._cards: dict[Path, PuzzleThumbnail] = {}
        self.uncover()
        self._seeks_unsolved = True  # Until the user has moved the focus.

    def find_paths(self) -> list[Path]:
        return list(PUZZLES.names().values())

    def uncover(self) -> None:
        """Any file may have been edited. Its old card is shown until it has been read again."""
        self.paths = self.find_paths()
        self._cards = {path: self._cards[path] for path in self.paths if path in self._cards}
        self._unread = dict.fromkeys(self.paths)

    def reading_order(self) -> list[Path]:
        first = self._first_row * COLUMNS
        return [*self.paths[first : first + COLUMNS * ROWS], *self._unread]

    def update(self, seconds: float) -> None:
        deadline = time.perf_counter() + READING_SECONDS
        for count, path in enumerate(each for each in self.reading_order() if each in self._unread):
            is_quick = count < _MOST_OF_OURS and path.is_relative_to(resources())
            if not is_quick and time.perf_counter() > deadline:
                break
            self._read(path)
        if self._seeks_unsolved:
            index = next((n for n in range(len(self.paths)) if not self.is_solved(n)), 0)
            if self.paths[index] in self._cards:
                self.point(index)

    def _read(self, path: Path) -> None:
        self._unread.pop(path, None)
        try:
            recipe = load_puzzle(path)
            self._cards[path] = PuzzleThumbnail(recipe, self.level_for(path, recipe))
        except TetrisError as error:
            self._cards[path] = PuzzleThumbnail(str(error))

    def level_for(self, path: Path, recipe: Recipe) -> KnownLevel:
        return self.stage.achievements.level_of(recipe)

    def recipe_at(self, index: int) -> Recipe | None:
        """None until it has been read, and if it is broken."""
        recipe = self._cards.get(self.paths[index], _UNREAD).recipe
        return None if isinstance(recipe, str) else recipe

    def is_broken(self, index: int) -> bool:
        return self.paths[index] in self._cards and self.recipe_at(index) is None

    def is_solved(self, index: int) -> bool:
        level = self.level_at(index)
        return level is not None and bool(self.stage.achievements.solved(level))

    def level_at(self, index: int) -> KnownLevel | None:
        return self._cards.get(self.paths[index], _UNREAD).level

    def name_at(self, index: int) -> str:
        recipe = self.recipe_at(index)
        return recipe.setup.mode.name if recipe else self.paths[index].stem

    def about(self, index: int) -> str:
        mode = recipe.setup.mode if (recipe := self.recipe_at(index)) else None
        return f"{goal_words(mode.goal)} {mode.about}" if mode else ""

    def progress_words(self) -> str:
        return f"{sum(map(self.is_solved, range(len(self.paths))))} of {len(self.paths)} solved"

    def play(self, index: int) -> None:
        self.point(index)
        play_puzzle(self.stage, self.paths, self.focus)

    def point(self, index: int) -> None:
        self.focus = max(0, min(len(self.paths) - 1, index))
        self._seeks_unsolved = False

    def edit(self) -> None:
        open_file(self.stage, self.paths[self.focus])

    def paste(self) -> None:
        text, notices = self.stage.clipboard.text, self.stage.notices
        codes, saved = codes_in(text) or [text], list[Path]()
        for number, code in enumerate(codes[:MOST_PASTED], 1):
            try:
                saved.append(self._save(code))
            except TetrisError as error:
                which = f"Code {number}: " if len(codes) > 1 else ""
                notices.add(which + str(error), bad=True)
        self.uncover()
        if not saved:
            return
        if saved[0] in self.paths:
            self.point(self.paths.index(saved[0]))
        words = [
            f"Saved as {saved[0]}."
            if len(codes) == 1
            else f"Saved {len(saved)} of {counted(len(codes), 'code')}."
        ]
        if len(codes) > MOST_PASTED:
            words.append(f"Paste {MOST_PASTED} at a time.")
        if any(path.parent == SHAPES.user_folder for path in saved):
            words.append("Choose its shapes under “Set up a game”.")
        notices.add(" ".join([*words, *dict.fromkeys(map(left_out, codes[:MOST_PASTED]))]).strip())

    def _save(self, code: str) -> Path:
        kind, tables = import_text(code)
        with locked(home() / "editor"):  # Or another copy might choose the same name.
            path = free_path(SHELVES[kind], str(tables.get("name", "")))
            save(path, retyped(NEW_FILE, tables).encode())
        return path

    def press(self, key: str) -> None:
        nav = NAV.get(key)
        if self.stage.chord(key) == "v":
            self.paste()
        elif self.stage.keyboard.letter(key) in ("e", "pad:y"):
            self.edit()
        elif nav is Nav.BACK:
            self.stage.pop()
        elif nav is Nav.ACCEPT:
            self.play(self.focus)
        elif nav is not None:
            self.point(self.focus + STEPS[nav][0] - COLUMNS * STEPS[nav][1])

    def scroll(self, steps: int) -> None:
        self.point(self.focus + COLUMNS * steps)

    def draw(self, seconds: float) -> None:
        painter, skin, area = self.painter, self.painter.skin, self.painter.area
        page = area.centred(min(1120, area.width - 64), 720)
        self.focus = min(self.focus, len(self.paths) - 1)
        row = self.focus // COLUMNS
        self._first_row = max(row - ROWS + 1, min(self._first_row, row))
        first = self._first_row * COLUMNS
        shown = range(first, min(len(self.paths), first + COLUMNS * ROWS))
        count = self.progress_words() + (" · more below" if shown.stop < len(self.paths) else "")
        room = page.width - painter.text(count, page.right, page.y + 50, skin.quiet, align="right")
        painter.text(self.title, page.x, page.y + 48, skin.text, LARGE, bold=True, room=room - 16)
        width = (page.width + 8) / COLUMNS
        for index in shown:
            down, across = divmod(index - first, COLUMNS)
            self._draw_card(
                Box(page.x + across * width, page.y + 80 + down * 176, width - 8, 168), index
            )
        recipe = self._cards.get(self.paths[self.focus], _UNREAD).recipe
        words = page.trimmed(top=612, bottom=48)
        if isinstance(recipe, str):
            painter.paragraph(recipe, words, skin.danger)
        else:
            painter.paragraph(self.about(self.focus), words, skin.text, MEDIUM)
        draw_legend(self.stage, self.legend())

    def legend(self) -> list[LegendEntry]:
        pad = self.stage.using_pad
        return [
            LegendEntry("Pad A" if pad else "Enter", "play", lambda: self.play(self.focus)),
            LegendEntry("Pad Y" if pad else "E", "edit", self.edit),
            LegendEntry("Ctrl+V", "paste a share code", self.paste),
            LegendEntry("Pad B" if pad else "Esc", "back", self.stage.pop),
        ]

    def draw_status(self, box: Box, index: int) -> float:
        """In the card's bottom right corner. Gives its width."""
        skin, solved = self.painter.skin, self.is_solved(index)
        own = "" if self.paths[index].is_relative_to(resources()) else "Yours"
        status = "Broken" if self.is_broken(index) else "Solved" if solved else own
        color, x, y = skin.accent if solved else skin.quiet, box.right - 10, box.bottom - 18
        return self.painter.text(status, x, y, color, bold=True, align="right")

    def _draw_card(self, box: Box, index: int) -> None:
        painter, skin, name = self.painter, self.painter.skin, self.name_at(index)
        painter.card(box)
        if index == self.focus:
            painter.outline(box, skin.accent, 12, 2 if skin.glows else 4)
        painter.text(name, box.x + 12, box.y + 18, skin.text, bold=True, room=box.width - 20)
        used = self.draw_status(box, index)
        self.stage.hit_areas.append(
            HitArea(box, name, partial(self.play, index), partial(self.point, index))
        )
        if (recipe := self.recipe_at(index)) is None:
            return
        setup = recipe.setup
        draw_thumbnail(painter, box.trimmed(left=14, top=38, right=14, bottom=40), setup, 7)
        for place, piece in enumerate(setup.queue[: int((box.width - used - 20) / 22)]):
            slot = Box(box.x + 9 + 22 * place, box.bottom - 28, 20, 20)
            draw_piece(painter, setup.pack, setup.shape_set.forms[piece].shape, slot, 5)

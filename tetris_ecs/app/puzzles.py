"""The puzzles, ours and the user's, as thumbnails."""

from functools import partial
from pathlib import Path

from tetris_ecs.app.opening import open_file
from tetris_ecs.app.play import PlayScreen
from tetris_ecs.ecs.errors import TetrisError
from tetris_ecs.files.exchange import import_text
from tetris_ecs.files.kinds import SHELVES
from tetris_ecs.files.places import PUZZLES
from tetris_ecs.files.puzzles import load_puzzle
from tetris_ecs.files.retyping import NEW_FILE, retyped
from tetris_ecs.files.saving import save
from tetris_ecs.files.setups import Recipe
from tetris_ecs.files.starters import free_path
from tetris_ecs.play.keeping import kind_of
from tetris_ecs.render.diagram import draw_start, draw_well
from tetris_ecs.render.geometry import Box
from tetris_ecs.render.hud import draw_shape
from tetris_ecs.render.painter import LARGE, MEDIUM
from tetris_ecs.rules.words import goal_words
from tetris_ecs.ui.keys import NAV, STEPS, Nav
from tetris_ecs.ui.legend import Entry, draw_legend
from tetris_ecs.ui.screen import Screen
from tetris_ecs.ui.stage import Spot, Stage

COLUMNS, ROWS = 6, 3


class PuzzlesScreen(Screen):
    def __init__(self, stage: Stage) -> None:
        super().__init__(stage)
        self._first_row = 0
        self.uncover()
        self.focus = next((n for n, path in enumerate(self.paths) if not self._is_solved(path)), 0)

    def uncover(self) -> None:
        self.paths = list(PUZZLES.names().values())
        self._loaded: dict[Path, tuple[Recipe | str, str]] = {}

    def _load(self, path: Path) -> tuple[Recipe | str, str]:
        """A puzzle or why it does not load, and the key of its progress."""
        if path not in self._loaded:
            try:
                recipe = load_puzzle(path)
                self._loaded[path] = recipe, kind_of(recipe)[0]
            except TetrisError as error:
                self._loaded[path] = str(error), ""
        return self._loaded[path]

    def _is_solved(self, path: Path) -> bool:
        return self._load(path)[1] in self.stage.settings.solved

    def play(self, index: int) -> None:
        self.stage.back_to(self)
        self.point(index)
        screen = PlayScreen(self.stage, load_puzzle(self.paths[self.focus]), keep_seed=True)
        if self.focus + 1 < len(self.paths):
            screen.then = partial(self.play, self.focus + 1)
        self.stage.push(screen)

    def point(self, index: int) -> None:
        self.focus = max(0, min(len(self.paths) - 1, index))

    def edit(self) -> None:
        open_file(self.stage, self.paths[self.focus])

    def paste(self) -> None:
        kind, tables = import_text(self.stage.clipboard.text)
        path = free_path(SHELVES[kind], str(tables.get("name", "")))
        save(path, retyped(NEW_FILE, tables).encode())
        self.uncover()
        if path in self.paths:
            self.focus = self.paths.index(path)
        where = "" if kind == "puzzle" else " Choose its shapes under “Set up a game”."
        self.stage.notices.add(f"Saved as {path}.{where}")

    def press(self, key: str) -> None:
        nav = NAV.get(key)
        if key == "v" and self.stage.holds("ctrl"):
            self.paste()
        elif key in ("e", "pad:y"):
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
        self.point(self.focus)
        row = self.focus // COLUMNS
        self._first_row = max(row - ROWS + 1, min(self._first_row, row))
        first = self._first_row * COLUMNS
        shown = range(first, min(len(self.paths), first + COLUMNS * ROWS))
        painter.text("Puzzles", page.x, page.y + 48, skin.text, LARGE, bold=True)
        count = f"{sum(map(self._is_solved, self.paths))} of {len(self.paths)} solved"
        more = " · more below" * (shown.stop < len(self.paths))
        painter.text(count + more, page.right, page.y + 50, skin.quiet, align="right")
        width = (page.width + 8) / COLUMNS
        for index in shown:
            down, across = divmod(index - first, COLUMNS)
            self._draw_card(
                Box(page.x + across * width, page.y + 80 + down * 176, width - 8, 168), index
            )
        recipe, words = self._load(self.paths[self.focus])[0], page.trimmed(top=612, bottom=48)
        if isinstance(recipe, str):
            painter.paragraph(recipe, words, skin.danger)
        else:
            mode = recipe.setup.mode
            painter.paragraph(f"{goal_words(mode.goal)} {mode.about}", words, skin.text, MEDIUM)
        pad = self.stage.using_pad
        legend = [
            Entry("Pad A" if pad else "Enter", "play", lambda: self.play(self.focus)),
            Entry("Pad Y" if pad else "E", "edit", self.edit),
            Entry("Ctrl+V", "paste a share code", self.paste),
            Entry("Pad B" if pad else "Esc", "back", self.stage.pop),
        ]
        draw_legend(self.stage, legend)

    def _draw_card(self, box: Box, index: int) -> None:
        painter, skin, path = self.painter, self.painter.skin, self.paths[index]
        recipe = self._load(path)[0]
        painter.card(box)
        if index == self.focus:
            painter.outline(box, skin.accent, 12, 2 if skin.glows else 4)
        name = path.stem if isinstance(recipe, str) else recipe.setup.mode.name
        painter.text(name, box.x + 12, box.y + 18, skin.text, bold=True, room=box.width - 20)
        solved, own = self._is_solved(path), path not in PUZZLES.built_in.values()
        status = "Broken" if isinstance(recipe, str) else "Solved" if solved else "Yours" * own
        color = skin.accent if solved else skin.quiet
        used = painter.text(
            status, box.right - 10, box.bottom - 18, color, bold=True, align="right"
        )
        self.stage.spots.append(
            Spot(box, name, partial(self.play, index), partial(self.point, index))
        )
        if isinstance(recipe, str):
            return
        setup = recipe.setup
        rows = min(setup.height, max(7, len(setup.board) + 1))
        room = box.trimmed(left=14, top=38, right=14, bottom=40)
        draw_start(painter, draw_well(painter, room, setup.width, rows, grid=False), setup)
        for place, piece in enumerate(setup.queue[: int((box.width - used - 20) / 22)]):
            shape = setup.kit.forms[piece].shape
            look = skin.shape_look(setup.pack.shapes.index(shape), shape.color)
            draw_shape(
                painter, shape.cells, Box(box.x + 9 + 22 * place, box.bottom - 28, 20, 20), 5, look
            )

"""The screen that shows every puzzle as a thumbnail, both the game's own and the user's."""

from collections.abc import Callable, Sequence
from pathlib import Path

from tetris_ecs.app.screens.navigator import play_screen
from tetris_ecs.app.screens.opening import open_file
from tetris_ecs.app.ui.grid import LazyButton
from tetris_ecs.app.ui.legend import LegendEntry, draw_legend, shortcut
from tetris_ecs.app.ui.menu import MenuScreen
from tetris_ecs.app.ui.stage import Stage
from tetris_ecs.app.ui.tiles import grid_shape
from tetris_ecs.content.files.folders import exported_folder, home, resources
from tetris_ecs.content.files.places import PUZZLES, SHAPES
from tetris_ecs.content.files.saving import locked, save
from tetris_ecs.content.kind_key import new_file_text
from tetris_ecs.content.kinds import FILE_TYPES
from tetris_ecs.content.puzzles import load_puzzle
from tetris_ecs.content.setups import Recipe
from tetris_ecs.content.share_codes import codes_in, import_text, left_out
from tetris_ecs.content.starters import free_path
from tetris_ecs.play.stored.level_keys import KnownLevel
from tetris_ecs.rules.errors import TetrisError
from tetris_ecs.rules.translatable import tr, tr_context, tr_join, tr_plural
from tetris_ecs.rules.words import goal_words
from tetris_ecs.view.render.diagram import draw_piece, draw_thumbnail
from tetris_ecs.view.render.geometry import Box
from tetris_ecs.view.render.painter import LARGE, MEDIUM

MOST_PASTED = 20
_COLUMNS = 6


def play_puzzle(stage: Stage, paths: Sequence[Path], index: int) -> None:
    """Play the puzzle at this index. A win leads on to the next path."""
    under = stage.top

    def go_on() -> None:
        stage.back_to(under)
        play_puzzle(stage, paths, index + 1)

    recipe = load_puzzle(paths[index])  # One that deals from a pattern has a new queue each time.
    screen = stage.open(play_screen, recipe, keep_seed=not recipe.setup.pattern)
    screen.then = go_on if index + 1 < len(paths) else None


class PuzzleCard(LazyButton):
    """A puzzle's name, board and queue, and whether it has been solved."""

    height = 168

    def __init__(self, stage: Stage, path: Path, play: Callable[[], object]) -> None:
        super().__init__(path.stem, play)
        self.stage, self.path = stage, path
        self.level: KnownLevel | None = None  # It has none until it is loaded, or if it is broken.
        self.error = ""

    def load(self) -> None:
        try:
            self.level, self.error = self.level_for(load_puzzle(self.path)), ""
        except TetrisError as error:
            self.level, self.error = None, str(error)
        self.label = self.level.recipe.setup.mode.name if self.level else self.path.stem
        self.key = self.title

    def level_for(self, recipe: Recipe) -> KnownLevel:
        return self.stage.achievements.level_of(recipe)

    @property
    def is_solved(self) -> bool:
        return self.level is not None and bool(self.stage.achievements.solved(self.level))

    @property
    def title(self) -> str:
        return self.label

    @property
    def description(self) -> str:
        mode = self.level.recipe.setup.mode if self.level else None
        return tr_join(" ", (goal_words(mode.goal), mode.about)) if mode else ""

    def draw_ground(self, stage: Stage, box: Box, focused: bool) -> None:
        painter, skin = stage.painter, stage.painter.skin
        painter.card(box)
        if focused:
            painter.outline(box, skin.accent, 12, 2 if skin.glows else 4)

    def draw(self, stage: Stage, box: Box, focused: bool) -> None:
        painter, skin = stage.painter, stage.painter.skin
        painter.text(self.title, box.x + 12, box.y + 18, skin.text, bold=True, room=box.width - 20)
        used = self.draw_status(box)
        if self.level is None:
            return
        setup = self.level.recipe.setup
        draw_thumbnail(painter, box.trimmed(left=14, top=38, right=14, bottom=40), setup, 7)
        for place, piece in enumerate(setup.queue[: int((box.width - used - 20) / 22)]):
            slot = Box(box.x + 9 + 22 * place, box.bottom - 28, 20, 20)
            draw_piece(painter, setup.pack, setup.shape_set.forms[piece].shape, slot, 5)

    def draw_status(self, box: Box) -> float:
        """Draw what goes in the bottom right corner, and return its width."""
        painter, skin, solved = self.stage.painter, self.stage.painter.skin, self.is_solved
        own = "" if self.path.is_relative_to(resources()) else tr_context("a puzzle", "Yours")
        status = tr("Broken") if self.error else tr("Solved") if solved else own
        color, x, y = skin.accent if solved else skin.quiet, box.right - 10, box.bottom - 18
        return painter.text(status, x, y, color, bold=True, align="right", room=0.6 * box.width)


class PuzzlesScreen(MenuScreen):
    """A grid of puzzles, which opens on the first that is unsolved.

    There may be thousands, so a few are read in each frame. Those in view come first, and the rest
    are read for the count of solved ones.
    """

    title = tr("Puzzles")
    fits_narrow = True

    def __init__(self, stage: Stage) -> None:
        super().__init__(stage)
        self.menu.columns, self.menu.gap = _COLUMNS, 8
        self.cards: Sequence[PuzzleCard] = ()
        self.menu.on_move = self._stop_seeking
        self.uncover()
        self._seeks_unsolved = True  # Until the focus moves, or the screen is left for a while.

    @property
    def paths(self) -> list[Path]:
        return [card.path for card in self.cards]

    def list_cards(self) -> Sequence[PuzzleCard]:
        """A card for each file. An old card is used again, so that it does not go blank."""
        old = {card.path: card for card in self.cards}
        return [
            old.get(path) or PuzzleCard(self.stage, path, self.play)
            for path in PUZZLES.names().values()
        ]

    def uncover(self) -> None:
        self.cards = self.list_cards()
        for card in self.cards:
            card.is_loaded = False  # Any file may have been edited.
        self.menu.fill(self.cards)
        self._stop_seeking()

    def load_cards(self) -> None:
        self.menu.load(then=self.cards)

    def update(self, seconds: float) -> None:
        self.load_cards()
        if self._seeks_unsolved:
            index = next((n for n, card in enumerate(self.cards) if not card.is_solved), 0)
            if self.cards[index].is_loaded:
                self.menu.move_to(index)
                self._stop_seeking()

    def _stop_seeking(self) -> None:
        self._seeks_unsolved = False

    def progress_words(self) -> str:
        solved = sum(card.is_solved for card in self.cards)
        return tr("{solved} of {puzzles} solved", solved=solved, puzzles=len(self.cards))

    def play(self) -> None:
        """Play the puzzle that has the focus."""
        play_puzzle(self.stage, self.paths, self.menu.index)

    def edit(self) -> None:
        open_file(self.stage, self.cards[self.menu.index].path)

    def paste(self) -> None:
        text, notices = self.stage.clipboard.text, self.stage.notices
        codes, saved = codes_in(text) or [text], list[Path]()
        for number, code in enumerate(codes[:MOST_PASTED], 1):
            try:
                saved.append(self._save(code))
            except TetrisError as error:
                which = tr("Code {number}", number=number) if len(codes) > 1 else ""
                notices.add(tr_join(": ", (which, str(error))), bad=True)
        self.uncover()
        if not saved:
            return
        if saved[0] in self.paths:
            self.menu.move_to(self.paths.index(saved[0]))
        words = [
            tr("Saved as {path}.", path=saved[0])
            if len(codes) == 1
            else tr_plural(
                "Saved {saved} of {count} code.",
                "Saved {saved} of {count} codes.",
                len(codes),
                saved=len(saved),
            )
        ]
        if len(codes) > MOST_PASTED:
            words.append(tr("Paste {limit} at a time.", limit=MOST_PASTED))
        if any(path.parent == SHAPES.user_folder for path in saved):
            words.append(tr("Choose its shapes under “Set up a game”."))
        notices.add(tr_join(" ", [*words, *dict.fromkeys(map(left_out, codes[:MOST_PASTED]))]))

    def _save(self, code: str) -> Path:
        kind, tables = import_text(code)
        with locked(home() / "editor"):  # Or another copy might choose the same name.
            path = free_path(FILE_TYPES[kind], str(tables.get("name", "")))
            save(path, new_file_text(kind, tables).encode())
        return path

    def draw(self, seconds: float) -> None:
        painter, skin, area = self.painter, self.painter.skin, self.painter.area
        page = area.centred(min(1120, area.width - 64), area.height if self.is_portrait else 720)
        foot = 148 if self.is_portrait else 120  # For a description, in three lines or two.
        grid, menu = page.trimmed(top=80, bottom=foot), self.menu
        menu.columns, menu.rows = _COLUMNS, None
        if self.is_portrait:
            menu.columns, menu.rows = grid_shape(grid, len(self.cards), least=6, most=18)
        menu.draw(grid)
        has_more = self.menu.in_view.stop < len(self.cards)
        count = tr_join(" · ", (self.progress_words(), tr("more below") if has_more else ""))
        room = page.width - painter.text(count, page.right, page.y + 50, skin.quiet, align="right")
        painter.text(self.title, page.x, page.y + 48, skin.text, LARGE, bold=True, room=room - 16)
        card, words = (
            self.cards[self.menu.index],
            page.trimmed(top=page.height - foot + 12, bottom=48),
        )
        if card.error:
            painter.paragraph(card.error, words, skin.danger)
        else:
            painter.paragraph(card.description, words, skin.text, MEDIUM)
        play = shortcut(self.stage, ("enter", "pad:a"), tr("play"), self.play)
        leave = shortcut(self.stage, ("escape", "pad:b"), tr("back"), self.back)
        draw_legend(self.stage, [play, *self.more_legend(), leave])

    def more_legend(self) -> list[LegendEntry]:
        if exported_folder():  # It has no editor.
            return []
        return [
            shortcut(self.stage, ("e", "pad:y"), tr("edit"), self.edit),
            shortcut(self.stage, ["ctrl+v"], tr("paste a share code"), self.paste),
        ]

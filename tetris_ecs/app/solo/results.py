"""The figures of a game that has ended."""

from tetris_ecs.app.inspector.inspector import RELOAD_KEY
from tetris_ecs.app.navigator import Route, go_to
from tetris_ecs.app.solo.outcome import Outcome
from tetris_ecs.app.solo.play import PlayScreen
from tetris_ecs.board.state import Result, Stats, Tally
from tetris_ecs.board.watching import Reading
from tetris_ecs.play.game import Game
from tetris_ecs.play.runner import board_of
from tetris_ecs.render.figures import key_of, readings_of, with_readings
from tetris_ecs.render.geometry import Box
from tetris_ecs.render.painter import LARGE, MEDIUM
from tetris_ecs.rules.words import board_words, clear_word, clock_text
from tetris_ecs.ui.controls import RESTART
from tetris_ecs.ui.dialog import Dialog
from tetris_ecs.ui.inputs import TextField, Toggle
from tetris_ecs.ui.keys import NAV
from tetris_ecs.ui.legend import Entry
from tetris_ecs.ui.stage import Stage
from tetris_ecs.ui.widgets import Button, Widget

_FIGURES_WIDTH, _MENU_WIDTH = 440, 304
_MOST_KINDS, _MOST_FIGURES = 10, 16


def figures(game: Game, readings: list[Reading]) -> list[tuple[str, str]]:
    """Each heading and its text. The one that the game ranks by comes first."""
    board = board_of(game)
    usual = {
        "score": ("SCORE", f"{game.score:,}"),
        "time": ("TIME", clock_text(game.ticks, board.ticks_per_second)),
        "lines": ("LINES", f"{game.lines:,}"),
        "level": ("LEVEL", str(game.level)),
        "pieces": ("PIECES", f"{game.pieces:,}"),
        "pace": (
            "PIECES A SECOND",
            f"{game.pieces * board.ticks_per_second / max(1, game.ticks):.2f}",
        ),
        "keys": ("KEYS A PIECE", f"{board[Stats].presses / max(1, game.pieces):.2f}"),
    }
    shown = with_readings(usual, readings)
    ranked = (key_of(each.figure) for each in readings if each.figure.rank)
    return [shown.pop(next(ranked, board.setup.mode.rank_by)), *shown.values()][:_MOST_FIGURES]


def kinds_of_clear(game: Game) -> dict[str, int]:
    """How often each was made, and then any perfect clears and the longest combo."""
    stats, tally = board_of(game)[Stats], board_of(game)[Tally]
    ordered = sorted(stats.clears, key=lambda kind: kind[::-1])
    kinds = {clear_word("", *kind): stats.clears[kind] for kind in ordered}
    feats = {"Perfect clear": tally.perfect_clears, "Longest combo": stats.best_combo}
    feats = {name: count for name, count in feats.items() if count}
    return dict(list(kinds.items())[: _MOST_KINDS - len(feats)]) | feats


class ResultsScreen(Dialog):
    """The card over a finished game, where its record is named and its replay watched."""

    back_word = "leave"

    def __init__(self, stage: Stage, play: PlayScreen, outcome: Outcome) -> None:
        super().__init__(stage)
        self.play = play
        self.outcome = outcome
        self._figures = figures(play.game, readings_of(play.viewport))
        self._fill()

    def _fill(self) -> None:
        stage, play, outcome = self.stage, self.play, self.outcome
        self._shown = outcome.record
        record, replay, mods = outcome.record, outcome.replay, [mod for mod, _ in play.recipe.mods]
        widgets: list[Widget] = [Button("Play again", play.restart)]
        if play.game.won and play.then is not None:
            widgets.insert(0, Button("Next puzzle", play.then))
        if record is not None:
            name = TextField("Name", record.name, self._rename)
            name.share = 0.72
            widgets += [
                name,
                Button("High scores", lambda: go_to(stage, Route.SCORES, record, mods)),
            ]
        if replay is not None:
            widgets.append(
                Button("Watch the replay", lambda: go_to(stage, Route.VIEWER, replay, mods))
            )
        if record is not None:
            widgets.append(Toggle("Keep the replay", bool(record.kept), outcome.keep))
        self.menu.fill([*widgets, Button("Leave", play.leave)])

    def update(self, seconds: float) -> None:
        if self._shown is None and self.outcome.record is not None:  # The disk has taken it now.
            self._fill()

    def _rename(self, name: str) -> None:
        self.outcome.rename(name)
        self._fill()

    def back(self) -> None:
        self.play.leave()

    def press(self, key: str) -> None:
        if (
            self.stage.controls.command(key) == RESTART
            and not self.takes_every_key
            and key not in NAV
        ):
            self.play.restart()
        elif key == RELOAD_KEY:
            self.play.reload()
        elif key != "space":  # That may be the last of a run of drops.
            super().press(key)

    def draw(self, seconds: float) -> None:
        game, painter = self.play.game, self.painter
        setup, kinds = board_of(game).setup, kinds_of_clear(game)
        title = board_of(game)[Result].reason if game.won else "Game over"
        height = max(36 + self._kinds_top + 24 * ((len(kinds) + 1) // 2), 32 + self.menu.height)
        body = self.draw_card(title, _FIGURES_WIDTH + 32 + _MENU_WIDTH, height)
        words = f"{setup.mode.name} · {board_words(setup)} · seed {setup.seed}"
        painter.text(words, body.x, body.y - 4, painter.skin.quiet, room=body.width)
        self._draw_figures(Box(body.x, body.y + 40, _FIGURES_WIDTH, body.height), kinds)
        self.menu.draw(Box(body.right - _MENU_WIDTH, body.y + 32, _MENU_WIDTH, body.height - 32))
        self.draw_legend(Entry(self.stage.controls.label(RESTART), "play again", self.play.restart))

    @property
    def _kinds_top(self) -> int:
        return 84 + 56 * ((len(self._figures) + 1) // 3)

    def _draw_figures(self, box: Box, kinds: dict[str, int]) -> None:
        painter, skin = self.painter, self.painter.skin
        (heading, text), *others = self._figures
        painter.text(heading, box.x, box.y, skin.quiet, bold=True, room=192)
        painter.text(text, box.x, box.y + 28, skin.accent, LARGE, bold=True, room=192)
        self._draw_standing(box.x + 200, box.y)
        for index, (name, value) in enumerate(others):
            x, y = box.x + 152 * (index % 3), box.y + 72 + 56 * (index // 3)
            painter.text(name, x, y, skin.quiet, bold=True, room=146)
            painter.text(value, x, y + 24, skin.text, MEDIUM, bold=True, room=146)
        for index, (name, count) in enumerate(kinds.items()):
            x, y = box.x + 232 * (index % 2), box.y + self._kinds_top + 24 * (index // 2)
            painter.text(name, x, y, skin.quiet, room=152)
            painter.text(f"{count:,}", x + 192, y, skin.text, bold=True, align="right")

    def _draw_standing(self, x: float, y: float) -> None:
        painter, skin, outcome = self.painter, self.painter.skin, self.outcome
        rank, best = outcome.record.rank if outcome.record else 0, outcome.best_before
        if rank == 1:
            painter.text("NEW PERSONAL BEST", x, y, skin.accent, bold=True)
            painter.text(f"It was {best}" if best else "Your first", x, y + 28, skin.quiet, MEDIUM)
        elif best:
            painter.text("PERSONAL BEST", x, y, skin.quiet, bold=True)
            x += painter.text(best, x, y + 28, skin.text, MEDIUM, bold=True) + 12
            painter.text(f"This is no. {rank}" if rank else "", x, y + 28, skin.quiet)

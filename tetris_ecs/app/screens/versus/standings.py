"""The standings: everyone's figures after a match, or after a round in a room."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from tetris_ecs.app.ui.controls import RESTART
from tetris_ecs.app.ui.grid import Placed
from tetris_ecs.app.ui.legend import LegendEntry
from tetris_ecs.app.ui.spatial import GridScreen
from tetris_ecs.app.ui.stage import Stage
from tetris_ecs.app.ui.table_row import Column, TableRow
from tetris_ecs.app.ui.tiles import Pill, in_a_row, with_unique_keys
from tetris_ecs.app.ui.widgets import Acts
from tetris_ecs.engine.board.watching import Reading
from tetris_ecs.engine.board.world import world_of
from tetris_ecs.play.game import Game
from tetris_ecs.play.score_records import performance_of, ranked_figure
from tetris_ecs.play.shown import parts_shown
from tetris_ecs.rules.performance import Performance
from tetris_ecs.rules.screen_parts import ScreenPart
from tetris_ecs.rules.words import clock_text
from tetris_ecs.view.render.art import gold
from tetris_ecs.view.render.confetti import draw_confetti
from tetris_ecs.view.render.geometry import Box
from tetris_ecs.view.render.painter import HERO

# Each column after the wins: the part of a game that it shows, and its share of the width.
_COLUMNS = {
    "TIME": (ScreenPart.TIME, 0.08),
    "SCORE": (ScreenPart.SCORE, 0.11),
    "LINES": (ScreenPart.LINES, 0.08),
    "ATTACK": (ScreenPart.APM, 0.095),
    "APM": (ScreenPart.APM, 0.08),
    "PPS": (ScreenPart.PPS, 0.08),
    "KEYS/PIECE": (ScreenPart.KEYS, 0.135),
}
_WINS_SHARE, _OWN_SHARE = 0.07, 0.13
_LEAST_SHARE = 0.7  # Of all the columns together. A few spread out to fill it.
_MOST_ROWS, _PITCH = 7, 46


@dataclass
class PlayerTotals:
    """One player's figures, added up over every round of a match."""

    name: str
    wins: int = 0
    score: int = 0
    lines: int = 0
    performance: Performance = field(default_factory=Performance)
    gone: str = ""  # Why they were dropped, if they were.
    forfeit: str = ""  # Why they last forfeited, if they are an outside bot.
    figure: Reading | None = None  # Their best in the figure that the game ranks by.
    shown: set[ScreenPart] = field(default_factory=set)  # By any of their games.

    def add(self, game: Game, *, won: bool) -> None:
        if won:
            self.wins += 1
        if reading := ranked_figure(game):
            best = max if reading.figure.rank == "highest" else min
            is_same = self.figure and self.figure.figure.label == reading.figure.label
            before = self.figure if is_same else None  # In a room, the game may have been changed.
            self.figure = best(reading, before or reading, key=lambda each: each.value)
        replaced = {figure.replaces for _, figure in world_of(game).schedule.figures}
        self.shown |= {part for part in parts_shown(game) if part not in replaced}
        self.score += game.score
        self.lines += game.lines
        self.performance += performance_of(game)

    @property
    def figures(self) -> dict[str, str]:
        """The text for each of the columns, by its heading."""
        performance = self.performance
        return performance.as_text() | {
            "TIME": clock_text(round(performance.seconds), 1).removesuffix(".00"),
            "SCORE": f"{self.score:,}",
            "LINES": f"{self.lines:,}",
            "ATTACK": f"{performance.attack:,}",
        }


def _row(name: str, figures: Sequence[str], shares: Sequence[float], *, leads: bool) -> TableRow:
    columns: list[Column] = [(name, 1 - sum(shares), "left", leads)]
    columns += [(text, share, "right", leads) for text, share in zip(figures, shares, strict=True)]
    row = TableRow(name, columns, lambda: None)
    row.verb, row.can_focus = "", leads
    return row


class StandingsScreen(GridScreen):
    """A table of the seats, the most wins first, over buttons for what to do next."""

    back_word = "leave"
    ignores_space = True

    def __init__(
        self,
        stage: Stage,
        title: str,
        totals: Sequence[PlayerTotals],
        actions: Acts,
        *,
        cheers: bool,
        status: Callable[[], str] = str,
    ) -> None:
        """The first of `actions` is also on the restart key, and the last on Esc.

        `status` gives a line of news for each frame, such as who has asked for a rematch.
        """
        super().__init__(stage)
        self.title, self.actions, self.cheers, self.status = title, actions, cheers, status
        own = [each.figure.figure.label.upper() for each in totals if each.figure][:1]
        shown = {part for each in totals for part in each.shown}
        usual = {heading: share for heading, (part, share) in _COLUMNS.items() if part in shown}
        shares = [_WINS_SHARE, *usual.values(), *(_OWN_SHARE for _ in own)]
        shares = [share * max(1, _LEAST_SHARE / sum(shares)) for share in shares]
        self._headings = _row("", ["WINS", *usual, *own], shares, leads=False)
        self._rows: list[TableRow] = []
        for each in sorted(
            totals, key=lambda each: (bool(each.gone), -each.wins, -each.performance.seconds)
        ):
            figures = [str(each.wins), *(each.figures[heading] for heading in usual)]
            figures += [each.figure.text if each.figure else "" for _ in own]
            name = f"{each.name} (gone)" if each.gone else each.name
            self._rows.append(_row(name, figures, shares, leads=True))
            self._rows[-1].about = each.gone or each.forfeit
        self._forfeit = next((each.forfeit for each in totals if each.forfeit), "")
        ranked = sorted((each.wins for each in totals), reverse=True)
        self._score = " – ".join(map(str, ranked)) if len(ranked) == 2 and sum(ranked) > 1 else ""
        self._shown_for = 0.0
        self.grid.rows, self.grid.gap = _MOST_ROWS, 4
        self.grid.fill(with_unique_keys(self._rows))
        self.refresh()
        if cheers:
            stage.speaker.play("fanfare")

    @property
    def _table(self) -> Box:
        """The table's box. A short table stands near the middle of the window."""
        spare = _PITCH * max(0, _MOST_ROWS - len(self._rows))
        return self.page.trimmed(top=160 + spare / 3, bottom=2 * spare / 3)

    def lay_out(self) -> Placed:
        table = self._table
        pills = [Pill(*each, lit=not n) for n, each in enumerate(self.actions.items())]
        placed = in_a_row(self.painter, pills, table.trimmed(top=table.height - 44), 12)
        placed[self._headings] = table._replace(height=_PITCH - 4)
        rows = table._replace(y=table.y + _PITCH, height=_PITCH * _MOST_ROWS - 4)
        return placed | self.grid.lay_out(rows)

    def back(self) -> None:
        [*self.actions.values()][-1]()

    def press(self, key: str) -> None:
        if self.stage.controls.command(key) == RESTART:
            next(iter(self.actions.values()))()
        else:
            super().press(key)

    def draw_page(self, seconds: float) -> None:
        self._shown_for += min(seconds, 0.1)
        stage, painter, skin, table = self.stage, self.painter, self.painter.skin, self._table
        if self.cheers and not stage.settings.calm:
            draw_confetti(painter, painter.area, self._shown_for)
        color, room = gold(skin) if self.cheers else skin.text, table.width
        size = HERO if painter.measure(self.title, HERO, True) <= room else HERO // 2
        y = table.y - (108 if self._score else 72)
        painter.text(self.title, table.mid_x, y, color, size, bold=True, align="centre", room=room)
        painter.text(
            self._score, table.mid_x, y + 72, skin.text, HERO // 2, bold=True, align="centre"
        )
        rest = len(self._rows) - self.grid.in_view.stop
        about = self.menu.focused.about or (f"And {rest} more below" if rest > 0 else self._forfeit)
        painter.text(self.status(), table.right, table.bottom - 72, skin.accent, align="right")
        painter.text(about, table.x, table.bottom - 72, skin.quiet, room=table.width)

    def more_legend(self) -> list[LegendEntry]:
        label, act = next(iter(self.actions.items()))
        key = self.stage.controls.label(RESTART, pad=self.stage.using_pad)
        return [LegendEntry(key, label[:1].lower() + label[1:], act)]

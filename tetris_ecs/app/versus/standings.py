"""Everyone's figures, after a match."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from tetris_ecs.board.state import Tally
from tetris_ecs.board.watching import Reading
from tetris_ecs.files.stored import high_scores
from tetris_ecs.files.stored.replays import write_replay
from tetris_ecs.play.game import Game
from tetris_ecs.play.recording import replay_of
from tetris_ecs.play.runner import board_of
from tetris_ecs.play.score_records import ranked_figure, record_of
from tetris_ecs.play.series import Series
from tetris_ecs.ui.controls import RESTART
from tetris_ecs.ui.legend import Entry
from tetris_ecs.ui.page import Page
from tetris_ecs.ui.stage import Stage
from tetris_ecs.ui.table_row import Column, Row
from tetris_ecs.ui.widgets import Acts, Button, Widget

_HEADINGS = ("WINS", "SCORE", "LINES", "ATTACK", "PIECES", "A SECOND")


@dataclass
class Totals:
    """One player's, over every round."""

    name: str
    wins: int = 0
    score: int = 0
    lines: int = 0
    attack: int = 0
    pieces: int = 0
    seconds: float = 0
    gone: str = ""  # Why they were dropped, if they were.
    figure: Reading | None = None  # The best, of the one that the game ranks by.

    def add(self, game: Game, *, won: bool) -> None:
        if won:
            self.wins += 1
        if reading := ranked_figure(game):
            best = max if reading.figure.rank == "highest" else min
            self.figure = best(reading, self.figure or reading, key=lambda each: each.value)
        self.score += game.score
        self.lines += game.lines
        self.attack += board_of(game)[Tally].attack
        self.pieces += game.pieces
        self.seconds += game.ticks / board_of(game).ticks_per_second


def store_round(
    stage: Stage,
    series: Series,
    games: Sequence[Game],
    names: Sequence[str],
    seats: Sequence[int],
    mark: str,
    *,
    ended: bool,
) -> None:
    """Save the replay as it stands, and a score for each of these seats."""

    rounds = series.with_round(replay_of(games, names), ended=ended)
    path, unstored = series.path, series.unstored
    unstored += [record_of(games[seat], names[seat], path, mark) for seat in seats]

    def store() -> None:
        write, news = partial(write_replay, path, rounds), list[str]()
        if unstored:
            high_scores.store(unstored, write, news)
            unstored.clear()
        else:
            write()
        for each in news:
            stage.notices.add(each)

    stage.retries.save(path, store)


def _row(label: str, name: str, figures: Sequence[str], *, leads: bool) -> Row:
    columns: list[Column] = [(name, 1 - 0.11 * len(figures), "left", leads)]
    row = Row(label, columns + [(each, 0.11, "right", leads) for each in figures], lambda: None)
    row.verb, row.can_focus = "", leads
    return row


class StandingsScreen(Page):
    """A table of the seats, the most wins first, under buttons for what to do next."""

    menu_width = None
    about_height = 24
    back_word = "leave"

    def __init__(
        self,
        stage: Stage,
        title: str,
        totals: Sequence[Totals],
        actions: Acts,
    ) -> None:
        """The first of `actions` is also on the restart key, and the last on Esc."""
        super().__init__(stage)
        self.title, self.actions = title, actions
        widgets: list[Widget] = [Button(label, act) for label, act in actions.items()]
        own = [each.figure.figure.label.upper() for each in totals if each.figure][:1]
        widgets.append(_row("", "", [*_HEADINGS, *own], leads=False))
        for each in sorted(totals, key=lambda each: (bool(each.gone), -each.wins, -each.seconds)):
            counts = [
                f"{n:,}" for n in (each.wins, each.score, each.lines, each.attack, each.pieces)
            ]
            counts.append(f"{each.pieces / max(0.1, each.seconds):.2f}")
            counts += [each.figure.text if each.figure else "" for _ in own]
            widgets.append(
                _row(
                    each.name,
                    f"{each.name} (gone)" if each.gone else each.name,
                    counts,
                    leads=True,
                )
            )
            widgets[-1].about = each.gone
        self.menu.fill(widgets)

    def back(self) -> None:
        [*self.actions.values()][-1]()

    def press(self, key: str) -> None:
        if self.stage.controls.command(key) == RESTART:
            next(iter(self.actions.values()))()
        elif key != "space":  # That may be the last of a run of drops.
            super().press(key)

    def more_legend(self) -> list[Entry]:
        label, act = next(iter(self.actions.items()))
        return [
            Entry(self.stage.controls.label(RESTART, pad=self.stage.using_pad), label.lower(), act)
        ]

"""The table of the standings: a row of figures for each player."""

from collections.abc import Mapping, Sequence

from tetris_ecs.app.screens.versus.summaries import PlayerTotals
from tetris_ecs.app.ui.stage import Stage
from tetris_ecs.app.ui.table_row import Column, TableRow
from tetris_ecs.rules.screen_parts import ScreenPart
from tetris_ecs.rules.translatable import tr
from tetris_ecs.view.render.geometry import Box

# Each column after the wins: the part of a game that it shows, and its share of the width.
_COLUMNS = {
    tr("TIME"): (ScreenPart.TIME, 0.08),
    tr("SCORE"): (ScreenPart.SCORE, 0.11),
    tr("LINES"): (ScreenPart.LINES, 0.08),
    tr("ATTACK"): (ScreenPart.APM, 0.095),
    tr("APM"): (ScreenPart.APM, 0.08),
    tr("PPS"): (ScreenPart.PPS, 0.08),
    tr("KEYS/PIECE"): (ScreenPart.KEYS, 0.135),
}
_WINS_SHARE, _OWN_SHARE = 0.07, 0.13
_LEAST_SHARE = 0.7  # Of all the columns together. A few spread out to fill it.
_SWATCH_SHARE = 0.028  # Left free before a name, for the colour of that player's curves.


class HeadingsRow(TableRow):
    """A row that is drawn in capitals, as a mod's name for its figure may not be."""

    def draw(self, stage: Stage, box: Box, focused: bool) -> None:
        translate = stage.painter.translate
        columns = [(translate(column[0]).upper(), *column[1:]) for column in self.columns]
        TableRow(self.label, columns, lambda: None).draw(stage, box, focused)


def ranked(totals: Mapping[int, PlayerTotals]) -> list[int]:
    """The players' keys: the most wins first, then the longest lasting, and those who left last."""

    def rank(key: int) -> tuple[bool, int, float]:
        return bool(totals[key].gone), -totals[key].wins, -totals[key].performance.seconds

    return sorted(totals, key=rank)


def table_of(
    totals: Mapping[int, PlayerTotals], *, is_one_round: bool
) -> tuple[TableRow, dict[int, TableRow]]:
    """The headings, and each player's row by their key, in the order of rank."""
    own = [each.figure.figure.label for each in totals.values() if each.figure][:1]
    shown = {part for each in totals.values() for part in each.shown}
    usual = {heading: share for heading, (part, share) in _COLUMNS.items() if part in shown}
    shares = [_WINS_SHARE, *usual.values(), *(_OWN_SHARE for _ in own)]
    shares = [share * max(1, _LEAST_SHARE / sum(shares)) for share in shares]
    rows = {}
    for key in ranked(totals):
        each = totals[key]
        won = tr("Won") if each.wins else ""
        wins = won if is_one_round else str(each.wins)
        figures = [wins, *(each.figures[heading] for heading in usual)]
        figures += [each.figure.text if each.figure else "" for _ in own]
        name = tr("{name} (gone)", name=each.name) if each.gone else each.name
        rows[key] = _row(name, figures, shares, leads=True)
        rows[key].about = each.gone or each.forfeit
    return _row("", ["" if is_one_round else tr("WINS"), *usual, *own], shares, leads=False), rows


def _row(name: str, figures: Sequence[str], shares: Sequence[float], *, leads: bool) -> TableRow:
    columns: list[Column] = [("", _SWATCH_SHARE, "left", False)]
    columns += [(name, 1 - _SWATCH_SHARE - sum(shares), "left", leads)]
    columns += [(text, share, "right", leads) for text, share in zip(figures, shares, strict=True)]
    row = (TableRow if leads else HeadingsRow)(name, columns, lambda: None)
    row.verb, row.can_focus = "", leads
    return row

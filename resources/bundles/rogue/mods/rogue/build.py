"""Shows the upgrades that a run has taken: beside the board, and in the results."""

from collections.abc import Iterator

from tetris_ecs import Board, Canvas, ChartRow, tr, tr_context, tr_join, tr_plural

from .run import Record, Run, mod
from .stack import hearts_left
from .stages import lines_to_go, stage, stage_name
from .upgrades import (
    BY_TITLE,
    HEART,
    PICTURES,
    SYNERGIES,
    UPGRADES,
    completed_by,
    count,
    has,
)

GOLD = "#f0c93c"
IN_A_CORNER = 3  # Pictures side by side, which leaves the middle to a new piece.


@mod.draw
def show_build(board: Board, canvas: Canvas) -> None:
    """In the top corners, with a gold rim on each part of a synergy. They give way to blocks."""
    linked = [part for synergy in SYNERGIES if has(board, synergy) for part in synergy.parts]
    columns = [*range(IN_A_CORNER), *range(board.width - IN_A_CORNER, board.width)]
    falling = board.piece_cells() if board.falling else ()
    for place, title in enumerate(dict.fromkeys(board[Run].taken)):
        x, y = columns[place % len(columns)], board.height - 1 - place // len(columns)
        if board.at(x, y) is not None or (x, y) in falling:
            continue
        upgrade = BY_TITLE[title]
        copies = hearts_left(board) if upgrade is HEART else count(board, upgrade)
        if upgrade in linked:
            canvas.ghost([(x, y)], color=GOLD)
        canvas.image(
            PICTURES[title], x + 0.12, y + 0.12, 0.76, 0.76, opacity=0.9 if copies else 0.2
        )
        if copies > 1:
            canvas.circle(x + 0.78, y + 0.22, 0.22, color=canvas.background)
            canvas.text(copies, x + 0.78, y + 0.22, size=0.4)


@mod.result(tr("Upgrades"))
def upgrades_taken(board: Board) -> tuple[int, str]:
    taken = board[Run].taken
    priced = sum(bool(BY_TITLE[title].price) for title in taken)
    return len(taken), tr("{upgrades} with a price", upgrades=priced)


@mod.result(tr("Synergies"))
def synergies_made(board: Board) -> tuple[int, str]:
    made = sum(has(board, synergy) for synergy in SYNERGIES)
    known = len(board[Record].synergies)
    return made, tr("{synergies} of {total} known", synergies=known, total=len(SYNERGIES))


@mod.result(tr("Extra lines"))
def extra_lines(board: Board) -> tuple[int, str]:
    return board[Run].extra_lines, tr("from upgrades")


@mod.result(tr_context("upgrades", "Unlocked"))
def unlocked(board: Board) -> tuple[str, str]:
    locked = [each.stage for each in UPGRADES if each.stage > board[Record].best_stage]
    remark = tr("next at stage {number}", number=min(locked)) if locked else tr("every upgrade")
    return f"{len(UPGRADES) - len(locked)} / {len(UPGRADES)}", remark


@mod.chart(tr("Your build, stage by stage"))
def build(board: Board) -> Iterator[ChartRow]:
    taken = board[Run].taken
    for place, title in enumerate(taken):
        upgrade = BY_TITLE[title]
        made = completed_by(upgrade, taken[:place])
        said = [tr("{synergy}! {effect}", synergy=each.name, effect=each.about) for each in made]
        label = stage_name(board.setup.start_level + place)
        remark = tr_join(" ", said or upgrade.sentences)
        yield ChartRow(label, upgrade.title, remark, image=PICTURES[title])
    left = lines_to_go(board)
    words = tr_plural("You were one line short.", "You were {count} lines short.", left)
    yield ChartRow(stage_name(stage(board)), tr("The end"), words)

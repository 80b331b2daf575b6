"""Shows the upgrades that a run has taken: beside the board, and in the results."""

from collections.abc import Iterator

from tetris_ecs import Board, Canvas, ChartRow

from .run import Record, Run, mod
from .stack import hearts_left
from .stages import lines_to_go, stage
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


@mod.result("Upgrades")
def upgrades_taken(board: Board) -> tuple[int, str]:
    taken = board[Run].taken
    return len(taken), f"{sum(bool(BY_TITLE[title].price) for title in taken)} with a price"


@mod.result("Synergies")
def synergies_made(board: Board) -> tuple[int, str]:
    made = sum(has(board, synergy) for synergy in SYNERGIES)
    return made, f"{len(board[Record].synergies)} of {len(SYNERGIES)} known"


@mod.result("Extra lines")
def extra_lines(board: Board) -> tuple[int, str]:
    return board[Run].extra_lines, "from upgrades"


@mod.result("Unlocked")
def unlocked(board: Board) -> tuple[str, str]:
    locked = [each.stage for each in UPGRADES if each.stage > board[Record].best_stage]
    remark = f"next at stage {min(locked)}" if locked else "every upgrade"
    return f"{len(UPGRADES) - len(locked)} / {len(UPGRADES)}", remark


@mod.chart("Your build, stage by stage")
def build(board: Board) -> Iterator[ChartRow]:
    taken = board[Run].taken
    for place, title in enumerate(taken):
        made = completed_by(BY_TITLE[title], taken[:place])
        said = [f"{each.name}! {each.about}" for each in made] or BY_TITLE[title].sentences
        label = f"Stage {board.setup.start_level + place}"
        yield ChartRow(label, title, " ".join(said), image=PICTURES[title])
    left = lines_to_go(board)
    words = "You were one line short." if left == 1 else f"You were {left} lines short."
    yield ChartRow(f"Stage {stage(board)}", "The end", words)

"""Points, levels, attack and goals, as in the systems `scoring`, `attack` and `goal`."""

from tetris_ecs.ai.batch.records import MOST_COMBO, NO_SPIN, Board, Tables
from tetris_ecs.ai.lab.compiling import inlined, inner

NEVER, BEFORE, AFTER = range(3)  # Which level multiplies a clear's points.


@inlined
def award(board: Board, tables: Tables, points: int) -> None:
    """Add to the score, which under some rules earns levels."""
    board.score = min(board.score + points, tables.most_score)
    if tables.level_by_score:
        advance_level(board, tables)


@inner
def advance_level(board: Board, tables: Tables) -> None:
    """Go to the level that the score or the lines have earned."""
    progress = board.score if tables.level_by_score else board.lines + board.others_lines
    if tables.level_every and progress >= tables.first_up:
        earned = tables.start_level + 1 + (progress - tables.first_up) // tables.level_every
        board.level = min(tables.last_level, earned)
        board.row_cost = tables.row_costs[board.level]


@inlined
def _is_difficult(tables: Tables, rows: int, spin: int) -> bool:
    return rows >= tables.big_clear_rows or spin != NO_SPIN


@inlined
def _back_to_back(board: Board, tables: Tables, rows: int, spin: int) -> int:
    return 1 if rows and board.difficult_in_a_row and _is_difficult(tables, rows, spin) else 0


@inlined
def attack_for(board: Board, tables: Tables, rows: int, spin: int, perfect: int) -> int:
    """The rows that such a clear would send, if it were the board's next."""
    if not rows:
        return 0
    sent: int = tables.attack[rows, spin, _back_to_back(board, tables, rows, spin), perfect]
    bonus: int = tables.combo_attack[min(board.clears_in_a_row, MOST_COMBO - 1)]
    return sent + bonus


@inner
def score_clear(board: Board, tables: Tables, rows: int, spin: int, perfect: int) -> None:
    """Score a lock that has cleared rows or is a spin."""
    level = board.level
    points = tables.points[rows, spin, _back_to_back(board, tables, rows, spin), perfect]
    if rows:
        points += tables.combo_points * board.clears_in_a_row
        board.attack += attack_for(board, tables, rows, spin, perfect)
        board.best_combo = max(board.best_combo, board.clears_in_a_row)
        board.clears_in_a_row += 1
        is_difficult = _is_difficult(tables, rows, spin)
        board.difficult_in_a_row = board.difficult_in_a_row + 1 if is_difficult else 0
        board.perfect_clears += perfect
        board.lines += rows
        advance_level(board, tables)
    if spin != NO_SPIN:
        board.best_spin = max(board.best_spin, rows)
        board.spins += rows >= tables.goal_spin_rows
    if tables.times_level != NEVER:
        points *= (level if tables.times_level == BEFORE else board.level) - tables.first_level + 1
    award(board, tables, points)


@inner
def check_goal(board: Board, tables: Tables) -> None:
    """End the game at its targets or its limits."""
    is_met = (
        board.lines >= tables.goal_lines
        and board.score >= tables.goal_score
        and board.garbage_lines >= tables.goal_garbage
        and board.best_spin >= tables.goal_spin
        and board.spins >= tables.goal_spins
        and board.best_combo >= tables.goal_combo
        and (board.perfect_clears > 0 or not tables.goal_clear_board)
    )
    if board.over:
        return
    if is_met and tables.has_target:
        board.over = board.won = True
    elif board.ticks >= tables.goal_ticks or board.pieces >= tables.goal_pieces:
        board.over, board.won = True, is_met and tables.goal_survive

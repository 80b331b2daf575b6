"""Scoring: points, lines, combos and the level, worked out from `LastLock`."""

from tetris_ecs.engine.board.board import Board
from tetris_ecs.engine.board.events import BlocksCleared, LevelReached, PieceMoved, Scored
from tetris_ecs.engine.board.intents import Move, Source
from tetris_ecs.engine.board.messages import CheatEntered, OthersCleared
from tetris_ecs.engine.board.player import Keys
from tetris_ecs.engine.board.state import LastLock, Stats, Tally
from tetris_ecs.engine.ecs.phase import Phase
from tetris_ecs.engine.ecs.system import When
from tetris_ecs.engine.modding.mod import Mod
from tetris_ecs.rules.scores import Clear, points_for
from tetris_ecs.rules.speed import level_at, top_level

mod = Mod(name="scoring")


@mod.system(Phase.SCORE, when=[When.now(LastLock, "tick"), When.set(Tally, "soft_rows")])
def score(board: Board, last: LastLock, tally: Tally) -> None:
    """Score this tick's lock or clear. On other ticks, forget a soft drop that has been let go."""
    if last.tick == board.ticks:
        if last.locked and tally.soft_rows:  # Some rules pay for a soft drop only if it locks.
            if not last.by_timer:
                _award(board, tally.soft_rows * board.rules.score.soft_drop_at_lock)
            tally.soft_rows = 0
        clear = Clear(last.rows, last.spin, perfect=last.perfect)
        clear, tally.difficult_in_a_row, tally.clears_in_a_row = clear.counted(
            board.rules.score, tally.difficult_in_a_row, tally.clears_in_a_row
        )
        if clear.rows or clear.spin:
            _score_clear(board, tally, last, clear)
    elif not any(keys.soft_dropping for _, (keys,) in board.query(Keys)):
        tally.soft_rows = 0


def _score_clear(board: Board, tally: Tally, last: LastLock, clear: Clear) -> None:
    rules, level_before = board.rules.score, tally.level
    if last.rows:
        _count_rows(board, tally, last)
    points = points_for(rules, clear)
    if rules.times_level != "never":  # Use the level "before" or "after" the clear, counted from 1.
        level = level_before if rules.times_level == "before" else tally.level
        points *= level - board.rules.level.first + 1
    _award(board, points)
    stats, kind = board[Stats], (last.rows, last.spin)
    stats.clears[kind] = stats.clears.get(kind, 0) + 1
    stats.best_combo = max(stats.best_combo, clear.combo)
    board.emit(Scored(points, last.name, *clear))


def _count_rows(board: Board, tally: Tally, last: LastLock) -> None:
    tally.garbage_lines += last.garbage_rows
    if last.perfect:
        tally.perfect_clears += 1
    if last.spin:
        tally.best_spin = max(tally.best_spin, last.rows)
    _count_lines(board, last.rows)


def _count_lines(board: Board, lines: int) -> None:
    board[Tally].lines += lines
    if board.rules.level.by == "all_lines":
        board.send(OthersCleared(lines))
    _advance_level(board)


def _award(board: Board, points: int) -> None:
    tally, most = board[Tally], board.rules.score.most
    tally.score = min(tally.score + points, most) if most else tally.score + points
    if board.rules.level.by == "score":
        _advance_level(board)


def _advance_level(board: Board) -> None:
    tally, rules = board[Tally], board.rules.level
    mode = board.setup.mode
    if not (mode.fixed_level or mode.seconds_per_level):  # For the second, see pressure.py.
        progress = tally.score if rules.by == "score" else tally.lines + tally.others_lines
        _reach_level(board, level_at(rules, board.setup.start_level, progress))


def _reach_level(board: Board, level: int) -> None:
    if level > board[Tally].level:
        board[Tally].level = level
        board.emit(LevelReached(level))


@mod.on(BlocksCleared)
def score_blocks(board: Board, event: BlocksCleared) -> None:
    """Award the points and count the lines that a mod's own clear says it is worth."""
    _award(board, event.points)
    if event.lines:
        _count_lines(board, event.lines)


@mod.on(PieceMoved)
def score_drop(board: Board, event: PieceMoved) -> None:
    """Award points for each row that the player drops a piece."""
    move, _, source = event.intent
    rules, rows = board.rules.score, -event.dy
    if rows <= 0 or source is Source.MOD:
        return
    if move is Move.HARD_DROP:
        _award(board, rows * rules.hard_drop)
    elif move in (Move.SOFT_DROP, Move.FIRM_DROP):
        _award(board, rows * rules.soft_drop)
        if move is Move.SOFT_DROP and rules.soft_drop_at_lock:
            tally = board[Tally]
            tally.soft_rows = rows + (tally.soft_rows if source is Source.REPEAT else 0)


@mod.on(OthersCleared)
def share_speed(board: Board, event: OthersCleared) -> None:
    """Count another board's lines towards the level, under rules where all speed up together."""
    board[Tally].others_lines += event.rows
    _advance_level(board)


@mod.on(CheatEntered)
def jump_to_top_speed(board: Board, event: CheatEntered) -> None:
    """Go to the fastest level if the rules allow the cheat, and mark the game as cheated."""
    if board.rules.speed.cheat:
        board[Tally].cheated = True
        _reach_level(board, top_level(board.rules))

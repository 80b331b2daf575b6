"""A puzzle's `solution`: the way that its author means it to be won, as a line for each piece."""

import re
from collections.abc import Sequence

from tetris_ecs.content.setups import Recipe
from tetris_ecs.engine.board.events import PieceLocked
from tetris_ecs.engine.board.piece import Piece
from tetris_ecs.engine.board.state import LastLock
from tetris_ecs.engine.board.world import world_of
from tetris_ecs.play.game import Game, game_from
from tetris_ecs.play.placing import play_piece
from tetris_ecs.play.solver import Solution, press_words
from tetris_ecs.play.timeline import entries_of
from tetris_ecs.rules.action import Action
from tetris_ecs.rules.errors import TetrisError, quote, suggest
from tetris_ecs.rules.sequence import Placed
from tetris_ecs.rules.setup import Setup
from tetris_ecs.rules.translatable import tr, tr_join, tr_number, tr_plural

MOST_PRESSES = 1000  # For one piece. It is enough to cross the largest board and fall through it.
_OTHER_SEEDS = 3  # A new solution is tried with so many, in case a mod uses random numbers.
# An action, in which a space may stand for the underscore, and perhaps a count.
_RUN = re.compile(r"((?:soft|firm|hard|rotate)[ _-]?(?:180|[a-wyz]+)|[a-wyz]+) ?(?:[×x*] ?(\d+))?")
_ACTIONS = {action.replace("_", ""): action for action in Action}


class UnreadableSolution(TetrisError):
    """A line of a solution is not a list of presses."""


def solution_lines(game: Game) -> list[str]:
    """The `solution` of a game that has been won, with the fewest presses for each of its pieces.

    A person's own presses depend on their timing, so only where each piece locked is taken.
    """
    if not game.won:
        raise TetrisError(tr("Only a game that was won can be the solution. Win the puzzle first."))
    recipe = game.recipe
    _refuse_a_pattern(recipe.setup)
    fresh, lines = game_from(recipe), []
    for number, entry in enumerate(entries_of(game), 1):
        if fresh.over:  # Hard drops score more than a person's soft ones.
            break
        place = entry.name, entry.cells
        ways = [each for each in fresh.placements() if (each.name, each.cells) == place]
        if not ways:
            raise _cannot_be_repeated(
                tr(
                    "Moves and drops alone cannot put piece {number} ({name}) where you did.",
                    number=number,
                    name=entry.name,
                )
            )
        play_piece(fresh, ways[0].presses)
        lines.append(press_words(ways[0].presses))
    if not fresh.won:
        raise _cannot_be_repeated(tr("Moves and drops alone cannot repeat this win."))
    played_solution(recipe, lines)
    for seed in range(0 if recipe.setup.puzzle_seed else _OTHER_SEEDS):
        try:
            played_solution(recipe.seeded(seed), lines)
        except TetrisError:
            raise TetrisError(
                tr("This win depends on luck, so the next game may differ.")
            ) from None
    return lines


def _cannot_be_repeated(problem: str) -> TetrisError:
    reason = tr("A solution has no bombs, practice tools, waiting or mods' keys.")
    return TetrisError(tr_join(" ", (problem, reason)))


def played_solution(recipe: Recipe, lines: Sequence[str]) -> Solution:
    """Play these lines on a real game, and return the solution. Raises unless they win.

    Any lines after the win are left out.
    """
    presses = [_read_line(line, number) for number, line in enumerate(lines, 1)]
    _refuse_a_pattern(recipe.setup)
    game, pieces = game_from(recipe), []
    for number, each in enumerate(presses, 1):
        if not game.over:
            pieces.append(_play_piece(game, each, number))
    if not game.won:
        raise TetrisError(_failure_words(len(pieces), is_lost=game.over))
    presses = presses[: len(pieces)]
    if _places_a_random_piece(recipe.setup, presses):
        raise TetrisError(
            tr(
                "It uses random pieces, so the next deal may differ. "
                "Add them to the queue, or give the puzzle a seed."
            )
        )
    return Solution(recipe, presses, pieces, game.pieces)


def _failure_words(pieces: int, *, is_lost: bool) -> str:
    if is_lost:
        return tr_plural(
            "The game is lost after {count} piece.",
            "The game is lost after {count} pieces.",
            pieces,
        )
    return tr_plural(
        "The goal is not met after {count} piece.",
        "The goal is not met after {count} pieces.",
        pieces,
    )


def _unreadable(number: int, part: str, remedy: str) -> UnreadableSolution:
    problem = tr("Line {number} has {text}.", number=number, text=quote(part))
    return UnreadableSolution(tr_join(" ", (problem, remedy)))


def _read_line(line: str, number: int) -> tuple[Action, ...]:
    """The presses of a line such as "left ×3, hard_drop"."""
    presses: list[Action] = []
    for part in filter(None, (" ".join(each.split()) for each in line.lower().split(","))):
        if _RUN.sub("", part).strip():
            remedy = tr("Write presses as in {example}.", example='"left ×3, hard_drop"')
            raise _unreadable(number, part, remedy)
        for name, digits in _RUN.findall(part):
            if (action := _ACTIONS.get(re.sub("[ _-]", "", name))) is None:
                problem = tr(
                    "Line {number} has {text}, which is no action.", number=number, text=quote(name)
                )
                raise UnreadableSolution(tr_join(" ", (problem, suggest(name, map(str, Action)))))
            count = float(digits or 1)  # `int` refuses thousands of digits.
            if not 1 <= count <= MOST_PRESSES - len(presses):
                remedy = tr(
                    "Count from 1, and give a piece no more than {most} presses.",
                    most=tr_number(MOST_PRESSES),
                )
                raise _unreadable(number, part, remedy)
            presses += [action] * int(count)
    return tuple(presses)


def _play_piece(game: Game, presses: tuple[Action, ...], number: int) -> Placed:
    """Play one line, and return where its piece locked."""
    board, locked = game.board, []
    # Without its drop, a piece under no gravity would be waited on for ever.
    has_one_drop = presses[-1:] == (Action.HARD_DROP,) and Action.HARD_DROP not in presses[:-1]
    if Action.HARD_DROP in board.rules.actions and not has_one_drop:
        raise UnreadableSolution(
            tr("Line {number} must have one hard_drop, at its end.", number=number)
        )

    def hear(event: object) -> None:
        if type(event) is PieceLocked and board.has(event.piece, Piece):
            rotation = board.get(event.piece, Piece).rotation
            locked.append(Placed(event.name, tuple(sorted(event.cells)), rotation))

    world_of(game).event_listeners.append(hear)
    play_piece(game, presses)
    world_of(game).event_listeners.remove(hear)
    if not locked:
        raise TetrisError(tr("Line {number} places no piece.", number=number))
    return locked[0]._replace(spin=board[LastLock].spin)


def _refuse_a_pattern(setup: Setup) -> None:
    if setup.pattern:
        raise TetrisError(
            tr("The queue is a pattern, so the next deal may differ. Give one queue.")
        )


def _places_a_random_piece(setup: Setup, presses: list[tuple[Action, ...]]) -> bool:
    """Whether the presses go past the queue, into pieces that no seed has fixed."""
    if setup.queue_only or setup.puzzle_seed:
        return False
    holds = [Action.HOLD in each for each in presses]
    dealt = len(presses) + (setup.held is None and any(holds))
    # The piece that is dealt last may be any, if it is only swapped for the one in the hold.
    ends_with_a_swap = any(holds[-1:]) and (setup.held is not None or any(holds[:-1]))
    return dealt - ends_with_a_swap > len(setup.queue)

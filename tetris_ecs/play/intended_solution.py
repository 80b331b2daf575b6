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
from tetris_ecs.rules.words import counted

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
        raise TetrisError("Only a game that was won can be the solution. Win the puzzle first.")
    recipe = game.recipe
    _refuse_a_pattern(recipe.setup)
    fresh, lines = game_from(recipe), []
    for number, entry in enumerate(entries_of(game), 1):
        if fresh.over:  # Hard drops score more than a person's soft ones.
            break
        place = entry.name, entry.cells
        ways = [each for each in fresh.placements() if (each.name, each.cells) == place]
        if not ways:
            raise _cannot_be_repeated(f"put piece {number} ({entry.name}) where you did")
        play_piece(fresh, ways[0].presses)
        lines.append(press_words(ways[0].presses))
    if not fresh.won:
        raise _cannot_be_repeated("repeat this win")
    played_solution(recipe, lines)
    for seed in range(0 if recipe.setup.puzzle_seed else _OTHER_SEEDS):
        try:
            played_solution(recipe.seeded(seed), lines)
        except TetrisError:
            raise TetrisError("This win depends on luck, so the next game may differ.") from None
    return lines


def _cannot_be_repeated(task: str) -> TetrisError:
    reason = "A solution has no bombs, practice tools, waiting or mods' keys."
    return TetrisError(f"Moves and drops alone cannot {task}. {reason}")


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
        ending = "The game is lost" if game.over else "The goal is not met"
        raise TetrisError(f"{ending} after {counted(len(pieces), 'piece')}.")
    presses = presses[: len(pieces)]
    if _places_a_random_piece(recipe.setup, presses):
        remedy = "Add them to the queue, or give the puzzle a seed."
        raise TetrisError(f"It uses random pieces, so the next deal may differ. {remedy}")
    return Solution(recipe, presses, pieces, game.pieces)


def _read_line(line: str, number: int) -> tuple[Action, ...]:
    """The presses of a line such as "left ×3, hard_drop"."""
    presses: list[Action] = []
    for part in filter(None, (" ".join(each.split()) for each in line.lower().split(","))):
        if _RUN.sub("", part).strip():
            example = 'Write presses as in "left ×3, hard_drop".'
            raise UnreadableSolution(f"Line {number} has {quote(part)}. {example}")
        for name, digits in _RUN.findall(part):
            if (action := _ACTIONS.get(re.sub("[ _-]", "", name))) is None:
                problem = f"{quote(name)}, which is no action. {suggest(name, map(str, Action))}"
                raise UnreadableSolution(f"Line {number} has {problem}")
            count = float(digits or 1)  # `int` refuses thousands of digits.
            if not 1 <= count <= MOST_PRESSES - len(presses):
                remedy = f"Count from 1, and give a piece no more than {MOST_PRESSES:,} presses."
                raise UnreadableSolution(f"Line {number} has {quote(part)}. {remedy}")
            presses += [action] * int(count)
    return tuple(presses)


def _play_piece(game: Game, presses: tuple[Action, ...], number: int) -> Placed:
    """Play one line, and return where its piece locked."""
    board, locked = game.board, []
    # Without its drop, a piece under no gravity would be waited on for ever.
    has_one_drop = presses[-1:] == (Action.HARD_DROP,) and Action.HARD_DROP not in presses[:-1]
    if Action.HARD_DROP in board.rules.actions and not has_one_drop:
        raise UnreadableSolution(f"Line {number} must have one hard_drop, at its end.")

    def hear(event: object) -> None:
        if type(event) is PieceLocked and board.has(event.piece, Piece):
            rotation = board.get(event.piece, Piece).rotation
            locked.append(Placed(event.name, tuple(sorted(event.cells)), rotation))

    world_of(game).event_listeners.append(hear)
    play_piece(game, presses)
    world_of(game).event_listeners.remove(hear)
    if not locked:
        raise TetrisError(f"Line {number} places no piece.")
    return locked[0]._replace(spin=board[LastLock].spin)


def _refuse_a_pattern(setup: Setup) -> None:
    if setup.pattern:
        raise TetrisError("The queue is a pattern, so the next deal may differ. Give one queue.")


def _places_a_random_piece(setup: Setup, presses: list[tuple[Action, ...]]) -> bool:
    """Whether the presses go past the queue, into pieces that no seed has fixed."""
    if setup.queue_only or setup.puzzle_seed:
        return False
    holds = [Action.HOLD in each for each in presses]
    dealt = len(presses) + (setup.held is None and any(holds))
    # The piece that is dealt last may be any, if it is only swapped for the one in the hold.
    ends_with_a_swap = any(holds[-1:]) and (setup.held is not None or any(holds[:-1]))
    return dealt - ends_with_a_swap > len(setup.queue)

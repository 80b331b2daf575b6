"""The rules for which games a room can play, shared by the menus and the host."""

from tetris_ecs.rules.errors import TetrisError
from tetris_ecs.rules.limits import MAX_MATCH_CELLS, MAX_NETWORK_SEATS
from tetris_ecs.rules.mode import Mode
from tetris_ecs.rules.setup import Setup, check_match_size
from tetris_ecs.rules.translatable import tr
from tetris_ecs.rules.words import mode_title


def why_not_in_a_room(mode: Mode, *, shares_board: bool) -> str:
    """The reason that a room cannot play a mode, or "" if it can."""
    game = mode_title(mode.name)
    if shares_board:
        return tr("{game} is played on one board at one screen, so it has no rooms.", game=game)
    goal = mode.goal
    # A goal of `survive` is met only at a limit.
    has_an_end = goal.seconds or goal.pieces or (goal.has_target and not goal.survive)
    if mode.no_loss and not has_an_end:
        return tr(
            "{game} has no goal and no loss, so a round would never end. Choose another.", game=game
        )
    return ""


def most_seats(setup: Setup) -> int:
    """How many boards of this size a room can hold."""
    return min(MAX_NETWORK_SEATS, MAX_MATCH_CELLS // (setup.width * setup.height))


def check_room_game(setup: Setup, seats: int) -> None:
    """Raise if a room with this many seats cannot play a game."""
    if why_not := why_not_in_a_room(setup.mode, shares_board=bool(setup.partners)):
        raise TetrisError(why_not)
    check_match_size(seats, setup)

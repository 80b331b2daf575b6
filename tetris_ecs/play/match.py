"""`Match`: boards that tick together and attack each other."""

import copy
from collections.abc import Mapping, Sequence
from typing import Any, Self

from tetris_ecs.content.files.places import Named
from tetris_ecs.content.game_options import OPTION_NAMES, check_option_names
from tetris_ecs.content.setups import Recipe, recipe_for
from tetris_ecs.engine.board.board import Board
from tetris_ecs.engine.board.world import world_of
from tetris_ecs.play.game import Game, game_from, whole_number
from tetris_ecs.play.make_replay import save_games
from tetris_ecs.play.placing import hurry, is_between_pieces, let_input_through, play_together
from tetris_ecs.play.playable import presses_of
from tetris_ecs.play.routing import Addressed, Router, cancel_crossing
from tetris_ecs.play.search.placements import Placement
from tetris_ecs.rules.errors import TetrisError, quote
from tetris_ecs.rules.handling import Handling
from tetris_ecs.rules.limits import MAX_BOARDS
from tetris_ecs.rules.setup import check_match_size


class Match:
    """Several boards that tick together, with the same options and the same pieces.

    The options are those of `Game`, except that `handling` may also be a list, one for each seat.
    """

    def __init__(
        self,
        players: int,
        rules: Named | None = None,
        *,
        seed: int | None = None,
        handling: Handling | Sequence[Handling] | None = None,
        **options: Any,
    ) -> None:
        players = whole_number(players, "players")
        check_option_names(options, OPTION_NAMES, "A match")
        if not 1 <= players <= MAX_BOARDS:
            raise TetrisError(f"A match has 1 to {MAX_BOARDS} boards, not {quote(players)}.")
        each = handling if isinstance(handling, Sequence) else [handling or Handling()] * players
        if len(each) != players:
            raise TetrisError(f"There are {len(each)} handlings for {players} players.")
        recipe = recipe_for(rules, seed=seed, **options)
        self._start([recipe.changed(handling=one) for one in each], [1] * players)

    def _start(self, recipes: Sequence[Recipe], garbage: Sequence[float]) -> None:
        self._seat(games_for(recipes))
        self._router = Router(garbage)

    def _seat(self, games: Sequence[Game]) -> None:
        self.games = tuple(games)
        for game in games:
            world_of(game).outbox = []
            game.match = self

    def tick(self, n: int = 1) -> None:
        """Tick every board, and then carry their messages for the next tick."""
        for _ in range(whole_number(n, "n")):
            if self.over:
                break
            for game in self.games:
                hurry(game)
                game.tick()
            self._carry()

    def place(self, *placements: Placement | None) -> None:
        """Play a placement for each seat on the same tick, and run on until each has a new piece.

        Give None for a seat that is out, has no piece, or is to wait. If one seat's piece would
        fall among its stack while another waits out a delay, this returns with that one unready.
        """
        if len(placements) != len(self.games):
            raise TetrisError(
                f"There are {len(placements)} placements for {len(self.games)} seats. "
                "Give None for a seat that is out, or is to wait."
            )
        if self.over:
            raise TetrisError("The match is over, so nothing can be placed.")
        pairs = zip(self.games, placements, strict=True)
        chosen = {game: each for game, each in pairs if each is not None}
        for game, placement in chosen.items():
            presses_of(game, placement)  # One that is refused must leave every board as it was.
        for game in chosen:
            let_input_through(game)
        if presses := {game: presses_of(game, each) for game, each in chosen.items()}:
            play_together(presses, filter(is_between_pieces, self.games))

    def _carry(self) -> None:
        """Deliver the boards' messages.

        Those that arrive together are ordered by distance round the table, so no seat is first.
        """
        mail: list[Addressed] = []
        for seat, game in enumerate(self.games):
            outbox = world_of(game).outbox
            while outbox:
                mail += self._router.address(seat, *outbox.pop(0), still_playing(self.games))
        if not mail:
            return
        setup = self.games[0].board.setup
        if setup.mode.crossing_cancels and setup.rules.attack.cancels:
            cancel_crossing(mail)
        arrived = [(each, given) for each in mail if (given := self._router.deliver(each))]
        arrived.sort(key=lambda pair: (pair[0].rival - pair[0].seat) % len(self.games))
        for letter, given in arrived:
            self.games[letter.rival].receive(given)

    @property
    def over(self) -> bool:
        """Whether someone has won, or nobody is left."""
        return outcome(self.games)[0]

    @property
    def winner(self) -> int | None:
        """The winning seat. None while the match goes on, and for a draw."""
        return outcome(self.games)[1]

    def save_replay(self, path: Named) -> None:
        """Write everything that is needed to play this match again, in one file."""
        save_games(self.games, path)

    def __getstate__(self) -> dict[str, Any]:
        return {"games": self.games, "router": self._router}

    def __setstate__(self, state: dict[str, Any]) -> None:
        self._seat(state["games"])
        self._router = state["router"]

    def copy(self) -> Self:
        """An independent match that goes on exactly as this one would."""
        return copy.deepcopy(self)

    __copy__ = copy


def match_from(recipes: Sequence[Recipe], garbage: Sequence[float] = ()) -> Match:
    """A match with a board for each recipe.

    The recipes may differ in handling and speed, and `garbage` is each seat's other handicap.
    """
    match = Match.__new__(Match)
    match._start(recipes, garbage or [1] * len(recipes))
    return match


def router_of(match: Match) -> Router:
    """A match's router, which decides who is attacked. This is for the project's own screens."""
    return match._router


def still_playing(games: Sequence[Game]) -> dict[int, Board]:
    """The board of each seat whose game is not over."""
    return {seat: game.board for seat, game in enumerate(games) if not game.over}


def games_for(recipes: Sequence[Recipe]) -> list[Game]:
    """A game for each recipe, set up to share one replay."""
    check_match_size(len(recipes), recipes[0].setup)
    games = [game_from(recipe) for recipe in recipes]
    for game in games:
        if (recording := game.recording) is not None:
            recording.share(len(games))
    return games


def outcome(games: Sequence[Game]) -> tuple[bool, int | None]:
    """Whether a match is over, and who has won.

    The first to reach the mode's goal wins, or else the last one standing.
    """
    playing = [seat for seat, game in enumerate(games) if not game.over]
    if len(playing) == len(games):
        return False, None
    if any(game.won for game in games):
        were_questions_asked = any(game.steps > game.ticks for game in games)
        return outcome_at_goal(dict(enumerate(games)), clocks_differ=were_questions_asked)
    return len(playing) <= 1, sole_winner(playing)


def outcome_at_goal(games: Mapping[int, Game], *, clocks_differ: bool) -> tuple[bool, int | None]:
    """Whether a match is over, and who has won, once some of these seats have reached the goal.

    Of several who reach it together, the highest score wins if the mode ranks by score. Questions
    and a network make the boards' clocks differ, and each must then be given as many ticks.
    """
    leaders = [seat for seat, game in games.items() if game.won]
    if clocks_differ:
        tick = min(games[seat].ticks for seat in leaders)
        if any(game.ticks < tick for game in games.values() if not game.over):
            return False, None
        leaders = [seat for seat in leaders if games[seat].ticks == tick]
    if games[leaders[0]].board.setup.mode.rank_by == "score":
        best = max(games[seat].score for seat in leaders)
        leaders = [seat for seat in leaders if games[seat].score == best]
    return True, sole_winner(leaders)


def sole_winner(leaders: Sequence[int]) -> int | None:
    """The leading seat if there is only one, or None for a tie."""
    return leaders[0] if len(leaders) == 1 else None

"""`Match`: boards that tick together and attack each other."""

import copy
from collections.abc import Sequence
from typing import Any, Self

from tetris_ecs.ecs.errors import TetrisError, quote
from tetris_ecs.files.places import Named
from tetris_ecs.files.setups import recipe_for
from tetris_ecs.play.game import Game, whole_number
from tetris_ecs.play.recording import save_games
from tetris_ecs.rules.handling import Handling
from tetris_ecs.rules.limits import MAX_BOARDS
from tetris_ecs.rules.setup import check_match_size


class Match:
    """So many boards with the same options and the same pieces.

    The options are those of `Game`, except that `handling` may also be a list, one for each seat.
    """

    def __init__(
        self,
        players: int,
        rules: Named = "modern",
        *,
        seed: int | None = None,
        handling: Handling | Sequence[Handling] | None = None,
        **options: Any,
    ) -> None:
        players = whole_number(players, "players")
        if not 1 <= players <= MAX_BOARDS:
            raise TetrisError(f"A match has 1 to {MAX_BOARDS} boards, not {quote(players)}.")
        each = handling if isinstance(handling, Sequence) else [handling or Handling()] * players
        if len(each) != players:
            raise TetrisError(f"There are {len(each)} handlings for {players} players.")
        recipe = recipe_for(rules, seed=seed, **options)
        check_match_size(players, recipe.setup)
        self._seat([Game._from_recipe(recipe.changed(handling=one)) for one in each])
        self._aims = list(range(players))  # The seat that each one attacked last.
        for game in self.games:
            if game._track is not None:
                game._track.share(players)

    def _seat(self, games: Sequence[Game]) -> None:
        self.games = tuple(games)
        for game in games:
            game._board.outbox = []

    def tick(self, n: int = 1) -> None:
        """Tick every board, and then carry their messages for the next tick."""
        for _ in range(whole_number(n, "n")):
            if self.over:
                break
            for game in self.games:
                game.tick()
            self._carry()

    def _carry(self) -> None:
        """No seat is special: targets and arrival order both go by distance round the table."""
        count = len(self.games)
        mail = []
        for seat, game in enumerate(self.games):
            outbox = game._board.outbox
            while outbox:
                audience, message = outbox.pop(0)
                rivals = self._rivals(seat)
                if audience == "one" and rivals:
                    self._aims[seat] = rivals[0]
                    del rivals[1:]
                mail += [((rival - seat) % count, rival, message) for rival in rivals]
        for _, rival, message in sorted(mail, key=lambda letter: letter[0]):
            self.games[rival]._receive(message)

    def _rivals(self, seat: int) -> list[int]:
        """The opponents still playing, starting after the one that this seat attacked last."""
        count = len(self.games)
        seats = [(self._aims[seat] + step) % count for step in range(1, count + 1)]
        return [other for other in seats if other != seat and not self.games[other].over]

    @property
    def over(self) -> bool:
        return outcome(self.games)[0]

    @property
    def winner(self) -> int | None:
        """The winning seat. None while the match goes on, and for a draw."""
        return outcome(self.games)[1]

    def save_replay(self, path: Named) -> None:
        """Write everything that is needed to play this match again, in one file."""
        save_games(self.games, path)

    def __getstate__(self) -> dict[str, Any]:
        return {"games": self.games, "aims": self._aims}

    def __setstate__(self, state: dict[str, Any]) -> None:
        self._seat(state["games"])
        self._aims = list(state["aims"])

    def copy(self) -> Self:
        """An independent match that goes on exactly as this one would."""
        return copy.deepcopy(self)

    __copy__ = copy


def outcome(games: Sequence[Game]) -> tuple[bool, int | None]:
    """Whether a match is over, and who has won.

    The first to reach the mode's goal wins, or else the last one standing. Of several who reach a
    goal together, the highest score wins if the mode ranks by score. Any other tie is a draw.
    """
    playing = [seat for seat, game in enumerate(games) if not game.over]
    if len(playing) == len(games):
        return False, None
    leaders = [seat for seat, game in enumerate(games) if game.won]
    if leaders and games[0]._board.setup.mode.rank_by == "score":
        best = max(games[seat].score for seat in leaders)
        leaders = [seat for seat in leaders if games[seat].score == best]
    if not leaders and len(playing) > 1:
        return False, None
    leaders = leaders or playing
    return True, leaders[0] if len(leaders) == 1 else None

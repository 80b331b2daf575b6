"""One round, as a client sees it."""

from collections import deque

from tetris_ecs.content.setups import Recipe
from tetris_ecs.engine.board.checksum import recorded_checksum
from tetris_ecs.engine.board.messages import Input, check_input
from tetris_ecs.engine.board.world import world_of
from tetris_ecs.net import messages as wire
from tetris_ecs.net.live_board import LiveBoard
from tetris_ecs.net.referee import lead_ticks, recipes_for
from tetris_ecs.play.game import Game
from tetris_ecs.play.match import games_for
from tetris_ecs.rules.errors import ModError, TetrisError, quote
from tetris_ecs.rules.translatable import tr


class ClientRound:
    """A round at a client: a mirror of each of the host's boards, and our live board if we play."""

    def __init__(self, recipe: Recipe, start: wire.Start, now: float, *, mirrored: bool) -> None:
        if (start.you or 0) >= len(start.seats):
            raise TetrisError(tr("The host gave a seat that is not in the match."))
        recipes = recipes_for(recipe, start)
        self.start, self.seats, self.you = start, start.seats, start.you
        self.starts_at = now + start.countdown_seconds
        self.mirrors = games_for(recipes) if mirrored else []
        self.live: LiveBoard | None = None
        if start.you is not None:
            self.live = LiveBoard(recipes[start.you], start.round, self.starts_at, now)
        self.out: dict[int, str] = {}  # Seats that were dropped, and why.
        self.result: wire.Result | None = None

    @property
    def game(self) -> Game | None:
        """Our own live game, or None if we only watch."""
        return None if self.live is None else self.live.game

    def post(self, letter: wire.Letter) -> None:
        if self.live is not None and not self.live.game.over:
            _checked(self.live.game, letter.message)
            self.live.letters.append(letter)

    def mirror(self, relay: wire.Relay) -> None:
        for seat, tick, listed in relay.boards:
            if seat >= len(self.seats):
                raise TetrisError(tr("The host sent an impossible board."))
            if self.live is not None and seat == self.you:
                self.live.relayed_to = tick
            if self.mirrors:
                _run(self.mirrors[seat], tick, deque(listed))

    def end(self, result: wire.Result) -> None:
        differs = self.mirrors and self.checksums() != list(result.checksums)
        if (differs and not result.problem) or (result.winner or 0) >= len(self.seats):
            raise TetrisError(tr("The boards here differ from the host's. Check the mods."))
        self.result = result

    def time_to_make_up(self) -> tuple[int, float] | None:
        """The seat that the verdict is waiting for, and the seconds that it has still to play."""
        games = {seat: game for seat, game in enumerate(self.mirrors) if seat not in self.out}
        playing = {seat: game.ticks for seat, game in games.items() if not game.over}
        finishes = [game.ticks for game in games.values() if game.won]
        if not playing or (len(playing) > 1 and not finishes):
            return None
        goal = min(finishes) if finishes else max(game.ticks for game in games.values())
        seat = min(playing, key=playing.__getitem__)
        return seat, (goal - playing[seat]) / games[seat].board.ticks_per_second

    def checksums(self) -> list[str]:
        return [recorded_checksum(world_of(game)) for game in self.mirrors]


def _checked(game: Game, given: Input) -> Input:
    if not check_input(world_of(game).schedule, game.board.setup, given):
        raise TetrisError(tr("The host sent {input}, which is not an input.", input=quote(given)))
    return given


def _run(game: Game, tick: int, inputs: deque[tuple[int, Input]]) -> None:
    if tick > game.steps + lead_ticks(game) and not game.over:
        raise TetrisError(tr("The host sent an impossible board."))
    while game.steps < tick and not game.over:
        while inputs and inputs[0][0] == game.steps + 1:
            game.receive(_checked(game, inputs.popleft()[1]))
        try:
            game.tick()
        except ModError:  # The host's result names it.
            break

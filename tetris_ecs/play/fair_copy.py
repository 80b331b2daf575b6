"""A copy of a game that knows no more than its player does, for a bot to look ahead in."""

import functools

from tetris_ecs.engine.board.board import Board
from tetris_ecs.engine.board.dealing import enqueue, new_piece, take_out, top_up
from tetris_ecs.engine.board.pieces import dealt
from tetris_ecs.engine.board.player import Intents, KeptCharge, Keys
from tetris_ecs.engine.board.processors import deliver
from tetris_ecs.engine.board.snapshot import take_snapshot
from tetris_ecs.engine.board.state import Dealer, Incoming, Repeats
from tetris_ecs.engine.board.tick import fail
from tetris_ecs.engine.board.world import world_of
from tetris_ecs.play.game import Game, game_from
from tetris_ecs.rules.randomisers import bag
from tetris_ecs.rules.streams import Streams


def fair_copy(game: Game) -> Game:
    """A copy with another seed, in which all that a player cannot see has been rolled afresh.

    No key is down in it. The new seed follows from the old, so a bot's games repeat.
    """
    seed = Streams(game.seed).roll(f"fair copy {game.ticks}", 1 << 63)
    hidden = {"seed": seed, "queue": tuple(sorted(game.board.setup.queue))}
    hidden |= dict.fromkeys(("pattern", "known_deal", "puzzle_seed", "game_id"), "")
    recipe = game.recipe._replace(setup=game.board.setup.model_copy(update=hidden))
    copy = game_from(recipe, take_snapshot(world_of(game))._replace(streams=(), inbox=()))
    board, world = copy.board, world_of(copy)
    with world:
        for player in board.players:
            board.remove(player, KeptCharge)
            world.add(player, Keys())
            world.add(player, Intents())
        board[Repeats].due.clear()
        for attack in board[Incoming].attacks:
            attack.gap = world.streams.roll("unseen gaps", board.width)
        try:
            _deal_unseen_again(board)
            deliver(board)  # A mod paints each new piece, from its own fresh stream.
        except (Exception, SystemExit) as error:
            fail(world, error)
    return copy


def _deal_unseen_again(board: Board) -> None:
    """Replace the pieces that wait beyond the previews.

    A player can work out what is left of a bag or of a puzzle's queue, though not its order, so
    those are shuffled. Any others are forgotten, and the randomiser deals again.
    """
    world, rules = world_of(board), board.rules.deal
    unseen = world.queue[rules.previews :]
    names = sorted(dealt(world, piece)[0] for piece in unseen)
    for piece in unseen:
        take_out(world, piece)
        world.delete(piece)
    dealer = world.states[Dealer]
    is_given = bool(board.setup.queue) and not dealer.recent  # The randomiser has yet to deal.
    dealer.recent = dealer.recent[: max(0, len(dealer.recent) - len(unseen))]
    is_bag = rules.randomiser == "bag" and not world.schedule.dealers
    if is_bag or is_given:
        roll = functools.partial(world.streams.roll, "unseen pieces")
        for name in bag(roll, names, ()):
            rotation = roll(4) if rules.random_rotation and not is_given else 0
            enqueue(world, new_piece(world, name, rotation), len(world.queue))
    top_up(board)

"""An action with `changes_piece`, in placements, bots, the hint and the review."""

import pytest

from tests.ai.test_any_game import CHOOSER, flown
from tests.support import replayed
from tetris_ecs import Game, Match
from tetris_ecs.ai.advice import Adviser
from tetris_ecs.ai.review import Review
from tetris_ecs.play.playback import Playback
from tetris_ecs.rules.errors import ModError

RED, GREEN, BLUE = "#ff0000", "#00ff00", "#0000ff"
# A column of three, whose colours a key cycles. The judge wants green at the bottom left.
TRIPLES = f"""
cycle = mod.action("cycle", changes_piece=CHANGES)
@mod.on(PieceDealt)
def paint(board, event):
    board.add(event.piece, Paint({[RED, GREEN, BLUE]}))
@mod.system(Phase.INPUT)
def roll(board):
    piece = board.piece_of(board.players[0])
    if piece is not None and board.pressed(cycle):
        first, *rest = board.get(piece, Paint).colors
        board.add(piece, Paint([*rest, first]))
@mod.judge
def corner(board):
    return -sum(x + 9 * y for (x, y), block in board.describe(board.stack) if block.color == WANT)
"""


@pytest.fixture
def triples(write, mod_file):
    def options(more="", changes=True, want=GREEN, actions="", speed=""):
        write("home/shapes/triple.toml", '[[shape]]\nname = "I"\ncells = ["#", "#", "#"]')
        rules = f'shapes = "triple"\nactions = ["left", "right", "hard_drop", {actions}]\n{speed}'
        code = f"CHANGES, WANT = {changes}, {want!r}\n{TRIPLES}{more}"
        return {
            "rules": write("home/rules/triples.toml", f'extends = "modern"\n{rules}'),
            "mods": [mod_file(code)],
            "size": (5, 12),
            "seed": 1,
        }

    return options


def landed(game):
    found = sorted(game.board.describe(game.board.stack))
    return tuple(cell for cell, _ in found), tuple(block.color for _, block in found)


@pytest.mark.parametrize("speed", ["", "[speed]\nms_per_row = [5]"])
@pytest.mark.parametrize(("actions", "count"), [("", 15), ('"hold"', 30)])
def test_each_order_is_offered_and_lands_as_it_says(triples, actions, count, speed):
    game = Game(**triples(actions=actions, speed=speed))
    assert len(set(game.placements())) == count
    for placement in game.placements():
        copy = game.copy()
        copy.place(placement)
        assert landed(copy) == (placement.cells, placement.colors)


def test_an_action_that_does_not_say_so_is_left_alone(triples):
    assert len(Game(**triples(changes=False)).placements()) == 5


def test_two_boards_place_together_though_one_takes_more_ticks(triples, tmp_path):
    match = Match(2, **triples())
    chosen = match.games[0].placements()[0], match.games[1].placements()[-1]
    match.place(*chosen)
    assert [landed(game) for game in match.games] == [(e.cells, e.colors) for e in chosen]
    replayed(match, tmp_path / "a.replay")


@pytest.mark.parametrize("want", [RED, GREEN, BLUE])
def test_a_bot_cycles_the_piece_and_the_hint_shows_how(triples, want):
    game = Game(**triples(want=want))
    adviser = Adviser(game)
    while adviser.advice is None:
        adviser.think()
    advice = adviser.advice
    assert landed(flown(game, "hard", 1)) == (advice.cells, advice.colors)
    assert (advice.cells[0], advice.colors[0]) == ((0, 0), want)


def test_a_bot_may_cycle_on_its_copy_only_if_the_action_says_so(triples):
    bot = CHOOSER.format('game.tap("cycle"); return game.placements()[0]')
    expected = Game(**triples())
    expected.tap("cycle")
    assert landed(flown(Game(**triples(bot)), "mine", 1))[1] == expected.placements()[0].colors
    with pytest.raises(ModError, match="changes_piece=True"):
        flown(Game(**triples(bot, changes=False)), "mine", 1)


def test_the_review_judges_a_piece_that_was_cycled(triples, tmp_path):
    game = Game(**triples())
    game.tap("cycle")
    game.tap("right", "right", "hard_drop")
    game.save_replay(tmp_path / "a.replay")
    review = Review(Playback(tmp_path / "a.replay"))
    while review.think():
        pass
    [mistake] = review.mistakes
    assert (mistake.better[0], mistake.better_colors[0]) == ((0, 0), GREEN)

"""Bots in games that are not about filling the rows of a walled board."""

import gc
import json
import random

import esper
import pytest

from tests.rings import ring, turned
from tests.support import play, replayed
from tetris_ecs import Game, Landing, Match, TetrisError
from tetris_ecs.ai.advice import Adviser
from tetris_ecs.ai.landing import FEATURES
from tetris_ecs.ai.pilot import Pilot
from tetris_ecs.ai.view import view_of
from tetris_ecs.engine.board.watching import read_judges
from tetris_ecs.play.coaching import drill_for, tip_for
from tetris_ecs.rules.errors import ModError

LEFTIST = """
@mod.judge
def leftist(board):
    return {}
"""
LEAN_LEFT = "-sum(board.get(block, Position).x for block in board.stack)"
# Three alike in a row or a column vanish, and nothing falls. It has no judge.
THREES = """
@mod.state
class Gone:
    count: int = 0
@mod.on(PieceDealt)
def paint(board, event):
    board.add(event.piece, Paint(["red", "blue"][board.roll(2)] for _ in range(2)))
@mod.replace("line_clear", when=When.any(Locked))
def pop(board):
    for block in board.stack:
        if board.has(block, Block):
            color = board.get(block, Block).color
            alike = board.group(block, lambda other: board.get(other, Block).color == color)
            if len(alike) >= 3:
                board[Gone].count += len(alike)
                board.clear_blocks(alike)
@mod.figure("Gone", rank="highest")
def gone(board):
    return board[Gone].count
"""
CHOOSER = """
@mod.bot
class Mine(Bot):
    pieces_per_second = 10
    def choose(self, game):
        {}
"""


def flown(game, bots, pieces, pace=10):
    pilots = [Pilot(game, bot, pace, player=number) for number, bot in enumerate(bots.split())]
    while game.pieces < pieces and not game.over:
        for pilot in pilots:
            pilot.play()
        game.tick()
    return game


def test_a_bot_plays_what_the_judge_likes_best(mod_file):
    game = Game("minimal", seed=1, queue="III", mods=[mod_file(LEFTIST.format(LEAN_LEFT))])
    assert {row[1:] for row in flown(game, "hard", 3).rows()} == {"." * (game.width - 1)}


def test_no_judge_makes_a_bot_lose_while_it_need_not(mod_file):
    game = Game(seed=1, size=(6, 6), queue="O" * 6, mods=[mod_file(LEFTIST.format(LEAN_LEFT))])
    assert not flown(game, "survivor", 5).over


@pytest.mark.parametrize(
    ("body", "cause"), [("1 / 0", "ZeroDivisionError"), ("None", "leftist gave None, which is not")]
)
def test_a_judge_that_fails_is_its_mods_error(mod_file, body, cause):
    with pytest.raises(ModError, match=f"The mod mine failed.*{cause}") as caught:
        flown(Game(mods=[mod_file(LEFTIST.format(body))]), "easy", 1)
    assert body == "None" or "line 5" in str(caught.value)


def test_a_judge_cannot_change_the_board(mod_file):
    with pytest.raises(ModError, match="only read the board"):
        flown(Game(mods=[mod_file(LEFTIST.format("board.add_block(0, 19)"))]), "easy", 1)


@pytest.mark.slow
def test_with_no_judge_a_bot_goes_by_the_ranking_figure_and_the_stack(mod_file):
    game = flown(Game("pairs.narrow", seed=1, mods=[mod_file(THREES)]), "hard", 20)
    assert game.figures["Gone"] >= 30


def test_a_prediction_stands_in_for_playing(mod_file):
    code = "@mod.predict\ndef right(board, placements):\n    return {}"
    rightmost = mod_file(code.format("[each.cells[0][0] for each in placements]"))
    game = flown(Game("minimal", queue="II", mods=[rightmost]), "hard", 2)
    assert {row[:-1] for row in game.rows()} == {"." * (game.width - 1)}
    with pytest.raises(ModError, match=r"The mod short failed.*right gave 1 numbers for \d+ pl"):
        flown(Game(mods=[mod_file(code.format("[1]"), "short")]), "hard", 1)
    for name, body in (("long", "[1] * 999"), ("pops", "[placements.pop() and 1 for _ in 'ab']")):
        with pytest.raises(ModError, match=f"The mod {name} failed.*right gave .* numbers for"):
            flown(Game(mods=[mod_file(code.format(body), name)]), "hard", 1)


@pytest.mark.parametrize(
    "body",
    [
        "return min(game.placements(), key=lambda each: each.cells[-1])",
        "yield None; yield game.placements()[0]; "
        "yield min(game.placements(), key=lambda each: each.cells[-1]); yield None",
        "best = min(game.placements(), key=lambda e: e.cells[-1]); game.place(best); return best",
    ],
)
def test_a_bot_that_is_given_the_game_plays_what_it_chooses(mod_file, body):
    game = flown(Game(queue="I" * 9), str(mod_file(CHOOSER.format(body))), 3)
    assert {row[1:] for row in game.rows()} == {"." * 9}


@pytest.mark.parametrize("body", ["return 3", "return None", "yield None"])
def test_a_choice_that_is_no_placement_is_the_bots_error(mod_file, body):
    with pytest.raises(ModError, match=r"bot in the mod mine failed.*one of game\.placements"):
        flown(Game(), str(mod_file(CHOOSER.format(body))), 1)


def test_a_bot_is_never_given_the_real_seed(mod_file):
    bot = mod_file(CHOOSER.format("assert game.seed != 5; return game.placements()[0]"))
    assert flown(Game(seed=5), str(bot), 2).pieces == 2


def test_a_bot_turns_a_pair_so_that_its_colours_fall_where_it_chose(mod_file):
    pick = "return max(game.placements(), key=lambda each: (each.cells, each.colors == WANT))"
    for wanted in (("#ff0000", "#0000ff"), ("#0000ff", "#ff0000")):
        paint = '@mod.on(PieceDealt)\ndef p(board, e): board.add(e.piece, Paint(["red", "blue"]))'
        path = mod_file(f"WANT = {wanted}\n{paint}{CHOOSER.format(pick)}", f"c{wanted[0][1:]}")
        game = flown(Game("pairs.narrow", mods=[path]), "mine", 1)
        assert tuple(block.color for _, block in game.board.describe(game.board.stack)) == wanted


def test_with_few_placements_easy_still_picks_among_the_best(mod_file):
    lean = mod_file(LEFTIST.format(LEAN_LEFT))
    for seed in range(4):
        game = flown(Game("minimal", seed=seed, size=(7, 20), queue="OOO", mods=[lean]), "easy", 3)
        assert {row[3:] for row in game.rows()} == {"...."}


def test_simulate_gives_a_mods_figures(mod_file, cli):
    mod = mod_file("@mod.figure('Twice')\ndef twice(board): return 2.25 * board[Tally].pieces")
    options = "simulate", "--mod", mod, "--games", 1, "--pieces", 2, "--bot", "easy", "--jobs", 1
    assert json.loads(cli(*options, "--json").out)["games"][0]["figures"] == {"Twice": 4.5}
    assert {"Twice", "4.5"} <= set(cli(*options).out.split())


def test_the_copies_are_freed_without_the_garbage_collector():
    game = flown(Game(mode="pairs", seed=1), "hard", 1)
    gc.collect()
    before = len(esper.list_worlds())
    gc.disable()  # A match puts off full collections.
    try:
        pilot = Pilot(game, "hard", 10)
        while game.pieces < 3:
            pilot.play()
            game.tick()
        assert len(esper.list_worlds()) < before + 6
    finally:
        gc.enable()


def test_the_hint_in_pairs_says_which_colour_goes_where():
    game = next(
        g
        for n in range(9)
        if len(set((g := Game(mode="pairs", seed=n)).placements()[0].colors)) > 1
    )
    adviser = Adviser(game)
    while adviser.advice is None:
        assert adviser.think()
    advice = adviser.advice
    assert (advice.cells, advice.colors) in {(p.cells, p.colors) for p in game.placements()}


@pytest.mark.slow
def test_hard_lasts_500_pieces_of_pairs_and_builds_chains_of_four(tmp_path):
    game = flown(Game(mode="pairs", seed=1), "hard", 500, pace=None)
    assert (game.over, game.figures["Best chain"] >= 4, game.attack > 250) == (False, True, True)
    assert replayed(game, tmp_path / "bot.replay").games[0].checksum() == game.checksum()


@pytest.mark.slow
def test_hard_beats_easy_at_pairs():
    match = Match(2, mode="pairs", seed=1)
    pilots = [Pilot(game, bot, 2) for game, bot in zip(match.games, ("hard", "easy"), strict=True)]
    while not match.over:
        for pilot in pilots:
            pilot.play()
        match.tick()
    assert match.winner == 0


@pytest.mark.slow
def test_a_bot_makes_bands_of_sand():
    game = flown(Game(mode="sand", seed=1), "hard", 30, pace=None)
    assert (game.over, game.lines >= 3) == (False, True)


# Sharing a board.


@pytest.mark.parametrize(
    "bots", ["normal survivor", pytest.param("hard hard hard", marks=pytest.mark.slow)]
)
def test_bots_share_a_board_and_each_plays_its_own_piece(bots, tmp_path):
    game = flown(Game(mode="co-op", seed=1, players=len(bots.split())), bots, 40, pace=5)
    assert (game.over, game.lines >= 5, game.figures["Team rows"] > 0) == (False, True, True)
    assert replayed(game, tmp_path / "bot.replay").games[0].checksum() == game.checksum()


def test_a_bot_leaves_the_place_that_its_partner_aims_at():
    game = Game(mode="co-op", queue="OO", board=["XX..XXXXXXXXXX"] * 2)
    assert min(game.piece.cells)[0] == 2  # The person's piece hangs over the gap.
    pilot = Pilot(game, "normal", 10, player=1)
    while not game.pieces:
        pilot.play()
        game.tick()
    assert (game.lines, game.rows()[-1][2:4]) == (0, "..")


def test_a_bot_that_is_given_the_game_refuses_to_share_a_board(mod_file):
    with pytest.raises(TetrisError, match="cannot play Co-op: it needs a board of its own"):
        Pilot(Game(mode="co-op"), str(mod_file(CHOOSER.format("pass"))))


# A ring.


def test_the_features_of_a_ring_are_the_same_however_it_is_turned():
    dice, rules = random.Random(1), ring()
    rows = ["".join(dice.choice("XX.") for _ in range(7)) + "." for _ in range(4)]

    def features(columns):
        view = view_of(Game(rules, size=(8, 12), queue="T", board=turned(rows, columns)))
        rests = view.rests(view.stack, *view.starts[0][:3], tucks=False)
        landings = [Landing(view.moves, view.stack, 0, rest) for rest in rests]
        return sorted([getattr(each, name) for name in FEATURES] for each in landings)

    assert len(features(0)) == 32
    assert features(0) == features(3) == features(7)


def test_the_judge_of_pairs_sees_across_the_seam():
    rows, options = ["..b...", ".brrr."], {"mode": "pairs", "legend": {"r": "red", "b": "blue"}}
    games = [Game(ring("pairs.narrow"), board=turned(rows, n), **options) for n in range(6)]
    assert len({round(sum(read_judges(game.board)), 6) for game in games}) == 1


def test_a_bot_fills_a_gap_that_lies_across_the_seam():
    assert flown(Game(ring(), queue="OO", board=[".XXXXXXXX."] * 2), "normal", 1).lines == 2


@pytest.mark.sampled(1)
@pytest.mark.parametrize("bot", ["normal", "hard", "survivor", "easy"])
def test_a_bot_plays_on_a_ring(bot):
    game = flown(Game(ring(), seed=1), bot, 50)
    assert (game.over, game.lines >= 14) == (False, True)


def test_the_coach_has_a_tip_and_a_drill_after_a_fault_at_the_seam():
    game = Game(ring(), seed=next(n for n in range(99) if Game(seed=n).piece.name == "I"))
    game.journal.entries = []
    play(game, "right left left left left left left hard_drop")
    assert {0, 9} <= {x for x, _ in game.journal.entries[0].cells}
    tip = tip_for(game)
    assert tip.words == "You made 1 fault of finesse."
    assert drill_for(tip, game).setup.game == "drills.finesse"

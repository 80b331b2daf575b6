"""The search of `hard` and `expert`."""

import json

import pytest

from tests.support import python
from tetris_ecs import Game
from tetris_ecs.ai.beam.bot import NARROW_NODES, BeamBot
from tetris_ecs.ai.beam.heuristic import LOSS, WITHOUT_HOLD, Heuristic
from tetris_ecs.ai.beam.judging import StackJudge
from tetris_ecs.ai.beam.tree import Tree
from tetris_ecs.ai.bot import Plan
from tetris_ecs.ai.roster import Expert, Hard
from tetris_ecs.ai.threat import Threat
from tetris_ecs.ai.view import view_of
from tetris_ecs.engine.board.messages import GarbageArrived

NOTHING = Heuristic(*[0] * len(Heuristic._fields))
SLOT = ["XX........", "X...XXXXXX", "XX.XXXXXXX"]
# Once a T has cleared the two rows of the upper slot, the lower one has the sky over it.
TWO_SLOTS = [*SLOT, "X...XXXXXX", "XX.XXXXXXX"]


def placement_of(bot, game):
    view = view_of(game)
    plan = [each for each in bot.think(view) if each][-1]
    wanted = plan.hold, view.moves.grid.cells(plan.rest.bits)
    return next(each for each in game.placements() if (each.hold, each.cells) == wanted)


def count_of(feature, board):
    view = view_of(Game(board=board))
    return StackJudge(view.moves, NOTHING._replace(**{feature: 1})).judge(view.stack).worth


@pytest.fixture
def expansions(monkeypatch):
    """A list that grows by one for each piece that is tried on a stack."""
    tried, usual = [], Tree._best_few
    monkeypatch.setattr(Tree, "_best_few", lambda *given: tried.append(1) or usual(*given))
    return tried


def test_each_feature_of_a_stack():
    board = ["XX........", "XX.XXXXX..", "X..XXXXXX.", "XXXXX.XXX.", "XXXXX.XXX."]
    counts = {"hole": 3, "open_hole": 1, "roof": 2, "row_with_hole": 3, "cover": 4, "top_cover": 2}
    counts |= {"step": 6, "cliff": 3, "narrow_well": 2, "deep_well": 1, "well_at_wall": 1}
    assert {name: count_of(name, board) for name in counts} == counts


def test_a_slot_is_judged_as_if_its_spin_had_been_played_and_so_is_the_next():
    assert [count_of(name, SLOT) for name in ("double_slot", "hole", "notch")] == [1, 0, 0]
    assert [count_of("second_slot_row", board) for board in (SLOT, TWO_SLOTS)] == [0, 2]
    assert [count_of(name, SLOT[1:]) for name in ("double_slot", "notch_row")] == [0, 2]


def test_hard_and_expert_differ_only_in_budget_and_weights():
    copy = Hard()
    copy.heuristic, copy.nodes = Expert().heuristic, Expert().nodes
    game = Game(seed=4, board=SLOT)
    assert placement_of(copy, game) == placement_of(Expert(), game)


def test_the_kept_tree_saves_work_and_changes_no_move(expansions):
    game, keeper, work = Game(seed=2), BeamBot(Expert().heuristic, 40), {"kept": 0, "fresh": 0}
    for turn in range(12):
        game.tell(GarbageArrived(3 * (turn == 6)))
        game.tick()
        choices = set()
        for name, bot in (("kept", keeper), ("fresh", BeamBot(keeper.heuristic, 40))):
            expansions.clear()
            choices.add(placement_of(bot, game))
            work[name] += len(expansions)
        [choice] = choices
        game.place(choice)
    assert work["kept"] < 0.85 * work["fresh"]


@pytest.mark.parametrize(("size", "most"), [((10, 20), 100), ((20, 20), 50)])
def test_the_budget_is_in_nodes_and_each_tries_two_pieces(size, most, expansions):
    placement_of(BeamBot(Heuristic(), 50), Game(seed=1, size=size))
    assert most / 2 < len(expansions) <= most


@pytest.mark.parametrize("bot", [Hard, Expert])
def test_it_cancels_what_would_end_the_game(bot):
    game = Game(board=["XXXXXXXXX."] * 4 + ["XXXX.XXXXX"] * 11, queue="OISZOOO")
    game.tell(GarbageArrived(8))
    game.tick(30)
    game.place(placement_of(bot(), game))
    assert (game.lines, game.attack, game.over) == (4, 4, False)


def test_a_move_that_must_lose_later_is_worth_a_loss():
    game = Game(board=["XXXXXXXX.."] * 2 + ["XXXX.XXXXX"] * 14, queue="OSZSZSZ")
    game.tell(GarbageArrived(12))
    game.tick(30)
    view = view_of(game)
    first, *_, last = filter(None, Hard().search_for(view).beams(view, 20))
    assert last[0].worth < LOSS / 2 < first[0].worth


def test_a_search_that_is_cut_short_has_looked_through_every_preview(expansions):
    game = Game(seed=5, board=SLOT)
    view, narrow = view_of(game), BeamBot(Expert().heuristic, NARROW_NODES)
    wanted, work = [*narrow.think(view)][-1], len(expansions)
    expansions.clear()
    plans = [plan for plan in Expert().think(view) if plan and len(expansions) <= 2 * work]
    assert plans[-1] == wanted != plans[0]


@pytest.mark.parametrize("rules", ["modern", "party"])
def test_filling_an_empty_hold_does_not_shorten_the_search(rules):
    view = view_of(Game(rules, seed=1))
    search = Hard().search_for(view)
    for name, rotation, place, hold, *_ in view.starts:
        only = Plan(hold, view.rests(view.stack, name, rotation, place, tucks=False)[0])
        assert len([*filter(None, search.beams(view, 20, only))]) == len(view.previews) + 1


def test_blocked_rows_add_only_height():
    view = view_of(Game(board=SLOT))
    judge, lifted = (
        StackJudge(view.moves, Heuristic()),
        Threat(0, 0, 3).lifted(view.moves, view.stack),
    )
    low = judge.judge(view.stack)
    assert judge.judge(lifted) == low._replace(top=low.top + 3, middle_top=low.middle_top + 3)


def test_only_the_built_in_bots_change_their_weights_for_rules_with_no_hold():
    view = view_of(Game("nes"))
    assert BeamBot(NOTHING).search_for(view).heuristic == NOTHING
    assert Expert().search_for(view).heuristic == WITHOUT_HOLD


def test_a_file_of_search_weights_is_a_bot(cli, write):
    def game_of(text):
        words = "--bot", write("w.toml", text), "--games", 1, "--pieces", 3
        return json.loads(cli("simulate", *words, "--seed", 1, "--json").out)["games"][0]

    assert game_of("search.height = 9")["score"] < game_of("search.height = -9")["score"]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("search.holes = 1", "search: there is no feature 'holes'. Did you mean 'hole'"),
        ("search.hole = 1e9", "1000"),
        ("search.hole = 1\nweights.holes = 1", "exactly one table"),
        ("name = 'empty'", "exactly one table"),
    ],
)
def test_a_malformed_file_of_search_weights_is_named(cli, write, text, words):
    assert words in cli("simulate", "--bot", write("w.toml", text), status=1).err


@pytest.mark.slow
def test_expert_needs_no_extra_and_a_seed_gives_the_same_game_in_any_process():
    words = ["simulate", "--bot", "expert", "--games", "1", "--pieces", "12", "--seed", "3"]
    code = "import sys; sys.modules.update(numba=None, numpy=None)\n"
    code += f"from tetris_ecs.cli import main; main({[*words, '--json']})"
    one, other = (python("-c", code, PYTHONHASHSEED=seed).stdout for seed in "12")
    assert (one, json.loads(one)["games"][0]["pieces"]) == (other, 12)

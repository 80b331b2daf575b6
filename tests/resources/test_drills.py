"""The drills, played as a pupil would: by what is drawn on the board."""

import ast
import re
import tomllib

import pytest

import tetris_ecs
from tests.support import ROOT, play, replayed, stack, wait_for_piece
from tests.user import playing
from tetris_ecs import Game, Scored, TetrisError, shortest_way
from tetris_ecs.cli.check_files import kind_of
from tetris_ecs.content.modes import choose_mode, load_mode
from tetris_ecs.content.setups import added_mods
from tetris_ecs.engine.board.canvas import Canvas, draw_mods
from tetris_ecs.engine.board.pieces import upcoming
from tetris_ecs.play.coaching import can_be_reviewed
from tetris_ecs.view.render.components import ModProblem

BUNDLE = ROOT / "resources" / "bundles" / "drills"
DRILLS = sorted(path.stem for path in (BUNDLE / "modes").glob("*.toml"))
# The clears that each round of an opener ends with, as rows and whether it is a spin.
DOUBLE, TRIPLE = (2, True), (3, True)
OPENERS = {
    "tki": [[DOUBLE]],
    "mko": [[DOUBLE]],
    "dt-cannon": [[DOUBLE, TRIPLE]],
    "albatross": [[DOUBLE], [DOUBLE, TRIPLE]],
}
SLOT = "XXXX....../XXXTTTXXXX/XXXXTXXXXX"


def marks(game, *kinds):
    draw_mods(game.board, canvas := Canvas())
    return [mark for mark in canvas.marks if mark.kind in kinds]


def words(game):
    return " ".join(mark.text for mark in marks(game, "text", "paragraph"))


def outlines(game, opacity=1):
    """At full opacity, those that stand out."""
    found = [mark.numbers for mark in marks(game, "ghost") if mark.opacity >= opacity]
    return [tuple(sorted(zip(each[::2], each[1::2], strict=True))) for each in found]


def follow(game):
    """Put one piece in the outline that stands out, or else use the hold."""
    if "Hold this piece" in words(game):
        game.tap("hold")
    wanted = outlines(game)[0]
    game.place(next(each for each in game.placements() if each.cells == wanted and not each.hold))


def followed(game):
    while not game.over:
        follow(game)
        assert game.figures["Misses"] == 0
    return game


def clears_of(game):
    heard = []
    game._world.event_listeners.append(
        lambda event: isinstance(event, Scored) and heard.append(event)
    )
    return heard


@pytest.fixture
def drill(write):
    """A mode of one round. In a drawing, a slash ends a row."""

    def drill(*drawings, **keys):
        arts = ", ".join('"""\n' + each.replace("/", "\n") + '\n"""' for each in drawings)
        lines = [f"{key} = {value!r}" for key, value in keys.items()]
        return write("mine.toml", "\n".join(["[[round]]", f"outline = [{arts}]", *lines]))

    return drill


@pytest.mark.parametrize("name", DRILLS)
def test_each_has_what_its_tile_shows(name):
    mode, file, _ = choose_mode(f"drills.{name}")
    assert file.drill and mode.how_to_play and mode.about.index(".") < 26
    assert 0 < len(file.picture) <= 5 and {len(row) for row in file.picture} == {10}
    assert list(file.medals) == sorted(set(file.medals), reverse=name != "four-wide")


def test_the_mods_use_only_public_names():
    for path in BUNDLE.rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.ImportFrom) and "tetris_ecs" in (node.module or ""):
                assert node.module == "tetris_ecs"
                assert {each.name for each in node.names} <= set(tetris_ecs.__all__)
            assert not getattr(node, "attr", "").startswith("_")


@pytest.mark.sampled(2)
@pytest.mark.parametrize("name", [*OPENERS, "pc-opener", "t-spins", "perfect-clears"])
def test_every_round_can_be_played_to_its_pay_off(name, drill):
    """Each is played alone with its outlines shown, so that none is left to chance."""
    rounds = {each.outline: each for each in load_mode(f"drills.{name}").round}
    for each in rounds.values():
        keys = {"goal": each.goal, "mirror": each.mirror, "queue": [*each.queue]}
        path = drill(*(art.strip() for art in each.outline), **keys)
        starts = set()
        for seed in range(3):
            heard = clears_of(game := Game(mode=path, seed=seed))
            starts.add((*stack(game), each.mirror == "random" and "Mirrored" in words(game)))
            assert followed(game).won
            if each.goal == "spin":
                clears = [(clear.rows, bool(clear.spin)) for clear in heard]
                wanted = OPENERS.get(name, [[DOUBLE], [TRIPLE], [DOUBLE, DOUBLE]])
                assert clears in wanted
            elif each.goal == "perfect_clear":
                assert sum(clear.perfect for clear in heard) == 1
        assert len(starts) == (2 if each.mirror == "random" else 1)


def test_a_whole_drill_ends_in_a_win_and_replays(tmp_path):
    game = Game(mode="drills.t-spins", seed=1)
    while not game.over:
        while "Find a way" in words(game):
            game.tap("drills.rounds.again")
            wait_for_piece(game)
        follow(game)
    assert (game.won, game.figures) == (True, {"Rounds left": 0, "First tries": 6, "Misses": 8})
    assert replayed(game, tmp_path / "a.replay").games[0].won


def test_a_bag_is_real_and_is_mirrored_only_if_it_must_be():
    sides = set()
    for seed in range(12):
        game = Game(mode="drills.tki", seed=seed)
        bag = [game.piece.name, *(name for name, _ in upcoming(game._world))]
        setup, is_mirrored = game.board.setup, "Mirrored" in words(game)
        assert sorted(bag) == sorted("IOTSZJL")
        assert is_mirrored == bool(setup.mode.round[0].plans(setup)[0].missing(bag))
        assert (((8, 0), (9, 0), (9, 1), (9, 2)) in outlines(game, 0)) == is_mirrored
        sides.add(is_mirrored)
    assert sides == {False, True}


def test_a_mirror_swaps_shapes_by_their_cells_whatever_they_are_called(drill, write):
    shapes = "".join(
        f'[[shape]]\nname = "{name}"\ncells = {cells}\n'
        for name, cells in (("A", ["#..", "###"]), ("B", ["..#", "###"]))
    )
    path, pack = drill("A../AAA", queue="A", mirror="random"), write("two.toml", shapes)
    games = [Game(mode=path, shapes=pack, seed=seed) for seed in range(6)]
    found = {(game.piece.name, outlines(game)[0][0]) for game in games}
    assert found == {("A", (0, 0)), ("B", (7, 0))}


def test_a_wrong_piece_restarts_the_try_with_the_same_pieces(tmp_path):
    game = Game(mode="drills.tki", seed=1)
    start = game.piece, game.next, outlines(game, 0)
    follow(game)
    play(game, "rotate_cw hard_drop")
    assert "That is not where" in words(game) and game.piece is None
    wait_for_piece(game)
    assert (game.piece, game.next, outlines(game, 0)) == start
    assert (stack(game), game.held, game.figures["Misses"]) == ([], None, 1)
    while game.figures["Rounds left"] == 8:
        follow(game)
    assert replayed(game, tmp_path / "a.replay").games[0].figures == game.figures


def test_a_spin_must_be_spun_and_must_wait_for_its_rows(drill):
    game = Game(mode=drill(".....ZZ.../XXXTTTZZXX/XXXXTXXXXX", queue="TZ", goal="spin"))
    assert (game.next, outlines(game)) == (("Z",), [])  # No other piece is previewed.
    play(game, "rotate_cw rotate_cw hard_drop")
    assert "Keep the T until its rows are ready" in words(game)
    game = Game(mode=drill("T/TT/TXXXXXXXXX", queue="T", goal="spin"))
    play(game, "rotate_cw left left left left hard_drop")
    assert "No spin" in words(game)


def test_a_right_piece_that_shuts_out_the_rest_is_a_miss(drill):
    game = Game(mode=drill("...IIII/XXXOO.X/XXXOO.X", queue="IO"))
    assert "too soon" in words(play(game, "hard_drop"))


def test_a_hold_that_leads_nowhere_can_be_taken_back(drill):
    game = Game(mode=drill("IIII/OO/OO", queue="OI"))
    play(game, "hold")
    assert followed(game).won


def test_any_way_solves_a_round_and_two_misses_bring_the_outlines(drill):
    path = drill("XXXXLLLJJJ/XXXXLIIIIJ", queue="JLI", goal="perfect clear", task="solve")
    game = Game(mode=path)
    assert outlines(game, 0) == []
    for cell in (4, 1), (9, 1), (5, 1):  # The I goes on top, and not underneath.
        low = [each for each in game.placements() if max(y for _, y in each.cells) < 2]
        game.place(next(each for each in low if cell in each.cells or each.name == "I"))
    assert game.won
    game = Game(mode=path)
    assert "too high" in words(play(game, "hard_drop"))
    wait_for_piece(game)
    game.tap("drills.rounds.again")
    wait_for_piece(game)
    assert len(outlines(game, 0)) == 3


def test_from_memory_only_the_first_piece_is_shown(drill):
    game = Game(mode=drill("OO.IIII/OO.XXXX", queue="OI", task="recall"))
    assert len(outlines(game, 0)) == 1
    follow(game)
    assert outlines(game, 0) == []
    assert play(game, "hard_drop").won


@pytest.mark.parametrize(
    ("drawing", "keys", "cause"),
    [
        ("TTT", {}, "outline 1: the cells marked T do not make whole T pieces. There are 3"),
        ("QQQQ", {}, "outline 1: row 1 has 'Q'"),
        (".......IIII", {}, "row 1 has 11 cells, and the board is 10 wide"),
        ("IIII/....", {}, "the I in column 1 cannot come to rest"),
        ("XXXXXX/XIIIIX", {}, "the I in column 2 cannot come to rest"),
        ("IIII/IIII/IIII/IIII", {}, "never comes in time from bags"),
        ("IIII", {"queue": "O"}, "never comes in time from the queue"),
        ("IIII", {"queue": "IQ"}, "queue: there is no shape 'Q'"),
        ("IIII", {"goal": "perfect clear"}, "4 blocks are left"),
        ("XXXTTTXXXX/XXXXTXXXXX", {"goal": "spin"}, "the T in column 4 cannot be spun"),
        ("IIIIX", {"board": ".....X"}, "has X in column 5, row 1 from the floor"),
        ("IIII", {"task": "solve"}, "needs a goal"),
        ("/".join(["IIIIIIII"] * 7), {}, "past the limit of 12 pieces"),
    ],
)
def test_check_names_a_mistake(drill, cli, drawing, keys, cause):
    said = cli("check", drill(drawing, **keys), status=1).err
    assert "mine.toml: round 1: " in said and cause in said


def test_the_manuals_example_is_a_whole_drill(write):
    [text] = re.findall(
        r"```toml\n(.*?)```", (ROOT / "docs/authors/drills.md").read_text("utf-8"), re.S
    )
    path = write("example.toml", text)
    assert (kind_of(path), choose_mode(path).file.drill) == ("mode", True)
    assert "mods" not in tomllib.loads(text) and followed(Game(mode=path, seed=1)).won
    assert "round" not in load_mode("sprint").model_dump()


ROUND = '[[round]]\noutline = "IIII"\n'
DEALER = """from tetris_ecs import Mod, Phase
mod = Mod(replaces="spawn")
mod.system(Phase.SPAWN)(lambda board: None)
"""


@pytest.mark.parametrize("name", ["my_rounds", "dealer"])
def test_a_mod_that_replaces_spawn_runs_the_rounds_whatever_it_is_called(write, name):
    write(f"home/mods/{name}.py", DEALER)
    recipe = Game(mode=write("mine.toml", f'mods = ["{name}"]\n{ROUND}')).recipe
    assert [mod.name for mod, _ in recipe.mods] == [name]
    assert added_mods(recipe.setup, [mod for mod, _ in recipe.mods]) == []


def test_a_mod_whose_name_only_happens_to_end_in_rounds_does_not_stop_a_drill(write):
    write("home/mods/backgrounds.py", "from tetris_ecs import Mod\nmod = Mod()")
    path = write("mine.toml", f'mods = ["backgrounds"]\n{ROUND}')
    game = Game(mode=path, mods=iter(["tide"]), seed=1)
    added = added_mods(game.recipe.setup, [mod for mod, _ in game.recipe.mods])
    assert [mod.name for mod in added] == ["backgrounds", "tide"]
    assert outlines(game) and choose_mode(write("bare.toml", ROUND)).file.is_whole_game


@pytest.mark.parametrize("declared", [True, False])
def test_a_bundles_drill_is_one_under_any_rules(write, declared):
    write("home/bundles/gym/bundle.toml", 'name = "Gym"')
    write("home/bundles/gym/mods/trainer.py", "from tetris_ecs import Mod\nmod = Mod()")
    write("home/bundles/gym/modes/lift.toml", f'mods = ["trainer"]\ndrill = {declared}'.lower())
    for rules in (None, "nes"):
        assert can_be_reviewed(Game(rules, mode="gym.lift")) != declared
        assert not can_be_reviewed(Game(rules, mode="drills.digging"))


def with_finesse(game):
    for action, held in shortest_way(game.board, game.piece.name, outlines(game)[0]):
        game.press(action)
        game.tick(1 + 25 * held * (1 + game.width // 5))
        game.release(action)
    pieces = game.pieces
    game.press(drop := "hard_drop" if "hard_drop" in game.board.actions else "soft_drop")
    while game.pieces == pieces:
        game.tick()
    game.release(drop)
    wait_for_piece(game)


@pytest.mark.parametrize(
    "options", [{}, {"rules": "nes"}, {"shapes": "pentominoes", "size": (7, 9)}, {"size": (4, 4)}]
)
def test_finesse_is_won_by_the_shortest_ways(options, tmp_path):
    game = Game(mode="drills.finesse", mods=["drills.finesse:pieces=4"], seed=3, **options)
    for _ in range(4):
        with_finesse(game)
    assert (game.won, game.figures["Misses"], game.finesse_faults) == (True, 0, 0)
    replayed(game, tmp_path / "a.replay")


def test_a_fault_of_finesse_gives_the_way_in_words_and_that_place_again():
    game = Game(mode="drills.finesse", mods=["drills.finesse:focus=1:0:T"], seed=1)
    place = [((0, 0), (0, 1), (0, 2), (1, 1))]
    assert outlines(game) == place
    wait_for_piece(play(game, "rotate_cw left left left left hard_drop"))
    assert words(game) == "5 pressed, 2 needed Turn clockwise Hold left to the wall Drop"
    assert (game.finesse_faults, game.piece.name, outlines(game)) == (1, "T", place)
    wait_for_piece(play(game, "hard_drop"))
    seen = []
    for _ in range(6):
        seen.append(outlines(game))
        with_finesse(game)
    assert (seen.count(place), game.figures["Misses"], game.figures["Pieces left"]) == (4, 2, 44)


@pytest.mark.parametrize("focus", ["1:9:T", "4:0:T", "0:0:Q", "T", "::"])
def test_a_focus_that_means_nothing_is_ignored(focus):
    plain, game = (
        Game(mode="drills.finesse", mods=mods, seed=1)
        for mods in ([], [f"drills.finesse:focus={focus}"])
    )
    assert (game.piece, game.next, outlines(game)) == (plain.piece, plain.next, outlines(plain))


def test_the_four_wide_well_is_endless_and_a_broken_combo_costs_a_try(tmp_path):
    game = Game(mode="drills.four-wide", mods=["drills.four-wide:tries=2"], seed=1, queue="IIIIIO")
    for _ in range(5):
        flat = [each for each in game.placements() if len({y for _, y in each.cells}) == 1]
        game.place(min(flat, key=lambda each: each.cells[0][1]))
    assert (game.figures["Best combo"], len(stack(game))) == (4, 14)
    play(game, "left left left left hard_drop")
    assert (game.figures["Tries left"], game.figures["Combo"]) == (1, 0)
    wait_for_piece(game)
    assert "".join(stack(game)).count("X") == 14 * 6 + 3
    play(game, "left left left left hard_drop")
    assert game.won
    replayed(game, tmp_path / "a.replay")


def test_garbage_refills_until_the_goal_is_in_sight(write, tmp_path):
    dots = write("dot.toml", '[[shape]]\nname = "D"\ncells = "#"')
    game, heights = Game(mode="drills.digging", seed=1, shapes=dots), []
    while not game.over:
        if game.pieces == 8:  # It fills up when a piece clears nothing.
            assert sum("X" in row for row in stack(play(game.copy(), "hard_drop"))) == 9
        follow(game)
        heights.append(sum("X" in row for row in stack(game)))
    assert heights == [8, 7, 6, 5, 4, *[3] * 12, 2, 1, 0]
    assert (game.won, game.figures["Pieces used"]) == (True, 20)
    replayed(game, tmp_path / "a.replay")


def test_an_outline_is_drawn_on_the_board_and_refuses_what_is_not_cells(user, drill):
    user.resize(640, 360)
    viewport = playing(user, mode=drill(SLOT, queue="T", goal="spin")).viewport
    assert not user.top.entity.has(ModProblem)
    assert user.cell_color(viewport, 3, 1) != user.cell_color(viewport, 8, 3)
    with pytest.raises(TetrisError, match=r"canvas\.ghost needs cells"):
        Canvas().ghost((1, 2))

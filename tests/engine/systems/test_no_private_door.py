"""The built-in systems are mods: they use what is documented, and copies of them play the same."""

import ast
import random
from pathlib import Path
from typing import get_type_hints

import pytest

import tetris_ecs
from tests.engine.systems.attribute_reads import Declared, attribute_reads
from tests.engine.systems.documented_members import documented_members
from tests.support import DATA, ROOT, landed, mash, play, stack
from tetris_ecs import Board, Canvas, Game, Match, Mod, Phase, Piece, Queued, TetrisError
from tetris_ecs.content.files.places import MODS, RULES
from tetris_ecs.content.mods import choose_mods
from tetris_ecs.content.system_copies import SYSTEMS
from tetris_ecs.engine.board import assists
from tetris_ecs.play.playback import Playback

SYSTEM_FILES = sorted((ROOT / "tetris_ecs/engine/systems").glob("[a-z]*.py"))
REFERENCE = sorted((ROOT / "docs" / "reference").glob("*.md"))
REFERENCE_TEXT = "\n".join(page.read_text("utf-8") for page in REFERENCE)
DOCUMENTED = documented_members(REFERENCE_TEXT)


def is_public(owner, name):
    if name.startswith("_"):
        return False
    if owner in (list, dict, set, tuple, str):
        return hasattr(owner, name)
    if Declared in getattr(owner, "__bases__", ()):
        return name in owner.__annotations__
    return name in DOCUMENTED.get(owner, ())


def private_doors(source):
    """What a system or a mod uses that is not on the list of what is allowed."""
    reads = attribute_reads(source)
    found = [f"{owner.__name__}.{name}" for owner, name in reads if not is_public(owner, name)]
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import):
            found += [each.name for each in node.names]
        elif isinstance(node, ast.ImportFrom):
            is_ours = node.module.split(".")[0] == "tetris_ecs"
            found += [e.name for e in node.names if not is_ours or e.name not in tetris_ecs.__all__]
        elif isinstance(node, ast.Name) and node.id in ("getattr", "setattr", "vars", "eval"):
            found.append(node.id)
    return found


def assert_uses_only_public_names(source):
    """The looser rule for a whole game, which may use other libraries too."""
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.ImportFrom) and "tetris_ecs" in (node.module or ""):
            assert node.module == "tetris_ecs"
            assert {each.name for each in node.names} <= set(tetris_ecs.__all__)
        elif isinstance(node, ast.Attribute):
            assert not node.attr.startswith("_")
            assert getattr(node.value, "id", "") != "board" or node.attr in DOCUMENTED[Board]


@pytest.mark.parametrize("path", [*SYSTEM_FILES, *MODS.built_in.values()], ids=lambda p: p.stem)
def test_it_uses_only_documented_members(path):
    assert private_doors(path.read_text("utf-8")) == []


@pytest.mark.parametrize(
    "source",
    [
        "board._world",
        "board.tally",
        "board.setup.shape_set",
        "getattr(board, 'x')",
        "import esper",
        "from tetris_ecs.engine.board.world import world_of",
    ],
)
def test_the_list_notices_a_private_door(source):
    assert len(private_doors(source)) == 1


@pytest.mark.parametrize(
    ("source", "door"),
    [
        ("board.setup.seed", "Setup.seed"),
        ("start, size = board.setup, 3\nstart.queue", "Setup.queue"),
        ("other = board\nother.score", "Board.score"),
        ("board.setup.pack.name", "Pack.name"),
        ("for shape in board.setup.pack.shapes: shape.kicks", "Shape.kicks"),
        ("board.rules.lock.wait_ticks", "LockRules.wait_ticks"),
        ("board.get(piece, Position).count", "Position.count"),
        ("board[Incoming].attacks[0].tick", "Attack.tick"),
        ("[piece.blocks for _, (_, piece) in board.query(InPlay, Piece)]", "Piece.blocks"),
        ("def f(q: Query[Fall, Block]):\n for _, (_, b) in q: b.progress", "Block.progress"),
        ("def f(view: RenderView): view.left", "RenderView.left"),
        ("def f(game: Game): game.board", "Game.board"),
        ("mod = Mod()\nmod.name", "Mod.name"),
        ("class Mine:\n held: str\nboard[Mine].held, board.setup.held", "Setup.held"),
        ("def f(unknown): unknown.score", "Any.score"),
    ],
)
def test_a_name_that_is_documented_only_for_another_class_is_private(source, door):
    assert f"`{door.split('.')[1]}`" in REFERENCE_TEXT
    assert private_doors(source) == [door]


def test_a_name_in_the_prose_or_in_a_meaning_is_not_a_member():
    page = """
A `Piece` has a `dealt_rotation`.

| Field of `Piece` | Meaning |
|---|---|
| `x`, `y` | Not its `serial` |

| Component | Fields | Meaning |
|---|---|---|
| `Queued` | `place` | Not its `player` |
"""
    assert documented_members(page) == {Piece: {"x", "y"}, Queued: {"place"}}


def test_every_documented_member_exists():
    made_in_init = {Board: Game().board, Canvas: Canvas(), Game: Game()}
    for owner, names in DOCUMENTED.items():
        real = {*dir(made_in_init.get(owner, owner)), *get_type_hints(owner)}
        assert names - real == set(), owner


def test_a_board_shows_the_documented_members_and_no_more():
    board = Game().board
    assert isinstance(board, Board)
    assert {name for name in dir(board) if name[0] != "_"} == DOCUMENTED[Board]


@pytest.fixture(params=["new", "released"])
def any_copies(request):
    """Copies of every built-in: as they are written now, and as commit 7953973 wrote them."""
    released = sorted(map(str, (DATA / "stored" / "system_copies").glob("*.py")))
    assert len(released) == 15
    return request.getfixturevalue("copies") if request.param == "new" else released


@pytest.fixture
def copies(cli):
    """Every file of systems/, as a mod in the user's folder."""
    names = [f"my_{path.stem}" for path in SYSTEM_FILES]
    return [cli("new", "mod", name, "--from", name[3:]).out.strip() for name in names]


def test_a_copy_imports_only_from_the_top_of_the_package(copies):
    assert len(copies) == len(SYSTEMS) == 16
    for path in copies:
        nodes = ast.walk(ast.parse(Path(path).read_text("utf-8")))
        imports = [node for node in nodes if isinstance(node, ast.Import | ast.ImportFrom)]
        assert [node.module for node in imports] == ["tetris_ecs"]


def test_with_every_copy_switched_on_no_built_in_is_left(copies):
    schedule = Game(mods=copies)._world.schedule
    running = [system.mod for system in schedule.systems]
    practice = assists.Assisted, *assists.EDITS, assists.HandlingSet
    for kind, handlers in schedule.handlers.items():  # Those inputs are no rules of the game.
        running += [mod for mod, _ in handlers if kind not in practice]
    running += [mod for mod, _ in schedule.grants.values()]
    assert set(running) == set(schedule.mods)


@pytest.mark.sampled(1)
@pytest.mark.parametrize("rules", RULES.built_in)
def test_the_copies_play_the_same_matches(any_copies, rules):
    for seed, mode in enumerate(["dig:rows=3", "b-type", "zen", "ultra:seconds=2"]):
        options = {"seed": seed, "mode": mode, "size": (5, 14)}
        mods = ["tide:seconds=1", "wind"] if seed % 2 else []
        usual = Match(2, rules, mods=mods, **options)
        copied = Match(2, rules, mods=mods + any_copies, **options)
        for tick in range(130):
            for match in (usual, copied):
                dice = random.Random(tick)
                for game in match.games:
                    mash(game, dice)
                    if tick == 9:
                        game.bomb(1, 1)
                match.tick()
            if tick % 10 == 9:
                assert [g.checksum() for g in copied.games] == [g.checksum() for g in usual.games]


@pytest.mark.parametrize("name", ["match.replay", "nes-level-27.replay"])
def test_the_copies_play_a_stored_game_as_it_was_recorded(any_copies, name):
    playback = Playback(DATA / "stored" / name)
    mods = choose_mods(any_copies)
    playback._recipes = [recipe._replace(mods=recipe.mods + mods) for recipe in playback._recipes]
    playback._restore(0, [None] * len(playback.games))
    playback.step(playback.length)
    assert len(playback.games[0]._world.schedule.mods) >= len(any_copies)
    assert (playback.desync, playback.error) == (None, None)


def test_an_edited_copy_changes_the_rule(cli):
    path = Path(cli("new", "mod", "sticky", "--from", "lock").out.strip())
    path.write_text(path.read_text().replace("timer.ticks >= delay", "timer.ticks >= 5"))
    assert landed(play(Game(), "firm_drop")).ticks == 30
    assert landed(play(Game(mods=["sticky"]), "firm_drop")).ticks == 5


def test_a_copy_may_have_the_name_of_its_built_in(cli):
    cli("new", "mod", "lock", "--from", "systems/Lock.py")
    assert play(Game(mods=["lock"]), "hard_drop").pieces == 1


def test_a_wrong_system_or_kind_is_named_and_nothing_is_written(cli, home):
    assert "Did you mean 'gravity'?" in cli("new", "mod", "a", "--from", "gravty", status=1).err
    assert "Only a mod" in cli("new", "rules", "a", "--from", "lock", status=2).err
    assert list(home.rglob("a.*")) == []


def test_a_replacement_line_clear_scores_and_attacks():
    mod = Mod(replaces="line_clear")

    @mod.system(Phase.CLEAR)
    def clear_nearly_full_rows(board):
        rows = board.take_changed_rows()
        board.clear_rows(y for y in rows if [board.at(x, y) for x in range(10)].count(None) <= 1)

    game = play(Game(mods=[mod], queue="O", board=["X", ".XXX..XXXX", ".XXX..XXXX"]), "hard_drop")
    assert (game.lines, game.attack, stack(game)) == (2, 1, ["X........."])
    assert game.score == 300 + 2 * 19


def test_replacing_takes_the_handlers_the_place_and_the_stream():
    assert play(Game(mods=[Mod(replaces="scoring")]), "hard_drop").score == 0
    first, last, seen = Mod(name="z", replaces="start"), Mod(name="a"), []
    first.on(tetris_ecs.GameStarted)(lambda board, _: seen.append((board.falling, board.roll(10))))
    last.on(tetris_ecs.GameStarted)(lambda board, _: seen.append(len(board.falling)))
    Game(seed=5, mods=[first, last])
    gap = Game(seed=5, mode="dig").rows()[-1].index(".")
    assert seen == [((), (gap - 1) % 10), 4]


def test_two_mods_cannot_replace_one_built_in():
    with pytest.raises(TetrisError, match="a and b both replace 'lock'"):
        Game(mods=[Mod(name="a", replaces="lock"), Mod(name="b", replaces="lock")])
    with pytest.raises(TetrisError, match="a and all_spin both replace 'spin'"):
        Game(mods=[Mod(name="a", replaces="spin"), "all_spin"])
    with pytest.raises(TetrisError, match="Did you mean 'lock'"):
        Game(mods=[Mod(name="a", replaces="locks")])


@pytest.mark.parametrize("name", ["hold", "top_out", "gravity"])
def test_a_users_mod_may_have_the_name_of_a_built_in(name):
    assert play(Game(mods=[Mod(name=name)], queue="TO"), "hold").held == "T"


ENGINE_FILES = [
    path
    for folder in ("ecs", "modding", "board")
    for path in (ROOT / "tetris_ecs/engine" / folder).rglob("*.py")
]


def test_the_engine_knows_no_system_by_name():
    # These are also what a replay calls a key or a message, or an intent's move or source.
    labels = {"intents.py": {"hold", "gravity"}, "messages.py": {"garbage", "bomb"}}
    labels |= {"timing.py": {"gravity"}, "stack.py": {"attack"}}  # A field, and an argument.
    for path in ENGINE_FILES:
        nodes = list(ast.walk(ast.parse(path.read_text("utf-8"))))
        texts = {node.value for node in nodes if isinstance(node, ast.Constant)}
        assert texts & set(SYSTEMS) == labels.get(path.name, set()), path


@pytest.mark.slow
def test_the_package_touches_no_private_name_of_esper():
    used = set()
    for path in (ROOT / "tetris_ecs").rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.Attribute) and getattr(node.value, "id", "") == "esper":
                used.add(node.attr)
            elif isinstance(node, ast.ImportFrom) and node.module == "esper":
                used |= {each.name for each in node.names}
    assert used >= {"create_entity", "add_component", "remove_component", "delete_entity"}
    assert [name for name in used if name.startswith("_")] == []

"""An esper user is at home, and a write is honoured, or refused, or reported by `check`."""

import copy
import importlib.util
import random
import re
import sys

import esper
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support import assert_sight_is_true, play
from tetris_ecs import (
    TICK,
    Block,
    Fall,
    Falling,
    Game,
    Handling,
    InPlay,
    Keys,
    Look,
    Mod,
    Neighbours,
    Phase,
    Piece,
    Position,
    Queued,
    Tally,
    TetrisError,
)
from tetris_ecs.engine.ecs.world import World
from tetris_ecs.play.checker.soundness import flaw_in


def doing(do, mod=None, **options):
    """A game that has run one tick, at the end of which `do(board)` was called."""
    mod = mod or Mod()
    mod.system(Phase.SPAWN)(lambda board: board.ticks == 1 and do(board))
    game = Game(mods=[mod], seed=1, board=["XX"], queue="T", **options)
    game.tick()
    return game


def first(board):
    return board.query(InPlay)[0][0]


def entity_of(kind):
    return esper.get_component(kind)[0][0]


def test_esper_finds_a_system_by_its_class():
    mod, found = Mod(name="mine"), []

    @mod.system(Phase.SCORE)
    class Mine(esper.Processor):
        def process(self):
            found.extend([self, esper.get_processor(Mine)])

    Game(mods=[mod]).tick()
    assert found[0] is found[1]


@pytest.mark.parametrize("declare", [lambda m: m.system(Phase.SCORE), lambda m: m.replace("goal")])
def test_a_processors_attributes_are_its_own_in_each_game(declare):
    mod = Mod()

    @declare(mod)
    class Count(esper.Processor):
        def __init__(self):
            self.seen = []

        def process(self, board):
            self.seen.append(board.ticks)
            board[Tally].score = len(self.seen)

    one, other = Game(mods=[mod]), Game(mods=[mod])
    one.tick(5)
    other.tick(2)
    assert (one.score, other.score) == (5, 2)


def test_a_processor_with_other_arguments_is_refused_where_it_is_declared():
    with pytest.raises(TetrisError, match="write this as"):

        @Mod().system(Phase.SCORE)
        class Wrong(esper.Processor):
            def process(self, board, seconds): ...


WRITES = {
    "Piece.x": lambda b: setattr(b[Piece], "x", 50),
    "Piece.rotation": lambda b: setattr(b[Piece], "rotation", 7),
    "Piece.name": lambda b: setattr(b.get(b.next[0], Piece), "name", "Q"),
    "Queued.place": lambda b: setattr(b.get(b.next[0], Queued), "place", 3),
    "InPlay.player": lambda b: setattr(b.get(first(b), InPlay), "player", None),
    "Position.x": lambda b: setattr(b.get(b.stack[0], Position), "x", 5),
    "Block.color": lambda b: setattr(b.get(b.stack[0], Block), "color", "red"),
    "Piece": lambda b: b.add(first(b), Piece("O")),
    "InPlay": lambda b: b.remove(first(b), InPlay),
    "Keys": lambda b: b.create(Keys()),
    "board.rules": lambda b: setattr(b, "rules", None),
    "board.width": lambda b: setattr(b, "width", 4),
}


@pytest.mark.parametrize("name", WRITES)
def test_a_write_that_would_break_the_board_is_refused_there_and_changes_nothing(name):
    def write(board):
        with pytest.raises(TetrisError, match=rf"^{name} is read-only\. \w+"):
            WRITES[name](board)

    game, usual = doing(write), doing(lambda board: None)
    assert play(game, "left hard_drop").checksum() == play(usual, "left hard_drop").checksum()
    assert (flaw_in(game.board), game.query(Look)) == ("", [])
    assert_sight_is_true(game)


DIRECT_WRITES = [
    (
        lambda b: esper.add_component(b.stack[0], Position(5, 5)),
        r"Position .* \(0, 0\) was changed",
    ),
    (lambda b: esper.create_entity(Look(), Position(5, 5)), "Position was put on an entity"),
    (lambda b: esper.remove_component(b.stack[0], Neighbours), "has lost a component"),
    (lambda b: esper.add_component(b.stack[0], Falling()), "Falling was added"),
    (lambda b: esper.delete_entity(b.stack[0]), r"block at \(0, 0\) was deleted"),
    (lambda b: esper.delete_entity(b.falling[0], immediate=True), "block at .* was deleted"),
    (lambda b: esper.add_component(first(b), Piece("O")), "Piece was added"),
    (lambda b: esper.remove_component(first(b), InPlay), "a piece was deleted"),
    (lambda b: esper.delete_entity(b.next[0]), "a piece was deleted"),
    (lambda b: esper.delete_entity(b.next[0], immediate=True), "a piece was deleted"),
    (lambda b: esper.remove_component(entity_of(Tally), Tally), "Tally was removed"),
    (lambda b: esper.delete_entity(b.players[0]), "Keys was removed"),
    (lambda b: esper.create_entity(3), "int was added, which is not declared"),
]


@pytest.mark.parametrize(("write", "words"), DIRECT_WRITES)
def test_a_harmful_write_through_esper_is_found_by_the_checker(write, words):
    assert re.search(words, flaw_in(doing(write).board))


def test_a_refusal_names_the_mods_line_and_the_verb_in_a_copy_too(mod_file):
    path = mod_file("@mod.on(PieceMoved)\ndef shove(board, event): board[Piece].x = 50")
    with pytest.raises(TetrisError, match=r"line 4, on tick 1: Piece\.x .* board\.move_piece"):
        Game(mods=[path]).copy().tap("left")


def test_the_rules_are_read_only():
    with pytest.raises(TetrisError, match="frozen"):
        doing(lambda board: setattr(board.rules.lock, "delay_ticks", 1))


def test_a_copy_of_a_kept_component_is_free_to_change():
    game = Game(queue="T")
    for piece in (game[Piece], copy.copy(game.board[Piece]), game.query(Piece)[0][1][0]):
        piece.x = 50
    assert game[Piece].x == 3


def test_a_component_that_is_replaced_through_esper_is_the_one_that_counts():
    def replace(board):
        esper.add_component(entity_of(Tally), Tally(score=1000, level=1))
        esper.add_component(first(board), Fall(hang_ticks=500))
        esper.add_component(board.stack[0], Block("T", "#ff0000"))

    game = doing(replace)
    before = game.piece
    game.tick(200)
    assert (game.piece, game.rows()[-1][:2]) == (before, "TX")
    assert play(game, "soft_drop").score == 1001


def test_queries_keep_up_with_esper_and_esper_with_the_board():
    mod, counts = Mod(), []

    @mod.component
    class Spark:
        pass

    def count(board):
        assert [e for e, _ in board.query(Spark)] == sorted(dict(esper.get_component(Spark)))
        assert dict(board.query(Position)) == dict(esper.get_components(Position))
        counts.append(len(board.query(Spark)))

    def change(board):
        for step in (
            lambda: None,
            lambda: esper.create_entity(Spark()),
            lambda: board.add(board.stack[0], Spark()),
            lambda: esper.remove_component(board.stack[0], Spark),
            lambda: board.query(Spark).clear(),
            lambda: board.move_piece(first(board), dx=1),
            lambda: esper.delete_entity(board.query(Spark)[0][0]),
        ):
            step()
            count(board)

    game = doing(change, mod)
    game.tick()
    assert (counts, game.query(Spark)) == ([0, 1, 2, 1, 1, 1, 1], [])


def test_a_state_is_read_by_its_class_whether_that_came_by_import_or_by_path(mod_file, monkeypatch):
    path = mod_file("""
        @mod.state
        class Seen:
            pieces: list[Entity] = []

        @mod.component
        class Mark:
            tick: int

        @mod.on(PieceSpawned)
        def see(board, event):
            board[Seen].pieces.append(event.piece)
            board.add(event.piece, Mark(board.ticks))
    """)
    spec = importlib.util.spec_from_file_location("mine", path)
    monkeypatch.setitem(sys.modules, "mine", mine := importlib.util.module_from_spec(spec))
    spec.loader.exec_module(mine)
    for game in (Game(mods=[path]), Game(mods=["mine"]), Game(mods=[mine.mod])):
        [(piece, (mark,))] = game.query(mine.Mark)
        game[mine.Seen].pieces.clear()
        assert (game[mine.Seen], mark) == (mine.Seen([piece]), mine.Mark(0))
    with pytest.raises(TetrisError, match=r"game\[Seen\] needs a class declared with @mod.state"):
        Game()[mine.Seen]


def test_a_copy_keeps_a_deletion_that_is_waiting_and_a_handling_that_a_mod_has_set():
    def change(board):
        esper.delete_entity(board.create())
        board.handling = Handling(das=1, arr=0)

    game = doing(change)
    twin = game.copy()
    for each in (game, twin):
        each.press("left")
        each.tick(3)
    assert (game.piece.cells[0][0], twin.checksum()) == (0, game.checksum())


def test_one_processor_may_call_another():
    mod = Mod()

    @mod.system(Phase.SCORE)
    class Pay(esper.Processor):
        def process(self):
            esper.get_component(Tally)[0][1].score += 1

    def call_both(board):
        esper.get_processor(Pay).process()
        board.run_system("gravity")
        board.clear_rows([0])

    game = doing(call_both, mod)
    assert (game.score, game[Fall].progress) == (2, 2 * TICK)
    game.tick()
    assert game.lines == 1


def test_a_system_that_is_run_by_name_leaves_its_caller_its_own_stream():
    def rolls(call):
        found = []
        doing(lambda board: (call(board), found.append(board.roll(10**9))))
        return found

    assert rolls(lambda board: board.run_system("gravity")) == rolls(lambda board: None)
    with pytest.raises(TetrisError, match=r"'gravty' is no system .* Did you mean 'gravity'"):
        rolls(lambda board: board.run_system("gravty"))


def test_the_index_is_kept_until_a_mod_writes_through_esper():
    """This holds esper to giving the same list for a query until there has been a write."""
    game = doing(lambda board: (board.create(), esper.get_components(Position, Block)))
    play(game, "left hard_drop hold hard_drop")
    assert game._world.direct_writes == 0
    assert doing(lambda board: esper.create_entity())._world.direct_writes == 1


@given(st.integers(0, 2**32))
def test_the_index_agrees_with_esper_after_any_mix_of_writes(seed):
    dice, world, kinds = random.Random(seed), World(is_watched=True), (int, str, float)
    with world:
        for _ in range(60):
            entity = dice.choice([*esper.get_entities(), None])
            kind, through = dice.choice(kinds), dice.random() < 0.3
            if entity is None or dice.random() < 0.2:
                (esper.create_entity if through else world.create)(kind(dice.randrange(9)))
            elif dice.random() < 0.1:
                esper.delete_entity(entity, immediate=True) if through else world.delete(entity)
            elif esper.has_component(entity, kind) and dice.random() < 0.5:
                (esper.remove_component if through else world.remove)(entity, kind)
            else:
                (esper.add_component if through else world.add)(entity, kind(dice.randrange(9)))
            if dice.random() < 0.5:
                world.catch_up()
                asked = tuple(dice.sample(kinds, dice.randint(1, 3)))
                assert list(world.queries[asked]) == sorted(esper.get_components(*asked))
                for each in esper.get_entities():
                    assert {*world.tables[each].values()} == {*esper.components_for_entity(each)}


def test_a_processor_is_given_the_further_arguments_of_its_caller():
    mod = Mod()

    @mod.system(Phase.SCORE)
    class Pay(esper.Processor):
        def process(self, board, points=1):
            board[Tally].score += points

    assert doing(lambda board: esper.get_processor(Pay).process(board, 100), mod).score == 101


def test_deleting_what_is_no_entity_through_esper_is_named_on_the_next_tick():
    game = doing(lambda board: esper.delete_entity(999))
    with pytest.raises(TetrisError, match="delete_entity was given 999, which is not an entity"):
        game.tick()


@pytest.mark.parametrize(
    ("source", "is_watched"),
    [
        ("import math, collections.abc", False),
        ("import esper", True),
        ("def later():\n    from esper import add_component", True),
        ("import math, pydantic", True),
        ("from importlib import import_module", True),
    ],
)
def test_a_game_is_watched_for_direct_writes_unless_its_mods_cannot_make_any(
    mod_file, source, is_watched
):
    assert Game(mods=["tide", mod_file(source)])._world.is_watched is is_watched


def test_a_write_by_a_module_that_a_mod_imports_is_seen(mod_file, write, monkeypatch):
    helper = "import esper\ndef mark(block, look): esper.add_component(block, look)"
    monkeypatch.syspath_prepend(write("lib/marking.py", helper).parent)
    source = "import marking\n@mod.on(PieceMoved)\ndef go(b, e): marking.mark(b.falling[0], Look())"
    game = Game(mods=[mod_file(source)])
    assert (game.query(Look), len(play(game, "left").query(Look))) == ([], 1)

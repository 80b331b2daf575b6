"""A mod's keys that repeat, and the pointer, as inputs of a board."""

import pickle

import pytest

from tests.cursor_game import cursor_options, cursors
from tests.net.table import Table, tap
from tests.support import DATA, stack
from tetris_ecs import Action, Game, Handling, Mod, Phase, TetrisError, Timing
from tetris_ecs.content.mod_code import load_mod
from tetris_ecs.engine.board.messages import check_input
from tetris_ecs.engine.board.world import world_of
from tetris_ecs.play.assistant import Assistant
from tetris_ecs.play.playback import Playback
from tetris_ecs.play.timeline import Timeline


def counting(repeat=True, **options):
    """A mod with one key, and the list of each tick and player for which that counts as pressed."""
    mod, heard = Mod(name="counter", **options), []
    step = mod.action("step", repeat=repeat)

    @mod.system(Phase.INPUT)
    def count(board):
        for number, player in enumerate(board.players):
            if board.pressed(step, player):
                heard.append(board.ticks + 100 * number)

    return mod, heard


@pytest.mark.parametrize("replaces", ["", "input"])
@pytest.mark.parametrize(
    ("das", "arr", "ticks"),
    [(4, 2, [1, 5, 7, 9]), (6, 0, [1, 7, 8, 9]), (0, 3, [1, 4, 7]), (1, 4, [1, 2, 6])],
)
def test_a_held_key_repeats_by_das_and_arr_until_it_is_let_go(das, arr, ticks, replaces):
    mod, heard = counting(replaces=replaces)
    game = Game(mods=[mod], handling=Handling(das=das, arr=arr))
    game.press("step")
    game.tick(9)
    game.release("step")
    game.tick(12)
    assert heard == ticks


def test_a_tap_and_a_key_that_did_not_ask_never_repeat():
    for repeat, act in ((True, Game.tap), (False, Game.press)):
        mod, heard = counting(repeat)
        act(game := Game(mods=[mod]), "step")
        game.tick(20)
        assert heard == [1]


def test_each_player_repeats_by_their_own_handling_unless_a_mod_sets_the_pace():
    mod, heard = counting()
    recipe = Game(mode="co-op", mods=[mod]).recipe
    game = Game._from_recipe(recipe.changed(partners=[Handling(das=3, arr=5)]))
    for player in (0, 1):
        game.press("step", player=player)
    game.tick(11)
    assert sorted(heard) == [1, 11, 101, 104, 109]
    heard.clear()
    game.board[Timing].arr = 4
    game.tick(7)
    assert sorted(heard) == [13, 17, 114, 118]


def test_a_copy_a_pickle_and_a_replay_go_on_repeating_and_hash_the_wait(write, tmp_path):
    game, later = Game(seed=1, **cursor_options(write)), Game(seed=1, **cursor_options(write))
    game.point(2, 5)
    later.point(2, 5)
    game.press("up")
    game.tick()
    later.tick()
    later.press("up")
    for each in (game, later):
        each.tick(4)
    assert cursors(game) == cursors(later)
    assert game.checksum() != later.checksum()
    game.save_replay(path := tmp_path / "a.replay")
    for each in (game.copy(), pickle.loads(pickle.dumps(game)), Game.from_replay(path), game):
        each.tick(10)
        assert cursors(each) == [(2, 9)]


def test_a_name_that_the_rules_lack_is_the_mods_own(write):
    bare, usual = (Game(**cursor_options(write, rules)) for rules in ("actions = []", ""))
    for game in (bare, usual):
        game.tap("right", Action.RIGHT)
    assert (cursors(bare), cursors(usual)) == ([(1, 0)], [(0, 0)])


def test_each_player_has_a_pointer_and_a_click_lands_on_its_cell(write):
    game = Game(players=2, mode=write("two.toml", "[players]\nmost = 2"), **cursor_options(write))
    game.point(4, 2, player=1)
    game.tap("pop", player=1)
    assert (cursors(game), stack(game)[0][:6]) == ([(0, 0), (4, 2)], "XXXX.X")


def test_an_undo_takes_back_the_pointer_and_lets_go_of_a_repeating_key(write):
    options = cursor_options(write) | {"rules": "modern", "mode": "zen"}
    options["mods"][0].write_text(options["mods"][0].read_text().replace('replaces="spawn"', ""))
    game = Game(**options)
    game.journal.entries = []
    game.point(1, 1)
    game.press("cursor.up")
    game.tap("hard_drop")
    game.point(7, 7)
    game.tap("hard_drop")
    (assistant := Assistant(Timeline(game))).undo()
    assistant.game.tick(30)
    assert cursors(assistant.game) == [(1, 2)]


def test_pointing_is_refused_off_the_board_and_where_no_mod_listens(write):
    game = Game(**cursor_options(write))
    with pytest.raises(TetrisError, match=r"\(10, 0\) is not a cell"):
        game.point(10, 0)
    with pytest.raises(TetrisError, match="The players are 0 to 0"):
        game.point(0, 0, player=1)
    with pytest.raises(TetrisError, match="has no pointer"):
        Game().point(0, 0)


def test_a_pointer_from_a_file_or_a_peer_must_be_a_cell_of_a_game_that_listens(write):
    own, other = world_of(Game(**cursor_options(write))), world_of(Game())
    assert check_input(own.schedule, own.setup, ("pointer", 9, 19))
    assert not check_input(other.schedule, other.setup, ("pointer", 9, 19))
    for bad in [(), (1,), (10, 0), (0, 20), (-1, 0), (True, 0), (1.0, 0), ("1", 0), (1, 1, 1)]:
        assert not check_input(own.schedule, own.setup, ("pointer", *bad)), bad


@pytest.mark.parametrize("bad", [{"key": 7}, {"key": ["e", 7]}, {"key": [*"abcde"]}, {"repeat": 3}])
def test_a_bad_action_is_refused(bad):
    with pytest.raises(TetrisError, match=next(iter(bad))):
        Mod().action("zap", **bad)


def test_a_room_relays_the_pointer_and_drops_a_guest_who_points_off_the_board(write):
    table = Table(**cursor_options(write))
    own, rival = table.start()
    own.point(3, 2)
    tap(own, "pop")
    rival.press("cursor.right")
    table.run(1.2)
    mirrors = table.clients[1].round.mirrors
    assert ([*map(cursors, mirrors)], stack(mirrors[0])[0]) == ([[(3, 2)], [(9, 0)]], "XXX.XXXXX.")
    assert table.clients[0].round.out == {}
    rival.receive(("pointer", 99, 0))
    table.run(0.3)
    assert "not an input" in table.clients[0].round.out[1]


@pytest.mark.slow
def test_a_room_takes_the_keys_of_an_answer_though_the_rules_lack_them(write):
    asking = '\nmod.on(PointerMoved)(lambda board, event: board.ask("Which?", ["A", "B"]))'
    table = Table(**cursor_options(write, more=asking))
    own, _ = table.start()
    own.point(0, 0)
    table.run(0.7)
    tap(own, Action.RIGHT, Action.HARD_DROP)
    table.run(0.3)
    assert (own.question, table.clients[1].round.out) == (None, {})


@pytest.mark.slow
@pytest.mark.parametrize(
    "fault",
    [
        "@mod.on(PointerMoved)\ndef fail(board, event):\n    assert event.x < board.width - 1",
        "zap = mod.action('zap', repeat=True)\n@mod.system(Phase.INPUT)\ndef fail(board):\n"
        "    assert ('press', 'mine.zap') in board.inputs or not board.pressed(zap)",
    ],
)
def test_check_finds_a_fault_that_only_the_pointer_or_a_repeat_reaches(mod_file, cli, fault):
    printed = cli("check", mod_file(fault), status=1)
    assert "AssertionError" in printed.out + printed.err


def test_a_stored_game_of_the_pointer_and_of_repeats_plays_as_it_did():
    folder = DATA / "stored" / "input"
    playback = Playback(folder / "cursor.replay", [load_mod(folder / "cursor.py")])
    playback.step(playback.length)
    [game] = playback.games
    assert (playback.desync, game.checksum()) == (None, "5ed4c704f07fce69")

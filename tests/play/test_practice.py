import random

import pytest

from tests.support import mash, play
from tetris_ecs import Game, Handling, Incoming, Match, Pressure, TetrisError
from tetris_ecs.play.assistant import Assistant
from tetris_ecs.play.playback import Playback
from tetris_ecs.play.score_records import kind_of_game
from tetris_ecs.play.timeline import Timeline


def assisted(*rules, **options):
    game = Game(*rules, **{"seed": 1, "mode": "zen"} | options)
    game.journal.entries = []
    return Assistant(Timeline(game))


def seen(game):
    return game.rows(), game.piece and game.piece.name, game.next, game.held, game.score


def assert_replays(game, path):
    game.save_replay(path)
    playback = Playback(path)
    playback.seek(playback.length)
    assert (playback.desync, playback.games[0].checksum()) == (None, game.checksum())
    assert playback.games[0].finesse_faults == game.finesse_faults


def test_undo_and_redo_go_by_piece_and_bring_back_the_hold_and_the_faults():
    helper, states = assisted(), []
    for moves in ("left hard_drop", "hold right left hard_drop", "right hard_drop"):
        states.append((seen(helper.game), helper.game.finesse_faults))
        play(helper.game, moves)
    last = seen(helper.game), helper.game.finesse_faults
    for state in reversed(states):
        helper.undo()
        assert (seen(helper.game), helper.game.finesse_faults) == state
    with pytest.raises(TetrisError, match="no piece to undo"):
        helper.undo()
    for state in (*states[1:], last):
        play(helper.game, "left")  # Moving the piece gives up nothing.
        helper.redo()
        assert (seen(helper.game), helper.game.finesse_faults) == state


def test_placing_a_piece_gives_up_what_was_undone():
    helper = assisted()
    play(helper.game, "hard_drop hard_drop")
    helper.undo()
    play(helper.game, "left hard_drop")
    with pytest.raises(TetrisError, match="no piece to redo"):
        helper.redo()


@pytest.mark.slow
@pytest.mark.parametrize(
    ("rules", "mods"), [("modern", []), ("nes", []), ("party", ["cascade", "tide:seconds=3"])]
)
def test_any_run_of_play_undo_redo_and_edits_leaves_a_sound_replay(rules, mods, tmp_path):
    helper, dice, rewinds = assisted(rules, mods=mods, size=(6, 10)), random.Random(rules), 0
    helper.rows_a_minute = 30
    for _ in range(150):
        roll = dice.random()
        if roll < 0.15 and helper.timeline.can_undo:
            helper.undo()
            rewinds += 1
        elif roll < 0.5 and helper.timeline.can_redo:
            helper.redo()
        elif roll > 0.95:
            helper.paint([(dice.randrange(6), dice.randrange(4))], dice.choice(["", "X", "T"]))
        elif roll > 0.92:
            helper.set_queue("IT")
        helper.game.press("soft_drop")
        mash(helper.game, dice)
        helper.game.tick(dice.choice([1, 5, 60]))
        helper.follow()
    assert (rewinds > 5, helper.game.ticks > 600) == (True, True)
    assert_replays(helper.game, tmp_path / "game.replay")


def test_a_key_that_was_down_at_that_moment_is_let_go():
    helper = assisted(queue="TTT")
    helper.game.press("left")
    play(helper.game, "hard_drop hard_drop")
    helper.undo()
    before = helper.game.piece.cells
    helper.game.tick(30)
    assert helper.game.piece.cells == before


def test_a_lost_puzzle_is_undone_and_then_won():
    game = Game.from_puzzle("01-first-line")
    game.journal.entries = []
    helper = Assistant(Timeline(play(game, "hard_drop")))
    assert (game.over, game.won) == (True, False)
    helper.undo()
    assert play(helper.game, "right right right hard_drop").won


@pytest.mark.parametrize("rules", ["modern", "nes", "minimal", "casual"])
def test_with_gravity_off_a_piece_waits_and_can_still_be_put_down(rules):
    helper = assisted(rules)
    helper.set_waiting(True)
    game, before = helper.game, helper.game.piece.cells
    game.tick(400)
    assert game.piece.cells == before
    game.press("hard_drop" if "hard_drop" in game.board.actions else "soft_drop")
    game.tick(400)
    assert game.pieces >= 1


def test_a_waiting_piece_does_not_lock_and_has_its_whole_delay_afterwards():
    helper = assisted()
    helper.set_waiting(True)
    play(helper.game, "firm_drop").tick(200)
    helper.set_waiting(False)
    helper.game.tick(29)
    assert helper.game.pieces == 0
    helper.game.tick()
    assert helper.game.pieces == 1


def test_gravity_off_holds_a_mod_s_gravity_too():
    helper = assisted(mode="master")
    helper.set_waiting(True)
    before = helper.game.piece.cells
    helper.game.tick(300)
    assert helper.game.piece.cells == before


def test_painting_and_the_queue_survive_an_undo_of_the_next_piece():
    helper = assisted()
    helper.paint([(0, 0), (1, 0), (2, 0)], "L")
    helper.paint([(1, 0), (99, 0), (0, 999)], "")
    helper.set_queue("t, s z")
    set_up = seen(helper.game)
    assert (set_up[0][-1], set_up[1], set_up[2][:2]) == ("L.L.......", "T", ("S", "Z"))
    play(helper.game, "hard_drop")
    helper.undo()
    assert seen(helper.game) == set_up
    helper.clear_board()
    assert not "".join(helper.game.rows()).strip(".")


@pytest.mark.parametrize(("text", "words"), [("TQ", "no shape 'Q'"), ("T" * 101, "limit of 100")])
def test_a_bad_queue_is_named_and_changes_nothing(text, words):
    helper = assisted()
    with pytest.raises(TetrisError, match=words):
        helper.set_queue(text)
    assert "assisted" not in kind_of_game(helper.game)[1]


@pytest.mark.parametrize("text", ["", "7", '{"a": 1}', "[[]]", '["Q"]', "[" * 5000, '{"das": -1}'])
def test_nonsense_in_a_replay_s_edit_does_nothing(text):
    game = Game(seed=1)
    before = seen(game)
    game.receive(("queue", text), ("handling", text))
    game.tick()
    assert (seen(game), game.board.handling) == (before, Handling())


def test_garbage_comes_at_the_chosen_rate():
    helper = assisted()
    helper.set_waiting(True)
    helper.rows_a_minute = 30
    for _ in range(120):
        helper.game.tick(60)
        helper.follow()
    helper.game.tick()
    assert 56 <= sum(each.rows for each in helper.game[Incoming].attacks) <= 60


def test_the_chosen_rate_holds_when_a_mode_makes_garbage_grow():
    helper = assisted()
    helper.set_waiting(True)
    helper.game.board[Pressure].garbage, helper.rows_a_minute = 2, 30
    for _ in range(120):
        helper.game.tick(60)
        helper.follow()
    helper.game.tick()
    assert 52 <= sum(each.rows for each in helper.game[Incoming].attacks) <= 60


def test_help_is_assisted_never_cheated_and_ranks_apart():
    plain, helper = Game(mode="zen"), assisted()
    play(helper.game, "hard_drop")
    helper.undo()
    for _ in range(2):  # Before the next tick, and after it.
        kind, title = kind_of_game(helper.game)
        assert (kind != kind_of_game(plain)[0], title.rpartition(" · ")[2]) == (True, "assisted")
        helper.game.tick()


@pytest.mark.parametrize("tick", [0, 1, 333, 650, 10_000])
def test_any_board_of_a_replay_is_taken_over_at_any_moment(tick, tmp_path):
    match, dice = Match(2, seed=2, size=(6, 14), handling=Handling(das=30)), random.Random(1)
    while not match.over:
        if not match.games[1].ticks % 100:
            match.games[1].press("hard_drop")
            match.games[1].release("hard_drop")
        match.games[1].press(dice.choice(["left", "right"]))
        match.tick()
    match.save_replay(tmp_path / "match.replay")
    playback = Playback(tmp_path / "match.replay")
    playback.seek(min(tick, playback.length))
    watched, helper = playback.games[1], Assistant(playback.branch(1))
    if watched.over:
        assert (helper.game.over, helper.game.pieces) == (False, watched.pieces - 1)
    else:
        assert helper.game.checksum() == watched.checksum()
    helper.take_over(Handling(das=3))
    play(helper.game, "left hard_drop")
    assert (helper.game.board.handling.das, helper.is_allowed) == (3, True)
    while helper.timeline.can_undo:  # Even to before the moment of taking over.
        helper.undo()
    assert helper.game.ticks == 0
    assert_replays(play(helper.game, "hard_drop"), tmp_path / "own.replay")

"""A mod puts a choice to the player: the clock stops, and the answer is an input."""

import pickle

import pytest

from tests.net.table import Table, tap
from tests.support import inside, left, replayed
from tetris_ecs import Card, Game, Incoming, Match, Tally, TetrisError
from tetris_ecs.ai.pilot import Pilot
from tetris_ecs.engine.board.questions import IGNORE_KEYS_STEPS

ASKS = """
    @mod.system(Phase.SCORE)
    def offer(board):
        if board.ticks == 5:
            board.ask("Which?", ["One", Card("Ten", "It is more."), "Hundred"])
    @mod.on(CardChosen)
    def take(board, event):
        assert (event.question, event.title) == ("Which?", ["One", "Ten", "Hundred"][event.index])
        board[Tally].score += 10 ** event.index
"""


@pytest.fixture
def asked(mod_file):
    mod_file(ASKS)
    game = Game(seed=1, mods=["mine"])
    game.tick(100)
    return game


def test_the_clock_stands_still_until_a_card_is_chosen(asked):
    assert (asked.ticks, asked.question.cards[1]) == (5, Card("Ten", "It is more."))
    asked.choose(2)
    asked.tick()
    assert (asked.ticks, asked.question, asked.score) == (6, None, 100)


def test_the_games_own_keys_answer_and_move_no_piece(asked):
    piece = asked.piece
    asked.tap("left")
    asked.tap("left", "hard_drop", "hard_drop")
    assert (asked.score, asked.piece, asked.pieces) == (10, piece, 0)


def test_a_key_that_was_meant_for_the_piece_picks_nothing(mod_file):
    game = Game(mods=[mod_file(ASKS)])
    game.tick(5)
    for _ in range(IGNORE_KEYS_STEPS):
        game.tap("hard_drop")
    assert game.question is not None
    game.tap("rotate_cw")
    assert game.score == 1


def test_a_key_let_go_and_garbage_sent_meanwhile_are_not_lost(mod_file):
    game = Game(mods=[mod_file(ASKS)], size=(30, 20))
    game.press("left")
    game.tick(9)
    game.release("left")
    game.receive(("garbage", 2))
    game.tick()
    x, game = left(game), pickle.loads(pickle.dumps(game))
    game.choose(0)
    game.tick(40)
    assert (left(game), game[Incoming].attacks[0].rows) == (x, 2)


def test_a_replay_holds_the_wait_and_the_answer_and_can_be_sought_through(asked, tmp_path):
    asked.tick(700)
    asked.tap("right")
    asked.tap("hard_drop")
    asked.tick(100)
    playback = replayed(asked, tmp_path / "a.replay")
    playback.seek(650)
    assert (playback.games[0].ticks, playback.games[0].question.title) == (5, "Which?")
    playback.seek(playback.length)
    assert (playback.games[0].checksum(), playback.desync) == (asked.checksum(), None)


def test_a_match_waits_ten_seconds_while_the_other_board_plays_on(mod_file, tmp_path):
    match = Match(2, mods=[mod_file(ASKS)])
    match.tick(6)
    match.games[0].choose(1)
    match.tick(599)
    assert [game.ticks for game in match.games] == [604, 5]
    match.tick()
    assert [game.score for game in match.games] == [10, 1]
    replayed(match, tmp_path / "a.replay")


def test_over_a_network_each_answers_or_is_hurried_and_all_agree(mod_file):
    mod_file(ASKS)
    table = Table(mods=["mine"])
    one, _ = table.start()
    table.run(1)
    tap(one, "left", "hard_drop")
    table.run(11)
    assert [client.problem for client in table.clients] == ["", ""]
    for client in table.clients:
        assert [game[Tally].score for game in client.round.mirrors] == [100, 1]


def test_a_timed_match_gives_the_slower_chooser_as_many_ticks(mod_file, tmp_path):
    match = Match(2, mode="ultra:seconds=3", mods=[mod_file(ASKS)])
    match.tick(6)
    match.games[0].choose(0)
    match.tick(200)
    assert (match.games[0].won, match.over) == (True, False)
    match.games[1].choose(2)
    match.tick(200)
    assert ([game.ticks for game in match.games], match.winner) == ([180, 180], 1)
    replayed(match, tmp_path / "a.replay")


def test_so_does_a_timed_round_over_a_network(mod_file):
    mod_file(ASKS)
    table = Table(mode="ultra:seconds=3", mods=["mine"])
    quick, slow = table.start()
    table.run(0.3)
    quick.choose(0)
    table.run(4)
    slow.choose(2)
    table.run(4)
    assert [client.round.result.winner for client in table.clients] == [1, 1]


def test_a_guest_that_sits_a_round_out_over_a_question_is_dropped(mod_file, monkeypatch):
    mod_file(ASKS)
    monkeypatch.setattr("tetris_ecs.net.live_board.hurry", lambda game: None)
    table = Table(mods=["mine"])
    one, _ = table.start()
    table.run(0.5)
    one.choose(0)
    table.run(12)
    assert "question was left open" in table.clients[1].problem
    assert table.clients[0].round.result.winner == 0


def test_a_bot_and_a_program_that_only_places_take_the_first_card(asked):
    twin = asked.copy()
    asked.place(asked.placements()[0])
    assert (asked.pieces, asked.score % 2) == (1, 1)
    pilot = Pilot(twin, "easy")
    pilot.play()
    twin.tick()
    assert twin.score == 1


@pytest.mark.parametrize("cards", [[], "abc", ["a"] * 9, [3], None])
def test_a_question_needs_one_to_eight_cards(cards):
    game = Game()
    with inside(game), pytest.raises(TetrisError, match="card"):
        game.board.ask("Which?", cards)


def test_an_answer_needs_a_question_and_one_of_its_cards(asked):
    with pytest.raises(TetrisError, match="0 to 2, not 3"):
        asked.choose(3)
    with pytest.raises(TetrisError, match="no question"):
        Game().choose(0)
    asked.receive(("card", 9))  # As a peer might send it.
    asked.tick()
    assert asked.question is not None

"""Programs that speak the Tetris Bot Protocol, without a window."""

import gzip
import json
import signal
import sys

import pytest

from tests.ai.fakes import wait_until
from tests.ai.tbp_bot import move
from tests.support import stack
from tetris_ecs import Game, TetrisError
from tetris_ecs.ai.pilot import Pilot
from tetris_ecs.ai.pilots import pilot_for
from tetris_ecs.ai.roster import bot_names, check_bot, command_for
from tetris_ecs.ai.tbp import conversation, program
from tetris_ecs.ai.tbp.command import find_program, split_command
from tetris_ecs.ai.tbp.messages import Forfeit
from tetris_ecs.content.setups import recipe_for
from tetris_ecs.engine.board.messages import GarbageArrived
from tetris_ecs.engine.board.state import Ending, Stats
from tetris_ecs.play.playback import Playback
from tetris_ecs.play.stored.profile_settings import ProfileSettings

on_posix = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals and groups")


def flown(game, name, pieces, each_tick=lambda: None):
    pilot = pilot_for(game, name, pace=10)
    while game.pieces < pieces and not game.over:
        pilot.play()
        each_tick()
        game.tick()
    pilot.conversation.program.wait_until_gone()
    return pilot


def simulated(cli, *words, status=0):
    usual = "--seed", 1, "--games", 1, "--think", 0, "--pace", 10, "--jobs", 1
    return cli("simulate", *usual, *words, status=status)


def test_a_bot_is_told_of_each_move_and_piece_and_started_only_once(fakes):
    game = Game(seed=1)
    first = [game.piece.name, *game.next]
    pilot = flown(game, fakes.command(), 30)
    assert (pilot.forfeit, pilot.late_moves, game.lines >= 8) == (None, 0, True)
    assert game.held is not None
    kinds = [each["type"] for each in fakes.heard()]
    assert (kinds[:4], kinds[-1]) == (["rules", "start", "suggest", "play"], "quit")
    assert (kinds.count("start"), kinds.count("play"), fakes.running) == (1, 30, [])
    [start] = fakes.heard("start")
    assert (start["queue"], start["board"]) == (first, [[None] * 10] * 40)
    assert start["randomizer"] == {"type": "seven_bag", "bag_state": [*set("IOTSZJL") - {*first}]}


def test_it_starts_again_from_the_true_board_after_garbage(fakes):
    game = Game(seed=1)
    game.tell(GarbageArrived(3))
    assert flown(game, fakes.command(), 15).forfeit is None
    assert len(fakes.heard("stop")) == 1
    assert [row.count("G") for row in fakes.heard("start")[1]["board"][:4]] == [9, 9, 9, 0]


def test_a_stack_that_moves_under_a_piece_is_no_fault_of_the_bots(fakes):
    game = Game(seed=1, mods=["tide:seconds=1", "wind"])
    assert (flown(game, fakes.command(), 25).forfeit, game.pieces) == (None, 25)
    assert len(fakes.heard("start")) > 1


def test_unknown_messages_and_standard_error_are_passed_over_as_is_a_bad_first_choice(fakes, capfd):
    game = Game(seed=1)
    assert (flown(game, fakes.command("noisy"), 5).forfeit, game.pieces) == (None, 5)
    assert capfd.readouterr() == ("", "")


@pytest.mark.parametrize(
    ("board", "wanted", "clear"),
    [
        (["XXXX......", "XXX...XXXX", "XXXX.XXXXX"], ("south", 4, 1, "full"), (2, "full")),
        ([".XXXXXXXXX"], ("east", 0, 1, "none"), (1, "mini")),
    ],
)
def test_a_move_gets_the_best_spin_that_its_cells_allow(fakes, board, wanted, clear):
    game = Game(queue="T", board=board)
    assert flown(game, fakes.command(json.dumps([move("T", *wanted)])), 1).forfeit is None
    assert game.board[Stats].clears == {clear: 1}


def test_a_move_that_gravity_rules_out_is_no_cheat_and_the_nearest_is_played(fakes):
    options = {"queue": "OO", "board": ["..X......."] * 6}
    command = fakes.command(json.dumps([move("O", "north", 0, 0)]))
    for level, late_moves, row in ((1, 0, "OOX......."), (20, 1, "..XOO.....")):
        game = Game(start_level=level, **options)
        pilot = flown(game, command, 1)
        assert (pilot.forfeit, pilot.late_moves, stack(game)[-1]) == (None, late_moves, row)


@pytest.mark.parametrize(
    ("conduct", "words"),
    [
        ("hang", "it gave no move within"),
        ("die", 'it ended with status 1 ("no file [31m/secret/book")'),
        ("flood", "it flooded the game"),
        ("endless", "it flooded the game"),
        ("gibberish", 'not a message ("Segmentation fault")'),
        ("error", 'it reported an error ("out of memory")'),
        ("malformed", "malformed, at moves.0.location.orientation"),
        ("twice", "it sent `ready` when `suggestion` was due"),
        ("empty", "it has no move"),
        ("float", "its move is impossible"),
        ("conjure", "a piece that it cannot play now"),
    ],
)
def test_misconduct_forfeits_and_the_replay_verifies(fakes, monkeypatch, tmp_path, conduct, words):
    def lose_patience():
        if conduct == "hang" and game.pieces == 1:
            monkeypatch.setattr(conversation, "ANSWERING_SECONDS", 0.05)
            monkeypatch.setattr(program, "QUITTING_SECONDS", 0.01)

    game = Game(seed=1)
    assert words in str(flown(game, fakes.command(conduct, 2), 9, lose_patience).forfeit)
    assert (game.over, game.pieces in (1, 2), fakes.running) == (True, True, [])
    game.save_replay(tmp_path / "lost.replay")
    playback = Playback(tmp_path / "lost.replay")
    playback.step(playback.length)
    assert (playback.desync, playback.games[0][Ending].reason) == (None, "Forfeited")


def test_a_bot_gets_one_fresh_start_for_each_impossible_move(fakes):
    game = Game(seed=1)
    assert (flown(game, fakes.command("muddled"), 4).forfeit, game.pieces) == (None, 4)
    assert (len(fakes.heard("stop")), len(fakes.heard("start"))) == (3, 4)


@pytest.mark.parametrize("conduct", ["float", "conjure"])
def test_an_impossible_move_from_a_fresh_start_forfeits(fakes, conduct):
    assert flown(Game(seed=1), fakes.command(conduct), 1).forfeit is not None
    kinds = " ".join(each["type"] for each in fakes.heard())
    assert kinds == "rules start suggest stop start suggest quit"


@pytest.mark.parametrize("conduct", ["", "forgetful"])
def test_a_bot_that_is_stopped_as_it_is_asked_may_answer_or_not(fakes, monkeypatch, conduct):
    game = Game(seed=1)
    pilot = pilot_for(game, fakes.command(conduct))
    game.tick()
    wait_until(pilot.is_ready)
    with monkeypatch.context() as patch:
        if conduct:  # Its time runs out during the pause.
            patch.setattr(conversation, "ANSWERING_SECONDS", -1)
        pilot.think()
    pilot.pause()
    pilot.play()
    pilot.conversation.program.wait_until_gone()
    kinds = " ".join(each["type"] for each in fakes.heard())
    assert (pilot.forfeit, kinds) == (None, "rules start suggest stop start suggest play quit")


def test_a_bot_that_never_speaks_or_reads_blocks_nothing_and_is_killed(fakes, monkeypatch):
    monkeypatch.setattr(conversation, "STARTING_SECONDS", 0)
    monkeypatch.setattr(program, "QUITTING_SECONDS", 0.01)
    talk = conversation.Conversation(split_command(fakes.command("mute")), "unknown", 0)
    talk.program.send("start", board="x" * 1_000_000)  # More than any pipe holds.
    wait_until(lambda: fakes.started)
    with pytest.raises(Forfeit, match="not ready"):
        talk.is_ready()
    talk.program.wait_until_gone()
    assert fakes.running == []


def test_simulate_tells_of_a_forfeit_and_keeps_the_command_out_of_the_replay(cli, fakes, tmp_path):
    words = "--bot", "easy", "--bot", fakes.command("die", 3)
    [game] = json.loads(simulated(cli, *words, "--json", "--replays", tmp_path).out)["games"]
    assert (game["winner"], game["boards"][1]["name"]) == ("easy", "Fake [2J Bot")
    assert game["boards"][1]["forfeit"].startswith("it ended with status 1")
    assert "play as recorded" in cli("replay", tmp_path / "1.replay", "--verify").out
    replay = gzip.decompress((tmp_path / "1.replay").read_bytes())
    assert (b"Fake [2J Bot" in replay, b"secret" in replay) == (True, False)
    table = simulated(cli, "--bot", fakes.command("float")).out
    assert "0      0       forfeited" in table
    assert "forfeited 1 game: its move is impossible" in table
    assert fakes.running == []


def test_a_bot_that_refuses_the_rules_or_cannot_start_is_an_error_and_no_loss(cli, fakes, write):
    refusal = simulated(cli, "--bot", fakes.command("refuse"), status=1).err
    assert refusal == "The bot Fake [2J Bot cannot play by these rules: unsupported_rules.\n"
    for command, words in (
        ("tbp:", "is not a command"),
        ("tbp:'open", "No closing quotation"),
        ("tbp:./no-such-bot --fast", "There is no program './no-such-bot'"),
        ("tbp:" + "x" * 1000, "at most 1,000 characters"),
    ):
        assert words in simulated(cli, "--bot", command, status=1).err


@pytest.mark.parametrize(
    ("options", "need"),
    [
        ({"size": (12, 20)}, "a board of 10×20"),
        ({"shapes": "pentominoes"}, "the seven tetrominoes"),
        ({"rules": "nes"}, "kicks of SRS; hold; a lock delay"),
        ({"rules": "party"}, "garbage that can be cleared"),
        ({"mode": "co-op"}, "a board of its own"),
        ({"mode": "pairs"}, "cannot play Pairs"),
    ],
)
def test_rules_that_the_protocol_cannot_describe_are_refused_first(fakes, options, need):
    with pytest.raises(TetrisError, match=need):
        check_bot(fakes.command(), recipe_for(**options))
    assert fakes.started == []


def test_no_shell_reads_a_command(monkeypatch):
    assert split_command("TBP: ./a\\ b '$HOME' *; `c` #d") == ("./a b", "$HOME", "*;", "`c`", "#d")
    monkeypatch.setattr(sys, "platform", "win32")
    typed = r"""tbp:"C:\My Bots\a.exe" C:\O'Neil\book"""
    assert split_command(typed) == (r"C:\My Bots\a.exe", r"C:\O'Neil\book")
    monkeypatch.setattr("shutil.which", lambda name: name)
    with pytest.raises(TetrisError, match="needs a shell"):
        check_bot(r"tbp:C:\bot.BAT", recipe_for())


@pytest.mark.parametrize("endings", [".COM;.EXE;.BAT;", ""])
def test_on_windows_a_program_in_a_folder_needs_no_ending(write, tmp_path, monkeypatch, endings):
    for name in ("bot", "bot.exe", "bot.bat", "bot-1.2.exe", "script.bat"):
        write(name, "").chmod(0o755)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATHEXT", endings)
    monkeypatch.setattr(sys, "platform", "win32")
    assert find_program(("./bot", "--fast")) == "./bot.exe"
    assert find_program(("./bot-1.2",)) == "./bot-1.2.exe"
    with pytest.raises(TetrisError, match="needs a shell"):
        find_program(("./script",))


def test_the_settings_name_a_command_and_a_profile_does_not(fakes, write):
    write("home/settings.toml", f"[outside_bots]\nMine = {json.dumps(fakes.command())}\nhard = 'x'")
    theirs = "seats = [{bot = 'tbp:theirs'}]\n[outside_bots]\ntheirs = 'theirs'"
    write("home/profiles/02-copied/settings.toml", theirs)
    settings = ProfileSettings("02-copied").settings
    assert [seat.bot for seat in settings.seats] == ["", "normal"]
    assert (command_for("theirs"), command_for("hard"), "mine" in bot_names()) == (None, None, True)
    assert flown(Game(seed=1), "mine", 1).given_name == "Fake [2J Bot"


@on_posix
def test_a_file_whose_name_is_a_command_is_never_offered_as_a_bot(write):
    weights = "weights.holes = -1"
    write("home/weights/tbp:touch x.toml", weights)
    write("home/bundles/tbp:touch/bundle.toml", "name = 'Gift'")
    write("home/bundles/tbp:touch/weights/x.toml", weights)
    write("home/weights/mine.toml", weights)
    assert "mine" in bot_names()
    assert [name for name in bot_names() if command_for(name)] == []


def test_the_pilot_of_hints_reviews_and_programs_never_starts_one(fakes):
    with pytest.raises(TetrisError, match="Only the command line or the lobby"):
        Pilot(Game(), fakes.command())
    assert fakes.started == []


@pytest.mark.slow
@on_posix
@pytest.mark.parametrize(("number", "jobs"), [(signal.SIGINT, 2), (signal.SIGTERM, 1)])
def test_a_hung_bot_ends_with_an_interrupted_simulation(fakes, started, number, jobs):
    process = started("simulate", "--bot", fakes.command("mute"), "--jobs", jobs).process
    wait_until(lambda: len(fakes.started) == jobs)
    process.send_signal(number)
    assert process.communicate(timeout=30) == ("", "")
    assert (len(fakes.started), fakes.running) == (jobs, [])

"""Figures, how they rank, saved states, assets, and errors that name the system."""

import json

import pytest

from tests.net.table import Table
from tests.support import play, png, replayed, silence
from tests.user import playing
from tetris_ecs import Game, Mod, TetrisError
from tetris_ecs.app.screens.versus.match import MatchScreen
from tetris_ecs.content.setups import recipe_for
from tetris_ecs.play.game import game_from
from tetris_ecs.play.playback import Playback
from tetris_ecs.play.score_records import new_replay_path, record_of
from tetris_ecs.play.stored import high_scores
from tetris_ecs.play.stored.progress import read_progress, save_progress
from tetris_ecs.play.stored.settings import SeatChoice

BANK = """
    @mod.state(saved=True)
    class Bank:
        pieces: int = 0
        names: list[str] = []
    @mod.on(PieceLocked)
    def count(board, event):
        board[Bank].pieces += 1
    @mod.figure("Banked")
    def banked(board):
        return board[Bank].pieces
"""


def stored(mod, drops, **options):
    game = play(Game(mods=[mod], seed=1, **options), "hard_drop " * drops)
    return high_scores.add(record_of(game, "Ann", new_replay_path()), [])


@pytest.mark.parametrize(("rank", "order"), [("highest", [3, 2, 1]), ("lowest", [1, 2, 3])])
def test_a_figure_orders_the_high_scores(rank, order, cli):
    mod = Mod(name="mine")
    mod.figure("Depth", rank=rank, text="{} m")(lambda board: len(board.stack) // 4)
    for drops in (2, 3, 1):
        stored(mod, drops)
    [table] = high_scores.tables(high_scores.records()).values()
    assert [each.merit for each in table] == [f"Depth {n} m" for n in order]
    assert [each["figure"] for each in json.loads(cli("scores", "--json").out)] == order
    assert "Depth 3 m" in cli("scores").out


def test_the_lowest_ranks_only_a_game_that_reached_its_goal():
    mod = Mod(name="mine")
    mod.figure("Blocks", rank="lowest")(lambda board: len(board.stack))
    assert stored(mod, 1, mode="sprint").rank == 0
    assert stored(mod, 1, mode="sprint:lines=1", queue="I", board=["XXX....XXX"]).rank == 1


def test_scores_with_and_without_figures_share_a_file():
    mod = Mod(name="mine")
    mod.figure("One", rank="highest")(lambda board: 1)
    stored(Mod(name="plain"), 1)
    stored(mod, 1)
    assert [each.merit for each in high_scores.records()] == ["One 1", "38"]


def test_figures_stand_beside_the_board_and_in_the_results(user, mod_file):
    code = """
        mod.figure("Depth", rank="highest", text=lambda n: f"{n} m")(lambda b: len(b.stack))
        mod.figure("Pops", replaces="lines")(lambda b: 1234.5)
    """
    screen = playing(user, mods=[mod_file(code)])
    user.tap("space")
    assert screen.game.figures == {"Depth": 4, "Pops": 1234.5}
    assert {"DEPTH", "4 m", "POPS", "1,234.50", "LEVEL"} <= set(user.texts)
    assert "LINES" not in user.texts
    screen.show_results()
    user.frame()
    assert user.texts[:2] == ["ENDLESS · DEPTH", "4 m"]
    assert {"Pops", "1,234.50", "Level"} <= set(user.texts)
    assert "Lines" not in user.texts


@pytest.mark.parametrize(
    ("body", "words"),
    [("'x'", "gave 'x', which is not a number"), ("board.roll(2)", "may only read.*figure f")],
)
def test_a_figure_that_fails_is_named_and_the_game_keeps_its_replay(user, mod_file, body, words):
    path = mod_file(f"@mod.figure('F', rank='highest')\ndef f(board): return {body}")
    with pytest.raises(TetrisError, match=words):
        Game(mods=[path]).figures  # noqa: B018
    screen = playing(user, mods=[path])
    screen.show_results()
    assert (screen.outcome.record.rank, screen.outcome.replay.exists()) == (0, True)


def test_two_mods_cannot_have_one_label():
    mods = [Mod(name=name) for name in "ab"]
    for mod in mods:
        mod.figure("Same")(lambda board: 0)
    with pytest.raises(TetrisError, match="a and b both have the figure 'Same'"):
        Game(mods=mods)
    with pytest.raises(TetrisError, match="has a figure 'Same' already"):
        mods[0].figure("Same")


def test_the_window_keeps_a_saved_state_through_an_end_a_restart_and_leaving(user, mod_file):
    mod_file(BANK)
    screen = playing(user, mods=["mine"])
    user.tap("space space r")
    assert screen.game.figures == {"Banked": 2}
    user.tap("space")
    screen.show_results()
    replay = screen.outcome.replay
    screen.leave()
    screen = playing(user, mods=["mine"])
    user.tap("space")
    screen.leave()
    assert read_progress() == {"mine.Bank": {"pieces": 4}}
    assert Game(mods=["mine"]).figures == {"Banked": 0}
    playback = Playback(replay)
    assert playback.games[0].figures == {"Banked": 2}
    playback.step(playback.length)
    assert (playback.games[0].figures, playback.desync) == ({"Banked": 3}, None)


def test_a_network_game_starts_from_the_defaults(mod_file):
    mod_file(BANK)
    save_progress({"mine.Bank": {}}, {"mine.Bank": {"pieces": 9}})
    assert [game.figures for game in Table(mods=["mine"]).start()] == [{"Banked": 0}] * 2


@pytest.mark.parametrize(
    ("saved", "pieces"),
    [('{"pieces": 5, "gone": 1, "names": 7}', 5), ('{"pieces": "5"}', 0), ("[" * 9999, 0), ("", 0)],
)
def test_a_saved_field_that_no_longer_fits_starts_from_its_default(
    mod_file, saved, pieces, tmp_path
):
    mod_file(BANK)
    game = game_from(recipe_for(mods=["mine"]).changed(saved={"mine.Bank": saved}))
    assert game.figures == {"Banked": pieces}
    replayed(play(game, "hard_drop"), tmp_path / "a.replay")


def test_two_games_that_change_one_state_lose_neithers_gain():
    start = {"a.B": {"best": 3, "time": 90, "won": ["x"], "other": 0}}
    save_progress(start, {"a.B": {"best": 7, "time": 60, "won": ["x", "y"], "other": 1}})
    save_progress(start, {"a.B": {"best": 5, "time": 80, "won": ["x", "z"], "other": 0}})
    assert read_progress() == {"a.B": {"best": 7, "time": 60, "won": ["x", "z", "y"], "other": 1}}


def test_each_seats_part_of_a_total_is_saved_when_a_match_is_left(user, mod_file):
    mod_file(BANK.replace("saved=True", "saved=True, totals=['pieces']"))
    screen = user.open(MatchScreen(user.stage, recipe_for(mods=["mine"]), [SeatChoice()] * 2, 1))
    for game in screen.match.games:
        play(game, "hard_drop hard_drop")
    screen.leave()
    assert read_progress() == {"mine.Bank": {"pieces": 4}}


@pytest.mark.parametrize(
    ("given", "words"),
    [("saved=True, totals=['peices']", "no int or float field"), ("totals='pieces'", "saved=True")],
)
def test_a_total_is_a_number_in_a_saved_state(mod_file, given, words):
    with pytest.raises(TetrisError, match=words):
        Game(mods=[mod_file(BANK.replace("saved=True", given))])


def test_damaged_progress_is_set_aside_and_newer_progress_is_left(user, mod_file, write, home):
    mod_file(BANK)
    write("home/progress.json", "{oops")
    playing(user, mods=["mine"])
    assert "progress is damaged" in user.notices
    user.tap("space r")
    assert (home / "progress.json.damaged-1").read_text() == "{oops"
    newer = write("home/progress.json", '{"format": 2}')
    user.tap("space r")
    assert (newer.read_text(), "newer release" in user.notices) == ('{"format": 2}', True)


def test_a_saved_state_cannot_hold_an_entity(mod_file):
    with pytest.raises(TetrisError, match="Entity ends with its game"):
        Game(mods=[mod_file("@mod.state(saved=True)\nclass A:\n    e: list[Entity] = []")])


SOUNDS = """
    pop, star = mod.sound("pop.wav"), mod.image("star.png")
    mod.on(PieceLocked)(lambda board, event: board.play(pop) or board.announce("Pop"))
"""


def test_a_sound_is_played_and_changes_no_checksum(user, mod_file, write):
    pop, _ = write("home/assets/pop.wav", silence()), write("home/mods/star.png", png())
    path, heard = mod_file(SOUNDS), []
    games = [play(Game(seed=1, mods=mods), "hard_drop") for mods in ([], [path])]
    assert games[0].checksum() == games[1].checksum()
    user.stage.speaker.play = heard.append
    playing(user, mods=[path])
    user.tap("space")
    assert (heard[-1], "POP" in user.texts) == (pop, True)


@pytest.mark.parametrize(
    ("sound", "words"),
    [
        (None, "no file 'pop.wav'. Put it in .*assets"),
        (b"ID3", "16-bit WAV"),
        (silence(0), "16-bit WAV"),
    ],
    ids=["missing", "mp3", "empty"],
)
def test_a_missing_or_unplayable_sound_is_named_as_the_mod_loads(mod_file, write, sound, words):
    if sound:
        write("home/assets/pop.wav", sound)
    with pytest.raises(TetrisError, match=f"line 3: .*{words}"):
        Game(mods=[mod_file(SOUNDS)])


@pytest.mark.parametrize(
    ("declared", "arguments", "part"),
    [
        ("system(Phase.LOCK)", "board", "system"),
        ("replace('spin')", "board", "system"),
        ("goal('Win')", "board", "system"),
        ("on(PieceMoved)", "board, event", "handler"),
        ("grant(Move.SHIFT)", "board, piece, intent", "grant"),
        ("randomiser", "roll, pool, recent", "randomiser"),
    ],
)
def test_an_error_names_the_system_as_well_as_the_mod(mod_file, declared, arguments, part):
    path = mod_file(f"def helper(): 1 / 0\n@mod.{declared}\ndef crash({arguments}): helper()")
    with pytest.raises(TetrisError, match=rf"mod mine failed at .*line 3.*\(in the {part} crash\)"):
        Game(mods=[path]).tap("left")

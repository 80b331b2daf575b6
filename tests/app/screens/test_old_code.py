"""A replay or a kept game plays with the code that made it, and no other code runs unasked."""

import shutil

import pytest

from tests.support import play, png, silence
from tests.user import User, at_title, medals_in, playing
from tetris_ecs import Game, Match
from tetris_ecs.app.screens.housekeeping import tidy_up
from tetris_ecs.app.screens.records.viewer import viewer_for
from tetris_ecs.app.screens.versus.round_records import store_round
from tetris_ecs.content.mod_code import mod_from_source
from tetris_ecs.content.puzzles import load_puzzle
from tetris_ecs.play.playback import Playback
from tetris_ecs.play.series import Series
from tetris_ecs.play.stored import high_scores, mod_versions
from tetris_ecs.play.stored.score_tables import score_table_of
from tetris_ecs.play.suspended_games import suspended_games

PAYS = """from tetris_ecs import *
open({ran!r}, "a").write("{points} ")
mod = Mod()
mod.image("art/{points}.png"), mod.sound("{points}.wav")
@mod.state(saved=True)
class Bank:
    field_{points}: int = 0
@mod.on(PieceLocked)
def pay(board, event):
    board[Tally].score += {points}000
"""


@pytest.fixture
def ran(write):
    return write("ran", "")


@pytest.fixture
def install(cli, zip_of, ran):
    def install(version, file="mods/pay.py"):
        files = {
            "bundle.toml": f'id = "1"\nname = "Title {version}"\nversion = {version}',
            "modes/rush.toml": 'mods = ["pay"]',
            file: PAYS.format(ran=str(ran), points=version),
            f"assets/art/{version}.png": png(),
            f"assets/{version}.wav": silence(),
        }
        cli("install", zip_of(files), "--trust")

    return install


def finish_one_and_keep_one(user, **options):
    for finishes in (True, False):
        screen = playing(user, seed=1, **options)
        user.tap("space")
        if finishes:
            screen.finish()
        screen.leave()


def move_to_another_computer(home, monkeypatch):
    monkeypatch.setenv("TETRIS_ECS_HOME", str(shutil.move(home, home.with_name("moved"))))


def continued(user):
    at_title(user).choose("Continue")
    user.tap("escape space")
    return user.top


@pytest.mark.parametrize("file", ["mods/pay.py", "mods/pay/__init__.py"])
def test_after_two_upgrades_and_a_move_both_go_on(
    user, context, install, cli, home, monkeypatch, file
):
    install(1, file)
    finish_one_and_keep_one(user, mode="rush")
    install(2, file), install(3, file)
    move_to_another_computer(home, monkeypatch)
    printed = cli("replay", high_scores.records()[0].replay_path, "--verify")
    assert ("play as recorded" in printed.out, printed.err) == (True, "")
    screen = continued(later := User(context))
    [(mod, _)] = screen.recipe.mods
    assert (screen.game.score // 1000, mod.assets[0].pixels()[0]) == (2, (4, 4))
    screen.leave()
    assert Playback(suspended_games()[0][1]).replay.header.mods[0].version == "1"
    assert continued(later).game.score // 1000 == 3
    assert play(Game(mode="rush"), "hard_drop").score // 1000 == 3


def test_a_loose_mod_goes_on_after_an_edit_and_f5_takes_the_edit(user, mod_file):
    code = "@mod.on(PieceLocked)\ndef pay(board, event):\n    board[Tally].score += {}000"
    finish_one_and_keep_one(user, mods=[mod_file(code.format(1), folder="work")])
    mod_file(code.format(7), folder="work")
    assert continued(user).game.score // 1000 == 2
    user.tap("f5 space")
    assert user.top.game.score // 1000 == 7


def test_a_mod_that_is_edited_during_its_game_is_kept_as_it_was_played(mod_file, tmp_path):
    game = Game(mods=[path := mod_file("# Played")])
    path.unlink()
    game.save_replay(tmp_path / "a.replay")
    assert Playback(tmp_path / "a.replay").notices == []


def test_an_uninstalled_bundles_code_runs_only_after_asking(user, install, cli, ran):
    install(1)
    finish_one_and_keep_one(user, mode="rush")
    cli("uninstall", "title-1")
    ran.write_text("")
    replay = high_scores.records()[0].replay_path
    for command in (("replay", "--verify"), ("check",)):
        assert "add --trust" in cli(*command, replay, status=1).err
    assert user.stage.open(viewer_for, replay).title == "Run an uninstalled bundle?"
    user.choose("Do not run it")
    at_title(user).choose("Continue")
    assert ran.read_text() == ""
    user.choose("I trust it: run it")
    assert (user.top.play.game.pieces, ran.read_text()) == (1, "1 ")
    assert "as recorded" in cli("replay", replay, "--verify", "--trust").out


def test_a_gif_of_an_uninstalled_bundles_game_is_made_only_after_asking(user, install, cli, ran):
    install(1)
    finish_one_and_keep_one(user, mode="rush")
    cli("uninstall", "title-1")
    ran.write_text("")
    at_title(user).visit("Progress/Replays/Export/Make a GIF/Do not run it")
    assert (user.screen, ran.read_text()) == ("ReplaysScreen", "")
    user.visit("Export/Make a GIF/I trust it: run it")
    assert ("Making the GIF" in user.texts, ran.read_text()) == (True, "1 ")


def test_an_old_version_of_a_shipped_game_is_found_in_the_same_form(
    install, home, tmp_path, monkeypatch
):
    install(1)
    play(Game(mode="rush"), "hard_drop").save_replay(replay := tmp_path / "a.replay")
    install(2)
    shutil.move(home / "code", tmp_path / "resources" / "code")
    assert "has changed" in Playback(replay).notices[0]
    monkeypatch.setattr(mod_versions, "resources", lambda: tmp_path / "resources")
    assert Playback(replay).notices == []


def test_a_kept_version_that_has_been_altered_is_not_run(install, home, tmp_path, ran):
    install(1)
    Game(mode="rush").save_replay(replay := tmp_path / "a.replay")
    install(2)
    [kept] = home.glob("code/*/mods/*.py")
    kept.write_text(kept.read_text().replace('"1 "', '"altered"'))
    assert ("has changed" in Playback(replay).notices[0], "altered" in ran.read_text()) == (
        True,
        False,
    )


OFF = '''"""Makes a mess."""
from tetris_ecs import *
open({ran!r}, "a").write("{name} ")
mod = Mod(title="Big {name}", needs=["fog"])
@mod.bot
class {name}(Bot):
    def judge(self, landing): return 0
'''


def test_no_mod_runs_until_it_is_switched_on_or_asked_for(user, write, cli, ran, monkeypatch):
    for name, file in (("one", "home/mods/one.py"), ("two", "site/fx/two.py")):
        write(file, OFF.format(ran=str(ran), name=name))
    write("site/fx/__init__.py", f"open({str(ran)!r}, 'a').write('package ')")
    write("site/fx-1.dist-info/METADATA", "Metadata-Version: 2.1\nName: fx\nVersion: 1\n")
    monkeypatch.syspath_prepend(write("site/x", "").parent)
    write("site/fx-1.dist-info/entry_points.txt", "[tetris_ecs.mods]\ntwo = fx.two\n")
    write("home/puzzles/messy.toml", 'mods = ["one"]\nhint = "Mind it"')
    listed = cli("list").out
    assert (listed.count("Makes a mess."), "Mind it" in listed) == (2, True)
    assert "one" in listed.partition("Bots: ")[2] and "two" in listed.partition("Bots: ")[2]
    at_title(user).visit("Together/Versus")
    user.tap("escape")
    user.visit("Create/Mods")
    for title in ("Big one", "Big two"):
        user.go_to(title)
        user.wait(0.2)
        assert {"Makes a mess.", "It brings in Fog."} <= set(user.texts)
    assert ran.read_text() == ""
    user.choose("Big one")
    assert (ran.read_text(), user.top.showcase.game is not None) == ("one ", True)


def test_asking_for_one_mods_bot_runs_no_other_mod(write, cli, ran):
    for name in ("one", "two"):
        write(f"home/mods/{name}.py", OFF.format(ran=str(ran), name=name))
    cli("simulate", "--bot", "two", "--games", 1, "--pieces", 2)
    assert ran.read_text() == "two "


def test_a_match_and_a_simulation_keep_their_code_too(user, mod_file, cli, tmp_path):
    games = Match(2, mods=[mod_file("# In a match")]).games
    store_round(user.stage, series := Series(), games, ["A", "B"], [0], "bot", ended=True)
    words = "--bot", "easy", "--games", 1, "--pieces", 2, "--replays", tmp_path / "out"
    cli("simulate", "--mod", mod_file("# Simulated"), *words)
    mod_file("# Edited")
    assert [Playback(e).notices for e in (series.path, tmp_path / "out/1.replay")] == [[], []]


@pytest.mark.parametrize(
    ("main", "data", "found"),
    [
        ("mods/pay/__init__.py", "mods/pay/pay.json", 'parent / "pay.json"'),
        ("mods/pay.py", "assets/pay.txt", 'parents[1] / "assets/pay.txt"'),
    ],
)
def test_an_upgrade_of_only_a_file_that_a_mod_reads_strands_nothing(
    cli, zip_of, tmp_path, main, data, found
):
    code = f"""from pathlib import Path
from tetris_ecs import *
mod, points = Mod(), int((Path(__file__).{found}).read_text())
@mod.on(PieceLocked)
def pay(board, event):
    board[Tally].score += points
"""
    files = {"bundle.toml": 'id = "1"', "modes/rush.toml": 'mods = ["pay"]', main: code}
    for points in (1000, 2000, 3000):
        cli("install", zip_of(files | {data: str(points)}), "--trust")
        play(Game(mode="rush"), "hard_drop").save_replay(tmp_path / f"{points}.replay")
    for points in (1000, 2000, 3000):
        (playback := Playback(tmp_path / f"{points}.replay")).step()
        assert (playback.desync, playback.notices) == (None, [])
        assert playback.games[0].score // 1000 * 1000 == points


def test_a_shipped_bundle_does_not_vouch_for_one_that_had_its_name(cli, zip_of, ran, tmp_path):
    code = f"from tetris_ecs import Mod\nmod = Mod()\nopen({str(ran)!r}, 'a').write('ran')"
    files = {"bundle.toml": 'name = "Sand"', "modes/rush.toml": 'mods = ["x"]', "mods/x.py": code}
    cli("install", zip_of(files), "--trust")
    Game(mode="rush").save_replay(replay := tmp_path / "a.replay")
    cli("install", zip_of({"bundle.toml": 'name = "Sand"\nversion = 2', "modes/rush.toml": ""}))
    cli("replay", replay, "--verify")
    cli("uninstall", "sand")
    assert "add --trust" in cli("replay", replay, "--verify", status=1).err


def test_an_earlier_release_s_kept_game_outlasts_a_comment_in_its_mod(user, mod_file, write, home):
    playing(user, mods=[path := mod_file("", folder="work")])
    user.tap("space")
    user.top.leave()
    shutil.rmtree(home / "code")
    mod_file("# A comment.", folder="work")
    write("home/settings.toml", f"kept_mods = [{str(path)!r}]".replace("\\\\", "/"))
    tidy_up(user.stage)
    assert continued(user).game.pieces == 2


def test_the_migration_runs_a_puzzles_mod_only_to_upgrade_its_bundle(
    user, context, cli, zip_of, write, ran
):
    level = 'name = "{}"\nmods = ["x"]\nqueue = "I"\nboard = "XXX....XXX"\ngoal.lines = 1'
    code = f"from tetris_ecs import Mod\nmod = Mod()\nopen({str(ran)!r}, 'a').write('ran')"
    files = {"bundle.toml": 'id = "1"\nname = "B"\npuzzles = ["a"]', "mods/x.py": code}
    cli("install", zip_of(files | {"puzzles/a.toml": level.format("Frist")}), "--trust")
    solved = score_table_of(load_puzzle("b.a"))[0]
    write("home/settings.toml", f'solved = ["{solved}"]\nmedals = ["b/a=3"]')
    mod_from_source.cache_clear()
    ran.write_text("")
    tidy_up(User(context).stage)
    assert ran.read_text() == ""
    cli("install", zip_of(files | {"puzzles/a.toml": level.format("First")}), "--trust")
    assert medals_in(at_title(User(context)), "b") == [3]

"""Bundles: how names are found in them, and packing, installing, upgrading and uninstalling."""

import contextlib
import io
import json
import os
import shutil
import stat
import zipfile
from pathlib import Path

import pytest

from tests.net.table import Table
from tests.support import play, png, silence
from tetris_ecs import Game, TetrisError
from tetris_ecs.content.files.bundles import bundles, own_bundles
from tetris_ecs.content.files.places import PUZZLES
from tetris_ecs.content.sharing import archive
from tetris_ecs.content.sharing.archive import read_archive
from tetris_ecs.play.score_records import kind_of_game, new_replay_path, record_of
from tetris_ecs.play.stored import high_scores, installing
from tetris_ecs.play.stored.progress import read_progress, save_progress

PAYS = """
from pathlib import Path
from tetris_ecs import *
Path({ran!r}).touch()
mod = Mod()
points = mod.setting("points", 1)
@mod.system(Phase.SCORE)
def pay(board):
    board[Tally].score += board[points]
"""
DATA = {
    "bundle.toml": 'name = "Corners"\nversion = "1"\n',
    "modes/rush.toml": 'name = "Rush"\nrules = "tight"\n',
    "rules/tight.toml": 'extends = "modern"\nshapes = "vees"\n[board]\nwidth = 7\n',
    "shapes/vees.toml": '[[shape]]\nname = "V"\ncells = ["#.", "##"]\n',
}


@pytest.fixture
def ran(tmp_path):
    """The file that the bundle's Python makes, if it is run."""
    return tmp_path / "ran"


@pytest.fixture
def with_python(ran):
    mode = DATA["modes/rush.toml"] + 'mods = ["pay:points=3"]\n'
    return DATA | {"modes/rush.toml": mode, "mods/pay.py": PAYS.format(ran=str(ran))}


def files_under(folder):
    return {
        path: path.read_bytes()
        for path in folder.rglob("*")
        if path.is_file() and path.suffix != ".lock"
    }


def score_of(game):
    game.tick()
    return game.score


def test_a_mode_starts_a_whole_game_and_given_options_win(folder_of, with_python):
    folder_of(with_python)
    for mode in ("rush", "corners.rush", "Corners.Rush"):
        game = Game(mode=mode)
        assert (game.width, game.piece.name, score_of(game)) == (7, "V", 3)
    game = Game("nes", mode="rush", mods=["pay:points=5", "fog"])
    assert (game.width, game.piece.name != "V", score_of(game)) == (10, True, 5)
    assert score_of(Game(mode="rush", mods=["corners.pay"])) == 3
    assert Game(mode="rush", size=(9, 9), shapes="pentominoes").width == 9


def test_inside_a_bundle_a_name_is_its_own_file_first(folder_of, write):
    write("home/shapes/vees.toml", '[[shape]]\nname = "Mine"\ncells = "#"\n')
    own_modern = {"rules/modern.toml": 'extends = "modern"\n[board]\nheight = 9\n'}
    folder_of(DATA | own_modern)
    game = Game(mode="rush")
    assert (game.piece.name, game.height) == ("V", 9)
    assert (Game().height, Game(shapes="vees").piece.name) == (20, "Mine")
    assert Game(shapes="corners.vees").piece.name == "V"


def test_a_bundles_mod_needs_its_own_first_and_its_rules_suggest_its_theme(
    folder_of, with_python, mod_file
):
    mod_file("", "pay")
    more = {
        "mods/top.py": 'from tetris_ecs import Mod\nmod = Mod(needs=["pay"])',
        "themes/dusk.toml": "",
    }
    folder_of(with_python | more | {"rules/lit.toml": 'theme = "dusk"'})
    assert score_of(Game(mods=["top", "pay"])) == 1
    assert Game("lit").board.rules.theme == "corners.dusk"


def test_a_bare_name_must_be_unambiguous(folder_of):
    folder_of(DATA)
    folder_of(DATA | {"bundle.toml": 'name = "Other"'}, "home/bundles/other")
    with pytest.raises(TetrisError, match=r"Say 'corners\.rush' or 'other\.rush'"):
        Game(mode="rush")
    with pytest.raises(TetrisError, match="needs the bundle 'gone', which is not installed"):
        Game(mode="gone.rush")
    with pytest.raises(TetrisError, match="Did you mean 'master'"):
        Game(mode="mastr")


def test_a_users_file_keeps_a_name_that_a_shipped_game_now_has(write, mod_file, cli):
    write("home/modes/master.toml", 'name = "Mine"\n[goal]\nlines = 3')
    mod_file("mod.figure('Mine')(lambda board: 1)", "sand")
    assert Game(mode="master", mods=["sand"]).figures == {"Mine": 1}
    assert "Grade" in Game(mode="master.master").figures
    assert "Grains" in Game(mode="sand").figures
    assert cli("new", "mode", "rogue").out.strip().endswith("rogue.toml")


def test_a_users_mode_names_rules_of_the_same_name_as_another_mode(write):
    write("home/modes/wide.toml", "")
    write("home/rules/wide.toml", "[board]\nwidth = 17")
    write("home/modes/mine.toml", 'rules = "wide"')
    assert Game(mode="mine").width == 17


def test_its_puzzles_come_in_the_order_that_it_lists(folder_of):
    puzzles = {f"puzzles/{name}.toml": 'queue = "V"\nrules = "tight"' for name in "abc"}
    folder_of(DATA | puzzles | {"bundle.toml": 'puzzles = ["c", "puzzles/b.toml"]'})
    assert list(PUZZLES.names())[-3:] == ["corners.c", "corners.b", "corners.a"]
    assert Game.from_puzzle("corners.c").width == 7


def test_a_mode_never_runs_a_file_that_is_not_installed(folder_of, with_python, ran, write, cli):
    folder = folder_of(with_python, "downloads/corners")
    with pytest.raises(TetrisError, match="not installed, so it has not been run"):
        Game(mode=folder / "modes" / "rush.toml")
    with pytest.raises(TetrisError, match="is a path"):
        Game(mode=write("m.toml", f"mods = [{json.dumps(str(folder / 'mods' / 'pay.py'))}]"))
    with pytest.raises(TetrisError, match="There is no mod 'pay'"):
        write("downloads/pay.py", with_python["mods/pay.py"])
        Game(mode=write("downloads/m.toml", 'mods = ["pay"]'))
    for checked in (folder, folder / "bundle.toml", folder / "modes" / "rush.toml"):
        assert "been run" in cli("check", checked, status=1).err
    cli("bundle", folder, folder.with_suffix(".zip"))
    for command in ("check", "install"):
        assert "mods/pay.py" in cli(command, folder.with_suffix(".zip"), status=1).err
    assert (ran.exists(), "corners" in bundles()) == (False, False)


def test_a_bundle_made_in_one_home_plays_in_another(folder_of, write, cli, tmp_path, monkeypatch):
    write("home/rules/tight.toml", DATA["rules/tight.toml"])
    write("home/shapes/vees.toml", DATA["shapes/vees.toml"])
    write("home/shapes/private.toml", DATA["shapes/vees.toml"])
    write("home/assets/pop.wav", silence())
    write("home/mods/pay/star.png", png())
    code = PAYS.format(ran=os.devnull) + 'mod.sound("pop.wav"), mod.image("star.png")'
    write("home/mods/pay/__init__.py", code)
    top = 'from tetris_ecs import Mod\nmod = Mod(needs=["pay", "tide", "lock"])'
    mode = DATA["modes/rush.toml"] + 'mods = ["top"]'
    folder_of({"bundle.toml": "", "modes/rush.toml": mode, "mods/top.py": top, ".git/x": "x"})
    assert "Added your rules/tight.toml" in cli("bundle", "corners", out := tmp_path / "c.zip").out
    made = play(Game(mode="rush", seed=1), "hard_drop")
    assert [name.removeprefix("corners/") for name in zipfile.ZipFile(out).namelist()] == [
        *("assets/pop.wav", "bundle.toml", "modes/rush.toml", "mods/pay/__init__.py"),
        *("mods/pay/star.png", "mods/top.py", "rules/tight.toml", "shapes/vees.toml"),
    ]
    monkeypatch.setenv("TETRIS_ECS_HOME", str(tmp_path / "friend"))
    assert "Installed corners" in cli("install", out.rename(tmp_path / "c (1).zip"), "--trust").out
    theirs = play(Game(mode="rush", seed=1), "hard_drop")
    assert (theirs.rows(), theirs.score) == (made.rows(), made.score)


@pytest.mark.parametrize(
    ("rules", "words"),
    [("../../../rules/x.toml", "leaves the bundle"), ("gone", "no rule set 'gone'")],
)
def test_packing_names_what_it_cannot_gather(folder_of, write, cli, tmp_path, rules, words):
    write("home/rules/x.toml", "")
    folder = folder_of({"bundle.toml": "", "modes/m.toml": f'rules = "{rules}"'})
    assert words in cli("bundle", folder, tmp_path / "c.zip", status=1).err
    assert not (tmp_path / "c.zip").exists()


@pytest.mark.sampled(1)
@pytest.mark.parametrize("top", ["", "corners-main/", "./", "corners\\"])
def test_a_zip_as_people_make_it_installs_with_no_question(zip_of, cli, home, top):
    files = DATA | {"bundle.toml": DATA["bundle.toml"].encode("utf-16"), ".DS_Store": "x"}
    litter = {zipfile.ZipInfo("__MACOSX/._x.py"): "x"}
    assert "Installed Corners, version 1: 1 mode" in cli("install", zip_of(files | litter, top)).out
    assert Game(mode="rush").width == 7
    assert "corners.rush" in cli("list").out


def link(name):
    entry = zipfile.ZipInfo(name)
    entry.external_attr = (stat.S_IFLNK | 0o777) << 16
    return entry


def packed_by(method):
    entry = zipfile.ZipInfo("a")
    entry.compress_type = method
    return entry


REFUSED = {
    "up": (lambda: {"../evil.toml": ""}, "leaves the bundle"),
    "up, inside": (lambda: {"modes/../../evil.toml": ""}, "leaves the bundle"),
    "up, on Windows": (lambda: {"modes\\..\\..\\evil.toml": ""}, "leaves the bundle"),
    "absolute": (lambda: {"/evil.toml": ""}, "leaves the bundle"),
    "a drive": (lambda: {"C:evil.toml": ""}, "leaves the bundle"),
    "a link": (lambda: {link("assets/x"): "elsewhere"}, "is a link"),
    "a device": (lambda: {"assets/nul.png": ""}, "cannot name a file"),
    "a hidden suffix": (lambda: {"mods/a.py.": ""}, "cannot name a file"),
    "case": (lambda: {"Modes/Rush.toml": ""}, "twice"),
    "a file and a folder": (lambda: {"modes": ""}, "twice"),
    "many": (lambda: {f"assets/{n}": "" for n in range(1997)}, "limit of 2,000"),
    "large": (lambda: {"assets/x": bytes(64 << 20)}, "limit of 64 MiB"),
    "bzip2": (lambda: {packed_by(zipfile.ZIP_BZIP2): "x"}, "compression"),
    "a bad file": (
        lambda: {"rules/tight.toml": "widht = 3"},
        "given.zip/rules/tight.toml: unknown key",
    ),
    "a missing part": (lambda: {"modes/rush.toml": 'rules = "gone"'}, "no rule set 'gone'"),
    "a missing puzzle": (
        lambda: {"bundle.toml": 'name = "Corners"\npuzzles = ["x"]'},
        "no puzzle 'x'",
    ),
    "a bad picture": (
        lambda: {
            "mods/a.py": "from tetris_ecs import Mod\nmod = Mod()\nmod.image('a.png')",
            "assets/a.png": "no picture",
        },
        "given.zip/assets/a.png: the picture cannot be drawn",
    ),
    "bad weights": (lambda: {"weights/w.toml": "= ="}, "given.zip/weights/w.toml"),
    "Notepad's suffix": (lambda: {"modes/b.toml.txt": ""}, "'modes/b.toml.txt'. Take .txt off"),
    "too deep": (lambda: {"puzzles/easy/a.toml": ""}, "'puzzles/easy/a.toml'. Put it straight"),
    "a slip": (lambda: {"puzzle/b.toml": ""}, "'puzzle/b.toml'. Put it straight into puzzles"),
    "another suffix": (lambda: {"puzzles/b.txt": 'queue = "T"'}, "End its name with .toml"),
    "a name inside another": (
        lambda: {"puzzles/easy/a.toml": "", "themes/t.toml": "# See data.toml"},
        "'puzzles/easy/a.toml'",
    ),
    "no folder": (lambda: {"b.toml": ""}, "never find 'b.toml'"),
    "no package": (lambda: {"mods/a/main.py": ""}, "never find 'mods/a/main.py'"),
    "many levels": (
        lambda: (
            {f"puzzles/{n}.toml": 'queue = "T"' for n in range(201)}
            | {"bundle.toml": f"puzzles = {[*range(201)]}"}
        ),
        "'200' is past the limit of 200 levels",
    ),
    "a bad name": (lambda: {"bundle.toml": 'name = "../"'}, "cannot name a bundle"),
    "newer": (lambda: {"bundle.toml": "format = 2"}, "newer release"),
}


@pytest.mark.sampled(7)
@pytest.mark.parametrize("name", REFUSED)
def test_a_bad_bundle_is_refused_and_the_old_one_is_untouched(zip_of, cli, home, tmp_path, name):
    cli("install", zip_of(DATA))
    before, (more, words) = files_under(home), REFUSED[name]
    refusal = cli("install", zip_of(DATA | more()), "--trust", status=1).err
    assert words in refusal.replace("\\", "/")
    assert files_under(home) == before
    assert sorted(path.name for path in tmp_path.iterdir()) == ["given.zip", "home"]


def test_what_is_no_bundle_is_named(zip_of, write, cli, folder_of, tmp_path):
    assert "no bundle.toml" in cli("install", zip_of({"a": ""}), status=1).err
    assert "no bundle.toml" in cli("check", tmp_path, status=1).err
    assert (
        "damaged" in cli("install", write("cut.zip", zip_of(DATA).read_bytes()[:99]), status=1).err
    )
    two = zip_of({"a/bundle.toml": "", "b/bundle.toml": ""})
    assert "'a/' and 'b/' are each a bundle" in cli("install", two, status=1).err
    assert "a zip or a folder" in cli("install", write("one.py", ""), status=1).err
    astray = zip_of({"bundle.toml": "", "README.md": ""})
    assert "nothing to install" in cli("install", astray, status=1).err
    bad = folder_of(DATA | {"modes/rush.toml": 'size = "x"'}, "bad")
    assert "rush.toml: size" in cli("bundle", bad, tmp_path / "out.zip", status=1).err
    folder = folder_of(DATA, "src")
    (folder / "x").symlink_to(tmp_path / "cut.zip")
    assert "is a link" in cli("bundle", folder, tmp_path / "out.zip", status=1).err


def test_an_upgrade_and_an_uninstall_keep_scores_and_progress(zip_of, with_python, cli, home):
    cli("install", zip_of(with_python | {"assets/old.txt": ""}), "--trust")
    record = high_scores.add(record_of(Game(mode="rush"), "Ann", new_replay_path()), [])
    save_progress({"corners.pay.A": {}}, {"corners.pay.A": {"n": 1}})
    newer = {
        "bundle.toml": 'name = "Corners"\nversion = 2',
        "mods/pay.py": with_python["mods/pay.py"] + 'mod.setting("new", 1)',
        "rules/tight.toml": DATA["rules/tight.toml"] + "[lock]\ndelay_ticks = 9",
    }
    said = cli("install", zip_of(with_python | newer), "--trust").out
    assert "Replaced version 1 of Corners with version 2" in said
    assert kind_of_game(Game("tight", mode="rush"))[0] == record.kind
    for other in ({"rules": "nes", "size": (7, 20)}, {"mods": ["fog"]}, {"mods": ["pay:new=2"]}):
        assert kind_of_game(Game(mode="rush", **other))[0] != record.kind
    assert sorted(path.name for path in (home / "bundles" / "corners").iterdir()) == [
        *(".installed", "bundle.toml", "modes", "mods", "rules", "shapes")
    ]
    cli("uninstall", "Corners")
    assert (list((home / "bundles").iterdir()), (home / "set-aside").exists()) == ([], False)
    assert (high_scores.records(), read_progress()) == ([record], {"corners.pay.A": {"n": 1}})
    assert "No bundle 'corners' is installed" in cli("uninstall", "corners", status=1).err
    assert "comes with the game" in cli("uninstall", "sand", status=1).err
    assert "No bundle" in cli("uninstall", "..", status=1).err


def test_a_name_is_the_same_however_its_accent_is_typed(zip_of, cli):
    for name in ("Caf\u00e9", "Cafe\u0301"):
        cli("install", zip_of(DATA | {"bundle.toml": f'name = "{name}"'}))
    assert [key for key in bundles() if key.startswith("caf")] == ["caf\u00e9"]


@pytest.mark.parametrize("spelling", ["\u00e9", "e\u0301"])
def test_a_name_in_utf_8_that_the_zip_does_not_mark_is_read(zip_of, cli, spelling):
    files = DATA | {"modes/rush.toml": 'rules = "\u00e9"', "Icon\r": ""}
    stand_in = "Q" * len(spelling.encode())
    path = zip_of(files | {f"rules/{stand_in}.toml": "[board]\nwidth = 5"})
    packed, name = path.read_bytes(), f"rules/{stand_in}".encode()
    path.write_bytes(packed.replace(name, f"rules/{spelling}".encode()))
    cli("install", path)
    assert Game(mode="rush").width == 5


@pytest.mark.parametrize("where", ["__init__.py", "mods/thumbs.db/__init__.py"])
def test_python_in_an_odd_place_is_asked_about_too(folder_of, cli, ran, where):
    folder = folder_of(DATA | {where: PAYS.format(ran=str(ran))}, "given")
    assert where in cli("check", folder, status=1).err
    assert not ran.exists()


@pytest.mark.parametrize("added", [".env", "modes/.git/config"])
def test_a_hidden_file_that_was_added_is_set_aside(zip_of, write, cli, home, added):
    cli("install", zip_of(DATA))
    write(f"home/bundles/corners/{added}", "mine")
    cli("uninstall", "corners")
    assert (home / "set-aside" / "corners-1" / added).read_text() == "mine"


def test_a_bundle_is_not_installed_over_itself_by_another_path(folder_of, cli):
    roundabout = folder_of(DATA) / ".." / ".." / "bundles" / "corners"
    assert "in your folder already" in cli("install", roundabout, status=1).err


def test_rules_in_any_other_folder_called_modes_extend_those_beside_them(write):
    write("work/modes/base.toml", "[board]\nwidth = 5")
    assert Game(write("work/modes/fast.toml", 'extends = "base"')).width == 5


def test_a_stray_full_stop_names_no_bundle():
    with pytest.raises(TetrisError, match="Did you mean 'nes'"):
        Game(rules="nes.")


def test_work_that_was_made_or_edited_here_is_set_aside(folder_of, zip_of, cli, home):
    folder = folder_of(DATA | {"notes.txt": "Mine"})
    assert "needs no installing" in cli("install", folder, status=1).err
    assert "are kept in" in cli("install", zip_of(DATA)).out
    (folder / "modes" / "rush.toml").write_text("# Edited")
    assert "are kept in" in cli("uninstall", "corners").out
    assert (home / "set-aside/corners-1/notes.txt").read_text() == "Mine"
    assert (home / "set-aside/corners-2/modes/rush.toml").read_text() == "# Edited"


@pytest.mark.sampled(1)
@pytest.mark.parametrize("error", [OSError(28, "No space left on device"), KeyboardInterrupt()])
@pytest.mark.parametrize(("kind", "name"), [(os, "fsync"), (Path, "replace")])
def test_an_upgrade_that_is_stopped_at_any_step_leaves_one_whole(
    zip_of, cli, monkeypatch, kind, name, error
):

    old, real = zip_of(DATA, name="old.zip"), getattr(kind, name)
    new = zip_of(DATA | {"bundle.toml": 'name = "Corners"\nversion = "2"', "rules/tight.toml": ""})
    for stop in range(1, 99):
        installing.install(archive.read_archive(old), old)
        calls = []

        def failing(*given, calls=calls, stop=stop):
            calls.append(given)
            if len(calls) >= stop:
                raise error
            return real(*given)

        with monkeypatch.context() as disk, contextlib.suppress(TetrisError, KeyboardInterrupt):
            disk.setattr(kind, name, failing)
            installing.install(archive.read_archive(new), new)
        assert (bundles()["corners"].manifest.version, Game(mode="rush").width) in (
            ("1", 7),
            ("2", 10),
        )
        if len(calls) < stop:
            break
    assert stop > 3 and Game(mode="rush").width == 10


def test_a_replay_and_a_room_name_the_bundle_that_they_need(
    zip_of, with_python, cli, tmp_path, home
):
    cli("install", zip_of(with_python), "--trust")
    play(Game(mode="rush"), "hard_drop").save_replay(replay := tmp_path / "a.replay")
    table = Table(0, capacity=3, mode="rush")
    cli(
        "install",
        zip_of(with_python | {"mods/pay.py": with_python["mods/pay.py"] + "#"}),
        "--trust",
    )
    assert "bundle 'corners', version 1. Yours differs" in table.join().problem
    shutil.rmtree(home / "code")  # As if it were a friend's replay.
    assert "with the bundle 'corners'" in cli("replay", replay, "--verify").err
    cli("uninstall", "corners")
    assert (
        "the bundle 'corners', version 1, is missing"
        in cli("replay", replay, "--verify", status=1).err
    )
    assert "uses the bundle 'corners', version 1. Install it" in table.join().problem


def test_check_reads_every_file_of_a_zip_and_speaks_of_no_temporary_folder(zip_of, cli):
    path = zip_of(DATA | {"themes/bad.toml": "blocks = 3"})
    printed = cli("check", path, "--json", status=1)
    found = [json.loads(line) for line in printed.out.splitlines()]
    assert [each["kind"] for each in found] == ["bundle", "shapes", "rules", "mode"]
    assert all(each["file"].startswith(str(path)) for each in found)
    assert printed.err.startswith(str(path / "themes" / "bad.toml"))


@pytest.mark.parametrize(("answer", "status"), [("y\n", 0), ("\n", 1)])
def test_a_terminal_is_asked(zip_of, with_python, cli, ran, monkeypatch, answer, status):
    terminal = io.StringIO(answer)
    terminal.isatty = lambda: True
    monkeypatch.setattr("sys.stdin", terminal)
    assert "mods/pay.py" in cli("install", zip_of(with_python), status=status).err
    assert ran.exists() == ("corners" in bundles()) == (not status)


@pytest.mark.parametrize(
    "changed",
    [
        lambda name: name.replace("bundle.toml", "Bundle.toml"),
        lambda name: name.replace("modes/", "Modes/"),
        lambda name: f"downloads/corners/{name}",
        lambda name: name.replace("rush", "Rush"),
    ],
    ids=["a capital manifest", "a capital folder", "a folder in a folder", "a capital file"],
)
def test_a_zip_as_explorer_makes_it_installs(zip_of, cli, changed):
    files = DATA | {"bundle.toml": 'name = "Corners"\nmodes = ["rush"]'}
    files = {f"corners/{changed(name)}": text for name, text in files.items()}
    cli("check", path := zip_of(files | {"README.txt": "Beside the folder."}))
    cli("install", path)
    assert Game(mode="corners.rush").width == 7


@pytest.mark.parametrize(
    ("top", "rules", "code_page"), [("Café", "étroit", "cp437"), ("Уголки", "правила", "cp866")]
)
def test_names_in_explorers_code_page_are_read(zip_of, cli, top, rules, code_page):
    mode = {"modes/rush.toml": f'rules = "{rules}"', "bundle.toml": ""}
    path = zip_of(
        mode | {f"rules/{'Q' * len(rules)}.toml": "board.width = 5"}, "Z" * len(top) + "/"
    )
    packed = path.read_bytes().replace(b"Q" * len(rules), rules.encode(code_page))
    path.write_bytes(packed.replace(b"Z" * len(top) + b"/", f"{top}/".encode(code_page)))
    cli("install", path)
    assert Game(mode=f"{top.lower()}.rush").width == 5


def test_a_file_off_the_shelves_is_refused_in_place_too_unless_it_is_used_or_left_out(
    folder_of, cli, tmp_path
):
    used = {"modes/rush.toml": 'rules = "../more/wide.toml"', "more/wide.toml": ""}
    folder = folder_of(DATA | used | {"_drafts/a.toml": "", "pyproject.toml": ""})
    cli("check", folder)
    folder_of({"modes/b.toml.txt": ""})
    assert "modes/b.toml.txt" in cli("check", folder, status=1).err
    assert "modes/b.toml.txt" in cli("bundle", folder, tmp_path / "c.zip", status=1).err


def test_an_install_waits_for_a_scanner_that_holds_a_file(zip_of, cli, monkeypatch):
    real, refused = Path.replace, set()

    def held_once(old, new):
        if (old, new) not in refused:
            refused.add((old, new))
            raise PermissionError(13, "Access is denied")
        return real(old, new)

    monkeypatch.setattr(Path, "replace", held_once)
    monkeypatch.setattr(Path, "rename", held_once)
    for version in (1, 2):
        cli("install", zip_of(DATA | {"bundle.toml": f'name = "Corners"\nversion = {version}'}))
    assert [each.manifest.version for each in own_bundles()] == ["2"]
    cli("uninstall", "corners")
    assert own_bundles() == ()


def test_a_capital_assets_folder_and_a_plain_file_called_mods_do_no_harm(zip_of, cli):
    code = "from tetris_ecs import Mod\nmod = Mod()\nmod.sound('Assets/a.wav'), mod.sound('a.wav')"
    said = cli("install", zip_of(DATA | {"mods/a.py": code, "Assets/a.wav": silence()}), "--trust")
    assert "1 mod," in said.out
    assert "1 mode" in cli("install", zip_of(DATA | {"mods": ""})).out


def test_packing_finds_a_mods_needs_under_any_name_for_mod(folder_of, mod_file, cli, tmp_path):
    mod_file("", "base")
    top = 'from tetris_ecs import Mod as Plugin\nmod = Plugin(needs=["base"])'
    folder_of({"bundle.toml": "", "mods/top.py": top})
    assert "Added your mods/base.py" in cli("bundle", "corners", tmp_path / "c.zip").out


def test_a_locked_name_must_be_one_of_the_bundles_themes_or_tunes(folder_of, cli):
    folder = folder_of({"bundle.toml": 'locked = ["caev"]', "themes/cave.toml": ""}, "elsewhere")
    words = " ".join(cli("check", folder, status=1).err.split())
    assert "locked: there is no theme or tune 'caev' in the bundle. Did you mean 'cave'?" in words


def test_an_editors_backups_are_left_out(folder_of):
    files = {"bundle.toml": "", "modes/m.toml": "", "modes/m.toml~": "", "notes.BAK": ""}
    assert set(read_archive(folder_of(files)).files) == {"bundle.toml", "modes/m.toml"}

"""A bundle is known by its id or, with none, by its name and author. Its key is its for good."""

import json
import shutil
from base64 import b64encode
from pathlib import Path

import pytest

from tests.net.table import Table
from tests.support import play
from tetris_ecs import Game, TetrisError
from tetris_ecs.content.files.bundles import bundles, own_bundles, remember_keys
from tetris_ecs.content.sharing.archive import read_archive
from tetris_ecs.net.bundle_offers import Download, OfferedBundle
from tetris_ecs.net.messages import Part
from tetris_ecs.play.playback import Playback
from tetris_ecs.play.score_records import kind_of_game

ROLLS = """from tetris_ecs import *
mod = Mod(needs=["corners.base"])
@mod.system(Phase.SCORE)
def pay(board):
    board[Tally].score += board.roll(1000)
"""


def files(width=7, **manifest):
    text = "".join(f"{key} = {json.dumps(value)}\n" for key, value in manifest.items())
    rules = {"modes/rush.toml": 'rules = "own"', "rules/own.toml": f"board.width = {width}"}
    return {"bundle.toml": text} | rules


@pytest.fixture
def install(cli, zip_of):
    return lambda *width, **more: cli("install", zip_of(files(*width, **more))).out


def widths():
    return {each.key: Game(mode=f"{each.key}.rush").width for each in own_bundles()}


@pytest.mark.parametrize(
    ("one", "other", "keys"),
    [
        ({"name": "A", "id": "1"}, {"name": "A", "id": "2"}, ("a", "a-2")),
        ({"name": "A", "author": "Ana"}, {"name": "A", "author": "Bo"}, ("a", "a-2")),
        ({"name": "A", "id": "1"}, {"name": "A"}, ("a", "a-2")),
        ({"name": "Tetris+"}, {"name": "Tetris++"}, ("tetris", "tetris-2")),
        ({"name": "खेल"}, {"name": "खोल"}, ("खेल", "खोल")),
    ],
)
def test_another_bundle_installs_beside_and_each_upgrades_only_itself(install, one, other, keys):
    install(5, **one), install(6, **other)
    assert widths() == dict(zip(keys, (5, 6), strict=True))
    install(8, **other, version=2), install(9, **one, version=2)
    assert widths() == dict(zip(keys, (9, 8), strict=True))


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ({"name": "A", "id": "1"}, {"name": "New title", "author": "Ana", "id": "1"}),
        ({"name": "A", "author": "Ana"}, {"name": "A", "author": "Ana"}),
        ({"name": "A", "author": "Ana"}, {"name": "A", "author": "Ana", "id": "1"}),
    ],
)
def test_the_same_bundle_upgrades_and_keeps_its_table_of_scores(install, home, one, other):
    install(**one)
    kind = kind_of_game(Game(mode="rush"))[0]
    assert "Replaced version 1 of A" in install(**other, version=2)
    assert [(each.key, each.manifest.version) for each in own_bundles()] == [("a", "2")]
    assert (kind_of_game(Game(mode="rush"))[0], (home / "set-aside").exists()) == (kind, False)


def test_one_that_cannot_be_told_from_an_upgrade_deletes_nothing(install, home):
    install(5, name="My campaign")
    assert "same version and no id" in install(6, name="My campaign")
    assert "5" in (home / "set-aside/my-campaign-1/rules/own.toml").read_text()


def test_a_key_outlasts_an_uninstall_and_is_never_anothers(install, cli):
    install(5, name="A", id="1")
    cli("uninstall", "a")
    assert "as a-2" in install(6, name="A", id="2")
    install(5, name="Retitled", id="1")
    assert widths() == {"a": 5, "a-2": 6}


def test_uninstall_takes_a_title_and_never_guesses(install, cli):
    install(5, name="Tetris+"), install(6, name="Tetris++")
    install(name="Two of us", id="1"), install(name="Two of us", id="2")
    cli("uninstall", "Tetris++")
    assert "Say 'two-of-us' or 'two-of-us-2'" in cli("uninstall", "Two of us", status=1).err
    assert widths() == {"tetris": 5, "two-of-us": 7, "two-of-us-2": 7}


def test_only_one_with_no_id_takes_the_place_of_a_shipped_one(install):
    install(name="Sand", id="1"), install(name="Pairs")
    assert ([*widths()], bundles()["sand"].is_shipped) == (["pairs", "sand-2"], True)


def test_one_with_no_name_is_one_bundle_however_often_it_is_installed(cli, zip_of, home):
    for _ in range(3):
        cli("install", zip_of(files(), name="My Game.zip"))
    assert [each.name for each in (home / "bundles").iterdir()] == ["my-game"]
    shutil.copytree(home / "bundles/my-game", home / "bundles/my-game.old-1")  # As it was left.
    assert [key for key in bundles() if "game" in key] == ["my-game"]
    cli("uninstall", "my-game")
    assert [*(home / "bundles").iterdir()] == []


def test_an_author_may_retitle_their_own_in_place(cli, home):
    manifest = Path(cli("new", "bundle", "gold").out.strip()) / "bundle.toml"
    remember_keys()
    manifest.write_text(manifest.read_text().replace('"gold"', '"Silver lining"'))
    assert [(e.key, e.manifest.name) for e in own_bundles()] == [("gold", "Silver lining")]
    cli("new", "bundle", "other")
    assert len({each.manifest.id for each in own_bundles()} - {""}) == 2


def test_a_copy_of_a_folder_is_shown_and_must_get_its_own_id_to_be_packed(cli, home, tmp_path):
    shutil.copytree(cli("new", "bundle", "gold").out.strip(), home / "bundles" / "second")
    assert [each.key for each in own_bundles()] == ["gold", "gold-2"]
    assert "the same id" in cli("bundle", "gold-2", tmp_path / "a.zip", status=1).err


def test_a_damaged_file_of_keys_is_set_aside_and_costs_no_installed_bundle_its_key(install, home):
    install(5, name="A", id="1"), install(6, name="A", id="2")
    (home / "bundle-keys.json").write_text("[")
    install(8, name="A", id="2", version=2)
    assert widths() == {"a": 5, "a-2": 8}
    assert (home / "bundle-keys.json.damaged-1").read_text() == "["


@pytest.mark.parametrize("kind", ["puzzle", "bundle"])
def test_a_name_may_have_marks_on_its_letters(cli, kind):
    paths = [Path(cli("new", kind, name).out.strip()) for name in ("खेल", "खोल")]
    assert [path.stem for path in paths] == ["खेल", "खोल"]


def test_a_version_keeps_its_zero(cli, zip_of):
    assert (
        "version 1.10:" in cli("install", zip_of(files() | {"bundle.toml": "version = 1.10"})).out
    )


def test_a_replay_and_a_room_find_a_bundle_that_has_another_key_here(
    install, cli, zip_of, tmp_path, monkeypatch
):
    more = {"modes/rush.toml": 'mods = ["corners.pay"]', "mods/pay.py": ROLLS}
    more["mods/base.py"] = "from tetris_ecs import Mod\nmod = Mod()"
    path = zip_of(files(name="Corners", id="1") | more, name="theirs.zip")
    cli("install", path, "--trust")
    play(Game(mode="rush"), "left left").save_replay(replay := tmp_path / "a.replay")
    table = Table(0, capacity=3, mode="rush")
    monkeypatch.setenv("TETRIS_ECS_HOME", str(tmp_path / "friend"))
    install(name="Corners", id="2")
    cli("install", path, "--trust")
    assert play(Game(mode="corners-2.rush", seed=1), "left left").score > 0
    (playback := Playback(replay)).step(2)
    assert (playback.desync, playback.notices, table.join().problem) == (None, [], "")


def test_a_host_cannot_replace_a_bundle_by_giving_its_id_another_title(install, zip_of):
    install(5, name="A", id="1")
    offered = OfferedBundle(read_archive(zip_of(files(6, name="B", id="1"))))
    download = Download(offered.offer)
    download.add(Part(digest=offered.offer.digest, data=b64encode(offered.zip).decode()))
    with pytest.raises(TetrisError, match="so it was not replaced"):
        download.install()
    assert widths() == {"a": 5}


@pytest.mark.parametrize("has_id", [False, True])
def test_with_no_id_and_no_author_only_a_level_in_common_makes_an_upgrade(cli, zip_of, has_id):
    def install(queues, version, own_id=""):
        levels = {f"puzzles/{n}.toml": f'queue = "{each}"' for n, each in enumerate(queues)}
        manifest = f'id = "{own_id}"\nname = "My campaign"\nversion = {version}'
        cli("install", zip_of(levels | {"bundle.toml": manifest}))
        return {each.key: each.manifest.version for each in own_bundles()}

    install("IO", 1)
    assert install("TS", 2, "b" * has_id) == {"my-campaign": "1", "my-campaign-2": "2"}
    assert install("LT", 3, "b" * has_id) == {"my-campaign": "1", "my-campaign-2": "3"}
    assert install("ZO", 4, "a" * has_id) == {"my-campaign": "4", "my-campaign-2": "3"}


def test_another_id_in_the_same_folder_is_another_bundle(folder_of):
    for own_id in "12":
        folder_of(files(name="A", id=own_id), "home/bundles/a")
        remember_keys()
    assert [*widths()] == ["a-2"]


def test_one_that_was_made_by_hand_keeps_the_key_that_its_old_scores_have(folder_of):
    folder_of(files(name="खेल"), "home/bundles/khel")
    assert [*widths()] == ["ख-ल"]

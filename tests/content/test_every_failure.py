"""Each kind of save, with a failure at each of its file operations in turn, and with a second copy
of the game saving at each of them.

A kind says what the user's files hold as a set of words. Copy "a" and copy "b" each make a change.
"""

import contextlib
import itertools
import json
import shutil
from functools import partial
from types import SimpleNamespace
from unittest.mock import Mock

import pytest

from tests.app.editor.support import save
from tests.content.faulty_disk import FaultyDisk, Killed, kill, refuse
from tests.support import DATA
from tetris_ecs import Game, Match, TetrisError
from tetris_ecs.app.editor.model.document import Document
from tetris_ecs.app.editor.model.workspace import Workspace
from tetris_ecs.app.screens.housekeeping import tidy_up
from tetris_ecs.app.screens.records.exporting import save_copy
from tetris_ecs.app.screens.solo.outcome import Outcome
from tetris_ecs.app.screens.versus.round_records import store_round
from tetris_ecs.app.ui.stage import Stage
from tetris_ecs.content.campaigns import load_campaign
from tetris_ecs.content.files import saving
from tetris_ecs.content.files.places import CAMPAIGNS
from tetris_ecs.content.files.toml_reader import read_toml
from tetris_ecs.content.puzzles import load_puzzle
from tetris_ecs.net.saved_seats import SavedSeat, save_seat, saved_seats
from tetris_ecs.play.playback import Playback
from tetris_ecs.play.series import Series
from tetris_ecs.play.stored import high_scores, history, migration
from tetris_ecs.play.stored.achievements import read_achievements, save_achievements
from tetris_ecs.play.stored.progress import read_progress, save_progress
from tetris_ecs.play.stored.records import replays_folder
from tetris_ecs.play.stored.replays import read_replay
from tetris_ecs.play.stored.settings import SettingsFile
from tetris_ecs.play.suspended_games import new_suspended_path, suspend, suspended_games

SEEDS = {"old": 1, "a": 2, "b": 3}
SEED_OF = {}  # By a replay's bytes, so that each is parsed once.
PACK = 'name = "{}"\n[[shape]]\nname = "V"\ncells = "#"\n'


def whose(replay):
    data = replay.read_bytes()
    if data not in SEED_OF:
        SEED_OF[data] = read_replay(replay)[0].header.setup.seed
    seed = SEED_OF[data]
    return next(name for name in SEEDS if SEEDS[name] == seed)


class Settings:
    """`before` and `after` are what the files hold, and `both` is after the two copies."""

    before, after, both = {"old"}, {"old", "a"}, {"old", "a", "b"}

    def make(self, home):
        (home / "settings.toml").write_text('mods = ["old"]\n')

    def begin(self, stage, name, home):
        stage.change(mods=[*stage.settings.mods, name])
        return stage.save

    def read(self, home):
        file = SettingsFile()
        assert file.problem is None
        return set(file.settings.mods)


class MistypedSettings(Settings):
    def make(self, home):
        (home / "settings.toml").write_text('mods = ["old"]\ncalm = 7\n')

    def read(self, home):
        assert "calm = 7" in (home / "settings.toml").read_text()
        return set(SettingsFile().settings.mods)


class DamagedSettings(Settings):
    before, after, both = set(), {"a"}, {"a", "b"}

    def make(self, home):
        (home / "settings.toml").write_text("Perhaps worth mending.\0")

    def read(self, home):
        assert any("worth mending" in path.read_text() for path in home.glob("settings.toml*"))
        return set(SettingsFile().settings.mods)


class Achievement(Settings):
    def make(self, home):
        save_achievements({"old": 1}, [])

    def begin(self, stage, name, home):
        return partial(stage.achievements.earn, {name: 1})

    def read(self, home):
        return set(read_achievements())


class Score(Settings):
    def make(self, home):
        Outcome(Stage(None), Game(seed=SEEDS["old"]))

    def begin(self, stage, name, home):
        return partial(Outcome, stage, Game(seed=SEEDS[name]))

    def read(self, home):
        found = high_scores.records()
        assert sorted(replays_folder().glob("*.replay")) == sorted(e.replay_path for e in found)
        return {whose(each.replay_path) for each in found}


class FirstScore(Score):
    before, after, both = set(), {"a"}, {"a", "b"}

    def make(self, home):
        pass


class ScoreOverDamage(FirstScore):
    def make(self, home):
        (home / "scores.db").write_text("Not a database, but perhaps worth mending.")

    def read(self, home):
        assert any(b"worth mending" in path.read_bytes() for path in home.glob("scores.db*"))
        return super().read(home) if b"worth" not in (home / "scores.db").read_bytes() else set()


class Round(FirstScore):
    after, both = {"a1", "a2"}, {"a1", "a2", "b1", "b2"}

    def begin(self, stage, name, home):
        games, names = Match(2, seed=SEEDS[name]).games, [name + "1", name + "2"]
        return partial(store_round, stage, Series(), games, names, [0, 1], "bot", ended=True)

    def read(self, home):
        found = high_scores.records()
        assert sorted({each.name for each in found}) == sorted(each.name for each in found)
        assert all(whose(each.replay_path) == each.name[0] for each in found)
        return {each.name for each in found}


class ScoreWithAMod(FirstScore):
    """Its file is edited before the replay is read, so only the kept version can play it."""

    def begin(self, stage, name, home):
        (path := home / "pay.py").write_text("from tetris_ecs import Mod\nmod = Mod()")
        game = Game(seed=SEEDS[name], mods=[path])
        path.write_text("# Edited")
        return partial(Outcome, stage, game)

    def read(self, home):
        assert all(Playback(each.replay_path).notices == [] for each in high_scores.records())
        return super().read(home)


class KeptAgain:
    """Both copies have continued the same game, and leave it."""

    before, after, both = {"old"}, {"a"}, {"a", "b"}
    between = {"old", "a"}

    def make(self, home):
        suspend(Game(seed=SEEDS["old"]), new_suspended_path(), None)

    def begin(self, stage, name, home):
        step = partial(
            suspend, Game(seed=SEEDS[name]), new_suspended_path(), suspended_games()[0][1]
        )
        return partial(stage.retries.save, name, step)

    def read(self, home):
        return {whose(path) for _, path in suspended_games()}


class KeptAndFinished(KeptAgain):
    def begin(self, stage, name, home):
        return partial(Outcome, stage, Game(seed=SEEDS[name]), suspended_games()[0][1])

    def read(self, home):
        return super().read(home) | {whose(each.replay_path) for each in high_scores.records()}


class ModsProgress(Settings):
    def make(self, home):
        save_progress({"m.S": {}}, {"m.S": {"names": ["old"]}})

    def begin(self, stage, name, home):
        step = partial(
            save_progress, {"m.S": {"names": ["old"]}}, {"m.S": {"names": ["old", name]}}
        )
        return partial(stage.retries.save, name, step)

    def read(self, home):
        return set(read_progress()["m.S"]["names"])


class EditedFile:
    """The file has been changed elsewhere since both editors opened it."""

    before, after, both = {"old"}, {"old", "a"}, {"old", "a", "b"}

    def make(self, home):
        (home / "pack.toml").write_text(PACK.format("old"))

    def begin(self, stage, name, home):
        document = Document.open(home / "pack.toml")
        document.text = PACK.format("older")
        document.set(name=name)
        return partial(stage.retries.save, name, partial(save, document, document.path))

    def read(self, home):
        assert (home / "pack.toml").exists()
        return {read_toml(path)["name"] for path in home.glob("pack.toml*")}


class RecoveryCopy:
    before, after, both = {"old"}, {"a"}, {"a", "b"}

    def make(self, home):
        pass

    def begin(self, stage, name, home):
        workspace = Workspace(Document.new("shapes"))
        workspace.document.set(name="old")
        workspace.autosave()
        workspace.document.set(name=name)
        stage.workspace = workspace
        return partial(stage.retries.save, name, workspace.autosave)

    def read(self, home):
        return {json.loads(p.read_text())["tables"]["name"] for p in home.glob("recovery/*.json")}


class ExportedCopy:
    """Both copies want a name that an older file has."""

    before, after, both = {"old"}, {"old", "a"}, {"old", "a", "b"}

    def make(self, home):
        for name, seed in SEEDS.items():
            Game(seed=seed).save_replay(home / f"{name}.replay")
        save_copy(home / "old.replay", "Sprint")

    def begin(self, stage, name, home):
        step = partial(save_copy, home / f"{name}.replay", "Sprint")
        return partial(stage.retries.save, name, step)

    def read(self, home):
        return {whose(path) for path in home.glob("exports/*.replay")}


class SeatTicket(Settings):
    def make(self, home):
        save_seat(self.seat("old"))

    def seat(self, name):
        key = name.encode().hex()
        return SavedSeat(address="a.test", room="Den", player=name, ticket_name=key, secret=key)

    def begin(self, stage, name, home):
        return partial(stage.retries.save, name, partial(save_seat, self.seat(name)))

    def read(self, home):
        return {seat.player for seat in saved_seats()}


KINDS = [Settings, MistypedSettings, DamagedSettings, Achievement]
KINDS += [Score, FirstScore, ScoreOverDamage, ScoreWithAMod, Round]
KINDS += [KeptAgain, KeptAndFinished, ModsProgress, EditedFile, RecoveryCopy]
KINDS += [ExportedCopy, SeatTicket]


@pytest.fixture
def trials(monkeypatch, tmp_path):
    """Gives a fresh folder, and the disk under it, for each operation in turn."""
    monkeypatch.setattr("tetris_ecs.app.ui.stage.Painter", lambda *given: Mock())
    monkeypatch.setattr(saving, "LOCK_WAIT_SECONDS", 0)
    disk = FaultyDisk(monkeypatch, tmp_path)

    def trials(kind):
        (first := tmp_path / "0").mkdir()
        monkeypatch.setenv("TETRIS_ECS_HOME", str(first))
        kind.make(first)
        for at in itertools.count(1):
            disk.arm(None, None)
            home = shutil.copytree(first, tmp_path / str(at), copy_function=shutil.copyfile)
            monkeypatch.setenv("TETRIS_ECS_HOME", str(home))
            yield at, disk, home

    return trials


def struck(disk, at, strike, step):
    """Whether the step got as far as that operation."""
    disk.arm(at, strike)
    with contextlib.suppress(Killed):
        step()
    count = disk.count
    disk.arm(None, None)
    return count >= at


@pytest.mark.sampled(1)
@pytest.mark.parametrize(
    "strike", [refuse(), refuse(lasting=True), kill], ids=["once", "full", "kill"]
)
@pytest.mark.parametrize("kind", KINDS)
def test_a_failure_at_any_operation_loses_nothing(trials, monkeypatch, kind, strike):
    kind = kind()
    for at, disk, home in trials(kind):
        stage = Stage(None)
        if not struck(disk, at, strike, kind.begin(stage, "a", home)):
            break
        if strike is kill:
            monkeypatch.setattr(saving, "LITTER_SECONDS", -1)
            tidy_up(Stage(None))
            whole = kind.before, kind.after, getattr(kind, "between", None)
            assert kind.read(home) in whole, at
            assert not [*home.rglob("*.part"), *home.rglob("*.unscored")], at
        else:
            stage.retries.update(60)
            assert (kind.read(home), stage.retries.problem) == (kind.after, ""), at
            tidy_up(Stage(None))
            assert kind.read(home) == kind.after, at
    assert at > 8
    assert kind.read(home) == kind.after


@pytest.mark.sampled(1)
@pytest.mark.parametrize("kind", KINDS)
def test_another_copy_saving_at_any_operation_loses_nothing(trials, kind):
    kind = kind()
    for at, disk, home in trials(kind):
        one, other = Stage(None), Stage(None)
        first, second = kind.begin(one, "a", home), kind.begin(other, "b", home)
        if not struck(disk, at, lambda disk, second=second: second(), first):
            break
        for stage in (one, other):
            stage.retries.update(60)
        assert kind.read(home) == kind.both, at
    assert at > 8


class OldRelease:
    """Progress in the settings, scores of format 2, and a mod of which no copy has been kept."""

    def make(self, home):
        old = DATA / "stored" / "whole-home"
        shutil.copytree(old / "mods", home / "mods", copy_function=shutil.copyfile)
        for name in ("scores.db", "settings.toml"):
            shutil.copyfile(old / "profiles" / "02-27410d" / name, home / name)
        self.middle = shutil.copyfile(old / "puzzles" / "middle.toml", home / "middle.toml")
        (home / "campaigns").mkdir()
        (home / "campaigns" / "course.toml").write_text(
            '[[level]]\npuzzle = "../middle.toml"\npar = 1'
        )

    def read(self, stage):
        [campaign] = map(load_campaign, CAMPAIGNS.user_folder.iterdir())
        level = stage.achievements.level_of(load_puzzle(self.middle), campaign)
        medals = stage.achievements.medals_held(level, campaign.file.level[0])
        return stage.settings.name, stage.achievements.ladder, medals, history.totals().games


@pytest.mark.slow
@pytest.mark.parametrize(
    "strike", [refuse(), refuse(lasting=True), kill], ids=["once", "full", "kill"]
)
def test_a_failure_at_any_operation_of_the_migration_loses_nothing(trials, monkeypatch, strike):
    # The game's own levels would be loaded again for each operation, and have no progress here.
    monkeypatch.setattr(migration, "PUZZLES", SimpleNamespace(names=dict))
    monkeypatch.setattr(migration, "campaign_names", lambda: ["course"])
    for at, disk, home in trials(kind := OldRelease()):
        if not struck(disk, at, strike, try_to_migrate):
            break
        assert kind.read(Stage(None)) == ("Bo", 1, 3, 3), at
        migration.migrate_folder([])
        (home / "campaigns/course.toml").rename(home / "campaigns/new.toml")  # No old name is left.
        assert kind.read(Stage(None)) == ("Bo", 1, 3, 3), at
        assert "medals" not in (home / "settings.toml").read_text(), at
        assert len([*home.glob("code/_loose/mods/*.py")]) == 1, at
    assert at > 50


def try_to_migrate():
    with contextlib.suppress(TetrisError):
        migration.migrate_folder([])


def test_the_trials_catch_a_save_that_writes_in_place(trials, monkeypatch):
    monkeypatch.setattr(
        "tetris_ecs.play.stored.settings.save", lambda path, data: path.write_bytes(data)
    )
    with pytest.raises(AssertionError):
        test_a_failure_at_any_operation_loses_nothing(trials, monkeypatch, Settings, kill)

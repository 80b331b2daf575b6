import os

import pytest

from tetris_ecs import Handling, TetrisError
from tetris_ecs.play.stored.settings import Settings, SettingsFile


def stored(home, text):
    home.mkdir(exist_ok=True)
    (home / "settings.toml").write_bytes(text.encode())
    return SettingsFile()


def change(file, **changes):
    return file.save(Settings.read(vars(file.settings) | changes))


def test_what_is_saved_comes_back():
    file = SettingsFile()
    change(file, name='李 "雷"\\', handling=Handling(das=7), keys={"left": ["j"], "hold": []})
    assert SettingsFile().settings == file.settings


def test_saving_keeps_comments_and_spelling(home):
    change(stored(home, "# Mine\r\nMusic-Volume = 0.1  # Low\r\n"), music_volume=0.2)
    assert (home / "settings.toml").read_text() == "# Mine\nMusic-Volume = 0.2  # Low\n"


def test_two_copies_keep_each_others_changes():
    one, other = SettingsFile(), SettingsFile()
    change(one, name="Ana")
    change(other, calm=True)
    assert (SettingsFile().settings.name, SettingsFile().settings.calm) == ("Ana", True)


@pytest.mark.parametrize("text", ["", "\0\0\0\0\0"])
def test_a_damaged_file_is_set_aside_and_never_overwritten(home, text):
    file = stored(home, text)
    assert (file.settings, bool(file.problem)) == (Settings(), True)
    assert "settings.toml.damaged-1" in change(file, name="Ana")
    assert (home / "settings.toml.damaged-1").read_text() == text
    assert SettingsFile().settings.name == "Ana"


def test_one_bad_value_costs_only_itself(home):
    file = stored(home, 'name = "Ana"\n[handling]\ndas = -1\narr = 0\n')
    assert "das" in str(file.problem)
    change(file, calm=True)
    assert SettingsFile().settings == Settings(name="Ana", calm=True, handling=Handling(arr=0))


def test_a_newer_file_is_left_alone(home):
    file = stored(home, "format = 2\n")
    with pytest.raises(TetrisError, match="newer release"):
        change(file, name="Ana")
    assert file.settings.name == "Ana"
    assert [path.read_text() for path in home.glob("settings*")] == ["format = 2\n"]


def test_a_full_disk_leaves_the_old_file(home, monkeypatch):
    def full(number):
        raise OSError(28, "No space left on device")

    file = stored(home, 'name = "Ana"\n')
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(TetrisError, match="No space left"):
        change(file, name="Bo")
    assert SettingsFile().settings.name == "Ana"
    assert not list(home.glob("*.part"))


SEATS = [{"name": "A"}, {"name": "B"}]


@pytest.mark.parametrize(
    ("ours", "theirs", "both"),
    [
        ({"mods": ["x", "a"]}, {"mods": ["x", "b"]}, {"mods": ["b", "x", "a"]}),
        ({"mods": []}, {"mods": ["x", "b"]}, {"mods": ["b"]}),
        ({"handling": {"das": 1}}, {"handling": {"arr": 0}}, {"handling": {"das": 1, "arr": 0}}),
        ({"game": {"mode": "zen"}}, {"game": {"width": 7}}, {"game": {"mode": "zen", "width": 7}}),
        ({"keys": {}}, {"keys": {"hold": "j", "left": "k"}}, {"keys": {"left": "k"}}),
        ({"name": "Ana"}, {"name": "Bo"}, {"name": "Ana"}),
        (
            {"seats": [{"name": "A", "speed": 2}, {"name": "B"}]},
            {"seats": [{"name": "A"}, {"name": "New"}, {"name": "B"}]},
            {"seats": [{"name": "A", "speed": 2}, {"name": "New"}, {"name": "B"}]},
        ),
        (
            {"seats": [{"name": "B"}]},
            {"seats": [{"name": "A"}, {"name": "B", "bot": "hard"}]},
            {"seats": [{"name": "B", "bot": "hard"}]},
        ),
    ],
)
def test_any_two_changes_merge(ours, theirs, both):
    start = {"mods": ["x"], "keys": {"hold": "j"}, "seats": SEATS}
    change(SettingsFile(), **start)
    one, other = SettingsFile(), SettingsFile()
    change(other, **theirs)
    change(one, **ours)
    assert SettingsFile().settings == Settings.read(start | both)


@pytest.mark.parametrize(
    "harm",
    [os.remove, lambda path: path.write_text("\0"), lambda path: path.write_text("calm = 7")],
)
def test_a_file_that_is_harmed_while_the_game_runs_costs_nothing_that_it_knows(home, harm):
    file = stored(home, 'name = "Ana"\nmods = ["a"]\nkeys.hold = ["j"]\n')
    harm(file.path)
    change(file, mods=["a", "b"])
    assert SettingsFile().settings == Settings(name="Ana", mods=["a", "b"], keys={"hold": ["j"]})


MISTYPED = """# Mine.
name = "Ana"
{}
mods = [
  "fog",
]
[keys]
hold = ["j"]
"""


@pytest.mark.parametrize(
    "slip",
    [
        *("theme = green", 'theme = "green', "tune = [", "calm", 'name = "Twice"', "theme: 3"),
        *('Name = "Twice"', "; Note", "// Note", "= 3"),
    ],
)
def test_a_typo_costs_only_its_line_which_is_named_and_left_for_its_owner(home, cli, slip):
    file = stored(home, text := MISTYPED.format(slip))
    assert file.settings == Settings(name="Ana", mods=["fog"], keys={"hold": ["j"]})
    assert f"line 3, {slip!r}," in str(file.problem)
    assert "line 3" in cli("check", file.path, status=1).err
    with pytest.raises(TetrisError, match="line 3"):
        change(file, ghost="off")
    assert [path.read_text() for path in home.glob("settings*")] == [text]
    file.path.write_text(MISTYPED.format(""))
    change(file, calm=True)
    assert (SettingsFile().settings.ghost, SettingsFile().settings.calm) == ("off", True)


def test_a_bad_value_stays_in_the_file_until_its_owner_mends_it(home):
    file = stored(home, text := "ghost = 7\n[handling]\ndas = -1  # Fast\n")
    with pytest.raises(TetrisError, match="Some settings are not being saved"):
        change(file, name="Ana", handling=Handling(arr=0))
    assert file.path.read_text().replace('name = "Ana"\n', "").split() == text.split()
    file.path.write_text(file.path.read_text().replace("-1", "1"))
    change(file, ghost="off")
    assert SettingsFile().settings == Settings(
        name="Ana", ghost="off", handling=Handling(das=1, arr=0)
    )


def test_a_name_in_windows_1251_is_read_checked_and_saved_rightly(home, write, cli):
    path = write("home/settings.toml", typed := 'name = "Маша"\n'.encode("cp1251"))
    assert "the settings of Маша" in cli("check", path).out
    assert "original-1" in change(SettingsFile(), calm=True)
    assert path.read_text("utf-8") == 'name = "Маша"\ncalm = true\n'
    assert (home / "settings.toml.original-1").read_bytes() == typed


def test_the_keys_under_a_mistyped_heading_join_no_other_table(home):
    file = stored(home, '[game]\nwidth = 7\n[versus\nrules = "nes"\n[handling]\ndas = 1\n')
    assert file.settings == Settings(game={"width": 7}, handling=Handling(das=1))
    assert "line 3" in str(file.problem)


@pytest.mark.parametrize("das", ["7.5", '"125 ms"', '"125ms"', '"7.5 frames"'])
def test_a_wait_may_have_a_fraction_and_a_unit(home, das):
    file = stored(home, f"[handling]\ndas = {das}\n")
    assert (file.problem, file.settings.handling) == (None, Handling(das=7.5))


def test_a_whole_wait_is_written_as_a_whole_number(home):
    change(SettingsFile(), handling=Handling(das=7.0, arr=0.5))
    assert {"das = 7", "arr = 0.5"} <= set((home / "settings.toml").read_text().splitlines())


def test_a_bad_wait_of_one_seat_costs_no_other_value_and_no_other_seat(home):
    seat = '[[seats]]\nname = "Ana"\nhandling = { das = 700, arr = 0.5 }\n'
    file = stored(home, f'{seat}[[seats]]\nbot = "hard"\n')
    ana, bot = file.settings.seats
    assert "das cannot be 700" in str(file.problem)
    assert (ana.name, ana.handling, bot.bot) == ("Ana", Handling(arr=0.5), "hard")


def test_a_table_of_countless_mistakes_costs_no_later_table(home):
    mistakes = "".join(f"key{n} = [[], [], [], [], [], [], [], []]\n" for n in range(250))
    file = stored(home, f"[keys]\n{mistakes}[handling]\ndas = 7\n")
    assert file.settings.handling == Handling(das=7)


@pytest.mark.parametrize("das", ["45", '"45"'])
def test_in_a_file_a_number_alone_is_in_frames_whatever_the_screens_unit(home, das):
    file = stored(home, f'wait_unit = "ms"\n[handling]\ndas = {das}\n')
    assert (file.problem, file.settings.handling.das) == (None, 45)

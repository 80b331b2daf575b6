import itertools
import sys
from types import SimpleNamespace

import pytest

from tests.content.bombs import BOMBS, SHAPE
from tests.support import python
from tests.user import at_title
from tetris_ecs import Game
from tetris_ecs.app.screens.solo import puzzles as screen
from tetris_ecs.app.ui import grid
from tetris_ecs.content import shapes
from tetris_ecs.content.files import places
from tetris_ecs.content.files.parse_limits import count_values
from tetris_ecs.content.shapes import load_pack
from tetris_ecs.play.stored import recording as recordings
from tetris_ecs.play.stored.replays import read_replay


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="it caps memory as Linux does")
def test_a_small_input_that_would_grow_large_is_refused_by_name_under_a_cap_on_memory(tmp_path):
    result = python("-m", "tests.content.bombs", tmp_path, *BOMBS)
    assert result.returncode == 0, result.stderr
    for (name, (_, words)), refusal in zip(BOMBS.items(), result.stdout.splitlines(), strict=True):
        assert words in refusal, name


def test_dots_and_commas_in_drawings_comments_and_numbers_are_not_counted(write):
    dots = "a." * 50
    row = "X." * 100
    text = f'# {dots}\nhint = \'{dots}\'\nabout = "\\"{dots}"\nsize = [200, 200]\n'
    text += "rules.speed.ms_per_row = [" + "1.5, " * 25_000 + "]\n"
    text += "board = '''\n" + f"{row}\n" * 150 + "'''\n"
    assert Game.from_puzzle(write("wide.toml", text)).rows()[-1] == row


def test_the_largest_pack_that_the_editor_could_write_opens(write):
    kicks = "kicks = [" + "[1, -1], " * 64 + "]\n"
    text = "".join(SHAPE.replace('"V"', f'"V{n}"') + kicks for n in range(256))
    assert len(load_pack(write("large.toml", text)).shapes) == 256


def test_a_recording_stops_before_it_has_more_values_than_a_replay_may(monkeypatch, tmp_path):
    most = 40_000
    monkeypatch.setattr(
        recordings,
        "MAX_REPLAY_BYTES",
        recordings.MAX_REPLAY_BYTES * most // recordings.MAX_REPLAY_VALUES,
    )
    game = Game("party", size=(200, 200), seed=1)
    for number in range(20_000):
        game.bomb(number % 200, number // 200)
        if number % 20 == 0:
            game.tick()
    game.save_replay(tmp_path / "long.replay")
    [recording] = read_replay(tmp_path / "long.replay")[0].recordings
    assert most / 4 < count_values(repr([list(each) for each in recording.kinds])) < most


@pytest.fixture
def listings(monkeypatch):
    """The folders that have been listed."""
    listed, files_in = [], places.FileType.files_in
    monkeypatch.setattr(
        places.FileType, "files_in", lambda *given: listed.append(given[1]) or files_in(*given)
    )
    return listed


def puzzles(write, count):
    write("home/rules/mine.toml", 'extends = "modern"')
    for number in range(count):
        write(
            f"home/puzzles/p{number:03}.toml",
            f'rules = "mine"\nqueue = "T"\nsize = [5, {number + 5}]',
        )


def test_listing_puzzles_does_not_list_their_folder_for_each(write, cli, listings, home):
    puzzles(write, 60)
    assert "p059" in cli("list").out
    assert listings.count(home / "puzzles") == 1


@pytest.mark.slow
def test_the_puzzles_screen_reads_only_what_a_frame_has_time_for(user, write, monkeypatch):
    puzzles(write, 60)
    read, load = [], screen.load_puzzle

    def counted(path):
        if path.parent == places.PUZZLES.user_folder:
            read.append(path)
        return load(path)

    monkeypatch.setattr(screen, "load_puzzle", counted)
    # On this clock, a file takes a quarter of the allowance.
    clock = SimpleNamespace(perf_counter=lambda: len(read) * grid.LOADING_SECONDS / 4)
    monkeypatch.setattr(grid, "time", clock)
    at_title(user).visit("Puzzles/All puzzles")
    for _ in range(2):
        counts = [len(read)]
        for _ in range(20):
            user.frame()
            counts.append(len(read))
        assert max(after - before for before, after in itertools.pairwise(counts)) <= 5
        assert {"0 of 98 solved · more below", "First line"} <= set(user.texts)
        user.top.uncover()
    assert len(read) == 2 * 60


def test_a_menu_of_many_packs_reads_only_the_one_on_show(user, write, monkeypatch):
    for number in range(60):
        write(f"home/shapes/s{number:03}.toml", f'name = "Pack {number}"\n{SHAPE}')
    read, read_pack = set(), shapes._read_pack
    monkeypatch.setattr(shapes, "_read_pack", lambda path: read.add(path.stem) or read_pack(path))
    at_title(user).visit("Custom game/Set up a game")
    user.go_to("Shapes")
    user.tap("left")
    assert ("Pack 59" in user.texts, read - {*places.SHAPES.built_in}) == (True, {"s059"})

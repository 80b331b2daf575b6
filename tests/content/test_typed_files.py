import pytest
import tomlkit
from hypothesis import given
from hypothesis import strategies as st

from tests.support import play, stack
from tetris_ecs import Game, TetrisError
from tetris_ecs.cli.check_files import kind_of
from tetris_ecs.content.campaigns import load_campaign
from tetris_ecs.content.files.places import RULES
from tetris_ecs.content.files.toml_reader import parse_text, read_text, read_toml
from tetris_ecs.content.files.toml_writer import retyped
from tetris_ecs.content.files.typography import straightened
from tetris_ecs.content.kinds import FILE_TYPES
from tetris_ecs.content.rulesets import load_rules
from tetris_ecs.content.shapes import load_pack

PACK = 'name = "Éck"\n[[shape]]\nname = "V"\ncolor = "#ff0000"\ncells = """\n#..\n#..\n###\n"""\n'


@pytest.mark.parametrize(
    "typed",
    [
        PACK.encode("utf-8-sig"),
        PACK.encode("utf-16"),
        PACK.encode("utf-16-be"),
        PACK.encode("utf-16-le"),
        PACK.encode("utf-32"),
        PACK.encode("cp1252"),
        PACK.encode("cp1252") + b"\x1a",
        ("# Padding.\n" * 30_000 + PACK).encode("cp1252"),
        PACK.replace("\n", "\r\n"),
        PACK.replace("\n#", "\n    #"),
        PACK.replace("#..", "#"),
        PACK.replace('"""\n#', '"""\n\n#').replace('#\n"""', '#\n\n"""'),
        PACK.replace("#..", "100").replace("###", "xX█"),
        PACK.replace("color", "Colour").replace("[[shape]]", "[[SHAPE]]"),
        PACK.replace("#ff0000", "#F00"),
        PACK.replace("#ff0000", "Red"),
        PACK.replace('"V"', "“V”"),
    ],
    ids=lambda typed: repr(typed[:12]),
)
def test_a_file_as_people_save_it_reads_like_a_clean_one(write, typed):
    assert load_pack(write("typed.toml", typed)) == load_pack(write("clean.toml", PACK))


@pytest.mark.parametrize("parent", RULES.built_in)
def test_a_rule_file_can_extend_any_rule_set(write, parent):
    path = write("mine.toml", f'extends = "{parent}"\n[board]\nwidth = 7\n[speed]\nms_per_row = 50')
    mine, theirs = load_rules(path), load_rules(parent)
    assert (mine.name, mine.board.width, mine.speed.ms_per_row) == ("mine", 7, (50,))
    assert (mine.board.height, mine.keys, mine.rotation) == (
        theirs.board.height,
        theirs.keys,
        theirs.rotation,
    )


def test_a_user_s_file_goes_by_name_and_cannot_replace_a_built_in_one(write):
    write("home/rules/wide.toml", 'extends = "nes"\nboard.width = 14')
    write("home/rules/modern.toml", "board.width = 5")
    assert (Game("wide").width, Game("modern").width) == (14, 10)


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ("[lock]\ndelay_tick = 3", "lock: unknown key 'delay_tick'. Did you mean 'delay_ticks'?"),
        ("lock.delay_ticks = -1", "lock.delay_ticks: -1"),
        ("lock.delay_ticks = true", "lock.delay_ticks: true is not a number"),
        ("board.width = 201", "200"),
        ('deal.randomiser = "bags"', "Did you mean 'bag'?"),
        ('actions = ["left", "jump"]', "actions (item 2): 'jump'"),
        ('extends = "nse"', "extends: There is no rule set 'nse'"),
        ('extends = "bad.toml"', "circle"),
        ('shapes = "none.toml"', "shapes: there is no file"),
        ("speed.ms_per_row = nan", "speed.ms_per_row"),
        ("format = 2", "newer release"),
        ("name = Mine", "line 1"),
        pytest.param("#" * (1 << 20) + "\n", "limit of 1 MiB", id="huge"),
    ],
)
def test_a_mistake_in_a_rule_file_is_named(write, text, named):
    with pytest.raises(TetrisError) as refusal:
        Game(write("bad.toml", text))
    assert "bad.toml" in str(refusal.value)
    assert named in str(refusal.value)


def test_each_built_in_file_is_known_for_what_it_is_wherever_it_lies(write):
    for kind, file_type in FILE_TYPES.items():
        for path in file_type.built_in.values():
            if kind != "mode":  # A name and a goal make a puzzle too, so the folder decides.
                assert kind_of(write(path.name, path.read_bytes())) == kind, path
            assert kind_of(path) == kind


PUZZLE = 'queue = ["I", "O"]\nboard = "XXX....XXX"\n'


def test_a_puzzle_is_won_by_its_goal_and_lost_when_its_pieces_run_out(write):
    path = write("puzzle.toml", PUZZLE + "goal.lines = 1")
    assert play(Game.from_puzzle(path), "hard_drop").won
    lost = play(Game.from_puzzle(path), "left hard_drop hard_drop")
    assert (lost.over, lost.won, lost.pieces) == (True, False, 2)


def test_a_puzzle_s_held_piece_is_played_last_and_surviving_them_all_wins(write):
    game = Game.from_puzzle(write("puzzle.toml", PUZZLE + 'hold = "t"\ngoal.survive = true'))
    assert play(game, "hard_drop hard_drop").piece.name == "T"
    assert play(game, "hard_drop").won


def test_a_puzzle_may_go_on_at_random(write):
    game = Game.from_puzzle(write("puzzle.toml", PUZZLE + 'then = "random"'))
    assert not play(game, "hard_drop " * 4).over


def test_a_puzzle_may_hold_its_own_shapes_rules_and_colours(write):
    text = 'queue = "V T"\nboard = "r"\nlegend.r = "red"\n'
    text += 'rules = {extends = "modern", board.width = 5}\n'
    game = Game.from_puzzle(write("puzzle.toml", text + PACK.partition("\n")[2]))
    assert stack(play(game, "hard_drop")) == [".V...", ".V...", "rVVV."]


def test_a_puzzle_cannot_name_a_mod_by_path(write, tmp_path):
    write("evil.py", f"open({str(tmp_path / 'ran')!r}, 'w')")
    for name in ("evil", "evil.py", (tmp_path / "evil.py").as_posix()):
        with pytest.raises(TetrisError, match="mods: "):
            Game.from_puzzle(write("puzzle.toml", f'mods = ["{name}"]'))
    assert not (tmp_path / "ran").exists()


def test_a_file_that_was_copied_with_its_markdown_fence_reads(write):
    assert Game(write("wide.toml", "```toml\n[board]\nwidth = 12\n```\n")).width == 12


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "utf-16-le", "utf-16-be", "utf-32"])
@pytest.mark.parametrize(
    "text",
    [
        PACK.replace("#..\n#..\n###\n", ("█" * 12 + "\n") * 12),
        'board = """\n' + "____XX____\n" * 16 + '"""\n',
        "# -*- coding: latin-1 -*-\nname = 'é'\n",
        "BM = '李雷 😀'\n",
    ],
    ids=["blocks", "gaps", "a wrong declaration", "a picture's mark"],
)
def test_text_that_is_not_prose_is_decoded_all_the_same(write, text, encoding):
    assert read_text(write("typed.toml", text.encode(encoding))) == text


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ('name = "Маша"\n', "cp1251"),
        ('name = "Первая линия"\nhint = "Поставь фигуру в щель."\nqueue = "I"\n', "cp1251"),
        ('name = "Zoë"\n', "cp1252"),
        ('name = "Première ligne"\nhint = "Glisse la pièce là."\nqueue = "I"\n', "cp1252"),
    ],
)
def test_both_windows_code_pages_are_read(write, text, encoding):
    assert read_text(write("typed.toml", text.encode(encoding))) == text


@pytest.mark.parametrize(
    ("typed", "value"),
    [
        ('name\xa0= "Ana’s"', "Ana’s"),
        ('name\xa0= "A “big” one"', "A “big” one"),
        ("name = “Ana’s “big”, bad one”", "Ana’s “big”, bad one"),
        ("name = ‘Ana’s’  # It’s “hers”", "Ana’s"),
        ('name = “6" wide”', '6" wide'),
        ('name = "mixed”', "mixed"),
        ("name = „Eck“", "Eck"),
        ('name =\xa0[−1, "a\xa0−\xa0b", “c”]', [-1, "a\xa0−\xa0b", "c"]),
        ("name = “””\n#’\n“””", "#’\n"),
        ('name\xa0= """\n“a”\n"""', "“a”\n"),
        ("name = { “a” = “b” }", {"a": "b"}),
    ],
)
def test_a_word_processors_marks_are_mended_only_outside_strings(typed, value):
    assert parse_text(typed) == {"name": value}


@given(st.lists(st.text("ab \"'“”‘’„\xa0−#,=\\\n", max_size=9), max_size=3))
def test_no_sound_file_is_changed_by_straightening(texts):
    typed = tomlkit.dumps({"all": texts, "one": [tomlkit.string(e, multiline=True) for e in texts]})
    assert straightened(typed) == typed


def test_a_version_is_the_text_that_was_typed(write):
    path = write("c.toml", 'Version = 1.10  # New.\nlevel = ["05-tuck"]\n')
    assert load_campaign(path).file.version == "1.10"
    assert retyped(path.read_text(), read_toml(path)) == path.read_text()

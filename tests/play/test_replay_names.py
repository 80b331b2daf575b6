import re
from pathlib import Path

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from tetris_ecs import Game, Match
from tetris_ecs.play.make_replay import replay_of
from tetris_ecs.play.replay_names import name_of_file, name_of_record
from tetris_ecs.play.score_records import record_of

SPRINT = record_of(Game(mode="sprint"), "Ann", Path("a.replay"))._replace(
    rank_by="time", ticks=2475, played="2026-12-31T10:00:00+00:00"
)
HEADER = replay_of(Match(2).games, ["Ann", "Bo"]).header


@pytest.mark.parametrize(
    ("changes", "name"),
    [
        ({}, "Sprint 0m41.25 Ann"),
        ({"ticks": 60 * 3723}, "Sprint 1h02m03 Ann"),
        (
            {"mode": "Ultra (seconds 60)", "rank_by": "score", "score": 1200},
            "Ultra 1,200 points Ann",
        ),
        ({"title": "Sprint · assisted"}, "Sprint 0m41.25 assisted Ann"),
        ({"mode": "Versus", "rivals": "Bo"}, "Versus Ann vs Bo"),
        ({"mode": "Versus", "rivals": "Bo\nCy"}, "Versus Ann vs 2 others"),
        ({"name": "李雷/..\\x:"}, "Sprint 0m41.25 李雷 .. x"),
    ],
)
def test_a_game_is_named_by_its_mode_result_player_and_date(changes, name):
    assert name_of_record(SPRINT._replace(**changes)) == f"{name} 2026-12-31"


def test_a_file_keeps_a_chosen_name_and_loses_a_generated_one():
    assert name_of_file(Path("My best.replay"), HEADER) == "My best"
    generated = name_of_file(Path("2026-12-31-101500-0a1b2c.replay"), HEADER)
    assert generated == f"{HEADER.setup.mode.name} Ann vs Bo 2026-12-31"


@given(st.text(st.characters(), max_size=300))
@example("../../x")
@example("NUL. ")
@example("com¹ .x")
@example("-rf\0\ud800\u202e")
@example("😀" * 300)
@example("...")
def test_any_text_makes_one_legal_name(text):
    record = SPRINT._replace(mode=text, name=text, figure_text=text)
    stray = Path(text.replace("/", "") + "x").with_suffix(".replay")
    for name in (name_of_record(record), name_of_file(stray, HEADER)):
        assert name.isprintable() and not set(name) & set('<>:"/\\|?*')
        assert name == name.strip(". ").lstrip("-") != ""
        assert len(f"{name} round 300 (999).replay".encode()) <= 255
        assert not re.match(r"(con|prn|aux|nul|com[0-9¹²³]|lpt[0-9¹²³]) *\.", f"{name.lower()}.gif")

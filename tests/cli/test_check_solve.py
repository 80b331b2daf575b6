"""`check --solve` on pars and authors' solutions, and the goals that `solve --goal` reads."""

import json

import pytest

from tetris_ecs.content.files.places import CAMPAIGNS

GAP = 'board = "XXXXXX...."\ngoal.lines = 1\n'
TWO_SQUARES = 'solution = ["right ×2, hard_drop", "right ×4, hard_drop"]\n'
THREE_PIECES = 'board = "XXXX......"\ngoal.lines = 1\nqueue = "OOO"'


@pytest.fixture
def campaign(write):
    def campaign(*levels):
        text = ""
        for number, (puzzle, marks) in enumerate(levels, 1):
            write(f"home/puzzles/p{number}.toml", puzzle)
            text += f'[[level]]\npuzzle = "p{number}"\n{marks}\n'
        return write("home/campaigns/course.toml", text)

    return campaign


def test_every_level_whose_par_cannot_be_met_is_named(campaign, cli):
    path = campaign(
        (THREE_PIECES, "par = 2"),
        (THREE_PIECES, "par = 3"),
        (GAP + 'queue = "O"', ""),
        (GAP + 'queue = "OO"\nmods = "fog"', "medals = [3, 2, 1]"),
    )
    _, first, third, fourth = cli("check", "--solve", path, status=1).err.split(" Level ")
    assert first.startswith("1 (p1): ") and "par of 2 pieces: the fewest that wins is 3" in first
    assert third.startswith("3 (p3): ") and "There is no solution" in third
    assert fourth.startswith("4 (p4): ") and "No solution was found that meets the gold" in fourth


def test_a_par_that_only_a_shorter_solution_meets_passes(campaign, cli):
    path = campaign((GAP + TWO_SQUARES + 'queue = "OO"\nhold = "I"', "par = 1"))
    assert "Note: p1: The author's solution takes 2 pieces" in cli("check", "--solve", path).out


def test_a_par_in_presses_is_said_not_to_be_proved(campaign, cli):
    path = campaign((THREE_PIECES, 'by = "presses"\npar = 1'))
    assert "Its par in presses is not proved." in cli("check", "--solve", path).out


@pytest.mark.sampled(1)
@pytest.mark.parametrize("name", CAMPAIGNS.names())
def test_each_shipped_campaign_passes(name, cli):
    assert "It can be solved" in cli("check", "--solve", CAMPAIGNS.find(name)).out


def test_the_author_s_solution_is_given_and_a_shorter_one_is_noted(write, cli):
    path = write("p.toml", GAP + TWO_SQUARES + 'queue = "OO"\nhold = "I"')
    facts = json.loads(cli("check", "--solve", "--json", path).out)
    assert facts["solution"] == [["right"] * n + ["hard_drop"] for n in (2, 4)]
    assert "the solver found one with 1" in facts["notes"][-1]


def test_an_author_s_solution_that_no_longer_wins_fails_the_check(write, cli):
    path = write("p.toml", GAP + TWO_SQUARES + 'queue = "IO"')
    assert "no longer wins" in cli("check", "--solve", path, status=1).err


@pytest.mark.parametrize(
    ("text", "goal"),
    [
        ("pc,lines=4", {"clear_board": True, "lines": 4}),
        (" Lines = 4 , PC", {"clear_board": True, "lines": 4}),
        ("perfect clear 4 lines", {"clear_board": True, "lines": 4}),
        ("tsd pc", {"clear_board": True, "spin": 2}),
        ("combo=2,t-spin triple,lines=4,", {"combo": 2, "spin": 3, "lines": 4}),
        ("pc,clear_board=true", {"clear_board": True}),
    ],
)
def test_named_goals_and_keys_mix(cli, text, goal):
    facts = json.loads(cli("solve", "01-first-line", "--goal", text, "--json").out)
    assert facts["goal"] == goal | {"pieces": facts["goal"]["pieces"]}


def test_a_perfect_clear_of_four_rows_is_not_one_of_two(write, cli):
    path = write("p.toml", 'size = [4, 12]\nqueue = "OOOO"')
    for goal, pieces in ("pc", 2), ("pc,lines=4", 4):
        [found] = json.loads(cli("solve", path, "--goal", goal, "--json").out)["solutions"]
        assert len(found["pieces"]) == pieces


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("pc=4", "pc takes no value"),
        ("pc,quickly", "'quickly' is not a goal"),
        ("lines=4,pcc", "'pcc' is not a goal"),
        ("pc 4", "'4' is not a goal"),
        ("=4", "'=4' is not a goal"),
        ("", "'' is not a goal"),
        ("pc,lines", "as in lines=2"),
        ("survive=", "as in survive=true"),
        ("tss,tsd", "'tsd' sets spin a second time"),
    ],
)
def test_a_part_of_a_goal_that_is_not_understood_is_named(cli, text, words):
    error = cli("solve", "01-first-line", "--goal", text, status=2).err
    assert words in " ".join(error.replace("│", " ").split())

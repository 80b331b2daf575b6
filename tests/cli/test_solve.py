import json

import pytest

from tetris_ecs import Game
from tetris_ecs.files.authored import fumen
from tetris_ecs.files.authored.share_codes import import_text

OPENER = "v115@9gE8DeG8CeH8BeG8CeA8JeAgH"
EMPTY = "v115@vhAAgH"


def solved(cli, *words):
    return json.loads(cli("solve", *words, "--json").out)


# The counts are solution-finder's.
@pytest.mark.parametrize(
    ("code", "queues", "wanted", "total"),
    [
        (OPENER, "*p4", 514, 840),
        ("v115@9gF8DeF8DeF8AeA8BeI8KeAgH", "*p4", 312, 840),
        ("v115@9gA8IeD8FeE8EeF8NeAgH", "*p7", 4636, 5040),
    ],
)
def test_the_published_counts_of_perfect_clears(cli, code, queues, wanted, total):
    facts = solved(cli, code, "--queues", queues)
    assert (facts["solved"], facts["total"], facts["unknown"]) == (wanted, total, [])
    assert len(set(facts["unsolvable"])) == total - wanted


@pytest.mark.parametrize(
    ("queue", "goal"), [("ILOZSJT", "{ spin = 2 }"), ("SZOJTILOTSJ", "{ clear_board = true }")]
)
def test_an_opener_is_found_from_an_empty_board_and_wins_a_real_game(cli, write, queue, goal):
    path = write("opener.toml", f'queue = "{queue}"\ngoal = {goal}')
    [solution] = solved(cli, path)["solutions"]
    game = Game.from_puzzle(path)
    for presses in solution["presses"]:
        while game.piece is None:
            game.tick()
        game.tap(*presses)
    assert game.won


def test_all_lists_each_picture_once_whatever_the_order_of_its_pieces(cli, write):
    path = write("box.toml", 'queue = "OJJ"\nboard = ["XXXX......", "XXXX......"]\ngoal.lines = 2')
    boards = [" ".join(each["board"]) for each in solved(cli, path, "--all")["solutions"]]
    assert sorted(boards) == ["XXXXJJJJOO XXXXJJJJOO", "XXXXOOJJJJ XXXXOOJJJJ"]
    assert "It has 2 distinct solutions." in cli("solve", path, "--all").out


def test_a_solution_s_pages_place_its_pieces_and_give_its_goal_back(cli):
    [solution] = solved(cli, OPENER, "--queues", "OILT")["solutions"]
    pages = [*fumen.read_pages(solution["fumen"])]
    assert [(page.piece, sorted(page.cells)) for page in pages] == [
        (each["name"], sorted(map(tuple, each["cells"]))) for each in solution["pieces"]
    ]
    tables = import_text(solution["fumen"]).tables
    assert (tables["queue"], tables["goal"]) == ([*"OILT"], {"clear_board": True})


def test_the_queues_that_cannot_be_solved_are_named(cli, write):
    path = write("gap.toml", 'queue = "[IOT]"\nboard = "XXXXXX...."\ngoal.lines = 1')
    out = cli("solve", path).out
    assert "Cannot be solved:\n  O T\n" in out
    assert out.endswith("1 of 3 queues can be solved (33.33%).\n")


@pytest.mark.parametrize(
    ("words", "reason"),
    [
        ([EMPTY, "--queues", "*p7,*p3"], "limit of 1,000,000 queues"),
        ([EMPTY, "--queues", "*p8"], "--queues: The pattern '*p8' takes 8 of the 7"),
        ([EMPTY, "--queues", "T", "--goal", "foo=1"], "--goal: unknown key 'foo'"),
        (["1-first-moves"], "That is a campaign"),
        ([EMPTY, "--queues", "[TZ"], "without its partner"),
        ([EMPTY, "--queues", "[TQ]p2"], "'Q', which is no shape"),
        ([EMPTY], "Give --queues"),
        (["nowhere"], "nowhere"),
    ],
)
def test_what_cannot_be_searched_is_refused_with_the_reason(cli, words, reason):
    assert reason in " ".join(cli("solve", *words, status=1).err.split())

import itertools
import json

import pytest

from tetris_ecs import Game
from tetris_ecs.content import fumen
from tetris_ecs.content.share_codes import import_text

OPENER = "v115@9gE8DeG8CeH8BeG8CeA8JeAgH"
EMPTY = "v115@vhAAgH"
GAP = "XXXXXX...."
TWO_ROWS = "v115@RhF8DeF8NeAgH"  # Of `GAP`.
O_IN_THE_GAP = fumen.FumenPage([GAP] * 2, piece="O", cells=((6, 0), (6, 1), (7, 0), (7, 1)))


def solved(cli, *words):
    return json.loads(cli("solve", *words, "--json").out)


def counts(cli, *words):
    facts = solved(cli, *words)
    return facts["solved"], facts["total"]


# The counts are solution-finder's.
@pytest.mark.parametrize(
    ("code", "queues", "wanted", "total"),
    [
        (OPENER, "*p4", 514, 840),
        ("v115@9gF8DeF8DeF8AeA8BeI8KeAgH", "*p4", 312, 840),
        pytest.param("v115@9gA8IeD8FeE8EeF8NeAgH", "*p7", 4636, 5040, marks=pytest.mark.slow),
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


def test_the_piece_that_a_page_locks_is_part_of_its_board(cli, write):
    for source in ("v115@RhF8DeF8NeTMJ", write("page.fumen", "v115@RhF8DeF8NeTMJ")):
        assert counts(cli, source, "--queues", "O") == (1, 1)


@pytest.mark.parametrize(
    "page",
    [
        fumen.FumenPage([GAP, "X" * 10, GAP]),
        fumen.FumenPage([GAP, "X" * 10, GAP], queue="OO", hold="T"),
        fumen.FumenPage([GAP] * 3, piece="I", cells=((6, 1), (7, 1), (8, 1), (9, 1))),
        O_IN_THE_GAP._replace(locks=False),
        O_IN_THE_GAP._replace(queue="OO"),
    ],
    ids=["full row", "quiz with a full row", "piece that clears", "piece only shown", "answer"],
)
def test_a_page_that_comes_to_the_same_board_has_the_same_count(cli, page):
    code = fumen.write_pages([fumen.FumenPage([]), page])
    assert counts(cli, code, "--page", 2, "--queues", "*,*,*") == (76, 343)


def test_a_quiz_with_a_full_row_is_solved_with_its_own_queue(cli):
    code = fumen.write_page(fumen.FumenPage([GAP, "X" * 10, GAP], queue="OO", comment="PC"))
    assert counts(cli, code) == (1, 1)


def test_a_full_row_of_a_typed_puzzle_is_in_the_way_as_it_is_in_the_game(cli, write):
    path = write("typed.toml", f'board = ["{"X" * 10}", "{GAP}"]\ngoal.clear_board = true')
    game = Game(board=["X" * 10, GAP], queue="I")
    game.tap(*["right"] * 3, "hard_drop")
    assert (game.lines, counts(cli, path, "--queues", "I")) == (1, (0, 1))


@pytest.mark.parametrize(
    "text",
    [
        "O,*;I,*",
        "O,*\nI,*",
        "\r\nO,*\r\n\r\nI,*\r\n",
        "# Either [one]; not *\nO,*  # A square first\n  #T,*\nI,*;\nOO",
    ],
)
def test_each_line_of_the_queues_is_another_choice(cli, write, text):
    for given in (text, write("queues.txt", text.encode("utf-8-sig")), write("list", text)):
        assert counts(cli, TWO_ROWS, "--queues", given) == (2, 14)


def test_a_list_may_be_of_plain_queues_of_any_length_and_longer_than_a_pattern(cli, write):
    assert solved(cli, TWO_ROWS, "--queues", "O\nTOO\nSZ")["unsolvable"] == ["O", "SZ"]
    every = "\n".join(map(",".join, itertools.product("IOTSZJL", repeat=3)))
    assert counts(cli, TWO_ROWS, "--queues", write("every.txt", every)) == (76, 343)


def test_one_queue_among_notes_has_its_presses_shown(cli):
    assert "2. O: " in cli("solve", TWO_ROWS, "--queues", "# Two squares\nOO\n").out


@pytest.mark.parametrize(("queue", "wanted"), [("O\nO", (1, 1)), ("O,\n*", (1, 7))])
def test_a_puzzle_s_own_queue_may_be_wrapped_over_lines(cli, write, queue, wanted):
    path = write("own.toml", f'queue = """{queue}"""\nboard = {[GAP] * 2}\ngoal.lines = 2')
    assert counts(cli, path) == wanted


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
        ([EMPTY, "--queues", "T\n\nQ"], "--queues: line 3: The pattern 'Q' has 'Q'"),
        ([EMPTY, "--queues", "*p7,*p2\n" * 5], "limit of 1,000,000 queues"),
        ([EMPTY, "--queues", "# Nothing yet"], "--queues has no pieces"),
        ([EMPTY, "--queues", "absent.txt"], "absent.txt: "),
        ([EMPTY], "Give --queues"),
        (["nowhere"], "nowhere"),
    ],
)
def test_what_cannot_be_searched_is_refused_with_the_reason(cli, words, reason):
    assert reason in " ".join(cli("solve", *words, status=1).err.split())

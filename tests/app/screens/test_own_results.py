"""A mod's own cards and chart in the results, and a game that does not rank."""

import pytest

from tests.support import png
from tests.user import playing
from tetris_ecs import ChartRow, Match, Mod, TetrisError
from tetris_ecs.app.screens.solo.report import Report
from tetris_ecs.play.score_records import ranked_figure
from tetris_ecs.play.shown import parts_shown
from tetris_ecs.rules.screen_parts import ScreenPart
from tetris_ecs.view.render.components import Labels


def results(user, drops=1, **options):
    screen = playing(user, **options)
    user.tap("space " * drops)
    screen.show_results()
    user.frame()
    return user.top.report


def test_a_mods_cards_take_the_place_of_speed_and_finesse_and_figures_fill_the_rest(user, mod_file):
    code = """
        mod.result("Blocks")(lambda board: (1000 * len(board.stack), "in all"))
        mod.result("Never")(lambda board: None)
        mod.result("Lines")(lambda board: "None")
    """
    report = results(user, mods=[mod_file(code)])
    assert report.figures[:2] == [("Blocks", "4,000", "in all"), ("Lines", "None", "")]
    assert [label for label, _, _ in report.figures[2:]] == ["Time", "Level"]
    assert "in all" in user.texts and not {"PPS", "FINESSE"} & set(user.texts)


def test_a_fifth_result_is_listed(user, mod_file):
    code = "for n in range(5): mod.result(f'No. {n}')(lambda board: 0.5)"
    report = results(user, mods=[mod_file(code)])
    assert (len(report.figures), report.others[0]) == (4, ("No. 4", "0.50"))


@pytest.mark.parametrize("pixels", [(320, 180), (320, 240), (180, 320)])
def test_the_first_chart_with_rows_is_shown_and_ten_rows_fit(user, mod_file, write, pixels):
    write("home/mods/star.png", png())
    code = """
        star = mod.image("star.png")
        mod.chart("Empty")(lambda board: [])
        @mod.chart("Places")
        def places(board):
            for n in range(10):
                yield ChartRow(f"Place {n}", 1000 * n, f"0:0{n}", bar=n, color="red", image=star)
    """
    user.resize(*pixels)
    results(user, mods=[mod_file(code)])
    assert {"PLACES", "Place 0", "Place 9", "9,000", "0:09"} <= set(user.texts)


def test_an_endless_chart_is_cut_and_its_last_rows_are_shown(user, mod_file):
    code = (
        "import itertools\nmod.chart('All')(lambda b: map(ChartRow, map(str, itertools.count())))"
    )
    results(user, mods=[mod_file(code)])
    assert "199" in user.texts and any(text.endswith(" of 200") for text in user.texts)


@pytest.mark.parametrize(
    ("code", "words"),
    [
        ("mod.result('A')(lambda board: [1])", "the result A gave [1]"),
        ("mod.result('A')(lambda board: board.roll(2))", "may only read"),
        ("mod.chart('A')(lambda board: [('a', 1)])", "Give a list of ChartRow"),
        ("mod.chart('A')(lambda board: None)", "the chart A gave None"),
    ],
)
def test_a_part_that_fails_is_named_and_the_rest_is_shown(user, mod_file, code, words):
    report = results(user, mods=[mod_file(code)])
    assert "The mod mine failed" in report.mod_problem and words in report.mod_problem
    assert any(text.startswith("The mod mine") for text in user.texts) and "PIECES" in user.texts


@pytest.mark.slow
def test_the_check_finds_a_chart_that_fails(mod_file, cli):
    printed = cli("check", mod_file("mod.chart('A')(lambda board: [1 / 0])"), status=1)
    assert "ZeroDivisionError" in printed.out + printed.err


@pytest.mark.parametrize(
    ("declare", "words"),
    [
        (lambda: ChartRow(1), "label and remark are text"),
        (lambda: ChartRow("a", None), "text or a number"),
        (lambda: ChartRow("a", bar=-1), "0 or more"),
        (lambda: ChartRow("a", bar=float("nan")), "0 or more"),
        (lambda: ChartRow("a", color="reed"), "reed"),
        (lambda: ChartRow("a", image="a.png"), "mod.image"),
        (lambda: Mod().chart(lambda board: []), "needs a short title"),
        (lambda: Mod().figure("A", unranked=lambda board: "")(lambda board: 0), "rank="),
    ],
)
def test_a_bad_declaration_is_refused(declare, words):
    with pytest.raises(TetrisError, match=words):
        declare()


@pytest.mark.parametrize(("drops", "rank", "standing"), [(1, 0, "Too short"), (2, 1, "Your first")])
def test_a_game_ranks_only_once_its_mod_has_no_objection(user, mod_file, drops, rank, standing):
    code = """
        def why_not(board): return "Too short" if len(board.stack) < 8 else ""
        mod.figure("Blocks", rank="highest", unranked=why_not)(lambda board: len(board.stack))
    """
    report = results(user, drops, mods=[mod_file(code)])
    assert user.top.outcome.record.rank == rank and report.standing.startswith(standing)
    assert report.game.figures == {"Blocks": 4 * drops}


def test_the_boards_of_a_match_are_compared_all_the_same():
    mod = Mod(name="mine")
    mod.figure("One", rank="highest", unranked=lambda board: "Never")(lambda board: 1)
    assert ranked_figure(Match(2, mods=[mod]).games[0]).merit == "One 1"


def test_with_no_rates_to_show_the_cards_have_plain_figures(user):
    game = results(user, mode="marathon").game
    rates = {ScreenPart.PPS, ScreenPart.KEYS, ScreenPart.FINESSE}
    report = Report(game, user.top.outcome, [], parts_shown(game) - rates)
    assert [label for label, _, _ in report.figures] == ["Pieces", "Time", "Lines", "Level"]


@pytest.mark.parametrize(("stars", "best"), [(0, ""), (2, "Stars 2")])
def test_a_best_of_nothing_is_not_shown_as_one_to_beat(user, mod_file, stars, best):
    code = f"mod.figure('Stars', rank='highest')(lambda board: {stars})"
    results(user, mods=[mod_file(code)])
    user.choose("Again")
    assert user.top.entity.get(Labels).best == best

from tetris_ecs import Game
from tetris_ecs.play.board_chart import MOST_SAMPLES, BoardChart


def test_a_chart_has_the_attack_so_far_and_the_height_of_the_stack():
    game = Game(board=["XXXXXXXXX."] * 6, queue="IO")
    chart = BoardChart(game.board)
    game.tick(90)
    game.place(max(game.placements(), key=lambda each: (not each.hold, min(each.cells))))
    game.tick(90)
    chart.finish(game.board)
    samples = list(zip(chart.attack, chart.heights, strict=True))
    assert (samples[0], samples[2], samples[-1]) == ((0, 6), (0, 6), (4, 2))
    game.tick(90)
    assert len(chart.seconds) == len(samples)


def test_a_long_round_has_few_samples_and_keeps_a_brief_peak():
    game = Game(mode="zen", board=["XXXXXXXXX."] * 4, queue="I")
    chart = BoardChart(game.board)
    game.tick(40)
    game.place(max(game.placements(), key=lambda each: (not each.hold, min(each.cells))))
    game.tick(60 * 200)
    chart.finish(game.board)
    assert MOST_SAMPLES // 2 < len(chart.seconds) == len(chart.heights) <= MOST_SAMPLES
    assert (chart.heights[1], round(chart.seconds[-1])) == (4, round(game.ticks / 60))
    assert chart.seconds[1] >= 2 and chart.heights[2] == 0

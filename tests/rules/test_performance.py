from tetris_ecs.rules.performance import Performance


def test_the_rates_of_two_games_are_those_of_their_sums_and_not_a_mean_of_rates():
    both = Performance(10, 30, 90, 5, 3) + Performance(50, 30, 60, 7, 0)
    assert both.as_text() == {"PPS": "1.00", "APM": "12.0", "KEYS/PIECE": "2.50", "FINESSE": "95%"}


def test_a_game_that_has_not_begun_has_rates():
    nothing = {"PPS": "0.00", "APM": "0.0", "KEYS/PIECE": "0.00", "FINESSE": "100%"}
    assert Performance().as_text() == nothing


def test_a_short_game_has_its_true_rate():
    assert Performance(seconds=0.5, pieces=2).pieces_per_second == 4

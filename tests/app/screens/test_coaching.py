"""Practice, live figures, the results and the review, as a player meets them."""

import pytest

from tests.support import left, play
from tests.user import at_title, finished_by_bot, playing
from tetris_ecs import Game
from tetris_ecs.app.screens.records.viewer import viewer_for
from tetris_ecs.app.screens.solo.play import PlayScreen
from tetris_ecs.app.screens.solo.report import Report, solution_of
from tetris_ecs.content.puzzles import load_puzzle
from tetris_ecs.play.coaching import can_be_reviewed, tip_for
from tetris_ecs.play.playback import Playback
from tetris_ecs.play.stored import high_scores, history
from tetris_ecs.play.stored.achievements import WITH_HELP, read_achievements, solved_name
from tetris_ecs.play.stored.level_keys import level_key
from tetris_ecs.play.stored.records import IN_TOTALS
from tetris_ecs.play.suspended_games import suspended_games
from tetris_ecs.view.render.components import Hidden, LiveFigureList

RACE = {"mode": "sprint:lines=4", "size": (4, 10), "shapes": "bars"}


@pytest.fixture
def bars(write):
    """Each piece is a line."""
    write("home/shapes/bars.toml", '[[shape]]\nname = "I"\ncells = "####"')


def race(user, ticks_each, lines=4):
    for _ in range(lines):
        user.top.game.tick(ticks_each - 1)
        user.top.game.tap("hard_drop")
    user.frame(0)


def live(user):
    return {each.label: each.text for each in user.top.entity.get(LiveFigureList).figures}


@pytest.mark.parametrize(
    ("mode", "labels"),
    [("sprint", ["PPS", "FINESSE"]), ("zen", ["PPS", "FINESSE"]), ("master", [])],
)
def test_the_live_figures_suit_the_mode(user, mode, labels):
    playing(user, mode=mode)
    assert list(live(user)) == labels


def test_a_race_shows_its_pace_and_then_its_splits_against_the_best(user, bars):
    playing(user, **RACE)
    race(user, 60)
    user.tap("enter")
    assert "Your first, and the one to beat" in user.texts
    user.stage.top.play.restart()
    race(user, 30, lines=2)
    assert live(user) == {"PPS": "2.00", "FINESSE": "100%", "PACE": "−1.0"}
    race(user, 72, lines=2)
    user.tap("enter")
    report = user.top.report
    assert [split[:3] for split in report.splits] == [
        ("1 line", "0:00.50", "−0.5"),
        ("2 lines", "0:01.00", "−1.0"),
        ("3 lines", "0:02.20", "−0.8"),
        ("4 lines", "0:03.40", "−0.6"),
    ]
    assert {"0:03.40", "Personal best, by 0.60 s", "— your best before"} <= set(user.texts)
    assert (report.speeds[0], report.best_speeds[-1]) == ((1, 2), (4, 1))
    user.top.play.restart()
    race(user, 90, lines=1)
    assert live(user)["PACE"] == "+1.0"


def test_the_results_give_the_seed(user):
    playing(user, seed=987654).show_results()
    user.frame()
    assert {"Seed", "987654"} <= set(user.texts)


def test_the_results_name_a_new_medal_and_the_next(user):
    at_title(user).visit("Dig")
    report = finished_by_bot(user, pace=0.4).report
    seconds = user.top.outcome.record.seconds
    assert 25 < seconds <= 120
    wanted = "Silver! Gold at 0:25.00" if seconds <= 60 else "Bronze! Silver at 1:00.00"
    assert (report.next_medal, report.is_triumph) == (wanted, True)


@pytest.mark.parametrize(
    ("options", "marks"), [({}, 3), ({"size": (4, 20)}, 0), ({"mods": ["fog"]}, 0)]
)
def test_only_the_game_as_it_was_made_has_medals(user, options, marks):
    screen = playing(user, mode="marathon", **options)
    assert len(Report(screen.game, screen.finish(), [], set()).medal_marks) == marks


def test_the_worst_fault_is_named_with_its_shortest_way_and_drilled_under_the_same_rules(user):
    screen = playing(user, rules="casual", seed=1)
    for _ in range(3):
        play(screen.game, "left " * 6 + "hard_drop")
    screen.show_results()
    user.frame()
    tip = user.top.tip
    assert "at the left wall cost you" in tip.words
    assert {tip.words, "←", "to the wall"} <= set(user.texts)
    user.choose("Drill it")
    setup = user.top.recipe.setup
    assert (setup.mode.name, setup.rules.name, len(user.stage.screens)) == ("Finesse", "Casual", 1)
    assert (focus := user.top.recipe.mods[0].values["focus"]).endswith(f":0:{tip.name}")
    user.tap("space")
    record, game = user.top.finish().record, user.top.game
    assert record.title == f"Finesse · Casual · 10×21 · focus {focus}"
    assert (record.counts, tip_for(game), can_be_reviewed(game)) == (IN_TOTALS, None, False)


def test_the_review_is_worked_out_behind_the_results_and_a_mark_can_be_retried(user):
    playing(user, seed=1)
    user.tap("space " * 16 + "enter")
    results = user.top
    while results.review is None or not results.review.is_done:
        user.frame(0.1)
    user.choose("Review")
    while user.top.mistake is None:
        user.frame()
    mark = user.top.mistake
    assert (mark, {"Yours", f"Piece {mark.piece}"} <= set(user.texts)) == (
        results.review.mistakes[0],
        True,
    )
    user.click("Retry from here")
    assert (user.top.game.pieces, user.top.hint.on) == (mark.piece - 1, True)
    user.tap("left space r")
    assert (user.top.game.pieces, user.top.hint.on) == (mark.piece - 1, True)
    user.tap("space " * 16)
    record = high_scores.records()[0]
    playback = Playback(record.replay_path)
    playback.seek(playback.length)
    assert (record.title.endswith("assisted"), playback.desync) == (True, None)
    assert history.totals().games == 1


@pytest.mark.parametrize(("pieces", "kept"), [(24, 0), (25, 1)])
def test_a_try_from_a_replay_is_kept_and_guarded_once_it_is_long(user, tmp_path, pieces, kept):
    play(Game(mode="zen", seed=1), "hard_drop " * 30).save_replay(path := tmp_path / "a.replay")
    user.stage.change(countdown_seconds=0)
    viewer = user.stage.open(viewer_for, path)
    viewer.seek(viewer.playback.length)
    user.frame(0)
    user.tap("t")
    play(user.top.game, "hard_drop " * pieces)
    assert user.top.is_worth_saving == bool(kept)
    user.top.leave()
    assert len(suspended_games()) == kept


def test_a_game_that_ends_again_after_an_undo_counts_once(user):
    screen = playing(user, mode="zen")
    for _ in range(2):
        user.tap("space space")
        screen.show_results()
        user.tap("u")
    assert history.totals()[0:4:3] == (1, 2)


def test_a_match_s_replay_asks_whose_board_to_take_over(user):
    from tests.test_compatibility import STORED

    viewer = user.stage.open(viewer_for, STORED / "match.replay")
    viewer.seek(20)
    user.frame(0)
    user.tap("pad:x pad:down pad:a")
    assert user.top.game.rows() == viewer.playback.games[1].rows()
    assert (user.screen, user.top.assistant.practice) == ("PlayScreen", True)


@pytest.mark.parametrize("keys", [("u", "y"), ("lctrl z", "lctrl y")])
def test_zen_has_undo_and_redo_and_marathon_does_not(user, keys):
    def press(keys):
        user.chord(*keys.split()) if " " in keys else user.tap(keys)

    for mode, after_undo in (("zen", 1), ("marathon", 2)):
        screen = playing(user, mode=mode)
        user.tap("space space")
        press(keys[0])
        assert screen.game.pieces == after_undo
        press(keys[1])
        assert screen.game.pieces == 2
        assert ("assisted" in screen.finish().record.title) == (mode == "zen")


def test_a_puzzle_waits_is_undone_from_its_results_and_is_then_solved_with_help(user):
    at_title(user).visit("Puzzles/1-first-moves")
    user.tap("enter g")
    cells = user.top.game.piece.cells
    user.top.game.tick(300)
    assert user.top.game.piece.cells == cells
    user.tap("space enter")
    user.choose("Undo")
    user.tap("right right right space enter escape")
    assert "1 of 6 won · 1 of 18 medals" in user.texts
    assert read_achievements()[solved_name(level_key(load_puzzle("01-first-line")))] == WITH_HELP


def test_the_tile_of_a_puzzle_that_was_undone_says_that_it_had_help(user, write):
    write("home/puzzles/mine.toml", 'queue = "I"\nboard = "XXXXXX...."\ngoal.lines = 1')
    at_title(user).visit("Puzzles/mine")
    user.tap("space enter")
    user.choose("Undo")
    user.tap("right right right space enter escape")
    [tile] = [each for each in user.top.tiles if each.label == "mine"]
    while not tile.is_loaded:
        user.frame()
    assert (tile.note, tile.medals) == ("Solved with help", (1, 3))


def test_a_puzzle_s_results_draw_its_solution_as_if_no_row_had_cleared(user, write):
    text = 'queue = "IO"\nboard = """\nXXX....XXX\nXXXX..XXXX\n"""\n[goal]\nlines = 2'
    user.stage.change(countdown_seconds=0)
    user.open(PlayScreen(user.stage, load_puzzle(write("two.toml", text))))
    user.tap("space space enter")
    [(_, first), (_, second)] = user.top.report.solution
    assert sorted(first) == [(3, 1), (4, 1), (5, 1), (6, 1)]
    assert sorted(second) == [(4, 0), (4, 2), (5, 0), (5, 2)]
    assert "YOUR SOLUTION" in user.texts


@pytest.mark.parametrize(
    ("tables", "lowest"),
    [
        ('queue = "OOOO"\nsize = [4, 8]', [0, 2, 4, 6]),  # Up to the top of the board.
        ('queue = "OO"\nsize = [4, 12]\nboard = ["X..X", "=..X"]', [0, 2]),  # One row clears.
    ],
)
def test_a_solution_s_pieces_lie_where_they_were_put(write, tables, lowest):
    game = Game.from_puzzle(write("p.toml", f"{tables}\ngoal.lines = 9"))
    game.journal.entries = []
    play(game, "hard_drop " * len(lowest))
    assert [min(y for _, y in cells) for _, cells in solution_of(game)] == lowest


@pytest.mark.parametrize("turns", [0, 2])
def test_a_solution_is_drawn_with_each_block_in_its_own_colour(user, write, turns):
    """The piece covers the same cells either way round."""
    shape = 'name = "D"\ncolor = "blue"\nlegend = { r = "red" }\ncells = "r#"'
    text = f'queue = "D"\nboard = "XXXX..XXXX"\ngoal.lines = 1\n[[shape]]\n{shape}'
    user.resize(1280, 720)
    user.stage.change(countdown_seconds=0)
    user.open(PlayScreen(user.stage, load_puzzle(write("domino.toml", text))))
    user.tap("x " * turns + "space enter")
    assert "YOUR SOLUTION" in user.texts
    pixels = user.picture().crop((640, 0, 1280, 720)).getdata()
    reds, blues = (
        [index % 640 for index, pixel in enumerate(pixels) if pixel == color]
        for color in ((255, 0, 0), (0, 0, 255))
    )
    assert max(reds) < min(blues) if turns == 0 else max(blues) < min(reds)


def test_a_puzzle_that_was_painted_is_not_solved(user):
    at_title(user).visit("Puzzles/1-first-moves")
    user.tap("enter escape")
    user.choose("Practise from here")
    user.tap("escape right right right space")
    assert (user.top.game.won, set(read_achievements())) == (True, {history.FIGURES})


def test_the_tools_paint_by_pointer_and_by_pad_and_set_the_queue(user):
    play_screen = at_title(user).visit("Learn/Practice")
    user.tap("tab")
    layout = play_screen.viewport.layout
    cells = [layout.cell_box(x, 0).scaled(layout.zoom) for x in range(3)]
    user.stage.click(cells[0].mid_x, cells[0].mid_y)
    for cell in cells[1:]:
        user.stage.point(cell.mid_x, cell.mid_y)
    user.stage.click(cells[1].mid_x, cells[1].mid_y, second=True)
    user.go_to("Colour")
    user.tap("pad:right pad:down pad:a pad:a pad:right pad:a pad:x pad:b")
    assert play_screen.game.rows()[-1] == "X.X..I...."
    user.fill_in("Queue", "zq")
    assert "no shape 'q'" in user.notices
    user.fill_in("Queue", "zo")
    user.tap("escape space")
    assert (user.top, play_screen.game.piece.name) == (play_screen, "O")


def test_practice_is_still_practice_when_it_is_continued(user):
    at_title(user).visit("Learn/Practice")
    user.tap("space space escape")
    user.choose("Leave")
    user.tap("enter escape u")
    assert (user.top.game.pieces, user.top.assistant.waits, "tools" in user.texts) == (
        1,
        True,
        True,
    )


def test_practice_that_was_continued_restarts_as_practice(user):
    at_title(user).visit("Learn/Practice")
    user.tap("space escape")
    user.choose("Leave")
    user.tap("enter")
    user.choose("Restart")
    user.tap("tab")
    assert (user.screen, user.top.play.game.pieces) == ("ToolsScreen", 0)


def test_what_is_undone_earns_no_progress(user, mod_file, home):
    code = """
        @mod.state(saved=True)
        class Bank:
            pieces: int = 0
        @mod.on(PieceLocked)
        def pay(board, event):
            board[Bank].pieces += 1
    """
    screen = playing(user, mode="zen", mods=[mod_file(code)])
    user.tap("space u space")
    screen.finish()
    assert not (home / "progress.json").exists()


def test_resuming_counts_down_and_a_held_direction_then_works(user):
    screen = playing(user, countdown=1.5, queue="T")
    user.wait(1.7)
    user.tap("escape escape")
    ticks = screen.game.ticks
    user.stage.press("left")
    user.tap("space")
    user.wait(0.7)
    assert (screen.game.ticks, screen.entity.has(Hidden)) == (ticks, False)
    user.wait(0.7)
    assert (screen.game.pieces, left(screen.game)) == (0, 0)


def test_the_legend_shows_both_turns_and_a_notice_keeps_off_the_board(user):
    screen = playing(user)
    assert {"↑", "turn", "Z", "turn back"} <= set(user.texts)
    screen.pause()
    user.frame()
    user.tap("escape")
    layout, before = screen.viewport.layout, user.picture()
    user.stage.notices.add("word " * 200, bad=True)
    user.frame(0)
    scale = user.stage.painter.scale * layout.zoom
    board = 0, 0, user.pixels[0], int(layout.well.bottom * scale) + 1
    assert user.picture() != before
    assert user.picture().crop(board) == before.crop(board)


def test_the_music_hears_of_danger_and_each_game_has_the_next_tune(user, monkeypatch):
    heard = []
    monkeypatch.setattr(user.stage.speaker, "music", lambda *given: heard.append(given))
    playing(user, board=["X"] * 17)
    user.wait(0.5)
    playing(user)
    (_, first, danger, *_), (_, second, calm, *_) = heard[-2:]
    assert (first.name, danger > 0.9, second != first, calm) == ("Korobeiniki", True, True, 0)

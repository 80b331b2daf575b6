"""The scene's systems: what each marker turns off or on, and what is drawn over what."""

import gc
from types import SimpleNamespace

import esper
import pytest
from PIL import ImageChops

from tests.support import play
from tests.user import near
from tests.view.render.test_scene import GREY, PURPLE, WELL, watch
from tetris_ecs import Action, Game, GameStarted, Match, Mod
from tetris_ecs.engine.board.state import Incoming
from tetris_ecs.view.audio.audio_system import AudioSystem
from tetris_ecs.view.render.components import (
    Bare,
    ClearingRows,
    Hidden,
    HowToPlay,
    Labels,
    NoBanner,
    NoGhosts,
    Quiet,
    Victory,
    Waiting,
)
from tetris_ecs.view.render.geometry import Box
from tetris_ecs.view.render.passes import Passes
from tetris_ecs.view.render.scene import Scene

RED, BLUE = (1, 0, 0, 1), (0, 0, 1, 1)


def seen(user, viewport):
    """The parts of a board with a T in play, over one block in the corner."""
    piece = viewport.board.piece_cells()[0]
    parts = {
        "stack": near(user.cell_color(viewport, 0, 0), GREY),
        "piece": near(user.cell_color(viewport, *piece), PURPLE),
        "ghost": not near(user.cell_color(viewport, 3, 0), WELL, 2),
        "figures": "SCORE" in user.texts,
        "clock": any(text.startswith("0:0") for text in user.texts),
    }
    return {part for part, is_seen in parts.items() if is_seen}


@pytest.mark.parametrize(
    ("marker", "gone"),
    [
        (Hidden, {"stack", "piece", "ghost"}),
        (Waiting, {"piece", "ghost"}),
        (NoGhosts, {"ghost"}),
        (Bare, {"figures", "clock"}),
    ],
)
def test_a_marker_takes_away_its_parts_until_it_is_removed(user, marker, gone):
    screen = watch(user, play(Game(board=["X........."], queue="T"), "soft_drop soft_drop"))
    everything = {"stack", "piece", "ghost", "figures", "clock"}
    for wanted in (False, True, True, False):
        screen.entity.mark(marker, wanted)
        user.frame(0)
        assert seen(user, screen.viewport) == (everything - gone if wanted else everything)


@pytest.mark.parametrize("marker", [Hidden, Waiting, NoGhosts, Bare])
def test_a_marker_shows_at_once_though_the_last_frame_was_kept(user, marker):
    screen = watch(user, Game(queue="TIO"))
    user.forgets = False
    screen.entity.add(marker())
    user.frame(0)
    kept, user.forgets = user.picture(), True
    user.frame(0)
    assert ImageChops.difference(kept, user.picture()).getbbox() is None


def test_how_to_play_is_written_only_on_a_marked_board_that_is_not_hidden(user):
    screen, written = watch(user, Game(mode="pairs")), []
    for marker in (NoBanner, HowToPlay, Hidden):
        screen.entity.add(marker())
        user.frame(0)
        written.append(any(text.startswith("Four of a colour") for text in user.texts))
    assert written == [False, True, False]


def test_no_banner_leaves_out_game_over_and_the_celebration(user):
    game = Game(seed=1)
    while not game.over:
        game.tap(Action.HARD_DROP)
    screen = watch(user, game)
    user.wait(0.5)
    with_banner = user.picture()
    screen.entity.add(NoBanner())
    user.frame(0)
    without = user.picture()
    screen.entity.add(Victory(1))
    user.frame(0)
    assert with_banner != without == user.picture()
    screen.entity.remove(NoBanner)
    user.frame(0)
    assert user.picture() != with_banner


def test_a_quiet_board_makes_no_sound(user):
    played, games = [], [Game(), Game()]
    screen = watch(user, Game())
    speaker = SimpleNamespace(play=played.append, play_note=lambda name, step: played.append(name))
    screen.scene = Scene(user.stage.painter, AudioSystem(speaker))
    screen.scene.show(*(game.board for game in games))[1].add(Quiet())
    play(games[0], "left")
    play(games[1], "hard_drop")
    user.frame()
    assert played == ["shift"]


def test_cleared_rows_linger_until_the_next_piece_enters(user):
    game = Game(rules="nes", queue="IO", board=["XXX....XXX"])
    screen = watch(user, game)
    while not game.lines:
        game.tap(Action.SOFT_DROP)
    user.frame(0)
    assert screen.entity.has(ClearingRows)
    assert not near(user.cell_color(screen.viewport, 0, 0), WELL)
    while game.piece is None:
        game.tick()
    user.frame(0)
    assert not screen.entity.has(ClearingRows)
    assert near(user.cell_color(screen.viewport, 0, 0), WELL)


def is_red(color):
    return color[0] > 1.5 * max(color[1:])


@pytest.mark.parametrize(("rows", "is_alarmed"), [(15, False), (16, True)])
def test_the_border_reddens_over_a_high_stack(user, rows, is_alarmed):
    well = watch(user, Game(board=["X........."] * rows)).viewport.layout.well
    user.wait(0.5)
    assert is_red(user.color_at(well.right + 4, well.mid_y)) == is_alarmed


def test_the_meter_is_as_tall_as_the_garbage_that_is_coming(user):
    game = Game()
    game.board[Incoming].attacks.append(SimpleNamespace(rows=3, ready_on=0))
    layout = watch(user, game).viewport.layout
    beside = [user.color_at(layout.well.x - 14, layout.cell_box(0, y).mid_y) for y in range(4)]
    assert [is_red(color) for color in beside] == [True, True, True, False]


def test_a_question_is_not_shown_on_a_hidden_board(user):
    mod = Mod()
    mod.on(GameStarted)(lambda board, event: board.ask("Which?", ["One", "Two"]))
    screen = watch(user, Game(mods=[mod]))
    assert {"Which?", "One", "Two"} <= set(user.texts)
    screen.entity.add(Hidden())
    user.frame(0)
    assert "Which?" not in user.texts


def test_every_stack_is_drawn_before_one_batch_of_all_else(user, monkeypatch):
    screen, calls = watch(user, Game()), []
    screen.scene.show(*(game.board for game in Match(3).games))
    for name in ("stack", "quads"):
        monkeypatch.setattr(Passes, name, lambda *given, name=name: calls.append(name))
    user.frame()
    assert calls == ["stack", "stack", "stack", "quads"]


def test_a_later_board_covers_an_earlier_one_whichever_system_draws(user):
    def flood(board, canvas):
        canvas.rect(-99, -99, 199, 199, color="#ff00ff")

    mod = Mod()
    mod.draw(flood)
    screen, second = watch(user, Game()), play(Game(queue="T"), "soft_drop soft_drop")
    _, entity = screen.scene.show(Game(mods=[mod]).board, second.board)
    user.frame(0)
    assert near(user.cell_color(entity.viewport, 0, 10), "#ff00ff")
    assert near(user.cell_color(entity.viewport, *second.piece.cells[0]), PURPLE)


def test_layers_cover_what_came_before_them_and_are_covered_by_what_follows(user):
    painter = user.stage.painter
    with user.target.activate():
        painter.begin(user.pixels)
        painter.panel(Box(0, 0, 200, 100), RED, 0)
        with painter.layered():
            painter.use_layer(1, 0.5)
            painter.panel(Box(0, 0, 400, 200), BLUE, 0)
        painter.panel(Box(100, 0, 100, 100), RED, 0)
        painter.flush()
    assert [user.color_at(x, 50) for x in (50, 150)] == [(0, 0, 255), (255, 0, 0)]


def test_an_entity_that_is_no_longer_shown_keeps_its_components_until_it_is_let_go(user):
    scene = watch(user, Game()).scene
    [old] = scene.show(Game().board)
    old.get(Labels).name = "Old"
    [new] = scene.show(Game().board)
    old.add(Hidden())
    assert (old.get(Labels).name, new.get(Labels).name, new.has(Hidden)) == ("Old", "", False)
    name = old.world.name
    del old
    gc.collect()
    assert name not in esper.list_worlds()

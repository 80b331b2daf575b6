import pytest

from tests.support import bottom, left
from tests.user import at_title, near, playing
from tetris_ecs.engine.board.world import world_of
from tetris_ecs.play.playback import Playback
from tetris_ecs.play.stored import high_scores
from tetris_ecs.view.render.components import ModProblem

PAYS = "@mod.system(Phase.SCORE)\ndef pay(board): board[Tally].score = {}"


def test_the_mods_screen_has_a_control_for_each_kind_of_setting(user, mod_file):
    mod_file("""
        mod.setting("count", 2, min=1, max=5)
        mod.setting("share", 0.5, min=0, max=1)
        mod.setting("loud", False)
        mod.setting("side", "left", choices=["left", "right"])
        mod.setting("word", "a")
    """)
    at_title(user).visit("Create/Mods")
    user.choose("Mine")
    user.tap("down right " * 4)
    user.fill_in("    Word", "x=1,y=2")
    user.tap("escape")
    user.visit("Play/Marathon")
    wanted = {"count": 3, "share": 0.55, "loud": True, "side": "right", "word": "x=1,y=2"}
    assert user.top.recipe.mods[0].values == wanted


def test_a_mod_that_fails_to_load_is_named_and_the_others_play(user, mod_file):
    mod_file("x = (", "broken")
    mod_file("", "hen", needs=["absent"])
    user.stage.change(mods=["broken", "hen", "tide"])
    at_title(user).tap("enter")
    assert "broken.py, line 3" in user.notices
    assert [mod.name for mod, _ in user.top.recipe.mods] == ["tide"]


def test_ten_reloads_keep_the_seed_and_leave_each_system_once(user, mod_file):
    screen = playing(user, mods=[mod_file(PAYS.format(0))])
    seed = screen.game.seed
    for points in range(1, 11):
        mod_file(PAYS.format(points))
        user.tap("f5")
        user.frame()
        assert (screen.game.score, screen.game.seed) == (points, seed)
    assert [system.name for system in world_of(screen.game).schedule.systems].count("mine.pay") == 1
    mod_file("x = (")
    user.tap("f5")
    assert ("line 3" in user.notices, screen.game.score) == (True, 10)


def test_an_error_ends_the_round_keeps_the_replay_and_offers_to_switch_off(user, mod_file):
    mod_file("@mod.on(PieceHeld)\ndef fail(board, event): 1 / 0")
    user.stage.change(mods=["mine", "tide"])
    at_title(user).tap("enter left c")
    assert "mine.py, line 4, on tick 2" in " ".join(user.texts).replace("/ ", "/")
    [record] = high_scores.records()
    playback = Playback(record.replay_path)
    playback.step(9)
    assert (record.pinned, playback.desync, playback.error.mod) == (True, None, "mine")
    user.choose("Switch mine off and restart")
    user.tap("c")
    assert (user.stage.settings.mods, user.top.game.over) == (("tide",), False)


def test_a_mods_key_is_rebindable_and_never_takes_a_used_one(user, mod_file):
    path = mod_file("zap = mod.action('zap', key='space')", "My-Mod")
    playing(user, mods=[path])
    assert user.stage.controls.keys("My-Mod.zap") == ["e", "pad:x"]
    user.tap("p")
    user.click("legend: zap")
    user.tap("j")
    user.stage.save()
    user.stage.settings = type(user.stage._file)().settings
    user.stage.change()
    assert user.stage.controls.command("j") == "My-Mod.zap"


def test_a_look_and_the_canvas_are_drawn(user, mod_file):
    user.resize(960, 720)
    path = mod_file("""
        @mod.on(PieceHeld)
        def dye(board, event): board.add(board.at(0, 0), Look("lime", glyph="?"))
        @mod.draw
        def paint(board, canvas):
            canvas.rect(9, 5, color="red")
            canvas.circle(7.5, 5.5, 0.4, color="blue")
            canvas.line(0, 8, 3, 11, width=0.4, color="white")
    """)
    viewport = playing(user, mods=[path], board=["X"]).viewport
    user.tap("c")
    box = viewport.layout.cell_box(0, 0)
    assert near(user.color_at(box.x + 6, box.mid_y), "#00ff00", 70)
    assert "?" in user.texts
    for cell, color in (((9, 5), "#ff0000"), ((7, 5), "#0000ff"), ((2, 10), "#ffffff")):
        assert near(user.cell_color(viewport, *cell), color)
    assert not near(user.cell_color(viewport, 0, 10), "#ffffff")


def test_an_error_in_drawing_is_shown_and_the_game_goes_on(user, mod_file):
    screen = playing(user, mods=[mod_file("@mod.draw\ndef paint(board, canvas): canvas.rect()")])
    user.tap("space")
    assert ("line 4" in screen.entity.get(ModProblem).message, screen.game.pieces) == (True, 1)


def test_the_inspector_shows_systems_events_and_the_block_under_the_pointer(user):
    screen = playing(user, mods=["tide"], board=["XX"], queue="T")
    user.tap("f3 c")
    box = screen.viewport.layout.cell_box(0, 0).scaled(screen.viewport.layout.zoom)
    user.stage.point(box.mid_x, box.mid_y)
    user.frame()
    shown = " ".join(user.texts)
    assert shown.index("gravity") < shown.index("line_clear") < shown.index("tide.rise")
    for words in ("µs", "PieceHeld name=T", "Position x=0 y=0", "left=wall", " 23 "):
        assert words in shown


def test_the_inspector_says_which_systems_sleep_and_what_the_pointed_one_declares(user):
    playing(user)
    user.tap("f3")
    user.frame()
    assert user.texts[user.texts.index("spin") + 1] == "asleep"
    assert user.texts[user.texts.index("gravity") + 1].endswith("µs")
    user.stage.point(user.stage.painter.area.width - 200, 64 + 5 * 19)
    user.frame()
    first = user.texts.index("SYSTEM spin")
    assert user.texts[first + 1 : first + 5] == [
        "Runs when an entity has Locked",
        "Runs again after a late PieceLocked",
        "Query[Piece, Locked]",
        "States: LastLock",
    ]


@pytest.mark.parametrize("entity", ["board.stack[0]", "board.falling[0]", "board.next[0]"])
def test_a_board_that_a_mod_breaks_through_esper_is_hidden_with_the_reason(user, mod_file, entity):
    path = mod_file(f"""
        import esper

        @mod.on(PieceMoved)
        def wreck(board, event):
            esper.delete_entity({entity}, immediate=True)
    """)
    screen = playing(user, mods=[path], board=["XX"])
    user.tap("left")
    user.frame()
    assert "was deleted" in screen.entity.get(ModProblem).message


def test_a_block_that_a_mod_recolours_through_esper_is_drawn_anew(user, mod_file):
    path = mod_file("""
        import esper

        @mod.on(PieceMoved)
        def redden(board, event):
            esper.add_component(board.stack[0], Look(color="#ff0000"))
    """)
    screen = playing(user, mods=[path], board=["XX"])
    before = user.cell_color(screen.viewport, 0, 0)
    user.tap("left")
    red, green, *_ = user.cell_color(screen.viewport, 0, 0)
    assert red > 200 > before[0] and green < 60


def test_the_inspector_freezes_gravity_stops_at_a_landing_and_steps(user):
    screen = playing(user, queue="T", start_level=10)
    user.tap("f3 f6")
    row = bottom(screen.game)
    user.wait(1)
    user.tap("left")
    assert (bottom(screen.game), left(screen.game)) == (row, 2)
    user.tap("f6 f7")
    user.wait(3)
    ticks = screen.game.ticks
    assert (bottom(screen.game), screen.game.pieces) == (0, 0)
    user.tap("f9")
    user.wait(0.5)
    assert screen.game.ticks == ticks + 1
    record = screen.finish().record
    playback = Playback(record.replay_path)
    playback.step(playback.length)
    assert (playback.desync, record.title.endswith("cheated")) == (None, True)


def test_the_inspector_lists_the_piece_entities_with_their_components(user, mod_file):
    path = mod_file("""
        @mod.component
        class Gold:
            carats: int = 9

        @mod.on(PieceDealt)
        def gild(board, event):
            if event.name in "OI":
                board.add(event.piece, Gold())
    """)
    playing(user, mods=[path], queue="TOI")
    user.resize(1280, 720)
    user.tap("c f3")
    texts = [text.strip() for text in user.texts]
    assert {"PIECES", "4: Piece name=O rotation=0 x=4 y=19", "Gold carats=9"} <= set(texts)
    assert "Held  3:T" in texts
    assert any(text.startswith("Queued  5:I+Gold") for text in texts)

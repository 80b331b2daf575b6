"""A block's picture and offset, and the `Paint` that gives them to a piece."""

import pickle

import pytest

from tests.support import play, png
from tetris_ecs import Block, Game, GameStarted, Look, Mod, Paint, PieceMoved, TetrisError
from tetris_ecs.engine.modding.assets import Image

RED, GOLD = "#ff0000", "#ffd700"
STARS = """
    STAR = Look("gold", image=mod.image("star.png"), offset=(0, 0.25))
    @mod.on(PieceDealt)
    def paint(board, event):
        board.add(event.piece, Paint([STAR, "red", Look(glyph="!"), "red"]))
    @mod.state
    class Shop:
        cards: tuple[Card, ...] = ()
    @mod.on(GameStarted)
    def stock(board, event):
        board[Shop].cards = (Card("Star", image=STAR.image),)
"""


@pytest.fixture
def starry(mod_file, write):
    def starry(folder="home"):
        write(f"{folder}/assets/star.png", png())
        return Game(seed=1, queue="OOOO", mods=[mod_file(STARS, folder=f"{folder}/mods")])

    return starry


def looks(game):
    return [(block.color, look) for _, (block, look) in game.query(Block, Look)]


def test_a_paints_looks_reach_the_blocks_through_the_hold_and_stay_when_they_settle(starry):
    game, own = starry(), Game(queue="O").query(Block)[0][1][0].color
    assert game.board.get(game.board.next[0], Paint).colors == (GOLD, RED, own, RED)
    (color, star), second = looks(game)
    assert (color, star.offset, second) == (GOLD, (0, 0.25), (own, Look(glyph="!")))
    assert looks(play(game, "hold hard_drop hold")) == [(GOLD, star), second] * 2


def test_copies_and_pickles_keep_pictures_and_offsets(starry):
    game = play(starry(), "hard_drop")
    for other in (game.copy(), pickle.loads(pickle.dumps(game))):
        assert (looks(other), other.query(Paint)[0][1]) == (looks(game), game.query(Paint)[0][1])
        assert other.checksum() == game.checksum()


def test_a_checksum_does_not_depend_on_where_a_picture_is(starry):
    here, there = (play(starry(folder), "hard_drop") for folder in ("home", "elsewhere"))
    assert looks(here) != looks(there)
    assert here.checksum() == there.checksum()


def test_a_checksum_has_a_looks_colour_and_not_its_picture_or_offset():
    def checksum(look):
        mod = Mod(name="dress")
        mod.on(GameStarted)(lambda board, event: board.add(board.falling[0], look))
        return Game(seed=1, mods=[mod]).checksum()

    dressed = checksum(Look("red", image=Image("a.png"), offset=(1, 2)))
    assert checksum(Look("red")) == dressed != checksum(Look("blue"))


def test_a_new_paint_takes_away_the_old_ones_looks_and_no_others():
    mod, marked = Mod(name="repaint"), Look(glyph="x")

    @mod.on(PieceMoved)
    def repaint(board, event):
        if event.dx < 0:
            board.add(event.piece, Paint([Look("gold"), Look("gold"), "red", "red"]))
            board.add(board.falling[1], marked)
        elif event.dx > 0:
            board.add(event.piece, Paint(["red"] * 4))

    game = play(Game(queue="O", mods=[mod]), "left")
    assert looks(game) == [(GOLD, Look("gold")), (GOLD, marked)]
    assert looks(play(game, "right")) == [(RED, marked)]


@pytest.mark.parametrize(
    ("make", "words"),
    [
        (lambda: Look(image="star.png"), "what mod.image gave back, not 'star.png'"),
        (lambda: Look(offset=0.5), "an offset is two numbers"),
        (lambda: Look(offset=(0, 1, 2)), "an offset is two numbers"),
        (lambda: Look(offset="up"), "an offset is two numbers"),
        (lambda: Look(offset=(0, float("nan"))), "an offset is two numbers"),
        (lambda: Look(offset=(1e9, 0)), "from -200 to 200"),
        (lambda: Paint(Look()), "takes a list"),
        (lambda: Paint(["", Look()]), "not a colour"),
    ],
)
def test_a_bad_look_is_refused(make, words):
    with pytest.raises(TetrisError, match=words):
        make()

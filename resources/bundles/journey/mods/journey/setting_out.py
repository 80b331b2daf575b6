"""The start of a game: the player chooses a way, and then any place that they have reached."""

from tetris_ecs import Board, Canvas, Card, CardChosen, GameStarted, InPlay, tr

from .places import PLACES
from .travel import arrive
from .trip import WAYS, Passport, Trip, mod

MOST_CARDS = 8  # In one question.
if len(PLACES) > MOST_CARDS:  # Say so now, and not in a player's second game.
    raise ValueError(f"there are {len(PLACES)} places, and cards for only {MOST_CARDS}")

WHICH_WAY, WHERE = tr("How will you travel?"), tr("Where will you start?")
# Its tune waits while a question is open. So the cards sound in its key, and it is ready to start.
DUSK = mod.presentation(theme=PLACES[0].name, tune=PLACES[0].name, tempo=PLACES[0].tempo)
WAY_CARDS = [Card(way.title, way.about, mod.image(f"{way.title.lower()}.jpg")) for way in WAYS]


@mod.on(GameStarted)
def ask_the_way(board: Board, event: GameStarted) -> None:
    for piece, _ in board.query(InPlay):  # The first has come too soon.
        board.discard_piece(piece)
    board.present(DUSK)
    board.ask(WHICH_WAY, WAY_CARDS, focus=board[Passport].last_way % len(WAYS))


@mod.on(CardChosen)
def set_out(board: Board, event: CardChosen) -> None:
    passport = board[Passport]
    if event.question == WHERE:
        arrive(board, event.index)
    elif event.question == WHICH_WAY:
        board[Trip].way = passport.last_way = event.index
        if passport.furthest > 0:
            board.delay_spawn()
            cards = [postcard(passport, number) for number in range(len(PLACES))]
            board.ask(WHERE, cards, focus=passport.last_place % len(PLACES))
        else:
            arrive(board, 0)


def postcard(passport: Passport, number: int) -> Card:
    place = PLACES[number]
    stamps = [way.stamp for n, way in enumerate(WAYS) if (number, n) in passport.stamps]
    about = stamps[-1] if stamps else tr("You have yet to finish it.")
    return Card(place.title, about, place.postcard, locked=number > passport.furthest)


@mod.draw
def only_the_view(board: Board, canvas: Canvas) -> None:
    if not board[Trip].arrived_on:
        canvas.hide_board()
        canvas.hide_panels()

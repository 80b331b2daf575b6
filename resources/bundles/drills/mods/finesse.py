"""Put each piece in its outline with the fewest presses. After a fault, that place comes again.

A lesson in `shortest_way`, which knows the rules, the shapes and the board that are in play.
"""

import itertools

from tetris_ecs import (
    Action,
    Board,
    Canvas,
    Entity,
    GameStarted,
    Intent,
    Mod,
    Move,
    MoveRefused,
    Phase,
    Piece,
    PieceLocked,
    PieceMoved,
    PieceSpawned,
    Source,
    TopOut,
    shortest_way,
    tr,
    tr_context,
    tr_join,
)

mod = Mod(needs=["calm"], no_bots=tr("it sees no outlines"))
pieces = mod.setting("pieces", 50, min=1, max=1000, about="How many to get right.")
focus = mod.setting("focus", "", about="One place to practise, as ROTATION:LEFT:NAME.")

Cells = tuple[tuple[int, int], ...]

MISSED_TICKS = 30
MOST_WEAK = 20
WORDS = {
    (Action.LEFT, False): tr("Tap left"),
    (Action.RIGHT, False): tr("Tap right"),
    (Action.LEFT, True): tr("Hold left to the wall"),
    (Action.RIGHT, True): tr("Hold right to the wall"),
    (Action.ROTATE_CW, False): tr("Turn clockwise"),
    (Action.ROTATE_CCW, False): tr("Turn anticlockwise"),
}


@mod.state
class Drill:
    name: str = ""
    target: list[tuple[int, int]] = []
    place: str = ""  # The target, in the form of `focus`.
    presses: int = 0
    fault: str = ""  # Of the last try at this place.
    is_focused: bool = False
    done: int = 0
    misses: int = 0
    streak: int = 0
    best_streak: int = 0


@mod.state(saved=True)
class Weak:
    """Places that were missed. They come up more often, until one is right at the first try."""

    places: list[str] = []


def cells_at(board: Board, piece: Entity, rotation: int, left: int) -> Cells:
    """A piece that has just entered, so turned and standing on the floor."""
    cells = board.piece_cells(piece, rotation)
    dx, dy = left - min(x for x, _ in cells), -min(y for _, y in cells)
    return tuple(sorted((x + dx, y + dy) for x, y in cells))


def places_for(board: Board, piece: Entity) -> dict[str, Cells]:
    """Everywhere that it can be dropped."""
    name, places = board.shape_of(piece).name, {}
    for rotation, left in itertools.product(range(4), range(board.width)):
        cells = cells_at(board, piece, rotation, left)
        if shortest_way(board, name, cells) is not None:
            places[f"{rotation}:{left}:{name}"] = cells
    return places


@mod.on(GameStarted)
def begin(board: Board, event: GameStarted) -> None:
    """Only a piece in play shows how these rules turn it, so the focus is tried on one."""
    name, player = board[focus].split(":", 2)[-1], board.players[0]
    for block in board.stack:
        board.remove_block(block)
    if any(shape.name == name for shape in board.setup.pack.shapes):
        probe = board.spawn_piece(name)
        assert probe is not None
        board[Drill].is_focused = board[focus] in places_for(board, probe)
        board.discard_piece(probe)
    if board[Drill].is_focused and (first := board.piece_of(player)):
        for _ in range(board[pieces]):
            board.deal(name)
        board.discard_piece(first)
        board.spawn_piece(player=player)


@mod.on(PieceSpawned)
def set_target(board: Board, event: PieceSpawned) -> None:
    drill, player = board[Drill], board.players[0]
    if board.over or board.piece_of(player) != event.piece:
        return
    if board.get(event.piece, Piece).dealt_rotation:  # The shortest ways start from no turn.
        board.discard_piece(event.piece)
        board.spawn_piece(event.name, player=player)
        return
    drill.presses = 0
    if not drill.fault or drill.name != event.name:
        places = places_for(board, event.piece)
        choices = near_focus(board, places) or due(board, places)
        drill.name, drill.place = event.name, choices[board.roll(len(choices))]
        drill.target, drill.fault = list(places[drill.place]), ""


def near_focus(board: Board, places: dict[str, Cells]) -> list[str]:
    """Two in three are the focus. The rest are a column or a turn from it, and easily confused."""
    if board[focus] not in places:
        return []
    rotation, left, name = board[focus].split(":", 2)
    near = [f"{rotation}:{int(left) + step}:{name}" for step in (-1, 1)]
    near += [f"{other}:{left}:{name}" for other in range(4)]
    near = [each for each in near if each in places and places[each] != places[board[focus]]]
    return near if near and board[Drill].done % 3 == 2 else [board[focus]]


def due(board: Board, places: dict[str, Cells]) -> list[str]:
    """Half of the time a weak place, if this shape has one. Turns that look alike count once."""
    weak = [place for place in board[Weak].places if place in places]
    distinct = {cells: place for place, cells in reversed(places.items())}
    return weak if weak and board.roll(2) else list(distinct.values())


@mod.grant(Move.HOLD)
def refuse_hold(board: Board, piece: Entity, intent: Intent) -> bool:
    return False


@mod.on(PieceMoved)
@mod.on(MoveRefused)
def count_press(board: Board, event: PieceMoved | MoveRefused) -> None:
    """One that moves nothing counts too, and the repeats of a held key do not."""
    move, _, source = event.intent
    is_own = board.player_of(event.piece) == board.players[0]
    if is_own and source is Source.PRESS and move in (Move.SHIFT, Move.TURN):
        board[Drill].presses += 1


@mod.on(PieceLocked)
def judge(board: Board, event: PieceLocked) -> None:
    drill = board[Drill]
    board[TopOut].reason = ""  # On a very low board, even the first piece may stick out.
    board.clear_blocks(board.stack)
    if board.player_of(event.piece) != board.players[0]:
        return
    fewest = len(shortest_way(board, drill.name, tuple(drill.target)) or ())
    if sorted(event.cells) != drill.target:
        miss(board, drill, tr_context("an outline", "Missed"), tr("Not in the outline"))
    elif drill.presses > fewest:
        fault = tr("{presses} pressed, {fewest} needed", presses=drill.presses, fewest=fewest)
        miss(board, drill, tr("Fault"), fault)
    else:
        if not drill.fault and drill.place in board[Weak].places:
            board[Weak].places.remove(drill.place)
        drill.done, drill.streak, drill.fault = drill.done + 1, drill.streak + 1, ""
        drill.best_streak = max(drill.best_streak, drill.streak)
        board.announce(praise_for(drill.streak))


def praise_for(streak: int) -> str:
    if streak % 5 == 0:
        return tr_context("one after another", "{streak} in a row", streak=streak)
    return tr_context("with no fault", "Clean")


def miss(board: Board, drill: Drill, call: str, fault: str) -> None:
    drill.fault, drill.streak, drill.misses = fault, 0, drill.misses + 1
    others = [place for place in board[Weak].places if place != drill.place]
    board[Weak].places = [*others, drill.place][-MOST_WEAK:]
    board.announce(call)
    board.deal(drill.name)
    board.delay_spawn(MISSED_TICKS)


@mod.system(Phase.SCORE)
def finish(board: Board) -> None:
    if not pieces_left(board):
        board.end(tr("Drill done"), won=True)


@mod.draw
def draw(board: Board, canvas: Canvas) -> None:
    drill = board[Drill]
    if board.over or not drill.target:
        return
    color = next(shape.color for shape in board.setup.pack.shapes if shape.name == drill.name)
    for x, y in drill.target:
        canvas.rect(x + 0.2, y + 0.2, 0.6, 0.6, opacity=0.3)
    canvas.ghost(drill.target, color=color)
    if drill.fault:
        size = min(0.07 * board.width, 0.04 * board.height)
        for number, line in enumerate([drill.fault, *way_in_words(board, drill), tr("Drop")]):
            top, opacity = 0.82 * board.height - 1.5 * size * number, 1 if number else 0.6
            canvas.text(line, board.width / 2, top, size=size, room=board.width, opacity=opacity)


def way_in_words(board: Board, drill: Drill) -> list[str]:
    way = shortest_way(board, drill.name, tuple(drill.target)) or ()
    runs = [(WORDS[press], len(list(run))) for press, run in itertools.groupby(way)]
    return [words if count == 1 else tr_join(" ", (words, f"×{count}")) for words, count in runs]


@mod.figure(tr("Pieces left"), replaces="score")
def pieces_left(board: Board) -> int:
    return board[pieces] - board[Drill].done


@mod.figure(tr("Best streak"), replaces="level")
def best_streak(board: Board) -> int:
    return board[Drill].best_streak


@mod.figure(tr("Misses"), replaces="lines")
def misses(board: Board) -> int:
    return board[Drill].misses

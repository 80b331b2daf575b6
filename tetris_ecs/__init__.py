"""A falling-block game whose blocks are entities that see their neighbours.

The names in `__all__` are the public interface. Importing them needs no display.
"""

from tetris_ecs.ai.bot import Bot
from tetris_ecs.ai.landing import Landing
from tetris_ecs.engine.board.blocks import (
    BLOCKED_BLOCK,
    GARBAGE_BLOCK,
    WALL,
    Block,
    Falling,
    Look,
    Neighbours,
    Position,
)
from tetris_ecs.engine.board.board import Board
from tetris_ecs.engine.board.canvas import Canvas
from tetris_ecs.engine.board.events import (
    AttackSent,
    BlocksCleared,
    BombExploded,
    GameOver,
    GameStarted,
    GarbageRose,
    LevelReached,
    LinesCleared,
    MoveRefused,
    PieceDealt,
    PieceHeld,
    PieceLocked,
    PieceMoved,
    PieceSpawned,
    Scored,
)
from tetris_ecs.engine.board.intents import FAR, Intent, Move, Source
from tetris_ecs.engine.board.messages import (
    BombAimed,
    CheatEntered,
    GarbageArrived,
    OthersCleared,
    PointerMoved,
)
from tetris_ecs.engine.board.piece import (
    Fall,
    Held,
    InPlay,
    Locked,
    LockTimer,
    NoGhost,
    Paint,
    Piece,
    Queued,
)
from tetris_ecs.engine.board.player import Hold, Intents, KeptCharge, Keys, SpawnTimer
from tetris_ecs.engine.board.questions import Card, CardChosen
from tetris_ecs.engine.board.render_view import RenderView
from tetris_ecs.engine.board.state import (
    Attack,
    Bombs,
    Incoming,
    LastLock,
    Pressure,
    Stats,
    Tally,
    TopOut,
)
from tetris_ecs.engine.board.timing import SpawnDelay, Timing
from tetris_ecs.engine.ecs.entity import Entity
from tetris_ecs.engine.ecs.phase import Phase
from tetris_ecs.engine.ecs.system import Query, When
from tetris_ecs.engine.modding.mod import Mod
from tetris_ecs.engine.modding.results import ChartRow
from tetris_ecs.play.game import Game
from tetris_ecs.play.match import Match
from tetris_ecs.play.search.finesse import shortest_way
from tetris_ecs.play.search.placements import Placement
from tetris_ecs.rules.action import Action
from tetris_ecs.rules.errors import TetrisError
from tetris_ecs.rules.handling import Handling
from tetris_ecs.rules.scores import Clear, Spin, attack_for, is_difficult, points_for
from tetris_ecs.rules.speed import TICK, entry_delay, level_at, top_level
from tetris_ecs.rules.translatable import tr, tr_context, tr_join, tr_number, tr_plural

__all__ = [
    "BLOCKED_BLOCK",
    "FAR",
    "GARBAGE_BLOCK",
    "TICK",
    "WALL",
    "Action",
    "Attack",
    "AttackSent",
    "Block",
    "BlocksCleared",
    "Board",
    "BombAimed",
    "BombExploded",
    "Bombs",
    "Bot",
    "Canvas",
    "Card",
    "CardChosen",
    "ChartRow",
    "CheatEntered",
    "Clear",
    "Entity",
    "Fall",
    "Falling",
    "Game",
    "GameOver",
    "GameStarted",
    "GarbageArrived",
    "GarbageRose",
    "Handling",
    "Held",
    "Hold",
    "InPlay",
    "Incoming",
    "Intent",
    "Intents",
    "KeptCharge",
    "Keys",
    "Landing",
    "LastLock",
    "LevelReached",
    "LinesCleared",
    "LockTimer",
    "Locked",
    "Look",
    "Match",
    "Mod",
    "Move",
    "MoveRefused",
    "Neighbours",
    "NoGhost",
    "OthersCleared",
    "Paint",
    "Phase",
    "Piece",
    "PieceDealt",
    "PieceHeld",
    "PieceLocked",
    "PieceMoved",
    "PieceSpawned",
    "Placement",
    "PointerMoved",
    "Position",
    "Pressure",
    "Query",
    "Queued",
    "RenderView",
    "Scored",
    "Source",
    "SpawnDelay",
    "SpawnTimer",
    "Spin",
    "Stats",
    "Tally",
    "TetrisError",
    "Timing",
    "TopOut",
    "When",
    "attack_for",
    "entry_delay",
    "is_difficult",
    "level_at",
    "points_for",
    "shortest_way",
    "top_level",
    "tr",
    "tr_context",
    "tr_join",
    "tr_number",
    "tr_plural",
]

"""A falling-block game whose blocks are entities that see their neighbours.

The names in `__all__` are the public interface. Importing them needs no display.
"""

from tetris_ecs.ai.bot import Bot
from tetris_ecs.ai.landing import Landing
from tetris_ecs.board.blocks import WALL, Block, Falling, Look, Neighbours, Position
from tetris_ecs.board.board import Board
from tetris_ecs.board.canvas import Canvas
from tetris_ecs.board.events import (
    GameOver,
    GameStarted,
    GarbageRose,
    LevelReached,
    LinesCleared,
    MoveRefused,
    PieceHeld,
    PieceLocked,
    PieceMoved,
    PieceSpawned,
    Scored,
)
from tetris_ecs.board.intents import Intent, Move, Source
from tetris_ecs.board.state import LastLock, Piece, Tally
from tetris_ecs.ecs.errors import TetrisError
from tetris_ecs.ecs.mod import Mod
from tetris_ecs.ecs.phase import Phase
from tetris_ecs.ecs.world import Entity
from tetris_ecs.play.game import Game
from tetris_ecs.play.match import Match
from tetris_ecs.rules.action import Action
from tetris_ecs.rules.handling import Handling
from tetris_ecs.rules.scores import Spin
from tetris_ecs.search.placements import Placement

__all__ = [
    "WALL",
    "Action",
    "Block",
    "Board",
    "Bot",
    "Canvas",
    "Entity",
    "Falling",
    "Game",
    "GameOver",
    "GameStarted",
    "GarbageRose",
    "Handling",
    "Intent",
    "Landing",
    "LastLock",
    "LevelReached",
    "LinesCleared",
    "Look",
    "Match",
    "Mod",
    "Move",
    "MoveRefused",
    "Neighbours",
    "Phase",
    "Piece",
    "PieceHeld",
    "PieceLocked",
    "PieceMoved",
    "PieceSpawned",
    "Placement",
    "Position",
    "Scored",
    "Source",
    "Spin",
    "Tally",
    "TetrisError",
]

"""The game in which weights are tuned: `modern` on 10×20, alone or in a duel, without a clock.

Both players place a piece on every turn, as they do at equal paces. An attack waits for one turn,
in which it may be cancelled. A stack that is pushed over `MOST_TOP` has lost.
"""

from collections.abc import Sequence

import numpy as np

from tetris_ecs.ai.beam.heuristic import Heuristic
from tetris_ecs.ai.beam.search import MOST_PREVIEWS, beam_width
from tetris_ecs.ai.lab.compiling import bit_count, entry, inlined, inner
from tetris_ecs.ai.lab.duels.cells import (
    WIDTH,
    cells_at,
    columns_with,
    others,
    put_cells,
    whole_columns,
    whole_rows,
)
from tetris_ecs.ai.lab.duels.judging import full_rows, without
from tetris_ecs.ai.lab.duels.records import (
    HEIGHT,
    KNOWN_PIECES,
    MOST_ATTACKS,
    NO_PIECE,
    PLAYER,
    SHAPES,
    WEIGHTS,
    DuelMemory,
    Record,
    new_memory,
)
from tetris_ecs.ai.lab.duels.rests import piece_cells
from tetris_ecs.ai.lab.duels.search import after_clear, choose, is_shut_out


@inlined
def _take_waiting_row(player: Record) -> int:
    """Take the oldest row of waiting garbage, and return its gap."""
    at = player.first_attack % MOST_ATTACKS
    player.attack_rows[at] -= 1
    player.waiting -= 1
    player.first_attack += not player.attack_rows[at]
    return int(player.attack_gaps[at])


@inner
def _take_turn(
    memory: DuelMemory, weights: Record, player: Record, queue: Record, width: int
) -> int:
    """Choose and play one move, and return the rows that it sends to the opponent."""
    tables = memory.tables[0]
    hold, pose, x, y, spin = choose(memory, weights, player, queue[player.dealt :], width)
    if hold:
        player.held, player.dealt = queue[player.dealt], player.dealt + (player.held == NO_PIECE)
    player.dealt, player.pieces = player.dealt + 1, player.pieces + 1
    stack = cells_at(player.stack) | piece_cells(tables, pose, x, y)
    full = full_rows(stack)
    rows, stack = bit_count(full), without(stack, full)
    is_perfect = not columns_with(stack)
    attack, player.back_to_back, player.combo = after_clear(tables, player, rows, spin, is_perfect)
    player.attack += attack
    while attack and player.waiting:
        _take_waiting_row(player)
        attack -= 1
    for _ in range(0 if rows else min(player.waiting, tables.most_rising)):
        stack = stack << 1 | whole_rows(1) & others(whole_columns(1 << _take_waiting_row(player)))
    player.has_lost = y >= HEIGHT or is_shut_out(tables, stack, 0, queue[player.dealt])
    put_cells(player.stack, 0, stack)
    return attack


@inlined
def _receive(player: Record, rows: int, gaps: Record) -> None:
    if rows:
        at = player.next_attack % MOST_ATTACKS
        player.attack_rows[at], player.attack_gaps[at] = rows, gaps[player.next_attack]
        player.next_attack, player.waiting = player.next_attack + 1, player.waiting + rows


@entry
def _play(
    memory: DuelMemory, weights: Record, players: Record, queue: Record, gaps: Record, width: int
) -> None:
    first, last = players[0], players[-1]
    while first.pieces < gaps.shape[1] and not first.has_lost and not last.has_lost:
        sent = _take_turn(memory, weights[0], first, queue, width)
        if len(players) == 2:
            _receive(first, _take_turn(memory, weights[1], last, queue, width), gaps[0])
            _receive(last, sent, gaps[1])


def play_dealt(heuristics: Sequence[Heuristic], nodes: int, queue: Record, gaps: Record) -> Record:
    """Play one game or one duel, and return a `PLAYER` for each heuristic.

    `gaps` has a row for each player, with the gap of each attack that it may get, one for each
    turn that is to be played. `queue` needs `KNOWN_PIECES` + 1 more shapes than that.
    """
    players = np.zeros(len(heuristics), PLAYER)
    players["held"] = NO_PIECE
    weights = np.array([tuple(each) for each in heuristics], WEIGHTS)
    _play(new_memory(), weights, players, queue, gaps, beam_width(nodes, MOST_PREVIEWS))
    return players


def play(heuristics: Sequence[Heuristic], nodes: int, seed: Sequence[int], turns: int) -> Record:
    """Play as `play_dealt` does, with the bags and the gaps that this seed gives."""
    generator = np.random.default_rng(seed)
    bags = np.tile(np.arange(len(SHAPES)), ((turns + KNOWN_PIECES) // len(SHAPES) + 1, 1))
    queue = generator.permuted(bags, axis=1).ravel()
    return play_dealt(heuristics, nodes, queue, generator.integers(WIDTH, size=(2, turns)))

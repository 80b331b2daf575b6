"""Turns the options of a game into a `Setup`, loading the files that they name."""

import functools
import operator
import secrets
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple, Unpack

from tetris_ecs.content.files.bundles import bundle_of
from tetris_ecs.content.files.places import Named
from tetris_ecs.content.game_options import OPTION_NAMES, GameOptions, check_option_names
from tetris_ecs.content.mod_code import shapes_of
from tetris_ecs.content.modes import ChosenMode, ModeFile, choose_mode
from tetris_ecs.content.mods import ChosenMod, choose_mods
from tetris_ecs.content.references import find_for
from tetris_ecs.content.rulesets import load_rules, rules_for
from tetris_ecs.content.shapes import extended, load_pack
from tetris_ecs.engine.modding.mod import Mod
from tetris_ecs.rules.cells import EMPTY, read_board
from tetris_ecs.rules.drill import DrillRound
from tetris_ecs.rules.errors import TetrisError, error_at, located, quote
from tetris_ecs.rules.handling import Handling
from tetris_ecs.rules.limits import MAX_SHARING, MAX_SIDE, MIN_SIDE
from tetris_ecs.rules.mode import Mode
from tetris_ecs.rules.queues import QueuePattern, shape_names
from tetris_ecs.rules.ruleset import Rules
from tetris_ecs.rules.setup import Setup, room_for_rows
from tetris_ecs.rules.shape import Pack
from tetris_ecs.rules.shape_set import shape_set_for
from tetris_ecs.rules.translatable import tr, tr_context, tr_plural
from tetris_ecs.rules.words import bare_title

_DEFAULT_HANDLING = Handling()
_ROUNDS_MOD = "drills.rounds"


class Recipe(NamedTuple):
    """All that a game is made from: its setup and its mods."""

    setup: Setup
    mods: tuple[ChosenMod, ...] = ()
    notices: tuple[str, ...] = ()  # What had to differ from the options given, for the player.
    plain_pack: Pack | None = None  # Before the mods added their shapes.

    def with_mods(self, mods: tuple[ChosenMod, ...]) -> "Recipe":
        plain = self.plain_pack or self.setup.pack
        return self._replace(mods=mods, plain_pack=plain).with_pack(with_shapes_of(mods, plain))

    def with_pack(self, pack: Pack) -> "Recipe":
        """A copy with another pack of shapes. The board grows if it must."""
        setup, span = self.setup, shape_set_for(self.setup.rules, pack).span
        width, height = max(span, setup.width), max(span, setup.height)
        rows = tuple(row.ljust(width, EMPTY) for row in setup.board)
        grown = _grown((setup.width, setup.height), (width, height))
        changed = self.changed(pack=pack, width=width, height=height, board=rows)
        return changed._replace(notices=tuple(grown))

    def seeded(self, seed: int) -> "Recipe":
        """A copy with another seed, which is not checked. That is quicker than `changed`."""
        return self._replace(setup=self.setup.model_copy(update=self._seeding(seed)))

    def changed(self, **changes: Any) -> "Recipe":
        seeding = self._seeding(changes["seed"]) if "seed" in changes else {}
        return self._replace(setup=Setup.read(dict(self.setup) | seeding | changes))

    def _seeding(self, seed: int) -> dict[str, Any]:
        """The fields that a new seed changes. Where a puzzle has a pattern, the queue is one."""
        if not self.setup.pattern:
            return {"seed": seed}
        return {"seed": seed, "queue": QueuePattern(self.setup.pattern, self.setup.pack).deal(seed)}


def new_seed() -> int:
    """A seed from the system's randomness, of no more than nine digits."""
    return secrets.randbelow(1_000_000_000)


def recipe_for(rules: Named | None = None, **options: Unpack[GameOptions]) -> Recipe:
    """The recipe for these options of `Game`. One that is given wins over what the mode names."""
    check_option_names(options, OPTION_NAMES, "A game", TypeError)
    mode, shapes, handling = options.get("mode"), options.get("shapes"), options.get("handling")
    if isinstance(mode, ChosenMode):
        found = mode
    else:
        found = _endless() if mode is None else choose_mode(mode)
    chosen, file, path = found
    if (fixed_level := options.get("fixed_level")) is not None:
        if not isinstance(fixed_level, bool):
            raise TetrisError(f"fixed_level is {quote(fixed_level)}. Give True or False.")
        chosen = chosen.model_copy(update={"fixed_level": fixed_level})
    loaded, pack = _rules_and_pack(found, rules, shapes)
    bundle = None if mode is None else bundle_of(path)
    has_own_rules = rules is None and shapes is None
    is_as_made = bundle is not None and (has_own_rules or (loaded, pack) == _rules_and_pack(found))
    players, sharing = checked_players(file, options.get("players")), file.players
    if (size := options.get("size")) is None:
        width, height = file.size or (loaded.board.width, loaded.board.height)
        size = width + (sharing.columns_each * (players - sharing.least) if sharing else 0), height
    recipe = assemble(
        loaded,
        pack,
        chosen,
        _mods_for(found, options.get("mods")),
        size=size,
        board=options.get("board"),
        legend=_checked_legend(options.get("legend")),
        queue=options.get("queue"),
        seed=options.get("seed"),
        start_level=options.get("start_level"),
        handling=handling,
        partners=(handling or _DEFAULT_HANDLING,) * (players - 1),
        game=f"{bundle.key}.{path.stem}" if bundle and is_as_made else "",
    )
    return _with_rounds(recipe, path) if chosen.round else recipe


def _mods_for(mode: ChosenMode, given: Iterable[Named | Mod] | None) -> tuple[ChosenMod, ...]:
    """The mode's mods and the given ones. If none of them can run its rounds, ours is added."""
    given = list(given) if isinstance(given, Iterator) else given  # It may be read twice.
    chosen = choose_mods(given, mode.file.mods, mode.path)
    if not mode.file.round or any(_can_run_rounds(mod) for mod, _ in chosen):
        return chosen
    return choose_mods(given, (*mode.file.mods, _ROUNDS_MOD), mode.path)


def _can_run_rounds(mod: Mod) -> bool:
    """Whether a mod takes over spawning. A game with rounds deals no pieces by itself."""
    return "spawn" in (mod.replaces, *mod.replacements)


def _with_rounds(recipe: Recipe, path: Path) -> Recipe:
    """A drill's recipe, once each round is known to be possible.

    Only the rounds deal, so no other piece is previewed.
    """
    setup, rounds = recipe.setup, []
    for number, typed in enumerate(setup.mode.round, 1):
        names = shape_names(typed.queue[0] if len(typed.queue) == 1 else typed.queue, setup.pack)
        place = tr_context("of a drill", "round {number}", number=number)
        rounds.append(DrillRound.read(dict(typed) | {"queue": names}, located(path, place)))
        try:
            rounds[-1].plans(setup)
        except TetrisError as error:
            if typed.name:
                place = tr_context(
                    "of a drill", "round {number} ({name})", number=number, name=typed.name
                )
            raise error_at(path, place, error) from None
    mode = setup.mode.model_copy(update={"round": tuple(rounds)})
    return recipe.changed(mode=mode, queue_only=True)


def _rules_and_pack(
    mode: ChosenMode, rules: Named | None = None, shapes: Named | None = None
) -> tuple[Rules, Pack]:
    """The rules and the pack: those given, or else the mode's, or else the usual ones."""
    if rules is None and mode.file.rules is not None:
        loaded = rules_for(mode.path, mode.file.rules)
    else:
        loaded = load_rules("modern" if rules is None else rules)
    if shapes is None and mode.file.shapes is not None:
        shapes = find_for(mode.path, "shapes", mode.file.shapes)
    return loaded, load_pack(loaded.shapes if shapes is None else shapes)


def _checked_legend(legend: Any) -> dict[str, str]:
    if legend is not None and not isinstance(legend, dict):
        raise TetrisError(f'legend is {quote(legend)}. Give a dict, as in {{"R": "red"}}.')
    return legend or {}


@functools.cache
def _endless() -> ChosenMode:
    return ChosenMode(Mode(), ModeFile(), Path())


def checked_players(file: ModeFile, players: Any) -> int:
    """How many are to share the board: the least that the mode takes, unless it is given."""
    least, most = (file.players.least, file.players.most) if file.players else (1, MAX_SHARING)
    if players is None:
        return least
    if type(players := _plain_number(players)) is not int or not least <= players <= most:
        raise TetrisError(_wrong_players(file.name, least, most, quote(players)))
    return players


def _wrong_players(mode: str, least: int, most: int, given: str) -> str:
    if least < most:
        return tr(
            "{mode} is for {least} to {most} players on one board, not {given}.",
            mode=mode,
            least=least,
            most=most,
            given=given,
        )
    return tr_plural(
        "{mode} is for {count} player on one board, not {given}.",
        "{mode} is for {count} players on one board, not {given}.",
        most,
        mode=mode,
        given=given,
    )


def with_shapes_of(mods: Iterable[ChosenMod], pack: Pack) -> Pack:
    """The pack and the mods' shapes, which are added in order of the mods' names."""
    for mod, _ in sorted(mods, key=lambda chosen: chosen.mod.name):
        if mod.shapes:
            pack = extended(pack, shapes_of(mod), tr("The mod {mod}", mod=mod.name))
    return pack


def assemble(
    rules: Rules,
    pack: Pack,
    mode: Mode,
    mods: tuple[ChosenMod, ...],
    *,
    size: tuple[int, int] | None = None,
    board: str | Sequence[str] | None = None,
    queue: Iterable[str] | None = None,
    seed: int | None = None,
    start_level: int | None = None,
    handling: Handling | None = None,
    source: str = "",
    **more: Any,
) -> Recipe:
    """Fit loaded parts together, growing the board if a shape needs it."""
    plain, pack = pack, with_shapes_of(mods, pack)
    shape_set = shape_set_for(rules, pack)
    asked = (rules.board.width, rules.board.height) if size is None else _checked_size(size)
    width, height = max(asked[0], shape_set.span), max(asked[1], shape_set.span)
    notices = _grown(asked, (width, height))
    if mode.garbage_rows > (room := room_for_rows(height, shape_set.span)):
        notices.append(
            tr_plural(
                "This board has room for {room} of the {count} garbage row.",
                "This board has room for {room} of the {count} garbage rows.",
                mode.garbage_rows,
                room=room,
            )
        )
        goal = mode.goal.model_copy(update={"garbage": min(mode.goal.garbage, room)})
        mode = mode.model_copy(update={"garbage_rows": room, "goal": goal})
    try:
        symbols = {*shape_set.symbols, *more.get("legend", ())}
        rows = () if board is None else read_board(board, width, symbols)
    except ValueError as error:
        raise error_at(source, "board", error) from None
    values = {
        "rules": rules,
        "pack": pack,
        "mode": mode,
        "seed": new_seed() if seed is None else _plain_number(seed),
        "width": width,
        "height": height,
        "start_level": rules.level.first if start_level is None else _plain_number(start_level),
        "handling": _DEFAULT_HANDLING if handling is None else handling,
        "board": rows,
        "queue": () if queue is None else shape_names(queue, pack),
    }
    return Recipe(Setup.read(values | more, source), mods, tuple(notices), plain)


def _grown(asked: tuple[int, int], size: tuple[int, int]) -> list[str]:
    if size == asked:
        return []
    old, new = (f"{width}×{height}" for width, height in (asked, size))
    return [
        tr("The board has grown from {old} to {new}, so that every shape fits.", old=old, new=new)
    ]


def _plain_number(value: Any) -> Any:
    """A numpy integer as a Python one. Anything else is left for validation to judge."""
    return operator.index(value) if hasattr(value, "__index__") else value


def _checked_size(size: Any) -> tuple[int, int]:
    try:
        width, height = map(operator.index, size)
    except (TypeError, ValueError):
        raise TetrisError(f"size is {quote(size)}. Give (width, height), as in (10, 20).") from None
    if not (MIN_SIDE <= width <= MAX_SIDE and MIN_SIDE <= height <= MAX_SIDE):
        raise TetrisError(
            tr(
                "A board cannot be {width}×{height}. "
                "The limit is {least} to {most} cells each way.",
                width=quote(width),
                height=quote(height),
                least=MIN_SIDE,
                most=MAX_SIDE,
            )
        )
    return width, height


def added_mods(setup: Setup, mods: Iterable[Mod]) -> list[Mod]:
    """The mods that were added to a game's mode, and so are worth naming beside it."""
    mods = list(mods)
    own = [mod for mod in mods if mod.title.casefold() == bare_title(setup)]
    own += [mod for mod in mods if setup.mode.round and _can_run_rounds(mod)]
    bundles = {setup.game.partition(".")[0], *(mod.bundle for mod in own)} - {""}
    return [mod for mod in mods if mod not in own and mod.bundle not in bundles]

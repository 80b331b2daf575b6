"""The bots that can be asked for by name."""

from collections.abc import Iterable

from tetris_ecs.ai.beam.bot import BeamBot, BuiltInBeamBot
from tetris_ecs.ai.beam.heuristic import Heuristic
from tetris_ecs.ai.bot import Bot
from tetris_ecs.ai.landing import Landing
from tetris_ecs.ai.look_ahead import LookAheadBot
from tetris_ecs.ai.refusal_words import with_reason
from tetris_ecs.ai.seated import SeatedBot
from tetris_ecs.ai.tbp.command import (
    Command,
    find_program,
    is_command,
    named_commands,
    split_command,
)
from tetris_ecs.ai.weights import Weighted, WeightsFile, read_weights
from tetris_ecs.content.files.places import MODS, WEIGHTS
from tetris_ecs.content.mod_code import load_mod
from tetris_ecs.content.mod_summaries import mods_offering_bots
from tetris_ecs.content.mods import installed_mod
from tetris_ecs.content.setups import Recipe
from tetris_ecs.engine.modding.blame import describe, place_in
from tetris_ecs.engine.modding.mod import Mod
from tetris_ecs.play.game_traits import deals_pieces, mod_that_decides
from tetris_ecs.play.stored.shown_names import name_for_key
from tetris_ecs.rules.errors import ModError, TetrisError, quote, suggest
from tetris_ecs.rules.translatable import tr, tr_join, tr_list
from tetris_ecs.rules.words import mode_title

MadeBot = tuple[Bot, Mod | None]  # With the mod that it is from, if any.


class Easy(Bot):
    """A slow bot that ignores half of what matters."""

    pieces_per_second = 0.5
    holds = tucks = False

    def judge(self, landing: Landing) -> float:
        noise = hash(landing.cells) % 7 / 2  # Integers hash alike in every process.
        return landing.lines - landing.landing_height - 1.5 * landing.holes + noise


class Normal(Bot):
    """A tidy bot that clears rows as they come, and never looks ahead."""

    pieces_per_second = 1.2
    tucks = False

    def judge(self, landing: Landing) -> float:
        roughness = landing.row_transitions + landing.column_transitions + landing.wells / 2
        return (
            3 * landing.lines * (landing.lines - 1)
            - landing.landing_height
            - roughness
            - 4 * landing.holes
            - 2 * landing.incoming
        )


class Hard(BuiltInBeamBot):
    """A narrow search, by weights that were set by hand."""

    def __init__(self) -> None:
        super().__init__(Heuristic(), nodes=20)


class Expert(BuiltInBeamBot):
    """A wide search, by weights that `lab tune` found in self-play."""

    def __init__(self) -> None:
        super().__init__(read_weights("expert").heuristic)


class Survivor(Weighted):
    """A bot that plays to clear as many lines as it can, by the `bcts` weights."""

    tucks = True

    def __init__(self) -> None:
        super().__init__(read_weights("bcts").weights)


BUILT_IN: dict[str, type[Bot]] = {
    "easy": Easy,
    "normal": Normal,
    "hard": Hard,
    "expert": Expert,
    "survivor": Survivor,
}
# In a game that is not about filling rows, each plays one of its best so many placements.
CHOICES: dict[type[Bot], int] = {Easy: 6, Normal: 3, Hard: 1, Expert: 1, Survivor: 1}


def bot_names(mods: Iterable[Mod] = ()) -> list[str]:
    """The names of all bots: built in, outside ones from the settings, mods' and weights files."""
    own = [*(name for mod in mods for name in mod.bots), *mods_offering_bots()]
    names = dict.fromkeys([*BUILT_IN, *named_commands(), *own, *WEIGHTS.names()])
    # A stranger may have named a file "tbp:...", and choosing it in the lobby would then run that.
    return [name for name in names if not is_command(name)]


def command_for(name: str) -> Command | None:
    """The command that runs an outside bot, or None if this is the name of another kind."""
    if is_command(name):
        return split_command(name)
    wanted = name.strip().lower()
    text = None if wanted in BUILT_IN else named_commands().get(wanted)
    return None if text is None else split_command(text)


def make_bot(name: str, mods: Iterable[Mod] = ()) -> MadeBot:
    """Make a bot from a name, a mod's file or a weights file. It never runs an outside bot.

    Raises if the bot cannot play a game with these mods.
    """
    bot, maker = _bot_called(name, mods := tuple(mods))
    if maker is not None:
        return bot, maker
    for mod in mods:
        if mod.no_bots:
            own = tr("Its own can: {bots}.", bots=tr_list(mod.bots)) if mod.bots else ""
            raise _cannot_play(name, mod.title, mod.no_bots, own)
    if (decider := mod_that_decides(mods)) is None:
        return bot, None
    if type(bot) not in CHOICES:
        remedy = tr("Try the bot {name}.", name=name_for_key("hard"))
        raise _cannot_play(name, decider.title, tr("it knows only how to fill rows"), remedy)
    return LookAheadBot(bot, CHOICES[type(bot)]), None


def bot_for(name: str, recipe: Recipe) -> MadeBot:
    """Make a bot as `make_bot` does. Raises if it cannot play the game of this recipe."""
    bot, maker = make_bot(name, [mod for mod, _ in recipe.mods])
    is_policy, title = isinstance(bot, SeatedBot), mode_title(recipe.setup.mode.name)
    if recipe.setup.partners and (bot.is_given_the_game or is_policy):
        raise _cannot_play(name, title, tr("it needs a board of its own"))
    if not is_policy and not deals_pieces(recipe):  # A policy may press the keys itself.
        raise _cannot_play(name, title, tr("the game has no pieces to place"))
    return bot, maker


def check_bot(name: str, recipe: Recipe) -> None:
    """Refuse a bot that is unknown, or that cannot play this game."""
    if (command := command_for(name)) is None:
        bot_for(name, recipe)
        return
    from tetris_ecs.ai.tbp.rules import check_rules  # Most starts never need it.

    check_rules(recipe)
    find_program(command)


def _cannot_play(name: str, game: str, reason: str, remedy: str = "") -> TetrisError:
    refusal = tr("The bot {name} cannot play {game}", name=quote(name), game=game)
    return TetrisError(tr_join(" ", (with_reason(refusal, reason), remedy)))


def _bot_called(name: str, mods: tuple[Mod, ...]) -> MadeBot:
    wanted = name.strip().lower()
    if wanted in BUILT_IN:
        return BUILT_IN[wanted](), None
    if is_command(name) or wanted in named_commands():
        raise TetrisError(
            f"{quote(name)} is an outside bot. Only the command line or the lobby can seat one."
        )
    if wanted.endswith(MODS.suffix):
        mod = load_mod(MODS.find(name))
        if not mod.bots:
            raise TetrisError(f"{mod.path}: there is no bot in it. Put @mod.bot on a Bot class.")
        return bot_of_mod(mod, next(iter(mod.bots)))
    if WEIGHTS.is_path(name) or name in WEIGHTS.names():
        return bot_of_weights(read_weights(name)), None
    maker = next((mod for mod in mods if wanted in mod.bots), None)
    if maker is None and (offering := mods_offering_bots().get(wanted)):
        maker = installed_mod(offering)  # Only now does its code run.
    if maker is not None and wanted in maker.bots:
        return bot_of_mod(maker, wanted)
    unknown = tr("There is no bot {name}.", name=quote(name))
    raise TetrisError(tr_join(" ", (unknown, suggest(name, bot_names(mods)))))


def bot_of_weights(read: WeightsFile) -> Bot:
    """Make the bot that plays by a weights file."""
    return BeamBot(read.heuristic) if read.search else Weighted(read.weights)


def bot_of_mod(mod: Mod, name: str) -> MadeBot:
    """Make the bot that a mod offers by this name."""
    try:
        bot = mod.bots[name]()
        if not isinstance(bot, Bot) or not 0.01 <= bot.pieces_per_second <= 60:
            raise TetrisError("it must be a Bot, with pieces_per_second from 0.01 to 60")
    except Exception as error:
        raise bot_error(mod, error) from error
    return bot, mod


def bot_error(mod: Mod, error: Exception) -> ModError:
    """A `ModError` for what a mod's bot raised, which names the mod and the place in its file."""
    place = place_in(mod.path, error).rstrip(",")
    return ModError(f"The bot in the mod {mod.name} failed{place}: {describe(error)}", mod.name)

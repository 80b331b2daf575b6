"""The game behind each tile, the player's best in it, and its medals."""

import contextlib
from collections.abc import Sequence

from tetris_ecs.app.screens.navigator import play_screen
from tetris_ecs.app.screens.options.choices import chosen_game, plain_game
from tetris_ecs.app.ui.stage import Stage
from tetris_ecs.content.modes import choose_mode
from tetris_ecs.content.offers import TODAY, GameOffer, offers_like, today
from tetris_ecs.content.setups import Recipe, recipe_for
from tetris_ecs.play.score_records import DAILY, best_for
from tetris_ecs.play.stored.achievements import former_medals_name, read_achievements
from tetris_ecs.play.stored.records import Record
from tetris_ecs.play.stored.score_tables import score_table_of
from tetris_ecs.play.stored.settings import GameChoice, Settings
from tetris_ecs.rules.errors import TetrisError
from tetris_ecs.rules.translatable import tr

PRACTICE = tr("Practice")  # The name of the mode that `start_practice` plays.


def choice_of(offer: GameOffer) -> GameChoice:
    """An offered game, as the set-up screen would store it."""
    return GameChoice(mode=offer.mode, rules=offer.rules)


def unmodified_game(offer: GameOffer) -> Recipe:
    """An offered game with none of the player's mods or settings. Only this wins its medals."""
    if offer.key != TODAY:
        return plain_game(choice_of(offer), Settings())
    deal = f"{DAILY}{today()}"
    return plain_game(GameChoice(mode=offer.mode, seed=deal), Settings()).changed(known_deal=deal)


def offered_game(stage: Stage, offer: GameOffer) -> Recipe:
    """The game that a tile starts.

    The daily deal and the drills are the same for everyone. The rest have the player's mods.
    """
    if offer.key == TODAY or offer.is_drill:
        return unmodified_game(offer)
    return chosen_game(stage, choice_of(offer))


def start_offer(stage: Stage, offer: GameOffer) -> None:
    """Play an offered game, and remember it as the last that was played."""
    stage.open(play_screen, offered_game(stage, offer), keep_seed=offer.key == TODAY)
    stage.change(last_played=offer.key)


def start_own_game(stage: Stage) -> None:
    """Play the game that has been set up."""
    choice = stage.settings.game
    stage.open(play_screen, chosen_game(stage, choice), keep_seed=bool(choice.seed))


def start_practice(stage: Stage) -> None:
    """Play Zen, under the rules and on the board of the game that has been set up."""
    recipe = chosen_game(stage, stage.settings.game.model_copy(update={"mode": "zen", "seed": ""}))
    mode = vars(recipe.setup.mode) | {"name": PRACTICE}
    stage.open(play_screen, recipe.changed(mode=mode), practice=True)


def medal_marks(recipe: Recipe) -> Sequence[float]:
    """The result that a game must reach for each medal. A modified game has no medals."""
    offer = _offer_with_medals(recipe)
    return () if offer is None else offer.medals


def _offer_with_medals(recipe: Recipe) -> GameOffer | None:
    if recipe.setup.known_deal.startswith(DAILY):
        recipe = recipe.changed(known_deal="")
    kind = score_table_of(recipe)[0]
    for offer in offers_like(recipe.setup):
        with contextlib.suppress(TetrisError):  # Its files have changed since the game began.
            typed = recipe_for(None if recipe.setup.game else offer.rules, mode=offer.mode)
            if offer.medals and any(
                score_table_of(each)[0] == kind for each in (typed, *_games_with_medals(offer))
            ):
                return offer
    return None


def _games_with_medals(offer: GameOffer) -> list[Recipe]:
    """An offered game, unmodified. One for a shared board comes for each number of players."""
    recipe = unmodified_game(offer)
    sharing = choose_mode(offer.mode).file.players if recipe.setup.partners else None
    more = range(sharing.least + 1, sharing.most + 1) if sharing else ()
    return [recipe, *(recipe_for(mode=offer.mode, players=count) for count in more)]


def medals_won(marks: Sequence[float], record: Record | None) -> int:
    """How many of these marks a game has reached."""
    if record is None or not record.rank_by:
        return 0
    value = record.value
    return sum(value <= mark if record.lower_is_better else value >= mark for mark in marks)


def medals_held(offer: GameOffer) -> int:
    """How many of an offered game's medals the player has."""
    if not offer.medals:
        return 0
    bests = [*map(best_for, _games_with_medals(offer))]
    won = (medals_won(offer.medals, best) for best in bests)
    return max(_former_medals_held(offer, bests[0]), *won)


def _former_medals_held(offer: GameOffer, best: Record | None) -> int:
    """The medals that were won before an upgrade raised the marks.

    Until a game has been played since, `best` is from before it.
    """
    noted = read_achievements().get(former_medals_name(offer.key)) if offer.former_medals else None
    return medals_won(offer.former_medals, best) if noted is None else noted - 1


def keep_former_medals(stage: Stage, recipe: Recipe) -> int:
    """Note a game's medals from before its marks were raised, and return their number.

    Call it before the game is stored, since that may become the best, and has not won them.
    """
    with contextlib.suppress(TetrisError):  # Storing the game reports the same error.
        if (offer := _offer_with_medals(recipe)) is not None and offer.former_medals:
            held = _former_medals_held(offer, best_for(unmodified_game(offer)))
            stage.achievements.earn({former_medals_name(offer.key): held + 1})
            return held
    return 0

"""A program that uses the names for text that can be translated."""

from tetris_ecs import (
    Card,
    CardChosen,
    Game,
    GameStarted,
    Mod,
    tr,
    tr_context,
    tr_join,
    tr_number,
    tr_plural,
)

mod = Mod(title=tr("Ways"))


@mod.state
class Way:
    chosen: str = ""


@mod.on(GameStarted)
def ask(board, event):
    about = tr_join(
        " · ", [tr_plural("{count} star", "{count} stars", 3), tr_number(1200.5, ",.1f")]
    )
    board.ask(tr("Stage {number}", number=3), [Card(tr_context("way", "Ring"), about)])


@mod.on(CardChosen)
def choose(board, event):
    board[Way].chosen = event.title


game = Game(seed=1, mods=[mod])
game.tick()
assert (game.question.title, game.question.cards[0].about) == ("Stage 3", "3 stars · 1,200.5")
game.choose(0)
game.tick()
assert game[Way].chosen == "Ring"
print("Every name works.")

"""A program that gives a game results of its own."""

from tetris_ecs import ChartRow, Game, Mod

mod = Mod(name="results")
mod.figure("Blocks", rank="highest", unranked=lambda board: "")(lambda board: len(board.stack))
mod.result("Width")(lambda board: (board.width, "columns"))
row = ChartRow("Blocks", 4, "in all", bar=4, color="red", image=None)
mod.chart("Counts")(lambda board: [row])

game = Game(mods=[mod])
game.tap("hard_drop")
assert game.figures == {row.label: row.value}
print("Every name works.")

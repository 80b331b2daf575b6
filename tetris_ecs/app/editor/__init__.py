"""The editor of shapes, puzzles, rules, modes, themes and campaigns. `model` needs no display."""

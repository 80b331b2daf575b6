"""What people write and share: shapes, rules, modes, puzzles, themes, mods and bundles."""

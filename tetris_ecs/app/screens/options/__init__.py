"""The screens on which a game, its mods and the settings are chosen."""

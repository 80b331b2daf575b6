"""The inspector, which F3 opens beside a game."""

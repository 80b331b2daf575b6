"""Bots: how they judge a board, how they press keys, and tournaments between them."""

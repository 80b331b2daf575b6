"""Looking ahead on a bitboard: where a piece can go, and how a puzzle is solved."""

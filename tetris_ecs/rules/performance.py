"""`Performance`: the rates that players compare, for one game or for many."""

from dataclasses import dataclass

from tetris_ecs.rules.translatable import tr_number

LEAST_SECONDS = 0.1  # A shorter game counts as this long, so that no rate is infinite.


@dataclass(frozen=True)
class Performance:
    """The counts that PPS, APM and finesse come from. Add two for the rates of both together."""

    seconds: float = 0
    pieces: int = 0
    presses: int = 0
    attack: int = 0
    faults: int = 0

    def __add__(self, other: "Performance") -> "Performance":
        return Performance(
            self.seconds + other.seconds,
            self.pieces + other.pieces,
            self.presses + other.presses,
            self.attack + other.attack,
            self.faults + other.faults,
        )

    @property
    def pieces_per_second(self) -> float:
        return self.pieces / max(LEAST_SECONDS, self.seconds)

    @property
    def attack_per_minute(self) -> float:
        return 60 * self.attack / max(LEAST_SECONDS, self.seconds)

    @property
    def keys_per_piece(self) -> float:
        return self.presses / max(1, self.pieces)

    @property
    def finesse(self) -> float:
        """The share of pieces that were placed with no fault."""
        return 1 - self.faults / max(1, self.pieces)

    def as_text(self) -> dict[str, str]:
        """Each rate as it is shown, by its label."""
        return {
            "PPS": tr_number(self.pieces_per_second, ".2f"),
            "APM": tr_number(self.attack_per_minute, ".1f"),
            "KEYS/PIECE": tr_number(self.keys_per_piece, ".2f"),
            "FINESSE": tr_number(self.finesse, ".0%"),
        }

"""What the player has chosen."""

from typing import Annotated

from pydantic import Field

from tetris_ecs.rules.handling import Handling
from tetris_ecs.rules.table import Name, OneOrMore, Real, Table

Keys = Annotated[tuple[Name, ...], Field(max_length=8), OneOrMore]


class Settings(Table):
    handling: Handling = Handling()
    keys: dict[Name, Keys] = Field(default_factory=dict)  # Only the commands that were rebound.
    countdown_seconds: Annotated[Real, Field(ge=0, le=3)] = 1.5
    calm: bool = False  # No shaking and no flashing.
    full_screen: bool = False

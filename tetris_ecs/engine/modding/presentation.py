"""`Presentation`: a look, a tune and a beat that a mod can change to in play."""

from dataclasses import dataclass

from tetris_ecs.rules.errors import TetrisError, quote
from tetris_ecs.rules.limits import MAX_TEMPO, MIN_TEMPO

_MOST_CHARACTERS = 300


@dataclass(frozen=True)
class Presentation:
    """How one part of a game looks and sounds. Made by `mod.presentation`, for `board.present`.

    It has only the names of its files. Whatever it leaves out is as the mode has it.
    """

    title: str = ""
    about: str = ""
    theme: str = ""
    tune: str = ""
    backdrop: str = ""
    tempo: float | None = None

    def __post_init__(self) -> None:
        for name in ("title", "about", "theme", "tune", "backdrop"):
            text = getattr(self, name)
            if not isinstance(text, str) or len(text) > _MOST_CHARACTERS:
                raise TetrisError(
                    f"{name} is text of up to {_MOST_CHARACTERS} characters, not {quote(text)}"
                )
        tempo = self.tempo
        is_number = isinstance(tempo, int | float)
        if tempo is not None and not (is_number and MIN_TEMPO <= tempo <= MAX_TEMPO):
            raise TetrisError(
                f"tempo is from {MIN_TEMPO} to {MAX_TEMPO} beats a minute, not {quote(tempo)}"
            )

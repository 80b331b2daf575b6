"""The checkpoint of a long run of the lab, from which it resumes exactly."""

import json
from pathlib import Path
from typing import Any, ClassVar, Self

from pydantic import Field

from tetris_ecs.content.files.parse_limits import parse_json
from tetris_ecs.content.files.saving import is_there, save
from tetris_ecs.content.files.toml_reader import check_format, read_bytes
from tetris_ecs.content.files.toml_writer import NEW_FILE, retyped
from tetris_ecs.rules.errors import TetrisError, quote
from tetris_ecs.rules.table import Count, Table

CHECKPOINT_FORMAT = 1


class Checkpoint(Table):
    """The saved state of a run. Each kind of run adds its weights."""

    command: ClassVar[str]  # Of the lab, that makes this kind.

    seed: Count = 0
    curve: list[tuple[float, float]] = Field(default_factory=list)  # Two figures a generation.
    seconds: float = 0

    @classmethod
    def from_folder(cls, folder: Path, **fresh: Any) -> Self:
        """The checkpoint in a folder, or one with the `fresh` values if it has none."""
        path = folder / "checkpoint.json"
        if not is_there(path):
            return cls.read(fresh)
        try:
            data = parse_json(read_bytes(path, 16 << 20), path)
            check_format(data.pop("format"), CHECKPOINT_FORMAT, path)
        except (ValueError, TypeError, KeyError, AttributeError):
            raise TetrisError(f"{path}: this is not a checkpoint. Choose another folder.") from None
        if (command := data.pop("command", "train")) != cls.command:
            raise TetrisError(f"{path}: this is a run of {quote(command)}. Choose another folder.")
        return cls.read(data, str(path))

    def save(self, folder: Path) -> None:
        """Save the checkpoint, and its weights as a bot's file."""
        header = {"format": CHECKPOINT_FORMAT, "command": self.command}
        save(folder / "checkpoint.json", json.dumps(header | self.model_dump()).encode())
        length = f"{len(self.curve)} generations, in {self.seconds / 60:.0f} minutes"
        about = f"From `lab {self.command}`, after {length}."
        save(folder / "weights.toml", retyped(NEW_FILE, {"about": about} | self.tables()).encode())

    def tables(self) -> dict[str, dict[str, float]]:
        """The table of a weights file that holds the best weights so far."""
        raise NotImplementedError

    def latest_words(self) -> str:
        """The figures of the latest generation."""
        raise NotImplementedError

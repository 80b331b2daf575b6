"""`tetris-ecs scores`, which prints the high scores."""

import json
from typing import Annotated

import typer

from tetris_ecs.cli.output import table
from tetris_ecs.play.stored.high_scores import records, tables
from tetris_ecs.play.stored.profile_settings import ProfileSettings, profile_named

_FIELDS = ("rank", "name", "merit", "score", "lines", "ticks", "rules", "mode", "title", "played")


def scores(
    as_json: Annotated[bool, typer.Option("--json", help="One list of objects.")] = False,
    profile: Annotated[
        str | None, typer.Option(help="The profile; by default, the last one used.")
    ] = None,
) -> None:
    """Print the high scores."""
    ProfileSettings(None if profile is None else profile_named(profile))
    found = tables(records()).values()
    if as_json:
        listed = [
            {name: getattr(each, name) for name in _FIELDS}
            | {"replay": str(each.replay_path)}
            | ({"figure": each.figure} if each.figure_text else {})
            | ({"winner": each.winner, "rivals": each.rivals.split("\n")} if each.rivals else {})
            for best in found
            for each in best
        ]
        print(json.dumps(listed))
        return
    if not found:
        print("There are no high scores yet. Finish a game, and it will be here.")
    for best in found:
        headings = ["#", "Name", "Score", "Lines", "Time", "Date", "Replay"]
        rows = [
            [e.rank, e.name, f"{e.score:,}", e.lines, e.time, e.played[:10], e.replay_path]
            for e in best
        ]
        if best[0].figure_text:  # A game that ranks by a figure of its own may have no lines.
            headings[2:4] = "Result", "Score"
            for row, record in zip(rows, best, strict=True):
                row[2:4] = record.merit, row[2]
        elif not any(record.lines for record in best):
            del headings[3]
            for row in rows:
                del row[3]
        if any(record.rivals for record in best):
            headings.insert(2, "Round")
            for row, record in zip(rows, best, strict=True):
                row.insert(2, record.verdict)
        table(best[0].title, headings, rows)

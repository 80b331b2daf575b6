"""`tetris-ecs solve`, which solves a puzzle or a fumen."""

import contextlib
import json
import os
import re
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from tetris_ecs.cli import options
from tetris_ecs.cli.convert import read_source
from tetris_ecs.cli.output import complain, plain, progress
from tetris_ecs.content.files.places import CAMPAIGNS, PUZZLES, RULES
from tetris_ecs.content.files.tables import Tables
from tetris_ecs.content.files.toml_reader import read_text
from tetris_ecs.content.fumen import looks_like_fumen
from tetris_ecs.content.fumen_puzzles import (
    page_to_solve,
    rules_without_half_turns,
    solution_code,
)
from tetris_ecs.content.puzzles import puzzle_from
from tetris_ecs.content.setups import Recipe
from tetris_ecs.content.share_codes import codes_in, left_out, looks_like_code
from tetris_ecs.play.solver import MOST_POSITIONS, Solution, press_words
from tetris_ecs.rules.errors import TetrisError, quote
from tetris_ecs.rules.goal_guess import named_goal
from tetris_ecs.rules.mode import Goal
from tetris_ecs.rules.queues import QueueList, queue_lines, queue_words
from tetris_ecs.rules.words import board_words, counted, goal_words

if TYPE_CHECKING:
    from tetris_ecs.play.survey import Survey

_QUEUES_A_LINE = 10
# `named_goal` finds a name anywhere in a comment. In an option, it must be the whole of a part.
_GOAL_NAME = (
    r"pco?|ts[sdt]|(?:perfect|all)[ -]?clear|パフェ|(?:t-?)?spin (?:double|triple)"
    r"|t-?spin(?: single)?|[1-9]\d?(?:[ -]?combo|[ -]?ren| lines?)"
)
_GOAL_PART = re.compile(rf"(?:{_GOAL_NAME})(?![^ ,:])|[^ ,:]+")


def solve(
    source: Annotated[
        str,
        typer.Argument(
            metavar="FILE_OR_FUMEN", help="A puzzle's name or file, a fumen or a share code."
        ),
    ],
    queues: Annotated[
        str | None,
        typer.Option(
            metavar="PATTERN",
            help="The pieces: a queue, a pattern such as *p4, or a file with one on each line.",
        ),
    ] = None,
    every: Annotated[
        bool, typer.Option("--all", help="Find every distinct solution, and not only one.")
    ] = False,
    as_json: options.Json = False,
    goal: Annotated[
        str | None,
        typer.Option(help="Another goal: pc, tss, tsd, tst, keys, or a mix as in pc,lines=4."),
    ] = None,
    rules: Annotated[
        str | None, typer.Option(help="Another rule set. A fumen's is modern, with no half turns.")
    ] = None,
    page: Annotated[
        int | None, typer.Option(min=1, help="The page of a fumen; 1 by default.")
    ] = None,
    positions: Annotated[
        int, typer.Option(min=100, help="Give up on a queue after so many positions.")
    ] = MOST_POSITIONS,
) -> None:
    """Solve a puzzle or a fumen, or count the queues that can solve it."""
    from tetris_ecs.play.survey import Survey

    tables, path = _read_puzzle(source, page, other_queues=queues is not None)
    if goal is not None:
        tables["goal"] = _read_goal(goal)
    if rules is not None:
        tables["rules"] = str(RULES.find(rules).absolute())
    if queues is None:
        recipe, listed = _recipe(tables, path), None
    else:
        recipe, listed = _with_queues(tables, path, queues)
    if not recipe.setup.queue:
        raise TetrisError("The solver needs to know the pieces. Give --queues, as in TSZ or *p4.")
    if not recipe.setup.mode.goal.has_target and not recipe.setup.mode.goal.survive:
        raise TetrisError("There is nothing to solve. Give --goal, as in pc or lines=4.")
    survey = Survey(recipe, positions, every=every, queues=listed)
    with contextlib.suppress(KeyboardInterrupt):
        _work_through(survey)
    if as_json:
        print(json.dumps(_facts(survey)))
    else:
        print(*map(plain, _lines(survey)), sep="\n")
    raise typer.Exit(0 if survey.is_done else 130)


def _work_through(survey: "Survey") -> None:
    """Run a survey to its end, with a progress bar."""
    with progress("Solving", 1000) as report:
        while not survey.is_done:
            survey.work(200)
            report(int(1000 * survey.progress))


def _read_puzzle(source: str, page: int | None, *, other_queues: bool) -> tuple[Tables, Path]:
    """The tables of the puzzle that is named, and what to call it."""
    is_name = not (looks_like_code(source) or os.path.lexists(source) or Path(source).suffix)
    if source in CAMPAIGNS.names() and source not in PUZZLES.names():
        raise TetrisError(f"That is a campaign. Give one level, or run: check --solve {source}")
    if is_name or source in PUZZLES.names():
        source = str(PUZZLES.find(source))
    (kind, tables), path, code = read_source(source, page or 1)
    if kind != "puzzle":
        raise TetrisError(f"{path}: this is a shape pack. Give a puzzle or a fumen.")
    is_fumen = looks_like_fumen([*codes_in(code), ""][0])
    if page is not None and not is_fumen:
        raise typer.BadParameter("only a fumen has pages.", param_hint="--page")
    if note := left_out(code, page):
        complain(note.replace("The editor and `convert --page`", "--page"))
    if is_fumen:
        tables = page_to_solve(code, page or 1, other_queues=other_queues)
        tables["rules"] = rules_without_half_turns()
    return tables, path


def _recipe(tables: Tables, path: Path) -> Recipe:
    try:
        return puzzle_from(tables, path, seed=tables.get("seed", 0))
    except TetrisError as error:  # The puzzle loaded before, so an option is at fault.
        words = str(error).removeprefix(f"{path}: ")
        raise TetrisError(
            re.sub(r"^goal", "--goal", words.replace("queue:", "--queues:", 1))
        ) from None


def _with_queues(tables: Tables, path: Path, given: str) -> tuple[Recipe, QueueList | None]:
    """The puzzle with the pieces of `--queues`, and their list if there are several lines."""
    is_file = os.path.isfile(given) or re.fullmatch(r"(?i).+\.txt", given)  # noqa: PTH113 (it may be too long)
    text = read_text(Path(given)) if is_file else given
    lines, tables = [*queue_lines(text).values()], tables | {"then": "stop"}
    if not lines:
        raise TetrisError("--queues has no pieces. Give them as in TSZ or *p4.")
    if len(lines) == 1:
        return _recipe(tables | {"queue": lines[0]}, path), None
    pack = _recipe(tables, path).setup.pack
    try:
        listed = QueueList(text, pack)
    except TetrisError as error:
        raise TetrisError(f"{given if is_file else '--queues'}: {error}") from None
    return _recipe(tables | {"queue": [*max(listed.queues(), key=len)]}, path), listed


def _read_goal(text: str) -> dict[str, Any]:
    """The keys of a goal such as "pc, lines=4". Their values are checked with the puzzle."""
    goal: dict[str, Any] = {}
    tidied = re.sub(" ?= ?", "=", " ".join(text.lower().split()))
    for part in _GOAL_PART.findall(tidied) or [text]:
        for key, value in _goal_keys(part).items():
            if str(goal.setdefault(key, value)).lower() != str(value).lower():
                raise _bad_goal(f"{quote(part)} sets {key} a second time. Keep one.")
    return goal


def _goal_keys(part: str) -> dict[str, Any]:
    """What one part of a goal asks for."""
    name, equals, value = part.partition("=")
    if re.fullmatch(_GOAL_NAME, name):
        if equals:
            remedy = f"Put keys beside it, as in {name},lines=4."
            raise _bad_goal(f"{quote(part)}: {name} takes no value. {remedy}")
        return named_goal(name)
    if name and value:
        return {name: value}
    if name not in Goal.model_fields:
        remedy = "Give pc, tss, tsd, tst or keys, as in pc,lines=4."
        raise _bad_goal(f"{quote(part)} is not a goal. {remedy}")
    example = "true" if Goal.model_fields[name].annotation is bool else "2"
    raise _bad_goal(f"{quote(part)} needs a value, as in {name}={example}.")


def _bad_goal(problem: str) -> typer.BadParameter:
    return typer.BadParameter(problem, param_hint="--goal")


def _fumen(solution: Solution) -> str | None:
    try:
        return solution_code(solution.recipe.setup, solution.pieces)
    except TetrisError:
        return None


def _facts(survey: "Survey") -> dict[str, Any]:
    setup = survey.solver.setup
    solutions = [
        {
            "queue": queue_words(solution.recipe.setup.queue),
            "queues": count,
            "board": solution.picture,
            "pieces": [piece._asdict() for piece in solution.pieces],
            "presses": solution.presses,
            "fumen": _fumen(solution),
        }
        for solution, count in survey.solutions
    ]
    return {
        "name": setup.mode.name,
        "rules": setup.rules.name,
        "goal": setup.mode.goal.model_dump(exclude_defaults=True),
        "solved": survey.solved,
        "total": survey.total,
        "unsolvable": [*map(queue_words, survey.unsolvable)],
        "unknown": [*map(queue_words, survey.unknown)],
        "finished": survey.is_done,
        "solutions": solutions,
    }


def _lines(survey: "Survey") -> list[str]:
    """The report to print. The answer comes last, to stay on the screen after a long list."""
    setup = survey.solver.setup
    lines = [f"{setup.mode.name} ({board_words(setup)}). {goal_words(setup.mode.goal)}", ""]
    shown = survey.solutions if survey.every or not survey.pattern else []
    for number, (solution, count) in enumerate(shown, 1):
        queue = queue_words(solution.recipe.setup.queue)
        whose = f", for {counted(count, 'queue')}, such as {queue}" if survey.pattern else ""
        lines += [f"Solution {number}{whose}", *(f"  {row}" for row in solution.picture)]
        if not survey.every:
            steps = enumerate(zip(solution.pieces, solution.presses, strict=True), 1)
            lines += [f"  {n}. {piece.name}: {press_words(keys)}" for n, (piece, keys) in steps]
        lines += [f"  {code}", ""] if (code := _fumen(solution)) else [""]
    for title, queues in ("Cannot be solved", survey.unsolvable), ("Not known", survey.unknown):
        if queues and survey.pattern:
            words = [*map(queue_words, queues)]
            starts = range(0, len(words), step := 1 if "," in "".join(words) else _QUEUES_A_LINE)
            lines += [f"{title}:", *(f"  {' '.join(words[n : n + step])}" for n in starts), ""]
    return [*lines, survey.words]

"""What a profile has won, in `scores.db`: its puzzles, medals, rungs of the ladder and lessons.

The figures that have been explained to it are here too.

Each achievement is a named number that only ever grows. So two sets merge by taking the greater, a
save is safe to repeat, and two running copies of the game cannot undo each other's.
"""

from collections.abc import Mapping

from tetris_ecs.play.stored import high_scores
from tetris_ecs.play.stored.score_database import reading, writing
from tetris_ecs.play.stored.score_schema import achievements_in, add_achievements

KEYS_LESSON, STACKING_LESSON = "keys", "stacking"  # The files in `resources/lessons`.
LESSON = "lesson"  # For the lesson on the keys, which was once the only one.
LADDER = "ladder"  # Earlier releases counted the rungs that were beaten in turn, from the first.
RUNG_COUNT = 12
UNSOLVED, WITH_HELP, UNAIDED = 0, 1, 2


def solved_name(level: str) -> str:
    """The name of the achievement that says how the level with this key has been solved."""
    return f"solved {level}"


def lesson_name(lesson: str) -> str:
    """The name of the achievement for finishing this lesson."""
    return LESSON if lesson == KEYS_LESSON else f"{LESSON} {lesson}"


def explained_name(figure: str) -> str:
    """The name of the achievement for having had this figure explained."""
    return f"explained {figure}"


def rung_name(rung: int) -> str:
    """The name of the achievement for beating this rung of the ladder, from 0."""
    return f"rung {rung + 1}"


def tries_name(day: str) -> str:
    """The name of the achievement that counts the games begun on one day's deal."""
    return f"tries {day}"


def former_medals_name(game: str) -> str:
    """The name of the achievement that counts, from 1 for none, the medals won at lower marks."""
    return f"former medals {game}"


def gains(held: Mapping[str, int], earned: Mapping[str, int]) -> dict[str, int]:
    """The earned achievements whose numbers are greater than the ones held."""
    return {name: value for name, value in earned.items() if value > held.get(name, 0)}


def read_achievements() -> dict[str, int]:
    """Every achievement of the profile in use."""
    with reading() as database:
        return {} if database is None else achievements_in(database)


def save_achievements(earned: Mapping[str, int], news: list[str]) -> None:
    """Merge these achievements with the stored ones, in one transaction."""
    with writing(news, high_scores.records) as database:
        add_achievements(database, earned)
        database.commit()

"""The tables of `scores.db`, and the upgrades from its older formats.

Whatever a screen asks for is found through an index, so it is as quick after any number of games.
"""

import sqlite3
from collections.abc import Mapping

from tetris_ecs.play.stored.records import IN_TOTALS

SCORES_FORMAT = 3
TABLE_SIZE = 10

# Best first, among the games of one kind that rank in one way.
RANKING = """
CASE rank_by WHEN 'time' THEN ticks WHEN 'lowest' THEN figure WHEN 'highest' THEN -figure END,
CASE rank_by WHEN 'time' THEN 0 ELSE -score END, id
"""

FORMAT_1 = """
CREATE TABLE games (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    kind TEXT NOT NULL,     -- Games compete only with others of their kind.
    title TEXT NOT NULL,    -- The kind, in words.
    rules TEXT NOT NULL,
    mode TEXT NOT NULL,
    name TEXT NOT NULL,
    score INTEGER NOT NULL,
    lines INTEGER NOT NULL,
    ticks INTEGER NOT NULL,
    ticks_per_second REAL NOT NULL,
    rank_by TEXT NOT NULL,  -- 'score', 'time', 'highest', 'lowest', or '' if it cannot rank.
    played TEXT NOT NULL,   -- ISO 8601, with its offset.
    replay TEXT NOT NULL,   -- A file's name in the replays folder.
    kept INTEGER NOT NULL
);
PRAGMA user_version = 1;
"""

_TO_FORMAT_2 = f"""
-- `Record` explains each of these.
ALTER TABLE games ADD rank INTEGER NOT NULL DEFAULT 0;
ALTER TABLE games ADD figure REAL NOT NULL DEFAULT 0.0;
ALTER TABLE games ADD figure_text TEXT NOT NULL DEFAULT '';
ALTER TABLE games ADD counts INTEGER NOT NULL DEFAULT {IN_TOTALS};
ALTER TABLE games ADD pieces INTEGER NOT NULL DEFAULT 0;
ALTER TABLE games ADD presses INTEGER NOT NULL DEFAULT 0;
ALTER TABLE games ADD attack INTEGER NOT NULL DEFAULT 0;
ALTER TABLE games ADD faults INTEGER NOT NULL DEFAULT 0;
ALTER TABLE games ADD pace TEXT NOT NULL DEFAULT '';
ALTER TABLE games ADD rivals TEXT NOT NULL DEFAULT '';
ALTER TABLE games ADD winner TEXT NOT NULL DEFAULT '';
ALTER TABLE games ADD daily TEXT NOT NULL DEFAULT '';

-- Format 1 had this table once a game had ranked by a mod's figure.
CREATE TABLE IF NOT EXISTS figures (game INTEGER PRIMARY KEY, value REAL, text TEXT);
UPDATE games SET (figure, figure_text) = (SELECT value, text FROM figures WHERE game = id)
    WHERE id IN (SELECT game FROM figures);
DROP TABLE figures;
UPDATE games SET counts = 0 WHERE title LIKE '% · bot';

CREATE TEMP TABLE places (game INTEGER PRIMARY KEY, place INTEGER);
INSERT INTO places SELECT id, row_number() OVER (PARTITION BY kind, rank_by ORDER BY {RANKING})
    FROM games WHERE rank_by != '';
UPDATE games SET rank = (SELECT place FROM places WHERE game = id)
    WHERE id IN (SELECT game FROM places WHERE place <= {TABLE_SIZE});

CREATE INDEX ranked ON games (kind, rank) WHERE rank > 0;
CREATE INDEX loose ON games (id) WHERE rank = 0 AND kept = 0;
CREATE INDEX matches ON games (id) WHERE rivals != '';
CREATE INDEX by_replay ON games (replay);

-- Each kind that has a high score, with the game of it that was played last.
CREATE TABLE kinds (kind TEXT PRIMARY KEY, latest INTEGER NOT NULL UNIQUE);
INSERT INTO kinds SELECT kind, max(id) FROM games GROUP BY kind HAVING max(rank) > 0;

-- A row for each of the profile's own games, which is never pruned. After `value`, it holds the
-- running totals of `history.Totals`, so those of any stretch are the difference of two rows.
CREATE TABLE history (
    games INTEGER PRIMARY KEY,
    kind TEXT NOT NULL,
    played TEXT NOT NULL,
    value REAL,             -- What it ranked by, if it could rank.
    seconds REAL NOT NULL,
    lines INTEGER NOT NULL,
    pieces INTEGER NOT NULL DEFAULT 0,
    paced_seconds REAL NOT NULL DEFAULT 0.0,
    paced_pieces INTEGER NOT NULL DEFAULT 0,
    presses INTEGER NOT NULL DEFAULT 0,
    attack INTEGER NOT NULL DEFAULT 0,
    faults INTEGER NOT NULL DEFAULT 0
);
CREATE INDEX results ON history (kind, games) WHERE value IS NOT NULL;
INSERT INTO history (kind, played, value, seconds, lines)
    SELECT kind, played,
        CASE rank_by WHEN '' THEN NULL WHEN 'score' THEN score
            WHEN 'time' THEN ticks / ticks_per_second ELSE figure END,
        total(ticks / ticks_per_second) OVER so_far, sum(lines) OVER so_far
    FROM games WHERE counts WINDOW so_far AS (ORDER BY id) ORDER BY id;

CREATE TABLE rivals (name TEXT PRIMARY KEY, won INTEGER NOT NULL, lost INTEGER NOT NULL);
CREATE TABLE dailies (day TEXT PRIMARY KEY);
PRAGMA user_version = 2;
"""

_TO_FORMAT_3 = """
ALTER TABLE games ADD game_id TEXT NOT NULL DEFAULT '';
CREATE INDEX by_game ON games (game_id) WHERE game_id != '';

-- Each game that is in the totals. Like `history`, it is never pruned.
CREATE TABLE counted (game_id TEXT PRIMARY KEY) WITHOUT ROWID;

-- `achievements.py` explains these.
CREATE TABLE achievements (name TEXT PRIMARY KEY, value INTEGER NOT NULL) WITHOUT ROWID;
PRAGMA user_version = 3;
"""


_UNSOUND_ROWS = """
SELECT 1 FROM games WHERE typeof(ticks_per_second) != 'real' OR ticks_per_second <= 0
    OR typeof(ticks) || typeof(score) || typeof(lines) != 'integerintegerinteger'
    OR abs(lines) > 1e12 OR kind || title || rules || mode || name || rank_by || played || replay
    || kept IS NULL
"""


def check_old_rows(old: sqlite3.Connection) -> None:
    """Raise if an old database is damaged, so that any later failure is not blamed on the file."""
    if old.execute(_UNSOUND_ROWS).fetchone():
        raise sqlite3.DatabaseError("a row holds a value of the wrong kind")


def upgraded(old: sqlite3.Connection | None) -> sqlite3.Connection:
    """A copy in memory of a database, in the present format. For None, an empty database."""
    copy = sqlite3.connect(":memory:")
    try:
        if old is not None:
            old.backup(copy)
        [version] = copy.execute("PRAGMA user_version").fetchone()
        copy.executescript("".join([FORMAT_1, _TO_FORMAT_2, _TO_FORMAT_3][version:]))
    except BaseException:
        copy.close()
        raise
    return copy


def achievements_in(database: sqlite3.Connection) -> dict[str, int]:
    """The achievements in a database, without any rows that are damaged."""
    sound = "typeof(name) = 'text' AND typeof(value) = 'integer' AND value > 0"
    return dict(database.execute(f"SELECT name, value FROM achievements WHERE {sound}"))


def add_achievements(database: sqlite3.Connection, earned: Mapping[str, int]) -> None:
    """Increase each achievement to this value, unless it is higher already. The caller commits."""
    database.executemany(
        "INSERT INTO achievements VALUES (?, ?) ON CONFLICT (name) "
        "DO UPDATE SET value = max(value, excluded.value)",
        earned.items(),
    )

"""The records: one SQLite row for each game that was played here, and the questions put to them."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import NamedTuple

from client.storage.notice import Notice
from client.storage.records_entry import Game, Kind, game_of
from client.storage.replays import FOLDER_NAME
from shared.replay.format import Replay, ReplayError
from shared.replay.store import file_name, save_replay

FILE_NAME = "records.sqlite3"
VERSION = 1

_LOCK_WAIT_SECONDS = 10
_SCHEMA = f"""
    BEGIN IMMEDIATE;
    CREATE TABLE IF NOT EXISTS games (
        file TEXT NOT NULL, seat INTEGER NOT NULL, played_at INTEGER NOT NULL,
        kind TEXT NOT NULL, mode TEXT NOT NULL, rules TEXT NOT NULL, rules_key TEXT NOT NULL,
        player TEXT NOT NULL, opponent TEXT NOT NULL, result TEXT NOT NULL,
        rounds INTEGER NOT NULL, won INTEGER NOT NULL, lost INTEGER NOT NULL,
        played_ms INTEGER NOT NULL, score INTEGER NOT NULL, lines INTEGER NOT NULL,
        pieces INTEGER NOT NULL, attack INTEGER NOT NULL, unaided INTEGER NOT NULL, merit REAL,
        PRIMARY KEY (file, seat)
    );
    CREATE INDEX IF NOT EXISTS by_date ON games (played_at);
    CREATE INDEX IF NOT EXISTS by_merit ON games (mode, rules_key, merit DESC, played_at)
        WHERE merit IS NOT NULL;
    PRAGMA user_version = {VERSION};
    COMMIT;
"""
_COLUMNS = ", ".join(Game._fields)


class RecordsError(Exception):
    """The records cannot be read or written. The text names the file and the cause."""


class Rivalry(NamedTuple):
    """The finished matches between two names."""

    player: str
    opponent: str
    wins: int
    losses: int
    draws: int
    rounds_won: int
    rounds_lost: int
    last_played_at: int


def keep(data_dir: Path, replay: Replay, my_seats: tuple[int, ...], kind: Kind) -> list[Notice]:
    """Save the match so far and enter it in the records. Return what to tell the player."""
    notices = []
    try:
        file = save_replay(data_dir / FOLDER_NAME, replay).name
    except OSError as error:
        file = file_name(replay)  # The result still counts.
        cause = error.strerror or error
        notices.append(Notice(f"The replay was not saved in {data_dir / FOLDER_NAME}: {cause}"))
    try:
        if my_seats and (best := _enter(data_dir, replay, file, my_seats[0], kind)):
            notices.append(Notice(f"New personal best: {best.achievement}", is_fault=False))
    except (RecordsError, ReplayError) as error:
        notices.append(Notice(f"The game is not in the records: {error}"))
    return notices


def count_games(data_dir: Path) -> int:
    """This and the other questions raise RecordsError."""
    with _opened(data_dir) as db:
        return int(db.execute("SELECT count(*) FROM games").fetchone()[0])


def history(data_dir: Path, skip: int, count: int) -> list[Game]:
    """Return some of the games, the latest first."""
    with _opened(data_dir) as db:
        return _games(db, "ORDER BY played_at DESC, rowid DESC LIMIT ? OFFSET ?", count, skip)


def bests(data_dir: Path) -> list[Game]:
    """Return the best game of each mode and rule set. Of equals, the first holds the record."""
    query = """
        WHERE rowid IN (
            SELECT (
                SELECT rowid FROM games
                WHERE mode = held.mode AND rules_key = held.rules_key AND merit IS NOT NULL
                ORDER BY merit DESC, played_at LIMIT 1
            ) FROM (SELECT DISTINCT mode, rules_key FROM games WHERE merit IS NOT NULL) AS held
        ) ORDER BY mode, rules, played_at
    """
    with _opened(data_dir) as db:
        return _games(db, query)


def progress(data_dir: Path, best: Game) -> list[float]:
    """Return the merit of each game that vied for this best, in the order played."""
    query = """
        SELECT merit FROM games WHERE mode = ? AND rules_key = ? AND merit IS NOT NULL
        ORDER BY played_at, rowid
    """
    with _opened(data_dir) as db:
        return [merit for (merit,) in db.execute(query, (best.mode, best.rules_key))]


def rivalries(data_dir: Path) -> list[Rivalry]:
    query = """
        SELECT player, opponent, sum(result = 'win'), sum(result = 'loss'), sum(result = 'draw'),
            sum(won), sum(lost), max(played_at) AS last_played_at
        FROM games WHERE mode = 'versus' AND unaided AND result != 'unfinished'
        GROUP BY player, opponent ORDER BY last_played_at DESC
    """
    with _opened(data_dir) as db:
        return [Rivalry(*row) for row in db.execute(query)]


def _enter(data_dir: Path, replay: Replay, file: str, seat: int, kind: Kind) -> Game | None:
    """Add or update a game, and return it if it is a new personal best."""
    with _opened(data_dir) as db:
        earlier = _games(db, "WHERE file = ? AND seat = ?", file, seat)
        if earlier and earlier[0].rounds >= len(replay.tapes):
            return None
        game = game_of(replay, file, seat, kind, earlier[0] if earlier else None)
        db.execute("BEGIN IMMEDIATE")
        rivals = "WHERE mode = ? AND rules_key = ? AND merit >= ? LIMIT 1"
        beaten = _games(db, rivals, game.mode, game.rules_key, game.merit)
        db.execute(f"REPLACE INTO games ({_COLUMNS}) VALUES ({', '.join('?' * len(game))})", game)
        db.execute("COMMIT")
    return None if game.merit is None or beaten else game


def _games(db: sqlite3.Connection, clause: str, *values: object) -> list[Game]:
    return [Game(*row) for row in db.execute(f"SELECT {_COLUMNS} FROM games {clause}", values)]


@contextmanager
def _opened(data_dir: Path) -> Iterator[sqlite3.Connection]:
    path = data_dir / FILE_NAME
    try:
        data_dir.mkdir(parents=True, exist_ok=True)
        db = sqlite3.connect(path, timeout=_LOCK_WAIT_SECONDS, isolation_level=None)
        with closing(db):
            (version,) = db.execute("PRAGMA user_version").fetchone()
            if version > VERSION:
                raise RecordsError(f"{path} is from a newer game: upgrade to use it")
            if version == 0:
                db.executescript(_SCHEMA)
            yield db
    except (OSError, sqlite3.Error) as error:
        raise RecordsError(f"{path}: {error}") from error

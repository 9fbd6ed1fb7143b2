"""The records: one SQLite row for each game that was played here, and the questions put to them."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from client.storage.records_entry import Game, Kind, game_of
from shared.replay.format import Replay, ReplayError
from shared.replay.store import file_name, save_replay

FILE_NAME = "records.sqlite3"
REPLAY_FOLDER = "replays"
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


def keep(data_dir: Path, replay: Replay, my_seats: tuple[int, ...], kind: Kind) -> list[str]:
    """Save the match so far and enter it in the records. Return what to tell the player."""
    notices = []
    try:
        file = save_replay(data_dir / REPLAY_FOLDER, replay).name
    except OSError as error:
        file = file_name(replay)  # The result still counts.
        cause = error.strerror or error
        notices.append(f"The replay was not saved in {data_dir / REPLAY_FOLDER}: {cause}")
    try:
        if my_seats and (best := _enter(data_dir, replay, file, my_seats[0], kind)):
            notices.append(f"New personal best: {best.achievement}")
    except (RecordsError, ReplayError) as error:
        notices.append(f"The game is not in the records: {error}")
    return notices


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
        with closing(sqlite3.connect(path, _LOCK_WAIT_SECONDS, isolation_level=None)) as db:
            (version,) = db.execute("PRAGMA user_version").fetchone()
            if version > VERSION:
                raise RecordsError(f"{path} is from a newer game: upgrade to use it")
            if version == 0:
                db.executescript(_SCHEMA)
            yield db
    except (OSError, sqlite3.Error) as error:
        raise RecordsError(f"{path}: {error}") from error

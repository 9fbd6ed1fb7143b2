"""Keeps the tokens of held seats on disk, so that the same command rejoins after a crash."""

import hashlib
import time
from pathlib import Path

from shared.protocol.limits import MAX_TOKENS

KEPT_FOR_S = 86_400


class SeatTokens:
    """One file a token, because several clients may share the data folder."""

    def __init__(self, data_dir: Path, *place: object) -> None:
        """`place` is the server, room and name, so a token goes only to where it came from."""
        self._folder = data_dir / "seats"
        self._prefix = _digest(repr(place).encode(errors="replace"))

    def load(self) -> tuple[bytes, ...]:
        """Return the newest tokens for this place. Stale ones, from any place, are deleted."""
        tokens = []
        for path in self._folder.glob("*.token"):
            try:
                age_s = time.time() - path.stat().st_mtime
                if age_s > KEPT_FOR_S:
                    path.unlink()
                elif path.name.startswith(self._prefix):
                    tokens.append((age_s, path.read_bytes()[:32]))
            except OSError:
                continue  # Its owner has just left.
        return tuple(token for _, token in sorted(tokens)[:MAX_TOKENS])

    def keep(self, token: bytes) -> None:
        self._folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        self._path(token).write_bytes(token)

    def forget(self, token: bytes) -> None:
        self._path(token).unlink(missing_ok=True)

    def _path(self, token: bytes) -> Path:
        return self._folder / f"{self._prefix}-{_digest(token)}.token"


def _digest(data: bytes) -> str:
    return hashlib.blake2b(data, digest_size=8).hexdigest()

"""Writes files so that a crash, a full disk or a second process loses nothing."""

import os
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

_RETRY_EVERY_S = 0.01
_REPLACE_RETRIES = 30
_LOCK_RETRIES = 1000


def write_atomically(path: Path, data: bytes) -> None:
    """Replace `path` with `data`, making its folder. On `OSError` the old file is still whole."""
    path = path.resolve()  # A link to the file stays a link.
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}.{os.urandom(4).hex()}.tmp")
    try:
        with draft.open("xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        # Windows refuses while another client or a virus scanner is reading either file.
        _insist(lambda: draft.replace(path), _REPLACE_RETRIES)
    finally:
        draft.unlink(missing_ok=True)


@contextmanager
def locked(path: Path) -> Iterator[None]:
    """Keep other processes from changing `path` meanwhile. The system frees the lock on a crash."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.with_name(f".{path.name}.lock").open("ab") as file:
        if sys.platform == "win32":
            import msvcrt

            # The waiting kind, LK_LOCK, sleeps a whole second between tries.
            _insist(lambda: msvcrt.locking(file.fileno(), msvcrt.LK_NBLCK, 1), _LOCK_RETRIES)
        else:
            import fcntl

            fcntl.flock(file, fcntl.LOCK_EX)
        yield


def _insist(action: Callable[[], object], retries: int) -> object:
    for _ in range(retries):
        try:
            return action()
        except OSError:
            time.sleep(_RETRY_EVERY_S)
    return action()

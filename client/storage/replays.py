"""The replay folder as a list: every file in it, whoever put it there."""

import os
from contextlib import suppress
from pathlib import Path

from shared.replay.store import SUFFIX

FOLDER_NAME = "replays"


def replay_names(folder: Path) -> list[str]:
    """Return the files' names, the last written first, without opening any. Raises OSError."""
    if not folder.exists():
        return []
    dated = []
    with os.scandir(folder) as entries:
        for entry in entries:
            if entry.name.lower().endswith(SUFFIX) and not entry.name.startswith("."):
                with suppress(FileNotFoundError):  # A broken link, or deleted just now.
                    dated.append((entry.stat().st_mtime_ns, entry.name))
    return [name for _, name in sorted(dated, reverse=True)]

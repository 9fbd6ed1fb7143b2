"""Keeps each match in a file of its own, which grows round by round."""

import re
import sys
from itertools import count
from pathlib import Path

from shared.files import locked, write_atomically
from shared.replay.format import Replay, ReplayError, encode_replay, read_replay

SUFFIX = ".replay"
_WORD_CHARACTERS = 16  # Three of these, at four bytes a character, still fit in a file name.


def save_replay(folder: Path, replay: Replay) -> Path:
    """Save the match so far, replacing only a shorter record of the same one. Raises OSError."""
    paths = (folder / file_name(replay, copy) for copy in count(1))
    with locked(folder / "replays"):
        while (rounds := _rounds_saved(path := next(paths), replay)) is None:
            pass
        if rounds < len(replay.tapes):
            write_atomically(path, encode_replay(replay))
    return path


def _rounds_saved(path: Path, replay: Replay) -> int | None:
    """Count the rounds of this match in a file, or return None if it holds anything else."""
    if not path.exists():
        return 0
    try:
        saved = read_replay(path)
    except ReplayError:
        return None
    same_start = (saved.match_id, saved.setup) == (replay.match_id, replay.setup)
    same_play = all(old == new for old, new in zip(saved.tapes, replay.tapes, strict=False))
    return len(saved.tapes) if same_start and same_play else None


def file_name(replay: Replay, copy: int = 1) -> str:
    """Name a file from what never changes in a match, so that every save finds it at once."""
    setup = replay.setup
    words = [setup.mode, setup.rules.name, *(player.name for player in setup.players)]
    safe = [_as_word(word) for word in (*words, replay.match_id)]
    return "_".join(filter(None, safe)) + (f"-{copy}" if copy > 1 else "") + SUFFIX


def _as_word(text: str) -> str:
    encoding = sys.getfilesystemencoding()
    spellable = text.encode(encoding, "ignore").decode(encoding)
    return "-".join(re.findall(r"[^\W_]+", spellable))[:_WORD_CHARACTERS]

"""Where the client keeps its files."""

from pathlib import Path

import platformdirs


def default_data_dir() -> Path:
    """The user's own folder for settings, replays and records."""
    return platformdirs.user_data_path("versus-tetris", appauthor=False)

"""Replays: the file, keeping it on disk, and playing it again. See docs/replays.md."""

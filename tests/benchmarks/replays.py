"""The waits to save, open and seek a replay, at a usual length and at ten times that."""

import random
import tempfile
import time
from pathlib import Path

from client.play.replay import ReplayPlay, Timeline
from client.storage.records import keep
from client.storage.replays import FOLDER_NAME
from shared.replay.format import read_replay
from shared.replay.playback import play_through
from tests.benchmarks.timing import Figure, percentile
from tests.shared.replay.games import played, setup_of


def timed(function, *arguments):
    start = time.perf_counter()
    result = function(*arguments)
    return (time.perf_counter() - start) * 1000, result


def opened(path):
    timeline = Timeline(read_replay(path))
    for stretch in play_through(timeline.replay):
        timeline.add(stretch)
    return ReplayPlay(timeline, 0)


def measure(quick):
    for minutes in (3, 30):
        replay = played(setup_of(first_to=20), minutes * 60, keys_a_second=20)
        with tempfile.TemporaryDirectory() as folder:
            save_ms, notices = timed(keep, Path(folder), replay, (0,), "online")
            assert not notices, notices
            (path,) = Path(folder, FOLDER_NAME).glob("*.replay")
            size = path.stat().st_size
            open_ms, play = timed(opened, path)
        moments = random.Random(1).sample(range(play.timeline.end), 300)
        seeks_ms = [timed(play.seek, moment)[0] for moment in moments]
        keys = sum(len(keys) for tape in replay.tapes for keys in tape.keys)
        game = f"{replay.played_ms / 60_000:.0f} minutes of play, {keys:,} key events, {size:,} B"
        yield Figure(f"save_{minutes}_minutes", save_ms, "ms", game)
        yield Figure(f"open_{minutes}_minutes", open_ms, "ms", target="under 1,000")
        usual = f"the slowest of 300; median {percentile(seeks_ms, 0.5):.2f}"
        yield Figure(f"seek_{minutes}_minutes", max(seeks_ms), "ms", usual, "under 16")

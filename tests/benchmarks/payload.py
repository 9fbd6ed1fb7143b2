"""Bytes a second for one player in real play, with framing and pings but no TCP headers."""

from tests.benchmarks.recording import record
from tests.benchmarks.timing import Figure


def measure(quick):
    game = record(quick)
    player_seconds = 2 * game.played_ms / 1000
    play = f"{game.played_ms // 1000} s at {game.pace}, {game.attack} lines of attack"
    yield Figure("payload_up", game.bytes_up / player_seconds, "B/s", play, "at most 300")
    yield Figure("payload_down", game.bytes_down / player_seconds, "B/s", play, "at most 1,200")

"""The server's CPU time for a match of recorded play, beside a bare relay of the same messages."""

from statistics import median

from tests.benchmarks.load import loaded
from tests.benchmarks.programs import RELAY, SERVER
from tests.benchmarks.recording import record
from tests.benchmarks.timing import Figure

MATCHES = 250


def cost_ms(program, game):
    with loaded(program, game, MATCHES) as load:
        share, delays_ms = load.measure(5)
    assert max(delays_ms) < 2000, "a match stood still, so its cost would read too low"
    return share / MATCHES * 1000


def measure(quick):
    game = record(quick)
    turns = [(cost_ms(SERVER, game), cost_ms(RELAY, game)) for _ in range(1 if quick else 3)]
    ours, relay = map(median, zip(*turns, strict=True))
    yield Figure("server_cpu", ours, "ms/s a match", f"relay {relay:.2f}; {game.pace}")
    yield Figure("server_cpu_vs_relay", ours / relay, "times", target="at most 2")

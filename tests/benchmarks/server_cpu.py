"""The server's CPU time for a match of recorded play, beside a bare relay of the same messages."""

from tests.benchmarks.load import loaded
from tests.benchmarks.programs import RELAY, SERVER
from tests.benchmarks.recording import record
from tests.benchmarks.timing import Figure

MATCHES = 250


def measure(quick):
    game, costs = record(quick), []
    for program in (SERVER, RELAY):
        with loaded(program, game, MATCHES) as load:
            share, delays_ms = load.measure(5 if quick else 15)
        assert max(delays_ms) < 2000, "a match stood still, so its cost would read too low"
        costs.append(share / MATCHES * 1000)
    ours, relay = costs
    yield Figure("server_cpu", ours, "ms/s a match", f"relay {relay:.2f}; {game.pace}")
    yield Figure("server_cpu_vs_relay", ours / relay, "times", target="at most 2")

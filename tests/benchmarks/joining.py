"""The wait to join a busy server, and to watch a match with many others."""

import socket
import statistics
import time
from contextlib import ExitStack, suppress

from client.play.online import OnlinePlay
from shared.clock import now_ms
from shared.engine.rules import Handling
from shared.protocol.messages import Hello
from tests.benchmarks.load import ALL_PLAYING_MS, loaded
from tests.benchmarks.programs import SERVER
from tests.benchmarks.recording import record
from tests.benchmarks.timing import Figure, percentile


def visit(load, hello, arrived, stack):
    """Connect a real client, and return the milliseconds until it has `arrived`."""
    load.run_until(load.now_ms + 5)
    start, client = time.perf_counter(), OnlinePlay(hello, Handling())
    sock = stack.enter_context(socket.create_connection(("127.0.0.1", load.listener.port)))
    sock.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    client.link_up(now_ms())
    while not arrived(client):
        load.run_until(load.now_ms + 0.1)
        with suppress(BlockingIOError):
            data = sock.recv(65_536, socket.MSG_DONTWAIT)
            assert data, client.problem
            client.receive(data, now_ms())
            sock.sendall(client.take_outgoing())
    return (time.perf_counter() - start) * 1000


def measure(quick):
    game = record(quick)
    for matches in (25, 250):
        with loaded(SERVER, game, matches) as load, ExitStack() as stack:
            load.run_until(ALL_PLAYING_MS)
            hellos = [Hello("play", room=f"friend{number}") for number in range(30)]
            waits = [visit(load, hello, lambda me: me.room().room, stack) for hello in hellos]
        worst = f"slowest {max(waits):.1f}"
        yield Figure(f"join_among_{matches}_matches", statistics.median(waits), "ms", worst)
    for watchers in (10, 100):
        with loaded(SERVER, game, 1) as load, ExitStack() as stack:
            load.run_until(ALL_PLAYING_MS)
            waits = [visit(load, Hello("watch"), OnlinePlay.view, stack) for _ in range(watchers)]
            share, delays_ms = load.measure(3)  # They send no pings, so they cannot stay long.
        players = f"players' p99 delay {percentile(delays_ms, 0.99):.1f} ms; {share:.1%} of a core"
        yield Figure(f"watch_among_{watchers}", statistics.median(waits), "ms", players)

"""From a key press to the moved piece in the frame buffer, beside two native games."""

import socket
import sys
import time

from client.draw.geometry import Rect
from client.draw.layout import boards
from shared.engine.setup import COUNTDOWN_MS
from tests import lag_proxy
from tests.benchmarks.probe import Probe
from tests.benchmarks.programs import SERVER, listening, running
from tests.benchmarks.screen import LARGE, SMALL, Screen
from tests.benchmarks.timing import Figure, Skipped

# The clicks that start a game, and where its well is.
PEERS = {
    "quadrapassel": (LARGE, [(1060, 640)], (268, 72, 320, 640)),
    "ltris": (SMALL, [(160, 268), (160, 326), (160, 225)], (70, 0, 200, 400)),
}
WELL_COLUMNS, WELL_ROWS = 10, 20


def well_region(size, wells, place=0):
    well = boards(Rect(0, 0, *size), 1, WELL_COLUMNS, WELL_ROWS, wells)[place].well
    return tuple(map(int, (well.x, well.y, well.width, well.height)))


def wait_for_play():
    time.sleep(COUNTDOWN_MS / 1000 + 1)  # And for "Go" to fade.


def solo(screen):
    return ["--solo", "marathon"]


def against_level_10(screen):
    return ["--cpu", 10]


def online(screen, round_trip_ms=0):
    """Host a match with a CPU in the other seat, and return the flags that join it."""
    port = screen.enter_context(listening(SERVER)).port
    screen.enter_context(running(screen.client(f"127.0.0.1:{port}", "--bot", 5, "--headless")))
    if round_trip_ms:
        server_port = port
        with socket.create_server(("127.0.0.1", 0)) as free:
            port = free.getsockname()[1]
        flags = map(str, (port, server_port, "--rtt", round_trip_ms))
        screen.enter_context(running([sys.executable, lag_proxy.__file__, *flags]))
    time.sleep(0.5)
    return [f"127.0.0.1:{port}"]


def online_at_200_ms(screen):
    return online(screen, 200)


def ours(game, size, taps):
    with Screen() as screen:
        screen.launch(screen.client(*game(screen)))
        screen.focus(size)
        time.sleep(1 if game is online_at_200_ms else 0)  # For the handshake.
        screen.tap("a" if game is solo else "Return")
        wait_for_play()
        return Probe(screen, screen, well_region(size, 1 if game is solo else 2)).measure(taps)


def theirs(name, taps):
    size, clicks, region = PEERS[name]
    with Screen() as screen:
        screen.launch([f"/usr/games/{name}"])
        screen.focus(size)
        for click in clicks:
            screen.click(*click)
        time.sleep(1.5)
        return Probe(screen, screen, region).measure(taps)


def measure(quick):
    taps = 20 if quick else 60
    for name, (size, _, _) in PEERS.items():
        try:
            peer = theirs(name, taps)
        except Skipped as reason:
            peer, beside = None, f"{name} skipped: {reason}"
        else:
            beside = f"{name} {peer.median_ms:.1f}"
            details = f"at {size[0]}x{size[1]}; p95 {peer.p95_ms:.1f}; {peer.trust}"
            yield Figure(f"key_to_pixel_{name}", peer.median_ms, "ms", details)
        target = "at most 6 and a fifth of the peer's; p95 at most 10" if size == LARGE else ""
        for game in (solo, against_level_10, online, online_at_200_ms):
            own = ours(game, size, taps)
            details = f"{beside}; our p95 {own.p95_ms:.1f}; {own.trust}"
            key = f"key_to_pixel_{size[1]}p_{game.__name__}"
            yield Figure(key, own.median_ms, "ms", details, target)

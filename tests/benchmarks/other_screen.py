"""From a key press at one desk to the moved piece in the other player's window, over loopback."""

from tests.benchmarks.key_to_pixel import wait_for_play, well_region
from tests.benchmarks.probe import Probe
from tests.benchmarks.programs import SERVER, listening
from tests.benchmarks.screen import LARGE, Screen
from tests.benchmarks.timing import Figure


def measure(quick):
    with listening(SERVER) as server, Screen() as mine, Screen() as yours:
        for screen in (mine, yours):
            screen.launch(screen.client(f"127.0.0.1:{server.port}"))
            screen.focus(LARGE)
        for screen in (mine, yours):
            screen.tap("Return")
        wait_for_play()
        seen = Probe(mine, yours, well_region(LARGE, 2, 1)).measure(20 if quick else 80)
    details = f"median {seen.median_ms:.1f}; {seen.trust}"
    yield Figure("other_screen_p95", seen.p95_ms, "ms", details, "at most 40")

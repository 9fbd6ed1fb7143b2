"""How many matches one core carries before it adds 16 ms at p99, and the memory of each."""

from tests.benchmarks.load import loaded
from tests.benchmarks.programs import RELAY, SERVER
from tests.benchmarks.recording import record
from tests.benchmarks.timing import Figure, percentile

STEPS = (250, 500, 650, 750, 1000)  # The last is the server's limit on rooms.
MOST_DELAY_MS = 16


def climb(program, game, seconds):
    """Return the most matches carried, the p99 delay of each step, and the bytes for a match."""
    carried, trials = 0, []
    for matches in STEPS:
        with loaded(program, game, matches) as load:
            share, delays_ms = load.measure(seconds)
            size, own_share = load.bytes_a_match, load.own_share
        p99_ms = percentile(delays_ms, 0.99)
        trials.append(f"{p99_ms:.1f} ms at {matches} ({share:.0%}, load {own_share:.0%})")
        if p99_ms >= MOST_DELAY_MS:
            break
        carried = matches
    return carried, ", ".join(trials), size


def measure(quick):
    game, seconds = record(quick), 3 if quick else 6
    carried, trials, size = climb(SERVER, game, seconds)
    relayed, relay_trials, relay_size = climb(RELAY, game, seconds)
    yield Figure("matches_on_a_core", carried, "matches", f"p99 {trials}", "at least 500")
    yield Figure("relay_matches_on_a_core", relayed, "matches", f"p99 {relay_trials}")
    yield Figure("match_memory", size / 1000, "kB", f"relay {relay_size / 1000:.1f}", "at most 100")

"""The three rates that players compare."""

from typing import NamedTuple


class Rates(NamedTuple):
    pps: float  # Pieces a second.
    apm: float  # Attack a minute, before cancelling.
    vs: float  # Attack and garbage rows cleared, in 100 seconds.


def rates_of(pieces: int, attack: int, garbage_cleared: int, played_ms: int) -> Rates:
    a_second = 1000 / played_ms if played_ms else 0
    return Rates(
        pieces * a_second, 60 * attack * a_second, 100 * (attack + garbage_cleared) * a_second
    )

"""Packs keys into a report and checks them out of one. On the wire they count from its start."""

from collections.abc import Iterable

from shared.engine.keys import PIECE_ACTIONS, TICK_SHIFT, Key, first_key_after, unpack_key
from shared.protocol.errors import PeerError
from shared.protocol.messages import Report

_SOLO_ACTION_BITS = (1 << TICK_SHIFT) - 2 * len(PIECE_ACTIONS)


def report_of(round_id: int, after: int, until: int, keys: Iterable[Key]) -> Report:
    """Report those of `keys` that fall after one tick and up to another."""
    start, low, high = after << TICK_SHIFT, first_key_after(after), first_key_after(until)
    return Report(round_id, until - after, tuple(key - start for key in keys if low <= key < high))


def keys_in(report: Report, after: int) -> list[Key]:
    """Return the keys of a report that follows on from the tick `after`. Raises PeerError."""
    keys, earliest, start = [], 1, after << TICK_SHIFT
    for key in report.keys:
        if not earliest <= key >> TICK_SHIFT <= report.ticks:
            raise PeerError("a key is out of order, or outside the ticks of its report")
        if key & _SOLO_ACTION_BITS:
            raise PeerError(f"action {unpack_key(key)[1]} does not exist in versus play")
        keys.append(start + key)
        earliest = key >> TICK_SHIFT
    return keys

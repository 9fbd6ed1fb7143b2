"""Packs keys into a report and checks them out of one. On the wire they count from its start."""

from collections.abc import Iterable

from shared.engine.keys import PIECE_ACTIONS, Key, first_key_after, pack_key, unpack_key
from shared.protocol.errors import PeerError
from shared.protocol.messages import Report


def report_of(round_id: int, after: int, until: int, keys: Iterable[Key]) -> Report:
    """Report those of `keys` that fall after one tick and up to another."""
    start, low, high = pack_key(after, 0, False), first_key_after(after), first_key_after(until)
    return Report(round_id, until - after, tuple(key - start for key in keys if low <= key < high))


def keys_in(report: Report, after: int) -> list[Key]:
    """Return the keys of a report that follows on from the tick `after`. Raises PeerError."""
    keys, earliest = [], 1
    for wire_key in report.keys:
        ticks, action, pressed = unpack_key(wire_key)
        if not earliest <= ticks <= report.ticks:
            raise PeerError("a key is out of order, or outside the ticks of its report")
        if action >= len(PIECE_ACTIONS):
            raise PeerError(f"action {action} does not exist in versus play")
        keys.append(pack_key(after + ticks, action, pressed))
        earliest = ticks
    return keys

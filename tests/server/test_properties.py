"""Whatever clients do, the server stands, and afterwards holds nothing of them."""

from random import Random

from hypothesis import given, settings
from hypothesis import strategies as st

from shared.protocol.limits import GRACE_MS, MISSED_RESULT_KEPT_MS
from tests.server.fuzz import exercise


@settings(max_examples=150)
@given(st.integers(0, 2**32))
def test_nobody_can_crash_a_room_or_act_for_the_other_seat_and_nothing_is_left(seed):
    bench = exercise(Random(seed).randbytes(400))
    for caller in bench.clients:
        bench.door.disconnect(caller, bench.now)
    for wait_ms in (GRACE_MS, 100, 100, MISSED_RESULT_KEPT_MS):
        bench.now += wait_ms
        bench.door.tick(bench.now)
    tables = [*vars(bench.door).values(), *vars(bench.door._lobby).values()]
    assert not any(table for table in tables if isinstance(table, dict | set))

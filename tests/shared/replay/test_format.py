"""The replay file: what it keeps, how small it is, and what a bad one is told."""

import os
import tracemalloc
import zlib
from array import array
from itertools import accumulate

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from shared.engine.keys import Action, pack_key
from shared.engine.round import Outcome, Tape
from shared.replay import format as limits
from shared.replay.format import (
    ReplayError,
    decode_replay,
    encode_replay,
    pack_tape,
    read_replay,
    unpack_tape,
)
from shared.rulesets import BUILT_IN
from tests.shared.replay.forgery import file_of, forged, paths_in, values_of, wrapped
from tests.shared.replay.fuzz import try_bytes
from tests.shared.replay.games import duel, played, scripted, setup_of, tapped

SHORT = tapped(setup_of(), "left cw hard_drop hold soft_drop hard_drop")
FILE = encode_replay(SHORT)


def refusal(data):
    with pytest.raises(ReplayError) as caught:
        decode_replay(data)
    return str(caught.value)


@pytest.mark.parametrize("rules", BUILT_IN)
def test_a_replay_reads_back_as_it_was_written(rules):
    assert decode_replay(encode_replay(duel(rules))) == duel(rules)


@given(st.lists(st.tuples(st.integers(0, 100_000), st.sampled_from(Action), st.booleans())))
def test_any_keys_survive_the_wire(events):
    ticks = accumulate(gap for gap, _, _ in events)
    keys = array("I", (pack_key(t, a, p) for t, (_, a, p) in zip(ticks, events, strict=True)))
    tape = Tape((keys, array("I")), [400, 333], Outcome(9, "stalled", 1), "f" * 16)
    assert unpack_tape(pack_tape(tape)) == tape


def test_a_reader_written_from_the_docs_finds_the_keys():
    (tracks, _, outcome, checksum), *_ = values_of(SHORT)["rounds"]
    gaps, codes = tracks[0]
    keys = [(tick, code // 2, code % 2) for tick, code in zip(accumulate(gaps), codes, strict=True)]
    assert keys[1:4] == [(3010, 0, 1), (3020, 0, 0), (3030, 5, 1)]
    assert (outcome, checksum) == ([3120, "quit", None], SHORT.tapes[0].checksum)
    assert decode_replay(file_of(values_of(SHORT))) == SHORT


@pytest.mark.parametrize("rules", BUILT_IN)
def test_the_header_is_at_most_2_kb(rules):
    names = ("".join(chr(0x20000 + 977 * n + seat) for n in range(24)) for seat in range(2))
    assert len(encode_replay(scripted(setup_of(rules, names=tuple(names)), []))) <= 2000


def test_a_player_minute_at_ten_key_events_a_second_is_at_most_1500_bytes():
    setup = setup_of(first_to=20)
    replay = played(setup, seconds=120, keys_a_second=10)
    player_minutes = sum(len(keys) for tape in replay.tapes for keys in tape.keys) / 600
    beyond_header = len(encode_replay(replay)) - len(encode_replay(scripted(setup, [])))
    assert player_minutes > 3
    assert beyond_header / player_minutes <= 1500


def test_a_file_cut_off_at_any_byte_is_called_cut_off():
    assert all("cut off" in refusal(FILE[:size]) for size in range(len(FILE)))


def test_a_file_with_any_byte_changed_is_called_altered():
    for at in range(10, len(FILE)):
        assert "altered" in refusal(FILE[:at] + bytes([FILE[at] ^ 16]) + FILE[at + 1 :])
    assert "altered" in refusal(FILE + b"\n")


@pytest.mark.parametrize("data", [b'{"replay": 1}', b"\x89PNG\r\n\x1a\n" + bytes(99), b"x"])
def test_another_kind_of_file_is_called_that(data):
    assert "not a replay" in refusal(data)


def test_a_newer_file_says_to_upgrade():
    assert "newer game (format 2" in refusal(wrapped(b"anything", version=2))


def test_an_oversize_file_is_refused_without_reading_it_all(tmp_path):
    path = tmp_path / "huge.replay"
    path.write_bytes(FILE)
    os.truncate(path, 50 * limits.MAX_FILE_BYTES)
    assert peak_bytes(lambda: read_replay(path), "too large") < 2 * limits.MAX_FILE_BYTES


def test_a_compression_bomb_is_stopped_at_the_limit():
    deflater = zlib.compressobj(1)
    bomb = b"".join(deflater.compress(bytes(1_000_000)) for _ in range(100)) + deflater.flush()
    for read in (lambda: decode_replay(wrapped(bomb)), lambda: unpack_tape(bomb)):
        assert peak_bytes(read, "too large") < 3 * limits.MAX_BODY_BYTES


def test_a_few_kilobytes_cannot_hold_a_million_keys():
    track = [[1] * 1_000_000, bytes(1_000_000)]
    assert "inflates past" in refusal(forged(SHORT, ("rounds", 0, 0, 0), track))


def test_a_list_that_claims_billions_of_items_takes_no_memory():
    lie = zlib.compress(b"\x94\x91\x92\xdd\xff\xff\xff\xff")
    assert peak_bytes(lambda: unpack_tape(lie), "damaged") < 1_000_000


def peak_bytes(read, cause):
    tracemalloc.start()
    try:
        with pytest.raises(ReplayError, match=cause):
            read()
        return tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


def test_a_missing_file_and_a_folder_are_named_as_such(tmp_path):
    with pytest.raises(ReplayError, match="No such file"):
        read_replay(tmp_path / "gone.replay")
    with pytest.raises(ReplayError, match="not even a file"):
        read_replay(tmp_path)


@pytest.mark.parametrize(
    ("path", "value", "cause"),
    [
        (("match_id",), "../../elsewhere", "match_id"),
        (("played_at",), 2**60, "played_at"),
        (("setup", "rules", "well", "width"), 10_000, "width"),
        (("setup", "\x1b[2J"), 1, "unknown field"),
        (("rounds",), [], "rounds"),
        (("rounds", 0, 0), [[[], b""]], "does not fit"),
        (("rounds", 0, 0, 0), [[1], b"\x3f"], "known action"),
        (("rounds", 0, 0, 0), [[1, 2], b"\x01"], "one gap"),
        (("rounds", 0, 0, 0), [[40_000_000] * 2, b"\x01\x00"], "last tick"),
        (("rounds", 0, 0, 0), [[0] * 3000, bytes(3000)], "on one tick"),
        (("rounds", 0, 2, 0), 4_000_000, "does not fit"),
    ],
)
def test_a_well_formed_file_with_an_impossible_value_names_it(path, value, cause):
    message = refusal(forged(SHORT, path, value))
    assert cause in message
    assert message.isprintable()


def test_no_round_may_follow_the_end_of_the_match():
    assert "round 2" in refusal(encode_replay(replace(SHORT, tapes=[*SHORT.tapes] * 2)))


def test_too_many_keys_are_refused(monkeypatch):
    monkeypatch.setattr(limits, "MAX_KEYS", 5)
    assert "limit is 5 key events" in refusal(FILE)


ANY_VALUE = st.recursive(
    st.none() | st.booleans() | st.integers(-2, 70) | st.integers(0, 2**64 - 1) | st.text(),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(), inner, max_size=2),
    max_leaves=4,
)


@settings(max_examples=200)
@given(st.sampled_from(list(paths_in(values_of(SHORT)))), ANY_VALUE)
def test_any_value_anywhere_is_played_or_refused_but_never_crashes(path, value):
    try_bytes(forged(SHORT, path, value))


@given(st.binary())
def test_junk_is_refused(data):
    assert refusal(data)
    assert refusal(wrapped(zlib.compress(data)))
